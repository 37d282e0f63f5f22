"""Lines of text from a file, a gzipped file or standard input."""

import contextlib
import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from mondegreen.errors import DataError
from mondegreen.formats.source import get_display_name

MAX_DOCUMENT_LENGTH = 100_000_000


def iter_lines(path: str | Path) -> Iterator[str]:
    """Yield the lines of the file at `path`, with their line endings. "-" is standard input."""
    with _open_text(str(path)) as file:
        while line := file.readline(MAX_DOCUMENT_LENGTH):
            if len(line) == MAX_DOCUMENT_LENGTH:
                raise build_length_error(get_display_name(str(path)))
            yield line


def read_text(path: str | Path) -> str:
    """Return the whole text of the file at `path`, for formats that cannot be read line by line."""
    with _open_text(str(path)) as file:
        if len(text := file.read(MAX_DOCUMENT_LENGTH + 1)) > MAX_DOCUMENT_LENGTH:
            raise build_length_error(get_display_name(str(path)))
    return text


@contextlib.contextmanager
def _open_text(path: str) -> Iterator[IO[str]]:
    name = get_display_name(path)
    try:
        with _open_file(path) as file:
            yield file
    except UnicodeError:
        raise DataError(f"{name}: not UTF-8 text; save it as UTF-8") from None
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise DataError(f"{name}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def split_part(path: str) -> tuple[str, str | None]:
    """Return the file and the part name in `corpus.jsonl#train`, unless a file has that whole name."""
    file, _, part = path.rpartition("#")
    return (file, part) if file and not os.path.lexists(path) and os.path.lexists(file) else (path, None)


def build_length_error(location: str) -> DataError:
    return DataError(f"{location}: one document is over the limit of {MAX_DOCUMENT_LENGTH:,} characters; split it")


def get_suffix(path: str | Path) -> str:
    """Return the lower-case suffix of `path`, ignoring ".gz"."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def _open_file(path: str) -> IO[str]:
    if path.lower().endswith(".gz"):
        return gzip.open(path, "rt", encoding="utf-8-sig")
    return open(sys.stdin.fileno() if path == "-" else path, encoding="utf-8-sig", closefd=path != "-")
