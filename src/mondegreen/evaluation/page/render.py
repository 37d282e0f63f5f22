"""Evaluate a model with error analysis, and render the page."""

from collections import Counter

import jinja2

from mondegreen.evaluation import error_analysis, tables
from mondegreen.evaluation.calibration import compute_confidence_bins, count_verdicts_by_threshold
from mondegreen.evaluation.outcomes import Outcome, compare_result
from mondegreen.evaluation.page import plots
from mondegreen.evaluation.page.error_rows import build_error_rows
from mondegreen.evaluation.report import Report, evaluate_results, iter_labeled_records
from mondegreen.formats.reading import Data
from mondegreen.inference.model import Model

_MAX_PATTERN_COUNT = 200
# A browser takes seconds to lay out many more rows.
_MAX_ERROR_ROWS = 5_000


def evaluate_to_page(
    model: Model,
    records: Data,
    *,
    unthresholded_model: Model,
    against: Model | None = None,
    top: int | None = None,
    title: str = "Evaluation",
) -> tuple[Report, str]:
    """Return the report of `evaluate` and its HTML page. Unlike `evaluate`, this holds all `records` in memory.

    `unthresholded_model` is `model` loaded with a threshold of 0, which shows what a lower threshold would accept.
    """
    labeled = list(iter_labeled_records(records))
    results = list(model.parse_many(labeled, top=top))
    report = evaluate_results(labeled, results, against=against.parse_many(labeled, top=top) if against else None)
    analyses = error_analysis.analyze_records(model, labeled, results)
    by_distance = error_analysis.compute_accuracies_by_distance(analyses)
    errors = build_error_rows(analyses)
    threshold = model.info()["threshold"]
    verdicts = Counter(analysis.outcome.decision.verdict for analysis in analyses)
    unthresholded_outcomes = _remove_threshold(analyses, unthresholded_model, top)
    return report, _load_template().render(
        title=title,
        top=top,
        report=report,
        verdicts=verdicts,
        threshold=threshold,
        verdicts_by_threshold=count_verdicts_by_threshold(unthresholded_outcomes, threshold) | {threshold: verdicts},
        reasons=tables.build_reasons_table(report),
        accuracies=error_analysis.compute_accuracies(analyses),
        input_names=plots.INPUT_NAMES,
        causes=Counter(error.cause for error in errors).most_common(),
        plots=[
            *([plots.build_distance_plot(by_distance)] if by_distance else []),
            plots.build_calibration_plot(compute_confidence_bins([analysis.outcome for analysis in analyses])),
            plots.build_coverage_plot(report.coverage),
        ],
        asr_confusions=error_analysis.find_asr_confusions(analyses),
        missing_values=error_analysis.find_missing_values(analyses),
        intent_confusions=error_analysis.find_intent_confusions(analyses),
        slot_errors=error_analysis.find_slot_errors(analyses),
        max_pattern_count=_MAX_PATTERN_COUNT,
        metric_tables=[tables.build_metrics_table(report), tables.build_coverage_table(report)],
        comparison=tables.format_comparison(report.against) if report.against else [],
        breakdown=tables.build_breakdown_tables(report.against.breakdown) if report.against else [],
        error_count=len(errors),
        errors=errors[:_MAX_ERROR_ROWS],
    )


def _remove_threshold(analyses: list[error_analysis.RecordAnalysis], model: Model, top: int | None) -> list[Outcome]:
    """Return the outcomes of `analyses`, with those rejected for low confidence parsed again by `model`."""
    rejected = [analysis.record for analysis in analyses if analysis.result.reason == "low_confidence"]
    reparsed = list(map(compare_result, rejected, model.parse_many(rejected, top=top), strict=True))
    return reparsed + [analysis.outcome for analysis in analyses if analysis.result.reason != "low_confidence"]


def _load_template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    return environment.get_template("report.html")
