"""A report's metrics as rows of text, for both the terminal and the HTML page."""

from msgspec import Struct

from mondegreen.evaluation.bootstrap import PairedDifference
from mondegreen.evaluation.breakdown import Breakdown, ModelComparison
from mondegreen.evaluation.comparison import Comparison
from mondegreen.evaluation.report import Report

METRIC_NAMES = {
    "right": "right",
    "refused": "refused",
    "wrong": "wrong",
    "intent": "intent accuracy",
    "domain_error": "domain error rate",
    "domain_macro_f1": "domain macro F1",
    "slot_f1": "slot F1",
    "item_f1": "item F1",
    "exact": "exact match",
    "slu_f1": "SLU-F1",
    "wer_first": "word error rate, first",
    "wer_best": "word error rate, best",
    "calibration_error": "calibration error",
}


class Table(Struct, frozen=True):
    """The first column names a row, and the others hold numbers."""

    title: str
    header: list[str]
    rows: list[list[str]]


def format_metric(key: str, value: float | None, decimals: int = 2) -> str:
    # A fraction needs two more decimals for the precision of a percentage.
    return _format_number(value, decimals + 2 * (key == "calibration_error"))


def build_metrics_table(report: Report) -> Table:
    columns = {"all": report.overall, "misheard": report.misheard}
    if report.other:
        columns |= {"other: all": report.other.overall, "other: misheard": report.other.misheard}
    metrics_by_column = {title: metrics.to_dict() for title, metrics in columns.items() if metrics.n}
    rows = [
        [name, *(format_metric(key, values[key]) for values in metrics_by_column.values())]
        for key, name in METRIC_NAMES.items()
        if metrics_by_column["all"][key] is not None
    ]
    return Table(
        "",
        ["", *metrics_by_column],
        [["utterances", *(f"{values['n']:,}" for values in metrics_by_column.values())], *rows],
    )


def build_coverage_table(report: Report) -> Table:
    rows = [
        [f"{point.threshold:.2f}", _format_number(point.coverage), _format_number(point.accuracy)]
        for point in report.coverage
    ]
    return Table("Accuracy against coverage", ["confidence from", "coverage", "accuracy"], rows)


def build_reasons_table(report: Report) -> Table:
    rows = [[reason, f"{counts.right:,}", f"{counts.refused:,}"] for reason, counts in report.reasons.items()]
    return Table("Rejected results", ["reason", "no action expected", "action expected"], rows)


def format_comparison(comparison: Comparison) -> list[str]:
    gains = {"Exact match": comparison.exact_gain, "Item F1": comparison.item_f1_gain}
    return [
        f"Put right: {comparison.repaired:,} of the other model's {comparison.recognition_errors:,} errors "
        f"on misheard utterances ({comparison.recovered or 0:.1f}%)",
        f"Introduced: {comparison.introduced:,} errors",
        *(f"{name}: {gain.points:+.2f} (95% interval {_format_interval(gain)})" for name, gain in gains.items()),
    ]


def build_breakdown_tables(breakdown: Breakdown) -> list[Table]:
    """Return the tables of `breakdown` that have at least one row."""
    measure = "Domain error rate" if breakdown.measure == "domain" else "Exact-match error rate"
    subsets = {"full": breakdown.full, "ASR error": breakdown.asr_error, "NLU-ASR error": breakdown.nlu_asr_error}
    binned = {
        "by edit distance": ("edits", breakdown.by_distance),
        "up to an edit distance": ("edits", breakdown.up_to_distance),
        "by number of hypotheses": ("hypotheses", breakdown.by_hypotheses),
    }
    f1_rows = [
        [
            name,
            _format_number(row.macro_f1),
            _format_number(row.other_macro_f1),
            f"{row.macro_f1 - row.other_macro_f1:+.2f}",
        ]
        for name, row in subsets.items()
        if row.macro_f1 is not None and row.other_macro_f1 is not None
    ]
    tables = [
        _build_comparison_table(measure, "set", subsets),
        Table("Domain macro F1", ["set", "this", "other", "gain"], f1_rows),
        *(
            _build_comparison_table(
                f"{measure} {title}", unit, {format_range(row.low, row.high): row.figures for row in bins}
            )
            for title, (unit, bins) in binned.items()
        ),
    ]
    return [table for table in tables if table.rows]


def format_range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _build_comparison_table(title: str, unit: str, comparisons: dict[str, ModelComparison]) -> Table:
    rows = [
        [
            name,
            f"{row.n:,}",
            _format_number(row.error),
            _format_number(row.other_error),
            f"{row.gain.points:+.2f}",
            _format_interval(row.gain, decimals=1),
            f"{row.repaired:,} / {row.introduced:,}",
        ]
        for name, row in comparisons.items()
        if row.gain
    ]
    return Table(title, [unit, "n", "this", "other", "gain", "95% interval", "repaired /\nintroduced"], rows)


def _format_number(value: float | None, decimals: int = 2) -> str:
    return "-" if value is None else f"{value:.{decimals}f}"


def _format_interval(gain: PairedDifference, decimals: int = 2) -> str:
    return f"{gain.low:+.{decimals}f} to {gain.high:+.{decimals}f}"
