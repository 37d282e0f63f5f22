"""Compute a run's metrics, and a claim's paired bootstrap interval, from the cached predictions."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace
from paper_plan import CONTROL_SEED, TAGGING_TASK, Claim, Run, find_runs
from paper_predictions import NBEST_SIZE, load_predictions, load_task

from mondegreen import Result
from mondegreen.augmentation.english import load_dictionary
from mondegreen.evaluation.bootstrap import compute_paired_difference
from mondegreen.evaluation.chunks import Chunk
from mondegreen.evaluation.outcomes import compare_result, count_matches, measure_recognition
from mondegreen.evaluation.report import evaluate_results
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.training.views import locate_in_first_hypothesis


def compute_run_metrics(run: Run, shared_directory: Path, work_directory: Path) -> dict[str, Any]:
    """Return the F1 scores of a tagging `run`, or else its comparison with the baseline of the same seed."""
    if run.task == TAGGING_TASK:
        metrics = ("pairs", "chunks")
        totals = (compute_score_terms(run, metric, shared_directory, work_directory).sum(0) for metric in metrics)
        return {metric: round(100 * total[0] / total[1], 2) for metric, total in zip(metrics, totals, strict=True)}
    baseline_run = find_runs(run.task, "baseline")[0 if run.seed == CONTROL_SEED else run.seed]
    baseline_results = load_predictions(baseline_run, shared_directory, work_directory)[NBEST_SIZE]
    test = load_task(shared_directory, run.task, "test")
    breakdowns = {
        top: evaluate_results(test, results, against=baseline_results).against.breakdown
        for top, results in load_predictions(run, shared_directory, work_directory).items()
    }
    breakdown = breakdowns[NBEST_SIZE]
    subsets = {name: msgspec.to_builtins(getattr(breakdown, name)) for name in ("full", "asr_error", "nlu_asr_error")}
    if run.row != "fuser":
        return subsets
    bins = {
        name: [[b.high, b.figures.n, b.figures.gain.points] for b in getattr(breakdown, name) if b.figures.n]
        for name in ("by_distance", "up_to_distance")
    }
    return subsets | bins | {"cut": {top: truncated.full.error for top, truncated in breakdowns.items()}}


def compute_claim_interval(claim: Claim, shared_directory: Path, work_directory: Path) -> dict[str, float]:
    """Return the gain of `claim` with its 95% interval. An utterance is resampled with its results from all seeds."""
    terms = [
        sum(compute_score_terms(run, claim.metric, shared_directory, work_directory) for run in runs)
        for runs in (find_runs(claim.task, claim.row), find_runs(claim.task, claim.baseline_row))
    ]
    return msgspec.to_builtins(compute_paired_difference(list(map(tuple, np.hstack(terms).tolist()))))


def compute_score_terms(run: Run, metric: str, shared_directory: Path, work_directory: Path) -> np.ndarray:
    """Return [utterances, 2], each test utterance's contribution to the numerator and denominator of `metric`.

    `asr_error` is accuracy on the ASR-error set, `pairs` is F1 on gold slot-value pairs, and `chunks` is chunk F1.
    """
    results = load_predictions(run, shared_directory, work_directory)[NBEST_SIZE]
    pairs = zip(load_task(shared_directory, run.task, "test"), results, strict=True)
    if metric == "asr_error":
        asr_errors = [(record, result) for record, result in pairs if measure_recognition(record).has_asr_error]
        return np.array([(record.domain == result.domain, 1) for record, result in asr_errors], float)
    if metric == "pairs":
        counts = [compare_result(record, _remove_value_correction(result)).slots for record, result in pairs]
    else:
        predicted = ({(slot.name, slot.start, slot.end) for slot in result.slots if slot.heard} for result in results)
        counts = list(map(count_matches, _derive_test_chunks(shared_directory, run.task), predicted, strict=True))
    return np.array([(2 * count.true_positives, 2 * count.true_positives + count.errors) for count in counts], float)


def _remove_value_correction(result: Result) -> Result:
    """Return `result` with the recognized words as each slot's value."""
    return replace(result, slots=tuple(replace(slot, value=slot.heard or slot.value) for slot in result.slots))


@cache
def _derive_test_chunks(shared_directory: Path, task: str) -> list[set[Chunk]]:
    """Return each test utterance's gold values, located phonetically in its 1-best."""
    g2p = build_g2p("en", load_dictionary("en"))
    records = (locate_in_first_hypothesis(record, g2p) for record in load_task(shared_directory, task, "test"))
    return [{(slot.name, slot.start, slot.end) for slot in record.slots or ()} for record in records]
