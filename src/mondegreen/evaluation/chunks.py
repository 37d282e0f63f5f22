"""CoNLL chunk F1: a span counts only when its name and both of its ends are right."""

from collections.abc import Iterable

from mondegreen.evaluation.metrics import compute_micro_f1
from mondegreen.evaluation.outcomes import count_matches

type Chunk = tuple[str, int, int]
"""(name, start, end), in any unit that both sides share."""


def chunk_f1(truth: Iterable[Iterable[Chunk]], guesses: Iterable[Iterable[Chunk]]) -> float | None:
    """Return the F1 in percent of each utterance's `guesses` against its `truth`, or `None` if there is no chunk."""
    return compute_micro_f1(
        count_matches(set(expected), set(predicted)) for expected, predicted in zip(truth, guesses, strict=True)
    )
