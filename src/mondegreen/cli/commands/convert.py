"""`mondegreen convert`"""

import logging
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from mondegreen.cli.inputs import Format, check_destination, list_catalog_files, read_training_files
from mondegreen.cli.options import Catalog, Output, SkipBad
from mondegreen.cli.output import write_json, write_lines
from mondegreen.errors import DataError, UsageError
from mondegreen.formats.catalogs import merge_imported_catalog, read_catalog

log = logging.getLogger(__name__)


def convert(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files or directories in any format.")],
    output: Output,
    catalog_out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write the catalog.")] = None,
    catalog: Catalog = None,
    format: Format = None,
    skip_bad: SkipBad = False,
) -> None:
    """Write any supported format as native records."""
    inputs = [*files, *list_catalog_files(catalog)]
    check_destination(output, inputs, "records")
    if catalog_out:
        check_destination(catalog_out, inputs, "catalog")
        if catalog_out.resolve() == output.resolve():
            raise UsageError(f"{output}: the catalog would overwrite the records; give them two names")
    user_catalog = read_catalog(catalog)
    data = read_training_files(files, skip_bad, format, catalog=user_catalog, need_labels=False)
    if not data.records and not data.catalog:
        raise DataError(f"{', '.join(files)}: no records to write; name a file with examples or final results")
    write_json(output, data.records)
    if str(output) != "-":
        log.info("Wrote %s.%s", output, f" Train with --language {data.language}." if data.language else "")
    if catalog_out:
        write_lines(
            catalog_out, [msgspec.json.format(msgspec.json.encode(merge_imported_catalog(user_catalog, data.catalog)))]
        )
    elif data.catalog:
        log.warning("The lists and types of %s are not written; add --catalog-out FILE.", ", ".join(data.catalog))
