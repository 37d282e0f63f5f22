"""Reading and validation of the arguments that several commands share."""

import contextlib
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from mondegreen.errors import DataError, UsageError
from mondegreen.formats.catalogs import split_source
from mondegreen.formats.overwrite import OutputKind, check_overwrite
from mondegreen.formats.reading import TrainingData, iter_records, list_data_files, read_training_data
from mondegreen.formats.source import OnBad
from mondegreen.formats.text_files import split_part
from mondegreen.formats.value_lists import RawCatalog
from mondegreen.inference.model import Model
from mondegreen.records import Record

log = logging.getLogger(__name__)

Format = Annotated[
    str | None, typer.Option("--format", metavar="NAME", help="The files' format, if it cannot be detected.")
]


def read_records(
    paths: Sequence[str],
    skip_bad: bool,
    format: str | None = None,
    *,
    need_labels: bool = False,
    model: Model | None = None,
) -> Iterator[Record]:
    """Yield the records at `paths`. With `model`, a record whose `catalog` or `expect` it cannot use is a bad line."""
    validate = (lambda record: model.parse([], catalog=record.catalog, expect=record.expect)) if model else None
    has_labels = False
    with _count_skipped_lines(skip_bad) as on_bad:
        for record in iter_records(paths, format=format, on_bad=on_bad, validate=validate):
            has_labels = has_labels or record.is_labeled
            yield record
    if need_labels and not has_labels:
        raise _build_no_labels_error(paths)


def read_training_files(
    paths: Sequence[str],
    skip_bad: bool,
    format: str | None = None,
    *,
    catalog: RawCatalog | None = None,
    need_labels: bool = True,
) -> TrainingData:
    """Return the training data at `paths`, and log a summary of each file."""
    with _count_skipped_lines(skip_bad) as on_bad:
        data = read_training_data(paths, format=format, on_bad=on_bad, catalog=catalog)
    if need_labels and not any(record.is_labeled for record in data.records):
        raise _build_no_labels_error(paths)
    log.info("\n".join(data.summary))
    return data


def list_catalog_files(sources: Sequence[str] | None) -> list[str]:
    """Return the file path of each `--catalog` argument in `sources`."""
    return [split_part(str(split_source(source)[1]))[0] for source in sources or ()]


@contextlib.contextmanager
def _count_skipped_lines(skip_bad: bool) -> Iterator[OnBad | None]:
    count, first_error = 0, ""

    def skip_line(error: DataError) -> None:
        nonlocal count, first_error
        count, first_error = count + 1, first_error or str(error)

    yield skip_line if skip_bad else None
    if count:
        log.warning("Skipped %d bad line%s. The first: %s", count, "s" * (count > 1), first_error)


def _build_no_labels_error(paths: Sequence[str]) -> DataError:
    return DataError(f'{", ".join(paths)}: no labelled records; add some with an "intent", "slots" or a "domain"')


def parse_settings(pairs: Sequence[str]) -> dict[str, object]:
    """Return the settings for `--set` `pairs`. A value is JSON, or else a string."""
    settings: dict[str, object] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f'--set takes KEY=VALUE, not "{pair}"')
        settings[key] = value
        with contextlib.suppress(msgspec.DecodeError):  # a bare word is a string
            settings[key] = msgspec.json.decode(value)
    return settings


def check_destination(output: Path, inputs: Sequence[str], kind: OutputKind = "model") -> None:
    """Raise `UsageError` if `output` is not writable, is one of `inputs`, or holds a file of another `kind`."""
    if kind == "records" and str(output) == "-":
        return
    if output.is_dir() or not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise UsageError(f"{output}: cannot write the {kind} there; name a file in an existing, writable directory")
    if output.is_file():
        input_files = ["/dev/stdin" if file == "-" else file for path in inputs for file in list_data_files(path)]
        if any(Path(file).exists() and output.samefile(file) for file in input_files):
            raise UsageError(f"{output}: the {kind} would overwrite one of the inputs; choose another name")
    check_overwrite(output, kind)
