"""Personal names, spoken, spelled or both."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from mondegreen.extraction.channel import load_channel
from mondegreen.extraction.decoder import (
    MAX_CLEAR_HYPOTHESES,
    Array,
    Decoder,
    Evidence,
    Form,
    WordSpan,
    build_empty_evidence,
)
from mondegreen.extraction.lattice import Lattice, LatticeBuilder, build_confusion_network, sort_readings, trim_lattice
from mondegreen.extraction.name_parsing import MAX_NAME_WORDS, WORD_BOUNDARY, NameParser, SpokenName
from mondegreen.extraction.name_similarity import compute_pooled_features
from mondegreen.extraction.phonetics import PhoneticEncoder, PhraseIndex
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization.grammars.answers import get_answer_vocabulary, list_base_forms
from mondegreen.normalization.name_model import NamePart, load_name_model
from mondegreen.results import Match
from mondegreen.text.locales import get_locale
from mondegreen.text.tokenization import Words, join_words, split_words

_WORD_AS_CHUNK_WEIGHT = 0.3
_WORD_SKIP_WEIGHT = 0.03
_MAX_SPELLED_HYPOTHESES = 8
_MAX_READING_COUNT = 16
_MAX_WINDOW_COUNT = 120
_MAX_NAMESAKE_COUNT = 8
_MAX_VERIFIED_ERROR_RATE = 0.3
# In nats for each letter of a name: the cost at which a spelling verifies nothing, and at which it supports nothing.
_MAX_VERIFIED_LETTER_COST, _MAX_LETTER_COST = 1.5, 3.0
_MAX_NAME_LENGTH = 80
# The log odds against a spelled answer being one word, which then needs no boundary.
_SINGLE_WORD_COST = 3.0
_MIN_LIKELIHOOD = 1e-30
# In nats of the name model.
_MIN_MEAN_NAME_SCORE = -2.5
_MAX_SCORE_GAIN, _MIN_GARBLED_SCORE_GAIN = 5.0, 4.0
_NAME_PARTS: tuple[tuple[NamePart, int], ...] = (("given", 0), ("family", -1))
_NAME_PART = re.compile(r"[^\W\d_]+")


class _Window(NamedTuple):
    """Consecutive words of a hypothesis that may be the whole name."""

    words: Words
    span: WordSpan
    written: str | None
    """The name as an unlisted value, or `None` if these words cannot be one."""
    skipped_names: int
    skipped_function_words: int
    are_names: tuple[bool, bool]
    """Whether the first and the last word are written as names. "Call Davis" has an ordinary word for "Paul"."""
    is_inflected: bool = False


class _Candidate(NamedTuple):
    value: str | None
    words: Words
    match: Match
    is_expected: bool
    is_partial: bool = False
    """`words` are only one word of a listed name."""


class NameDecoder(Decoder):
    model_name = "name"
    verification_threshold = 0.5
    min_open_odds, min_listed_odds = 0.003, 0.4
    min_listed_runner_up_odds = 2.5  # a recognizer's choice between Linda and Lynda says little about the caller
    min_open_runner_up_odds = 1.15  # the hypotheses of an unlisted name mostly differ in spelling alone

    def __init__(self, language: str, forms: Sequence[Form], is_closed: bool) -> None:
        super().__init__(forms, is_closed)
        locale = get_locale(language)
        self._language, self._channel = locale.language, load_channel(locale.language)
        self._encoder, self._model = PhoneticEncoder(language), load_name_model(locale.language)
        builder = LatticeBuilder(locale, self._channel.aliases, _WORD_AS_CHUNK_WEIGHT)
        self.parser = NameParser(builder, self._encoder, self._model)
        self._particles = frozenset(get_answer_vocabulary(locale.language).name_particles.split())
        self._index = PhraseIndex(forms, self._encoder)

    def collect_evidence(self, transcripts: list[Transcript], now: datetime, claim: str | None) -> Evidence:
        windows: list[_Window] = []
        spelled: list[tuple[Transcript, Lattice]] = []
        spoken: defaultdict[Words, float] = defaultdict(float)
        for transcript in transcripts:
            name = self.parser.parse_name(transcript)
            if isinstance(name, SpokenName):
                windows += self._iter_windows(name, transcript.index)
                spoken[tuple(token.text for token in name.tokens if token.kind != "carrier")] += transcript.weight
            elif trim_lattice(name.lattice) and len(spelled) < _MAX_SPELLED_HYPOTHESES:
                spelled.append((transcript, name.lattice))
        windows = heapq.nsmallest(_MAX_WINDOW_COUNT, windows, key=lambda window: window.skipped_names)
        is_identification = claim is None and len(self._listed) > 1
        lattices = [_remove_boundaries(lattice) for _, lattice in spelled]
        lattices = list(map(_make_words_optional, lattices)) if is_identification else lattices
        if spelled and (
            network := build_confusion_network([(lt, t.weight) for lt, (t, _) in zip(lattices, spelled, strict=True)])
        ):
            spelled, lattices = [*spelled, (spelled[0][0], network)], [*lattices, network]
        readings = self._list_readings(spelled)
        candidates = self._list_candidates(windows, list(readings), claim)
        if not candidates or not (windows or readings):
            return build_empty_evidence()
        blocks = {"spoken": self._score_spoken(candidates, windows)} if windows else {}
        if readings:
            blocks["spelled"] = self._score_spelled(candidates, lattices, list(readings), is_identification)
        for mode, (_, features) in blocks.items() if is_identification else ():
            heard = spoken if mode == "spoken" else readings
            pooled = compute_pooled_features([candidate.words for candidate in candidates], heard, self._encoder)
            features |= {f"{mode}_{label}": feature for label, feature in pooled.items()}
        spans = [window.span for window in windows]
        for transcript, lattice in spelled if readings else ():
            indices = [index for position in trim_lattice(lattice) for index in (position.first, position.last)]
            spans.append(WordSpan(transcript.index, min(indices), max(indices)))
        return _merge_blocks(candidates, spans, list(blocks.values()))

    def _iter_windows(self, name: SpokenName, hypothesis: int) -> Iterator[_Window]:
        tokens = name.tokens
        name_count, function_count = (sum(token.kind == kind for token in tokens) for kind in ("name", "function"))
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + MAX_NAME_WORDS, len(tokens)) + 1):
                window = tokens[start:end]
                kinds, words = [token.kind for token in window], tuple(token.text for token in window)
                if sum(map(len, words)) > _MAX_NAME_LENGTH or name_count - kinds.count("name") > MAX_NAME_WORDS:
                    continue
                # An unlisted name is a whole run of name words: no rule could tell which of them to leave out.
                neighbors = tokens[max(start - 1, 0) : start] + tokens[end : end + 1]
                is_name = kinds[0] == kinds[-1] == "name" and all(
                    token.kind == "name" or token.text in self._particles or len(token.text) == 1 for token in window
                )
                is_name = is_name and all(token.kind != "name" for token in neighbors)
                is_introduced = is_name and len(window) > 1 and window[0].first in name.introduced
                # Among other words, only a phrase such as "my name is" shows which are an unlisted name.
                is_name = is_name and (is_introduced or (name_count == kinds.count("name") and function_count <= 2))
                span = WordSpan(hypothesis, min(t.first for t in window), max(t.last for t in window))
                has_capital = any(not token.written.islower() for token in window)
                first, last = (
                    t.kind == "name" and not (has_capital and t.written.islower()) for t in (window[0], window[-1])
                )
                skipped = name_count - kinds.count("name"), function_count - kinds.count("function"), (first, last)
                skipped = (0, 0, skipped[2]) if is_introduced else skipped
                yield _Window(
                    words, span, self._format_name([t.written for t in window]) if is_name else None, *skipped
                )
                for base_form in list_base_forms(words, self._language) if self._listed and len(words) < 4 else ():
                    if self._index.find_form(base_form) is not None:
                        yield _Window(base_form, span, None, *skipped, is_inflected=True)

    def _format_name(self, words: Sequence[str]) -> str:
        """Return `words` as a name is written. A word that has both cases keeps them: "McKay"."""
        parts = [
            word
            if not (word.islower() or word.isupper()) or (0 < index < len(words) - 1 and word in self._particles)
            else _NAME_PART.sub(lambda match: match[0].capitalize(), word)
            for index, word in enumerate(words)
        ]
        return join_words(tuple(parts)).replace(" -", "-").lstrip("-")

    def _list_readings(self, spelled: list[tuple[Transcript, Lattice]]) -> dict[Words, float]:
        """Return the most probable letter strings of `spelled`, each divided into words, with their weights."""
        weights: defaultdict[str, float] = defaultdict(float)
        for transcript, lattice in spelled:
            paths = [(transcript.weight, "")]
            for position in trim_lattice(lattice):
                readings = [(text, w) for text, w in position.readings if not text or text.replace(" ", "x").isalpha()]
                extended = [
                    (weight * w, prefix + text) for weight, prefix in paths for text, w in readings or [("", 1)]
                ]
                paths = heapq.nlargest(_MAX_READING_COUNT // 2, extended)
            for weight, text in paths:
                weights[" ".join(text.split())] += weight
        texts = heapq.nlargest(_MAX_READING_COUNT, weights, key=weights.__getitem__)
        return {self._split_name(text): weights[text] for text in texts if 1 < len(text) <= _MAX_NAME_LENGTH}

    def _split_name(self, text: str) -> Words:
        """Return the words of `text`. If the caller marked no boundary, the name model places one or none."""
        if WORD_BOUNDARY in text:
            return tuple(text.split())
        splits = [(text[:cut], text[cut:]) for cut in range(2, len(text) - 1)]
        return max(
            [(text,), *splits], key=lambda words: self._model.score_name(words) - _SINGLE_WORD_COST * (len(words) == 1)
        )

    def _list_candidates(self, windows: list[_Window], readings: list[Words], claim: str | None) -> list[_Candidate]:
        index, fold = self._index, self._encoder.fold_words
        whole = list(dict.fromkeys(window.words for window in windows if not window.skipped_names))
        spoken = list(dict.fromkeys(window.words for window in windows if len(window.words) > 1)) or whole
        forms = index.search_forms(spoken + readings[:2], list(dict.fromkeys(map(fold, readings + whole[:3]))))
        forms += [form for window in windows if (form := index.find_form(window.words)) is not None]
        heard = {fold(words) for words in [*readings, *(window.words for window in windows)]}
        claim_words = split_words(claim or "")
        candidates = [_Candidate(claim, claim_words, "type", True)] if claim_words else []
        for form in dict.fromkeys(forms):
            value, words = index.values[form], index.words[form]
            match: Match = "synonym" if index.is_synonym[form] else "exact" if fold(words) in heard else "sound"
            if words != claim_words:
                candidates.append(_Candidate(claim if split_words(value) == claim_words else value, words, match, True))
        taken = {candidate.words for candidate in candidates} | {("".join(c.words),) for c in candidates}
        if claim is None and len(self._listed) > 1:
            for words in whole:
                namesakes = self._values_by_word.get(words[0], []) if len(words) == 1 else []
                if len(namesakes) <= _MAX_NAMESAKE_COUNT:
                    candidates += [_Candidate(value, words, "sound", True, is_partial=True) for value in namesakes]
        unlisted: dict[Words, str | None] = {}
        for window in windows:
            unlisted[window.words] = unlisted.get(window.words) or window.written
        spelled_taken = set(map("".join, taken))
        unlisted |= {words: self._format_name(words) for words in readings if "".join(words) not in spelled_taken}
        # The nearest competitor of an expected name shares one of its words and has the other as it was heard.
        if len(claim_words) == 2:
            for first, last in [words for words in readings[:2] if len(words) == 2]:
                unlisted = {(first, claim_words[1]): None, (claim_words[0], last): None} | unlisted
        return candidates + [_Candidate(v, words, "type", False) for words, v in unlisted.items() if words not in taken]

    @cached_property
    def _values_by_word(self) -> dict[str, list[str]]:
        values: defaultdict[str, list[str]] = defaultdict(list)
        for words, value in zip(self._index.words, self._index.values, strict=True):
            for word in words if len(words) > 1 else ():
                values[word].append(value)
        return dict(values)

    def _score_spoken(self, candidates: list[_Candidate], windows: list[_Window]) -> tuple[Array, dict[str, Array]]:
        """Return the support and the features of `candidates` in `windows`."""
        features = self._encoder.compare_phrases([c.words for c in candidates], [window.words for window in windows])
        is_expected, is_partial = (np.array([[c.is_expected, c.is_partial] for c in candidates]).T)[:, :, None]
        is_literal = features["is_respelled"] == 0
        skipped = np.array([(window.skipped_names, window.skipped_function_words) for window in windows]).T
        heard_scores = np.array([self._model.score_name(window.words) for window in windows])
        lengths = np.array([sum(map(len, window.words)) + len(window.words) for window in windows])
        scores = np.array([self._model.score_name(candidate.words) for candidate in candidates])[:, None]
        same_word_counts = sum(
            np.array([c.words[index] for c in candidates])[:, None] == np.array([w.words[index] for w in windows])
            for _, index in _NAME_PARTS
        ) * np.array([len(window.words) > 1 for window in windows])
        penalties = skipped[0] + [10 * (window.written is None) for window in windows]
        is_whole = penalties == penalties.min()
        features |= {
            "name_score_gain": np.clip(scores - heard_scores, -_MAX_SCORE_GAIN, _MAX_SCORE_GAIN),
            "other_name_count": self._count_other_spoken_names(candidates, windows),
            # Relative, so that it ranks the hypotheses and never counts against a name for being rare.
            "heard_name_score": ~is_expected
            * np.minimum(heard_scores / lengths - (heard_scores / lengths)[is_whole].max(), 0),
            "is_single_word": np.array([len(window.words) == 1 for window in windows]),
            "is_not_name": np.array([window.written is None for window in windows]) * ~is_expected,
            "is_inflected": np.array([window.is_inflected for window in windows]),
            "is_partial": is_partial,
            # The rarer the part of a name that was heard, the less likely that it matches by chance.
            "shared_surprisal": is_expected * -scores / 10 * self._compute_similarities(candidates, windows) ** 2,
            "same_word_count": is_expected * ~is_literal * same_word_counts,
            "has_ordinary_word": np.array([not all(window.are_names) for window in windows])
            * is_expected
            * ~is_literal,
            "skipped_names": np.where(is_expected, np.minimum(skipped[0], 1), skipped[0]),
            "skipped_function_words": np.where(is_expected, np.minimum(skipped[1], 0.3), skipped[1]),
        }
        is_near = features["letter_distance"] <= 0.6 * lengths
        return np.where(is_partial, is_literal & (skipped[0] == 0), is_literal | (is_expected & is_near)), features

    def _compute_similarities(self, candidates: list[_Candidate], windows: list[_Window]) -> Array:
        """Return the share of letters that each of `candidates` has in common with each of `windows`."""
        expected, heard = ([self._encoder.fold_words(item.words) for item in side] for side in (candidates, windows))
        return cdist(expected, heard, scorer=Indel.normalized_similarity)

    def _count_other_spoken_names(self, candidates: list[_Candidate], windows: list[_Window]) -> Array:
        """Return how many of each candidate's first and last words each window replaces with another real name."""
        counts = np.zeros((len(candidates), len(windows)))
        for part, index in _NAME_PARTS:
            sides = [candidate.words[index] for candidate in candidates], [window.words[index] for window in windows]
            keys, heard_keys = (np.array([self._encoder.encode_words((word,)) for word in side]) for side in sides)
            scores, heard_scores = (np.array([self._model.score_word(part, word) for word in side]) for side in sides)
            is_name = np.array([window.are_names[index] for window in windows])
            counts += (
                (keys[:, None] != heard_keys) * is_name * _compute_name_probability(scores[:, None] - heard_scores)
            )
        return counts

    def _count_other_spelled_names(self, words: Words, texts: list[str], is_chunked: bool) -> float:
        """Return how many of the first and last of `words` the readings `texts` leave out or spell as another name."""
        text, head, tail = texts[0], "".join(words[:-1]), words[-1]
        cut = min(range(len(text) + 1), key=lambda i: Indel.distance(text[:i], head) + Indel.distance(text[i:], tail))
        count = 0.0
        for (part, index), word, heard in zip(_NAME_PARTS, (head, tail), (text[:cut], text[cut:]), strict=True):
            if word != heard and not any((t.endswith if index else t.startswith)(word) for t in texts[1:]):
                gain = self._model.score_word(part, word) - self._model.score_word(part, heard)
                count += _compute_name_probability(gain) / (1 + 3 * is_chunked) if 2 * len(heard) > len(word) else 1
        return count

    def _score_spelled(
        self, candidates: list[_Candidate], lattices: list[Lattice], readings: list[Words], may_be_cut_off: bool
    ) -> tuple[Array, dict[str, Array]]:
        """Return the support and the features of `candidates` in `lattices`."""
        keys = ["".join(candidate.words)[:_MAX_NAME_LENGTH] for candidate in candidates]
        likelihoods = self._channel.score_keys(lattices, keys, may_be_cut_off)
        log_likelihoods = np.log(np.maximum(likelihoods, _MIN_LIKELIHOOD))
        scores = np.array([self._model.score_name(candidate.words) for candidate in candidates])[:, None]
        is_expected = np.array([candidate.is_expected for candidate in candidates])[:, None]
        heard_score, heard_length = self._model.score_name(readings[0]), len("".join(readings[0]))
        texts = list(map("".join, readings))
        # A recognizer that writes chunks such as "AR TI" garbles a spelling so often that another name proves little.
        is_chunked = sum(len(position.text) == 2 for position in lattices[0]) > 1
        other_name_counts = [
            self._count_other_spelled_names(c.words, texts, is_chunked) if c.is_expected else 0 for c in candidates
        ]
        lengths = np.array([len(key) for key in keys])[:, None]
        expected_features = {
            "spelled_other_name_count": np.array(other_name_counts)[:, None],
            "is_spelled": 1,
            "spelled_log_likelihood": log_likelihoods,
            "spelled_name_score": scores / 10,
            "spelled_heard_name_score": heard_score / 10,
            "spelled_length": heard_length / 10,
        }
        reading_features = {
            "is_reading": 1,
            "reading_is_chunked": is_chunked,
            "reading_is_single_word": np.array([len(candidate.words) == 1 for candidate in candidates])[:, None],
            "reading_log_likelihood": log_likelihoods,
            "reading_name_score_gain": scores - heard_score,
            "reading_mean_name_score": np.maximum(scores / (lengths + 2), _MIN_MEAN_NAME_SCORE),
        }
        features = {name: is_expected * feature for name, feature in expected_features.items()}
        features |= {name: ~is_expected * feature for name, feature in reading_features.items()}
        is_partial = np.array([candidate.is_partial for candidate in candidates])[:, None]
        return (likelihoods > _MIN_LIKELIHOOD) & ~is_partial, features


def _compute_name_probability(score_gain: Any) -> Any:
    """Return about 1 if a heard word is as probable a name as the expected one, and about 0 if it is garbled."""
    return 1 / (1 + np.exp(np.clip(score_gain - _MIN_GARBLED_SCORE_GAIN, -20, 20)))


def _remove_boundaries(lattice: Lattice) -> Lattice:
    return tuple(
        position._replace(readings=tuple((text.strip(), weight) for text, weight in position.readings))
        for position in lattice
    )


def _make_words_optional(lattice: Lattice) -> Lattice:
    """Return `lattice` in which a word or a number may be skipped: it may be an aside, or letters misrecognized."""
    return tuple(
        position._replace(readings=sort_readings({"": _WORD_SKIP_WEIGHT} | dict(position.readings)))
        if len(position.text) > 2 or position.text.isdecimal()
        else position
        for position in lattice
    )


def _merge_blocks(
    candidates: list[_Candidate], spans: list[WordSpan], blocks: list[tuple[Array, dict[str, Array]]]
) -> Evidence:
    """Return the evidence with the columns of `blocks` side by side."""
    features = {
        name: np.hstack([np.broadcast_to(block.get(name, 0.0), support.shape) for support, block in blocks])
        for name in dict.fromkeys(name for _, block in blocks for name in block)
    }
    support = np.hstack([support for support, _ in blocks])
    spelled_counts, spoken_counts, distances = (
        features.get(name, np.zeros(1)) for name in ("spelled_other_name_count", "other_name_count", "phoneme_distance")
    )
    # A recognizer that offers few alternatives has heard even a rare name clearly.
    is_clear = (len({span.hypothesis for span in spans}) <= MAX_CLEAR_HYPOTHESES) & (
        features.get("has_ordinary_word", 0) == 0
    )
    contradictions = (
        (spelled_counts > 0.5) | ((spoken_counts > 0.5) & (distances > 0.5)) | (is_clear & (distances >= 1))
    )
    lengths = np.array([sum(map(len, candidate.words)) for candidate in candidates])[:, None]
    spelling_costs = -features.get("spelled_log_likelihood", 0) / lengths
    contradictions = (
        contradictions | (spelling_costs > _MAX_VERIFIED_LETTER_COST) | (distances > _MAX_VERIFIED_ERROR_RATE * lengths)
    )
    support &= spelling_costs <= _MAX_LETTER_COST
    values, matches = [c.value for c in candidates], [c.match for c in candidates]
    return Evidence(values, list(matches), spans, support, features, contradictions)
