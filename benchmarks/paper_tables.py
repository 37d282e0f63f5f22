"""Write the papers' tables and plots into docs/papers.md."""

import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pages import fill_tables, format_interval
from paper_plan import (
    ADAPTATION_SYSTEMS,
    EPOCHS_BY_SCALE,
    EXPERIMENTS,
    FUSION_SYSTEMS,
    FUSION_TASK,
    SCALING_SYSTEMS,
    TAGGING_TASK,
    get_scaling_row,
)

type Rows = Iterator[list[str]]

# Liu et al., Table 1: differences from the baseline in error rate and macro F1 on the full and the ASR-error set,
# and the error reduction on the NLU-ASR-error set.
PUBLISHED_FUSION = {
    "oracle": (-1.13, 1.27, -2.76, 3.06, 20.17),
    "baseline": (0, 0, 0, 0, 0),
    "1-best": (-0.23, 0.47, -1.18, 1.49, 17.14),
    "random": (2.66, -2.96, 0.24, -0.09, 15.25),
    "mean-pool": (0.48, -0.69, -1.44, 1.75, 21.08),
    "weighted-pool": (-0.08, 0.08, -1.48, 1.88, 19.96),
    "local-attention": (0.20, -0.40, -1.58, 1.76, 20.51),
    "global-attention": (0.44, -0.47, -1.63, 1.86, 21.59),
    "fuser": (-0.24, 0.14, -1.94, 2.14, 21.71),
}
PUBLISHED_BY_NBEST_SIZE = (-0.01, -0.11, -0.15, -0.19, -0.29)
PUBLISHED_ADAPTATION = dict(
    zip(ADAPTATION_SYSTEMS, (84.65, 85.64, 81.90, 78.71, 82.52, 82.82, 83.31, 84.87, 84.02, 85.11), strict=True)
)
_COLUMNS = [(subset, metric) for subset in ("full", "asr_error") for metric in ("error", "macro_f1")]
_COLUMN_TITLES = ["Error", "Macro F1", "ASR-error set: error", "ASR-error set: macro F1"]
_CLAIM_METRICS = {"asr_error": "Error, ASR-error set", "pairs": "F1 on gold pairs", "chunks": "Chunk F1"}
_MIN_BIN_SIZE = 30


class ResultStore:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def load_files(self, pattern: str) -> list[dict[str, Any]]:
        return [json.loads(path.read_text()) for path in sorted(self._directory.glob(f"{pattern}.json"))]

    def load_values(self, task: str, row: str, *keys: str) -> list[Any]:
        """Return the value under the nested `keys` for each seed of `row` on `task`."""
        values: list[Any] = self.load_files(f"{task}.{row.replace(' ', '-')}.?")
        for key in keys:
            values = [value[key] for value in values]
        return values


def _format_row_name(row: str) -> str:
    return "baseline, another seed" if row == "control" else f"`{row}`"


def build_claim_table(store: ResultStore) -> Rows:
    yield ["Claim", "Measure", "Gain in points", "Bootstrap interval", "Gain for each seed"]
    for claim in (claim for experiment in EXPERIMENTS.values() for claim in experiment.claims):
        keys, sign = (("asr_error", "error"), -1) if claim.metric == "asr_error" else ((claim.metric,), 1)
        scores = (store.load_values(claim.task, row, *keys) for row in (claim.row, claim.baseline_row))
        gains = ", ".join(f"{sign * (score - baseline):+.1f}" for score, baseline in zip(*scores, strict=False))
        for interval in store.load_files(claim.name):
            title = f"`{claim.row}` beats `{claim.baseline_row}`"
            cells = f"{interval['points']:+.1f}", f"{interval['low']:+.1f} to {interval['high']:+.1f}"
            yield [title, _CLAIM_METRICS[claim.metric], *cells, gains]


def build_difference_table(store: ResultStore) -> Rows:
    yield ["Here (in the paper)", *_COLUMN_TITLES, "NLU-ASR-error set: error reduction"]
    for row in [*(system for system in FUSION_SYSTEMS if system != "baseline"), "control"]:
        cells = [
            format_interval(
                [run[metric] - run[f"other_{metric}"] for run in store.load_values(FUSION_TASK, row, subset)], "+"
            )
            for subset, metric in _COLUMNS
        ]
        cells.append(format_interval(store.load_values(FUSION_TASK, row, "nlu_asr_error", "gain", "points"), digits=1))
        if published := PUBLISHED_FUSION.get(row):
            suffixes = [*(f"({difference:+.2f})" for difference in published[:4]), f"({published[4]})"]
            cells = list(map(" ".join, zip(cells, suffixes, strict=True)))
        yield [_format_row_name(row), *cells]


def build_absolute_table(store: ResultStore) -> Rows:
    yield ["System", *_COLUMN_TITLES, "Errors repaired", "Errors introduced"]
    for row in [*FUSION_SYSTEMS, "control"]:
        cells = [format_interval(store.load_values(FUSION_TASK, row, *column)) for column in _COLUMNS]
        counts = (store.load_values(FUSION_TASK, row, "full", key) for key in ("repaired", "introduced"))
        yield [_format_row_name(row), *cells, *(f"{statistics.mean(seeds):.0f}" if seeds else "" for seeds in counts)]


def build_nbest_size_table(store: ResultStore) -> Rows:
    yield ["Hypotheses", "`fuser`'s error", "Difference from the baseline", "In the paper"]
    baseline_errors = store.load_values(FUSION_TASK, "fuser", "full", "other_error")
    for size, published in enumerate(PUBLISHED_BY_NBEST_SIZE, 1):
        errors = store.load_values(FUSION_TASK, "fuser", "cut", str(size))
        differences = [error - baseline for error, baseline in zip(errors, baseline_errors, strict=True)]
        yield [str(size), format_interval(errors), format_interval(differences, "+"), f"{published:+.2f}"]


def _load_scaling_errors(store: ResultStore, system: str, scale: int) -> list[float]:
    return store.load_values(FUSION_TASK, get_scaling_row(system, scale), "asr_error", "error")


def build_scaling_table(store: ResultStore) -> Rows:
    yield ["Training set", "Epochs", *map(_format_row_name, SCALING_SYSTEMS)]
    for scale, epochs in EPOCHS_BY_SCALE.items():
        errors = (_load_scaling_errors(store, system, scale) for system in SCALING_SYSTEMS)
        yield [f"{scale}x", str(epochs), *map(format_interval, errors)]


def build_tagging_table(store: ResultStore) -> Rows:
    yield ["System", "F1 on gold pairs", "Chunk F1 on derived spans", "Chunk F1 in the paper"]
    for row, published in PUBLISHED_ADAPTATION.items():
        cells = (format_interval(store.load_values(TAGGING_TASK, row, metric)) for metric in ("pairs", "chunks"))
        yield [_format_row_name(row), *cells, f"{published:.2f}"]


def _create_figure(*axis_labels: tuple[str, str]) -> tuple[Figure, list[Axes]]:
    """Return a figure and its panels, one for each (x, y) pair of `axis_labels`."""
    figure = Figure(figsize=(8, 2.8), dpi=100, layout="constrained")
    for axes, (x_label, y_label) in zip(
        figure.subplots(1, len(axis_labels), squeeze=False)[0], axis_labels, strict=True
    ):
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.spines[["top", "right"]].set_visible(False)
    return figure, figure.axes


def plot_gain_by_distance(store: ResultStore) -> Figure:
    figure, panels = _create_figure(
        ("Edit distance up to", "Fewer errors than the baseline, points"), ("Edit distance", "")
    )
    for axes, key in zip(panels, ("up_to_distance", "by_distance"), strict=True):
        for bins in store.load_values(FUSION_TASK, "fuser", key):
            points = [(distance, gain) for distance, size, gain in bins if size >= _MIN_BIN_SIZE]
            axes.plot(*zip(*points, strict=True), marker=".", color="tab:blue")
        axes.axhline(0, color="grey", linewidth=0.5)
    return figure


def plot_scaling(store: ResultStore) -> Figure:
    figure, (axes,) = _create_figure(("Training set, as a multiple of 11,514 lists", "ASR-error set: error, %"))
    for system in SCALING_SYSTEMS:
        errors = {scale: _load_scaling_errors(store, system, scale) for scale in EPOCHS_BY_SCALE}
        means = {scale: statistics.mean(seeds) for scale, seeds in errors.items() if seeds}
        axes.semilogx(list(means), list(means.values()), marker="o", label=system)
    axes.set_xticks(list(EPOCHS_BY_SCALE), map(str, EPOCHS_BY_SCALE))
    axes.legend(frameon=False)
    return figure


def update_page(docs_directory: Path, results_directory: Path) -> None:
    store = ResultStore(results_directory)
    tables = {
        "claims": build_claim_table(store),
        "differences": build_difference_table(store),
        "absolute": build_absolute_table(store),
        "list length": build_nbest_size_table(store),
        "scaling": build_scaling_table(store),
        "tagging": build_tagging_table(store),
    }
    fill_tables(docs_directory / "papers.md", tables)
    plot_gain_by_distance(store).savefig(docs_directory / "images" / "gain-by-distance.png")
    plot_scaling(store).savefig(docs_directory / "images" / "scaling.png")
