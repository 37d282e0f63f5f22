"""The page's three line plots, as the numbers that the template draws."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from mondegreen.evaluation.calibration import ConfidenceBin, Coverage
from mondegreen.evaluation.error_analysis import Accuracies
from mondegreen.evaluation.tables import format_range

INPUT_NAMES = {"transcript": "transcript", "first": "first hypothesis", "nbest": "whole list"}
_MIN_RELIABLE_COUNT = 10
_PERCENT_TICKS = tuple((float(tick), str(tick)) for tick in range(0, 101, 20))


class Point(Struct, frozen=True):
    """Both coordinates run from 0 to 100."""

    x: float
    y: float
    note: str
    radius: float = 3
    is_reliable: bool = True
    """Otherwise it is drawn hollow, and the line does not pass through it."""


class Line(Struct, frozen=True):
    style: str
    name: str
    points: Sequence[Point]


class Plot(Struct, frozen=True):
    title: str
    x_label: str
    lines: Sequence[Line]
    x_ticks: Sequence[tuple[float, str]] = _PERCENT_TICKS
    caption: str = ""


def build_distance_plot(bins: Mapping[range, Accuracies]) -> Plot:
    max_distance = max(span.start for span in bins) or 1
    ticks = [(100 * span.start / max_distance, format_range(span[0], span[-1])) for span in bins]
    lines = [
        Line(
            key,
            name,
            [
                Point(
                    x,
                    getattr(accuracies, key),
                    f"{name}, {edits} edits: {getattr(accuracies, key):.1f}% of {accuracies.n:,}",
                )
                for (x, edits), accuracies in zip(ticks, bins.values(), strict=True)
            ],
        )
        for key, name in INPUT_NAMES.items()
    ]
    return Plot("Accuracy against edit distance", "word edits in the first hypothesis", lines, ticks)


def build_calibration_plot(bins: Sequence[ConfidenceBin]) -> Plot:
    max_count = max(row.n for row in bins)
    points = [
        Point(
            100 * row.confidence,
            100 * row.accuracy,
            f"{row.n:,} at {row.confidence:.0%}: {row.accuracy:.1%} right",
            radius=round(2 + 5 * (row.n / max_count) ** 0.5, 1),
            is_reliable=row.n >= _MIN_RELIABLE_COUNT,
        )
        for row in bins
    ]
    ideal = Line("transcript", "ideal", [Point(0, 0, "ideal", 0), Point(100, 100, "ideal", 0)])
    caption = f"A larger point has more records; a hollow one has under {_MIN_RELIABLE_COUNT}."
    return Plot("Calibration", "confidence, %", [ideal, Line("nbest", "this model", points)], caption=caption)


def build_coverage_plot(curve: Sequence[Coverage]) -> Plot:
    points = [
        Point(row.coverage, row.accuracy, f"threshold {row.threshold}: {row.coverage}% kept, {row.accuracy}% right")
        for row in curve
    ]
    return Plot("Accuracy against coverage", "answers kept, %", [Line("nbest", "as the threshold falls", points)])
