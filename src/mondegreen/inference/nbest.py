"""Deduplication, posterior weights and alignment of an n-best list."""

from collections.abc import Sequence

from msgspec import Struct

from mondegreen.inference.probability import CONFIDENT
from mondegreen.records import Hypothesis
from mondegreen.text.alignment import Column, align_words
from mondegreen.text.posteriors import compute_hypothesis_weights
from mondegreen.text.tokenization import Words, split_words


class NBestList(Struct, gc=False):
    """The distinct hypotheses, best first. Never empty: silence is one hypothesis with no words."""

    words: list[Words]
    weights: list[float]
    columns: list[list[Column]]
    """Each word's column in an alignment with the first hypothesis."""
    ranks: list[int]
    """Each hypothesis's index in the caller's list."""


def compute_posteriors(hypotheses: Sequence[Hypothesis], *, use_scores: bool = True) -> NBestList:
    """Return the distinct `hypotheses`, weighted by their scores or, without `use_scores`, by their ranks."""
    words, ranks = _find_distinct_hypotheses(hypotheses)
    scores = [hypotheses[rank].score if use_scores and hypotheses else None for rank in ranks]
    return build_nbest(words, compute_hypothesis_weights(scores), ranks)


def prune_hypotheses(hypotheses: Sequence[Hypothesis]) -> NBestList:
    """Return the posteriors of `hypotheses`, without those whose scores make them negligible beside the first.

    Hypotheses are alternatives, so one that the recognizer all but rules out must not change a result.
    """
    words, ranks = _find_distinct_hypotheses(hypotheses)
    if len(words) == 1:
        return build_nbest(words, [1.0], ranks)
    weights = compute_hypothesis_weights(scores := [hypotheses[rank].score for rank in ranks])
    count = _count_plausible_hypotheses(scores, weights)
    total = sum(weights[:count])
    return build_nbest(words[:count], [weight / total for weight in weights[:count]], ranks[:count])


def _find_distinct_hypotheses(hypotheses: Sequence[Hypothesis]) -> tuple[list[Words], list[int]]:
    """Return each distinct word sequence of `hypotheses`, and the rank at which it first occurs."""
    first_ranks: dict[Words, int] = {}
    for rank, hypothesis in enumerate(hypotheses):
        first_ranks.setdefault(split_words(hypothesis.text), rank)
    return list(first_ranks) or [()], list(first_ranks.values()) or [0]


def _count_plausible_hypotheses(optional_scores: list[float | None], weights: list[float]) -> int:
    scores, probabilities = [score for score in optional_scores if score is not None], weights
    if len(scores) < len(weights) or scores[0] == scores[-1]:
        return len(weights)
    if 1 >= scores[0] >= scores[1] > 0 <= min(scores):  # the recognizer's own probabilities, before flattening
        probabilities = scores
    elif scores[1] == 0:  # only the first was scored
        return len(weights)
    limit = min(1 - CONFIDENT, probabilities[0] / 2)
    return next((rank for rank, probability in enumerate(probabilities) if probability <= limit), len(scores))


def compute_rank_posteriors(words: list[Words], ranks: list[int] | None = None) -> NBestList:
    """Return the list of the distinct hypotheses `words`, weighted in proportion to 1 / rank."""
    return build_nbest(words, compute_hypothesis_weights([None] * len(words)), ranks or list(range(len(words))))


def build_nbest(words: list[Words], weights: list[float], ranks: list[int]) -> NBestList:
    """Return the list with each hypothesis of `words` aligned to the first. `weights` must sum to 1."""
    return NBestList(words, weights, [align_words(words[0], hypothesis) for hypothesis in words], ranks)
