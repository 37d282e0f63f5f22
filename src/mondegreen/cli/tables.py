"""Reports as terminal tables."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from mondegreen.evaluation import tables
from mondegreen.evaluation.report import Report


def create_console() -> Console:
    """Return a console that does not interpret markup in users' text."""
    return Console(markup=False, emoji=False, highlight=False)


def print_report(report: Report) -> None:
    _print_table(tables.build_metrics_table(report))
    if report.reasons:
        _print_table(tables.build_reasons_table(report))
    _print_table(tables.build_coverage_table(report))
    if report.against:
        for table in tables.build_breakdown_tables(report.against.breakdown):
            _print_table(table)
        create_console().print("\n".join(tables.format_comparison(report.against)), soft_wrap=True)


def _print_table(source: tables.Table) -> None:
    first_title, *other_titles = source.header
    # Folding keeps every digit in a narrow terminal, where the default would truncate a number.
    columns = (Column(title, justify="right", overflow="fold") for title in other_titles)
    table = Table(first_title, *columns, box=box.SIMPLE_HEAD, collapse_padding=True)
    for row in source.rows:
        table.add_row(*row)
    if source.title:
        create_console().print(source.title, style="bold")
    create_console().print(table)


def format_validation_scores(scores: Mapping[str, Any]) -> str:
    if not scores["n"]:
        return "Too few records to hold any out."
    metrics = [
        f"{name} {tables.format_metric(key, scores[key], decimals=1)}"
        for key, name in tables.METRIC_NAMES.items()
        if scores.get(key) is not None  # a model keeps only the metrics that its release computed
    ]
    return f"On {scores['n']:,} held-out records: {', '.join(metrics)}."


def print_info(info: Mapping[str, Any]) -> None:
    table = Table.grid("", Column(overflow="fold"), padding=(0, 2))
    table.add_row("recipe", "{recipe}, {arrangement} arrangement, seed {seed}".format_map(info))
    table.add_row("trained on", "{records:,} records for {epochs} epochs".format_map(info))
    for label_type in ("domains", "intents", "slots"):
        table.add_row(f"{label_type} ({len(info[label_type])})", ", ".join(info[label_type]))
    if info["catalog"]:
        table.add_row("catalog", ", ".join(f"{slot} ({count:,})" for slot, count in info["catalog"].items()))
    table.add_row("language", info["language"])
    table.add_row("threshold", str(info["threshold"]))
    table.add_row("scores", format_validation_scores(info["held_out"]))
    table.add_row("format version", str(info["format_version"]))
    create_console().print(table)
