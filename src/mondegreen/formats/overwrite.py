"""The check that an output path holds nothing but an earlier output of the same kind."""

import gzip
import zlib
from io import BufferedIOBase
from pathlib import Path
from typing import Literal

import msgspec

from mondegreen.catalog.schema import to_catalog
from mondegreen.errors import DataError, UsageError
from mondegreen.formats.text_files import MAX_DOCUMENT_LENGTH
from mondegreen.records import Record

type OutputKind = Literal["model", "records", "catalog", "report"]

_ZIP_HEADER_LENGTH = 30


def check_overwrite(path: Path, kind: OutputKind) -> None:
    """Raise `UsageError` if `path` is a non-empty file whose content is not of the given `kind`."""
    if not path.is_file() or not path.stat().st_size:
        return
    is_gzipped = kind != "model" and path.suffix.lower() == ".gz"
    try:
        with gzip.open(path) if is_gzipped else path.open("rb") as file:
            if _matches_kind(file, kind):
                return
    except OSError, EOFError, ValueError, RecursionError, zlib.error, DataError:
        pass
    raise UsageError(
        f"{path}: exists and is not a {kind} file, so it is not overwritten; remove it or rename the output"
    )


def _matches_kind(file: BufferedIOBase, kind: OutputKind) -> bool:
    match kind:
        case "model":  # Only the first member's header is read, so that a truncated model can be replaced.
            return file.read(_ZIP_HEADER_LENGTH).startswith(b"PK") and file.read(13) == b"manifest.json"
        case "records":  # Other formats are JSON Lines too, but have keys that no command writes.
            first_record = msgspec.json.decode(file.readline(MAX_DOCUMENT_LENGTH), type=dict[str, object])
            return first_record.keys() <= {*Record.__struct_fields__, "review", "heard"}
        case "catalog":
            catalog = to_catalog(msgspec.json.decode(file.read(MAX_DOCUMENT_LENGTH)), "")
            return "hypotheses" not in catalog and all(
                entry in catalog for entry in catalog.values() if isinstance(entry, str)
            )
        case "report":
            return file.read(100).lstrip().lower().startswith(b"<!doctype html")
