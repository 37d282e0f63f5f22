"""Atomic file replacement."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import IO


@contextlib.contextmanager
def open_atomic(path: Path) -> Iterator[IO[bytes]]:
    """Yield a temporary file that replaces `path`, keeping its permissions, once it is completely written."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
        with path.open("wb") as file:
            yield file
        return
    temporary_path = path.parent / f".{secrets.token_hex(8)}.partial"
    try:
        with temporary_path.open("xb") as file:
            if path.exists():
                temporary_path.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
