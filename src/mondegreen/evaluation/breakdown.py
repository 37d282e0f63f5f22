"""Where one model beats another: the analyses of Liu et al., "ASR N-Best Fusion Nets", sections 3.3 to 3.6."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from mondegreen.evaluation.bootstrap import PairedDifference, compute_paired_difference
from mondegreen.evaluation.metrics import compute_macro_f1, compute_percentage
from mondegreen.evaluation.outcomes import Outcome

type Measure = Literal["domain", "exact"]

# Larger edit distances and longer lists are too rare for a bin each, so they share this one.
_LAST_BIN_START = 10


class OutcomePair(Struct, frozen=True):
    """Both models' outcomes on one record."""

    model: Outcome
    baseline: Outcome
    distance: int
    """As `Recognition.distance`; 0 too where that is unknown."""
    hypothesis_count: int | None
    """The length of the record's n-best list, if it has one."""


class ModelComparison(Struct, frozen=True):
    """Both models on one set of utterances, in percent."""

    n: int
    error: float | None
    other_error: float | None
    macro_f1: float | None
    """Of the domains; `None` when the measure is exact match."""
    other_macro_f1: float | None
    repaired: int
    """Utterances that only this model gets right."""
    introduced: int
    """Utterances that only the other model gets right."""
    gain: PairedDifference | None
    """How much lower this model's error rate is."""


class Bin(Struct, frozen=True):
    """The utterances whose edit distance, or number of hypotheses, is from `low` to `high` inclusive."""

    low: int
    high: int
    figures: ModelComparison


class Breakdown(Struct, frozen=True):
    measure: Measure
    """What counts as an error: a wrong domain, or an inexact answer where no record has a domain."""
    full: ModelComparison
    asr_error: ModelComparison
    """The utterances whose 1-best differs from the transcript."""
    nlu_asr_error: ModelComparison
    """Those of them that the other model gets wrong. Its gain is the paper's relative error reduction."""
    by_distance: tuple[Bin, ...]
    up_to_distance: tuple[Bin, ...]
    by_hypotheses: tuple[Bin, ...]


def build_breakdown(pairs: Sequence[OutcomePair]) -> Breakdown:
    """Return both models' error rates on `pairs`, by ASR error, edit distance and n-best length."""
    has_domains = any(pair.model.domains and pair.model.domains[0] for pair in pairs)
    measure: Measure = "domain" if has_domains else "exact"
    pairs = [pair for pair in pairs if pair.model.domains or not has_domains]
    asr_error_pairs = [pair for pair in pairs if pair.distance]
    distances = compute_bin_ranges([pair.distance for pair in asr_error_pairs])
    lengths = compute_bin_ranges([pair.hypothesis_count for pair in pairs if pair.hypothesis_count is not None])

    def build_bins(ranges: list[range], key: Callable[[OutcomePair], int | None]) -> tuple[Bin, ...]:
        return tuple(
            Bin(span[0], span[-1], _compare_pairs([pair for pair in pairs if key(pair) in span], measure))
            for span in ranges
        )

    return Breakdown(
        measure=measure,
        full=_compare_pairs(pairs, measure),
        asr_error=_compare_pairs(asr_error_pairs, measure),
        nlu_asr_error=_compare_pairs(
            [pair for pair in asr_error_pairs if not _is_correct(pair.baseline, measure)], measure
        ),
        by_distance=build_bins(distances, lambda pair: pair.distance),
        up_to_distance=build_bins([range(1, span.stop) for span in distances], lambda pair: pair.distance),
        by_hypotheses=build_bins(lengths, lambda pair: pair.hypothesis_count),
    )


def compute_bin_ranges(counts: Sequence[int]) -> list[range]:
    """Return a bin for each value in `counts`, in ascending order."""
    lows = sorted({min(count, _LAST_BIN_START) for count in counts})
    return [range(low, (max(counts) if low == _LAST_BIN_START else low) + 1) for low in lows]


def _is_correct(outcome: Outcome, measure: Measure) -> bool:
    return outcome.has_right_domain if measure == "domain" else outcome.is_exact


def _compare_pairs(pairs: Sequence[OutcomePair], measure: Measure) -> ModelComparison:
    correctness = [(_is_correct(pair.model, measure), _is_correct(pair.baseline, measure)) for pair in pairs]
    classified = pairs if measure == "domain" else ()
    return ModelComparison(
        n=len(pairs),
        error=compute_percentage(sum(not is_correct for is_correct, _ in correctness), len(correctness)),
        other_error=compute_percentage(
            sum(not is_baseline_correct for _, is_baseline_correct in correctness), len(correctness)
        ),
        macro_f1=compute_macro_f1([pair.model.domains for pair in classified if pair.model.domains]),
        other_macro_f1=compute_macro_f1([pair.baseline.domains for pair in classified if pair.baseline.domains]),
        repaired=correctness.count((True, False)),
        introduced=correctness.count((False, True)),
        gain=compute_paired_difference(
            [(is_correct, 1, is_baseline_correct, 1) for is_correct, is_baseline_correct in correctness]
        )
        if correctness
        else None,
    )
