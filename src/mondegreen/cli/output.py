"""Machine-readable output."""

import contextlib
import gzip
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from mondegreen.errors import UsageError
from mondegreen.storage.atomic import open_atomic


def print_json(values: Iterable[Any]) -> None:
    sys.stdout.buffer.writelines(msgspec.json.encode(value) + b"\n" for value in values)
    sys.stdout.buffer.flush()


def write_json(path: Path, values: Iterable[Any]) -> None:
    """Write `values` to `path` as JSON Lines. "-" is standard output."""
    if str(path) == "-":
        print_json(values)
    else:
        write_lines(path, map(msgspec.json.encode, values))


def write_lines(path: Path, lines: Iterable[bytes]) -> None:
    """Write `lines` to `path` atomically, gzipped if its name ends in ".gz"."""
    try:
        with open_atomic(path) as file:
            is_gzipped = path.suffix.lower() == ".gz"
            with gzip.GzipFile("", "wb", 6, file, mtime=0) if is_gzipped else contextlib.nullcontext(file) as target:
                target.writelines(line + b"\n" for line in lines)
    except OSError as error:
        raise UsageError(f"{path}: cannot be written: {error.strerror}") from None
