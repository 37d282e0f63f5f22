"""`mondegreen review`"""

import logging
from typing import Annotated

import typer

import mondegreen
from mondegreen.cli.inputs import Format, check_destination, list_catalog_files, read_records
from mondegreen.cli.options import Catalog, ModelPath, Output, Seed, SkipBad, Threshold
from mondegreen.cli.output import write_json
from mondegreen.errors import DataError, UsageError
from mondegreen.evaluation.active_learning import select_for_review


def review(
    model: ModelPath,
    logs: Annotated[list[str], typer.Argument(metavar="LOGS...", help="Files or folders of unlabelled records.")],
    output: Output,
    count: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many records to pick.")] = 200,
    seed: Seed = 0,
    catalog: Catalog = None,
    threshold: Threshold = None,
    format: Format = None,
    skip_bad: SkipBad = False,
) -> None:
    """Pick the log records most worth labelling, pre-filled."""
    check_destination(output, [*logs, str(model), *list_catalog_files(catalog)], "records")
    if output.is_file() and output.stat().st_size:
        raise UsageError(f"{output}: exists, and may hold your corrections; choose another name or remove it")
    loaded_model = mondegreen.load(model, catalog=catalog, threshold=threshold)
    records = [record for record in read_records(logs, skip_bad, format, model=loaded_model) if not record.is_labeled]
    if not records:
        raise DataError(f"{', '.join(logs)}: no unlabelled records to pick from; give a recogniser's logs")
    selected = select_for_review(records, list(loaded_model.parse_many(records)), count, seed)
    write_json(output, selected)
    test_count = sum(record["review"] == "test" for record in selected)
    logging.getLogger(__name__).info(
        'Picked %d of %s records: %d at random ("review":"test"), and %d uncertain ones ("review":"train"). '
        "Their labels are the model's predictions; correct them before use.",
        len(selected),
        f"{len(records):,}",
        test_count,
        len(selected) - test_count,
    )
