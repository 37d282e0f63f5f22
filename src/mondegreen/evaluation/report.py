"""Score models, or their saved results, on labeled records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import tee, zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from mondegreen.errors import DataError
from mondegreen.evaluation.breakdown import OutcomePair
from mondegreen.evaluation.calibration import Coverage, compute_coverage_curve
from mondegreen.evaluation.comparison import Comparison, compare_models
from mondegreen.evaluation.metrics import Metrics, summarize_outcomes
from mondegreen.evaluation.outcomes import Outcome, Recognition, compare_result, measure_recognition
from mondegreen.formats.reading import Data, describe_data, iter_records
from mondegreen.inference.model import Model
from mondegreen.records import Record
from mondegreen.results import Result


class RejectionCounts(Struct, frozen=True):
    right: int
    refused: int


class Report(Struct, frozen=True):
    overall: Metrics
    misheard: Metrics
    """On the utterances whose first hypothesis is not the transcript."""
    coverage: tuple[Coverage, ...]
    reasons: dict[str, RejectionCounts] = {}
    """The rejected results, by their reason."""
    other: Report | None = None
    """The metrics of the model compared against."""
    against: Comparison | None = None

    def to_dict(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self))


class _ScoredRecord(Struct, frozen=True):
    """All that is kept of a record, so that a test set need not fit in memory."""

    outcomes: tuple[Outcome, ...]
    """One for each model."""
    recognition: Recognition | None
    hypothesis_count: int | None


def evaluate(model: Model, records: Data, *, against: Model | None = None, top: int | None = None) -> Report:
    """Return the report of `model` on the labeled `records`, compared with the model `against` if there is one.

    `top` limits the hypotheses that each model reads.
    """
    models = [model] if against is None else [model, against]
    labeled_records, *copies = tee(iter_labeled_records(records), len(models) + 1)
    results = [parser.parse_many(copy, top=top) for parser, copy in zip(models, copies, strict=True)]
    return _build_report(
        [
            _score_record(record, record_results)
            for record, *record_results in zip(labeled_records, *results, strict=True)
        ]
    )


def evaluate_results(records: Data, results: Iterable[Result], *, against: Iterable[Result] | None = None) -> Report:
    """Return the report of precomputed `results` and `against`: one for each of `records`, in the same order."""
    result_streams = [results] if against is None else [results, against]
    scored_records = []
    for number, (record, record_results) in enumerate(
        zip_longest(iter_records(records), zip_longest(*result_streams)), 1
    ):
        if record is None or record_results is None or None in record_results:
            raise DataError(f"the {'results' if record else 'records'} end after {number - 1:,}; give one for each")
        if len({record.id, *(result.id for result in record_results)} - {None}) > 1:
            raise DataError(f"record {number} and its result have different ids; give both in the same order")
        if record.is_labeled:
            scored_records.append(_score_record(record, record_results))
    if not scored_records:
        raise _build_no_labels_error(records)
    return _build_report(scored_records)


def iter_labeled_records(records: Data) -> Iterator[Record]:
    """Yield the records that can be scored, and fail if there is none."""
    is_empty = True
    for record in iter_records(records):
        if record.is_labeled:
            is_empty = False
            yield record
    if is_empty:
        raise _build_no_labels_error(records)


def _build_no_labels_error(records: Data) -> DataError:
    return DataError(f'{describe_data(records)}: no labelled record to score; add "intent", "slots" or "domain"')


def _score_record(record: Record, record_results: Sequence[Result]) -> _ScoredRecord:
    hypothesis_count = None if record.hypotheses is None else len(record.nbest)
    outcomes = _deduplicate_value(tuple([compare_result(record, result) for result in record_results]))
    return _ScoredRecord(outcomes, _deduplicate_value(measure_recognition(record)), hypothesis_count)


@lru_cache(maxsize=1 << 15)
def _deduplicate_value(value: Any) -> Any:
    """Return a cached object equal to `value`. A large test set has far fewer outcomes than records."""
    return value


def _build_report(scored_records: Sequence[_ScoredRecord]) -> Report:
    report = _build_model_report(scored_records, 0)
    if len(scored_records[0].outcomes) == 1:
        return report
    pairs = [
        OutcomePair(
            row.outcomes[0], row.outcomes[1], row.recognition.distance if row.recognition else 0, row.hypothesis_count
        )
        for row in scored_records
    ]
    return msgspec.structs.replace(report, other=_build_model_report(scored_records, 1), against=compare_models(pairs))


def _build_model_report(scored_records: Sequence[_ScoredRecord], model_index: int) -> Report:
    def compute_metrics(rows: Sequence[_ScoredRecord]) -> Metrics:
        return summarize_outcomes(
            [row.outcomes[model_index] for row in rows], [row.recognition for row in rows if row.recognition]
        )

    asr_error_subset = [row for row in scored_records if row.recognition and row.recognition.has_asr_error]
    outcomes = [row.outcomes[model_index] for row in scored_records]
    counts = Counter((outcome.decision.reason, outcome.decision.verdict) for outcome in outcomes)
    reasons = {
        reason: RejectionCounts(counts[reason, "right"], counts[reason, "refused"])
        for (reason, _), _ in counts.most_common()
        if reason
    }
    return Report(
        compute_metrics(scored_records), compute_metrics(asr_error_subset), compute_coverage_curve(outcomes), reasons
    )
