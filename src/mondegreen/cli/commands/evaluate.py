"""`mondegreen evaluate`"""

from pathlib import Path
from typing import Annotated

import typer

import mondegreen
from mondegreen.cli.inputs import Format, check_destination, list_catalog_files, read_records
from mondegreen.cli.options import AsJson, Catalog, DataPaths, ModelPath, SkipBad, Threshold, Top
from mondegreen.cli.output import print_json, write_lines
from mondegreen.errors import UsageError


def evaluate(
    model: ModelPath,
    data: DataPaths,
    against: Annotated[Path | None, typer.Option(metavar="MODEL", help="Another model to compare with.")] = None,
    as_json: AsJson = False,
    report_path: Annotated[
        Path | None, typer.Option("--report", metavar="FILE.html", help="Also write a page of plots and errors.")
    ] = None,
    catalog: Catalog = None,
    format: Format = None,
    top: Top = None,
    threshold: Threshold = None,
    skip_bad: SkipBad = False,
) -> None:
    """Score a model on labelled records, overall and where the recogniser erred."""
    from mondegreen.cli.tables import print_report

    loaded_model = mondegreen.load(model, catalog=catalog, threshold=threshold)
    baseline = mondegreen.load(against, catalog=catalog, threshold=threshold) if against else None
    records = read_records(data, skip_bad, format, need_labels=True, model=loaded_model)
    if report_path is None:
        report = mondegreen.evaluate(loaded_model, records, against=baseline, top=top)
    else:
        from mondegreen.evaluation.page.render import evaluate_to_page

        _check_report_path(report_path, [*data, str(model), str(against or model), *list_catalog_files(catalog)])
        title = f"{model.name} on {', '.join(Path(path).name or path for path in data)}"
        unthresholded_model = mondegreen.load(model, catalog=catalog, threshold=0)
        report, html = evaluate_to_page(
            loaded_model, records, unthresholded_model=unthresholded_model, against=baseline, top=top, title=title
        )
        write_lines(report_path, [html.encode(errors="replace")])  # a file's name need not be valid Unicode
    if as_json:
        print_json([report])
    else:
        print_report(report)


def _check_report_path(report_path: Path, inputs: list[str]) -> None:
    # In `--report a.jsonl b.jsonl`, with the page's name forgotten, the first file would be overwritten.
    if report_path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{report_path}: the report is a web page; give --report a name that ends in .html")
    check_destination(report_path, inputs, "report")
