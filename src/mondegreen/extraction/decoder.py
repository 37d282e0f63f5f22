"""The log-linear model that all decoders share: from evidence to posteriors, and from posteriors to a decision.

A decoder lists candidate values and the spans of the hypotheses that support each. A value's score sums over its spans.
Listed values and a claimed value get a fitted prior bonus, and they always compete with the unlisted values that the
same words could be.
"""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib import resources
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from mondegreen.extraction.transcript import Transcript, build_transcripts
from mondegreen.results import Alternative, Match

type Array = NDArray[Any]
type Form = tuple[str, str]
"""A way to write a listed value, and that value."""

MAX_ALTERNATIVE_COUNT = 4
MAX_CLEAR_HYPOTHESES = 2
"""A recognizer that offers no more hypotheses than this has heard the caller clearly."""
_MIN_ALTERNATIVE_POSTERIOR = 0.01
# In nats. This is policy and not fitted: it takes away a claim's prior bonus, so that a near miss is not verified.
_CONTRADICTION_COST = 7.0
# Without scores, weights fall as 1 / rank. A hypothesis whose score puts it below this share of that verifies nothing.
_MIN_WEIGHT_FOR_RANK = 0.6
# A bound on the work: of very long hypotheses only the first few are read.
_MAX_WORD_COUNT = 500
# The best value must be this many times as probable as the second.
_MIN_RUNNER_UP_ODDS = 1.5
_RANK_FEATURES = ("log_weight", "listed_log_rank")
# The weights were fitted on lists of up to about this size.
_MAX_FITTED_LIST_SIZE = 10_000


class WordSpan(NamedTuple):
    hypothesis: int
    first: int
    last: int
    """Word indices, both inclusive."""


class Evidence(NamedTuple):
    """Rows are values and columns are spans. Each feature broadcasts to the shape of `support`."""

    values: list[str | None]
    """A value may have several rows. `None` stands for values that are never returned."""
    matches: list[Match | None]
    spans: list[WordSpan]
    support: Array
    features: dict[str, Array]
    contradictions: Array | bool = False
    """Where a span clearly says something other than the expected value, however often a recognizer errs so."""


class Decoding(NamedTuple):
    value: str | None
    """`None` if several values fit about equally; they are the `alternatives`."""
    confidence: float
    match: Match | None
    span: WordSpan
    alternatives: tuple[Alternative, ...]


class Verification(msgspec.Struct, frozen=True):
    """Whether the caller said a claimed value."""

    accepted: bool
    confidence: float
    """The probability that the claim was said, if a true claim and a near miss were equally likely beforehand."""


@cache
def load_weights(name: str) -> Any:
    """Return the content of the packaged JSON file `name`, which `benchmarks/fit_extraction.py` writes."""
    return msgspec.json.decode((resources.files(__package__) / "weights" / f"{name}.json").read_bytes())


class Decoder(ABC):
    """Decodes one catalog entry. It holds no state between calls, so threads may share it."""

    model_name: ClassVar[str]
    """The key of the feature weights."""
    verification_threshold: ClassVar[float]
    """The posterior at which a claim, or the value of a closed list of one, is accepted."""
    min_open_odds: ClassVar[float] = 1.0
    """The odds against "none of the candidates" at which an unlisted value is returned."""
    min_listed_odds: ClassVar[float] = 1.0
    """The odds against all unlisted values at which a value of a long closed list is returned."""
    min_open_runner_up_odds: ClassVar[float] = _MIN_RUNNER_UP_ODDS
    min_listed_runner_up_odds: ClassVar[float] = _MIN_RUNNER_UP_ODDS
    max_hypotheses: ClassVar[int] = 20

    def __init__(self, forms: Sequence[Form], is_closed: bool) -> None:
        self._listed = frozenset(value for _, value in forms)
        self._is_closed = is_closed
        self._log_list_size = math.log(min(len(self._listed) or 1, _MAX_FITTED_LIST_SIZE))
        self.weights: Mapping[str, float] = load_weights("features")[self.model_name]

    @abstractmethod
    def collect_evidence(self, transcripts: list[Transcript], now: datetime, claim: str | None) -> Evidence:
        """Return the candidates for `transcripts`. A value that equals `claim` is spelled as `claim` is."""

    def decode(self, texts: Sequence[str], weights: Sequence[float], now: datetime) -> Decoding | None:
        """Return the value that the hypotheses `texts`, with the posteriors `weights`, hold; `None` if none fits."""
        return self.select_value(self.build_evidence(texts, weights, now, None))

    def verify(self, texts: Sequence[str], weights: Sequence[float], now: datetime, claim: str) -> Verification:
        """Return whether the hypotheses `texts`, with the posteriors `weights`, say `claim`."""
        return self.check_claim(self.build_evidence(texts, weights, now, claim), claim)

    def select_value(self, evidence: Evidence) -> Decoding | None:
        """Return the value that `evidence` favors clearly enough to act on, a tie, or `None`."""
        list_size = max(len(self._listed), 1)
        fits, posteriors = self._compute_posteriors(evidence, list_size)
        # A list of one is a verification. The longer a list is, the more it is a choice among its values.
        margin = (self.verification_threshold / (1 - self.verification_threshold)) ** (1 / list_size)
        scores = {
            value: posterior / margin if value in self._listed else posterior
            for value, posterior in posteriors.items()
            if value in self._listed or (value is not None and not self._is_closed)
        }
        ranking = heapq.nlargest(MAX_ALTERNATIVE_COUNT + 1, scores, key=scores.__getitem__)
        best, runner_up, *_ = [*map(scores.__getitem__, ranking), 0.0, 0.0]
        min_runner_up_odds = self.min_listed_runner_up_odds if self._is_closed else self.min_open_runner_up_odds
        is_tie = best < min_runner_up_odds * runner_up
        rest = sum(posterior for value, posterior in posteriors.items() if value not in scores)
        # Odds above 1 apply to a list of a few values already; odds below 1 apply in full only to a long list.
        exponents = 1 - 1 / list_size, self._log_list_size / math.log(_MAX_FITTED_LIST_SIZE)
        min_listed_odds = max(self.min_listed_odds**exponent for exponent in exponents)
        min_odds = min_listed_odds if self._is_closed else self.min_open_odds
        if not best or best + runner_up * is_tie < rest * min_odds:
            return None
        is_best = np.array([value == ranking[0] for value in evidence.values])
        row, column = divmod(int(np.where(is_best[:, None], fits, -np.inf).argmax()), fits.shape[1])
        ranked = [Alternative(value, _round_probability(posteriors[value])) for value in ranking if value]
        alternatives = [other for other in ranked[not is_tie :] if other.confidence >= _MIN_ALTERNATIVE_POSTERIOR]
        value, match = (None, None) if is_tie else (ranking[0], evidence.matches[row])
        span = evidence.spans[column]
        return Decoding(value, ranked[0].confidence, match, span, tuple(alternatives[:MAX_ALTERNATIVE_COUNT]))

    def check_claim(self, evidence: Evidence, claim: str) -> Verification:
        posterior = self._compute_posteriors(evidence, 1)[1].get(claim, 0.0)
        return Verification(posterior >= self.verification_threshold, _round_probability(posterior))

    def build_evidence(
        self, texts: Sequence[str], weights: Sequence[float], now: datetime, claim: str | None
    ) -> Evidence:
        """Return the result of `collect_evidence` with the features of hypothesis weight and list membership."""
        transcripts = build_transcripts(texts[: self.max_hypotheses], weights[: self.max_hypotheses])
        word_counts = accumulate((len(transcript.words) for transcript in transcripts), initial=0)
        transcripts = [t for t, count in zip(transcripts, word_counts, strict=False) if count < _MAX_WORD_COUNT]
        evidence = self.collect_evidence(transcripts, now, claim) if transcripts else None
        if evidence is None or not evidence.support.any():
            return build_empty_evidence()
        is_expected = [value is not None and (value == claim or value in self._listed) for value in evidence.values]
        listed = np.array(is_expected, float)[:, None]
        # Only a closed list says that the caller is one of many, and a claim names one value whatever the list holds.
        log_list_size = self._log_list_size if self._is_closed and claim is None else 0
        features = evidence.features | {"listed": listed}
        for name in [name for name in features if f"{name}*log_list_size" in self.weights]:
            feature = features[name] if name in self.weights else features.pop(name)
            features[f"{name}*log_list_size"] = feature * listed * log_list_size
        # A recognizer's ranking knows nothing of the list, so it says less about a listed value.
        features["listed_log_rank"] = listed * np.log(
            ranks := np.array([span.hypothesis + 1 for span in evidence.spans])
        )
        features["listed_log_hypothesis_count"] = listed * math.log(len(transcripts))
        span_weights = np.array([weights[rank - 1] for rank in ranks.tolist()])
        features["log_weight"] = np.log(span_weights)
        is_improbable = span_weights * ranks < _MIN_WEIGHT_FOR_RANK * transcripts[0].weight
        return evidence._replace(
            features=features, contradictions=(evidence.contradictions | is_improbable) & (listed > 0)
        )

    def _compute_posteriors(self, evidence: Evidence, list_size: int) -> tuple[Array, dict[str | None, float]]:
        """Return how well each span fits each row, whatever its rank, and the posterior of each value or `None`."""
        scores = np.where(evidence.support, -_CONTRADICTION_COST / list_size * evidence.contradictions, -np.inf)
        scores += sum(self.weights[name] * f for name, f in evidence.features.items() if name not in _RANK_FEATURES)
        fits = scores.copy()
        scores += sum(self.weights[name] * f for name, f in evidence.features.items() if name in _RANK_FEATURES)
        offset = scores.max(initial=self.weights["null"])
        cells, null = np.exp(scores - offset), math.exp(self.weights["null"] - offset)
        total = float(cells.sum()) + null
        posteriors: dict[str | None, float] = {None: null / total}
        for value, posterior in zip(evidence.values, (cells.sum(axis=1) / total).tolist(), strict=True):
            posteriors[value] = posteriors.get(value, 0.0) + posterior
        return fits, posteriors


def build_empty_evidence() -> Evidence:
    return Evidence([], [], [], np.zeros((0, 0), bool), {})


def _round_probability(probability: float) -> float:
    return round(float(probability), 4)
