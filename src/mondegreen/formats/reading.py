"""Records from paths and from Python objects, in any format."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from mondegreen.formats.asr.responses import RECOGNIZERS
from mondegreen.formats.objects import ObjectReader
from mondegreen.formats.source import DatasetMetadata, OnBad, RecordValidator, Source
from mondegreen.formats.text_files import get_suffix, split_part
from mondegreen.formats.value_lists import RawCatalog
from mondegreen.records import Record, RecordLike
from mondegreen.storage.disk_list import DiskBackedList

type PathLike = str | os.PathLike[str]
type Data = PathLike | RecordLike | Iterable[PathLike | RecordLike]


class TrainingData(NamedTuple):
    records: DiskBackedList[Record]
    catalog: dict[str, Any]
    """The value lists and typed slots that the files declare."""
    language: str | None
    """Set if the files declare a language and agree on it."""
    summary: list[str]
    """One line for each file, with its record counts and format."""
    model_info: Mapping[str, Any] = {}
    threshold: float | None = None


def read(path: PathLike, *, format: str | None = None, on_bad: OnBad | None = None) -> Iterator[Record]:
    """Yield the records of the file at `path`, of a directory's files in name order, or of standard input for "-".

    The format is detected unless `format` names it. A bad line raises `DataError`; with `on_bad`, the error is passed
    to that callback and the line is skipped.
    """
    return iter_records([path], format=format, on_bad=on_bad)


def iter_records(
    data: Data, *, format: str | None = None, on_bad: OnBad | None = None, validate: RecordValidator | None = None
) -> Iterator[Record]:
    """Yield validated records from any mix of paths, records, mappings and recognizer responses.

    `format` and `on_bad` are as for `read`. `validate` is called with each record that has a `catalog` or `expect`.
    """
    for _, records in _iter_sources(data, format, DatasetMetadata(on_bad, validate=validate)):
        yield from records


def read_training_data(
    data: Data, *, format: str | None = None, on_bad: OnBad | None = None, catalog: RawCatalog | None = None
) -> TrainingData:
    """Return all records of `data` with the catalog and language that they declare, and log what is not imported.

    `catalog` fills the template slots whose values are in no file, such as Home Assistant's `{name}`.
    """
    metadata = DatasetMetadata(on_bad, catalog or {}, is_for_training=True)
    records = DiskBackedList[Record]()
    counts_by_file: dict[tuple[str, str], Counter[str]] = {}
    for source, source_records in _iter_sources(data, format, metadata):
        counts = Counter[str]()
        for record in source_records:
            records.append(record)
            counts["records"] += 1
            counts["labelled"] += record.is_labeled
            counts["text"] += record.text is not None
            counts["hypotheses"] += record.hypotheses is not None
        if source.paths:
            formats = ", ".join(source.detected_formats) or source.format or "native"
            # A directory of responses would otherwise take a line for each.
            is_response_directory = source.is_in_directory and formats in RECOGNIZERS
            name = str(Path(source.path).parent) if is_response_directory else source.name
            counts_by_file.setdefault((name, formats), Counter()).update(counts)
    summary = [_format_summary(name, formats, counts) for (name, formats), counts in counts_by_file.items()]
    return TrainingData(
        records,
        metadata.catalog.to_dict(),
        _find_common_language(list(metadata.languages)),
        summary,
        metadata.model_info,
        metadata.threshold,
    )


def _iter_sources(
    data: Data, format: str | None, metadata: DatasetMetadata
) -> Iterator[tuple[Source, Iterator[Record]]]:
    is_single = isinstance(data, str | os.PathLike | Mapping) or not isinstance(data, Iterable)
    items: Iterable[Any] = [data] if is_single else data  # type: ignore[assignment]
    for are_paths, group in groupby(enumerate(items, 1), lambda item: isinstance(item[1], str | os.PathLike)):
        if are_paths:
            # Imported lazily, to keep start-up fast for programs that read no files.
            from mondegreen.formats.discovery import discover_sources
            from mondegreen.formats.registry import read_source

            for source in discover_sources([os.fspath(path) for _, path in group], format, metadata):
                yield source, read_source(source)
        else:
            source = Source([], None, metadata)
            yield (
                source,
                ObjectReader(source, is_json=False).iter_records((f"record {number}", item) for number, item in group),
            )


def _format_summary(name: str, formats: str, counts: Counter[str]) -> str:
    breakdown = (
        f"{counts['labelled']:,} labelled, {counts['text']:,} with text, {counts['hypotheses']:,} with hypotheses"
    )
    return f"{name}: {counts['records']:,} records ({breakdown}), read as {formats}"


def _find_common_language(languages: list[str]) -> str | None:
    primary_tags = {language.partition("-")[0].lower() for language in languages}
    return languages[0] if len(languages) == 1 else primary_tags.pop() if len(primary_tags) == 1 else None


def list_data_files(path: PathLike) -> list[str]:
    """Return `path` itself, or the readable data files below it if it is a directory."""
    from mondegreen.formats.discovery import DATA_SUFFIXES

    file = split_part(os.fspath(path))[0]
    if not Path(file).is_dir():
        return [file]
    data_file_names = ("text", "score", "token", "seq.in", "seq.out", "label")
    descendants = Path(file).rglob("[!.]*")
    return sorted(
        str(descendant)
        for descendant in descendants
        if (get_suffix(descendant) in DATA_SUFFIXES or descendant.name in data_file_names) and descendant.is_file()
    )


def describe_data(data: Data) -> str:
    """Return a name for `data` in error messages: its paths, if it has any."""
    items = data if isinstance(data, list | tuple) else [data]
    return ", ".join(os.fspath(item) for item in items if isinstance(item, str | os.PathLike)) or "the data"
