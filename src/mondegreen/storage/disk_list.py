"""A list that may be larger than memory."""

import copyreg
import io
import os
import pickle
import tempfile
import weakref
import zlib
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import IO, Any

import numpy as np

from mondegreen.errors import UsageError

MAX_IN_MEMORY_ITEMS = 50_000


def serialize_item(item: object) -> bytes:
    """Return `item` for `DiskBackedList.append_serialized`."""
    pickler = pickle.Pickler(file := io.BytesIO())
    # For small arrays this is three times as fast as numpy's own method. They are read-only after loading.
    pickler.dispatch_table = copyreg.dispatch_table | {np.ndarray: _reduce_array}
    pickler.dump(item)
    return zlib.compress(file.getvalue(), 1)


def _reduce_array(values: np.ndarray) -> tuple[Any, ...]:
    return np.ndarray, (values.shape, values.dtype.str, values.tobytes())


class DiskBackedList[T]:
    """Keeps the first items in memory, and pickles the rest to an anonymous temporary file."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._in_memory: list[T] = []
        self._end_offsets = array("q", [0])
        for item in items:
            self.append(item)

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def append(self, item: T) -> None:
        if len(self._in_memory) == len(self) < MAX_IN_MEMORY_ITEMS:
            self._in_memory.append(item)
        else:
            self.append_serialized(serialize_item(item))

    def append_serialized(self, compressed: bytes) -> None:
        """Append a result of `serialize_item` to the file."""
        try:
            self._file.seek(self._end_offsets[-1])
            self._end_offsets.append(self._end_offsets[-1] + len(compressed))
            while compressed:
                compressed = compressed[self._file.write(compressed) :]
        except OSError as error:
            hint = "free some space there, or set TMPDIR"
            raise UsageError(f"{tempfile.gettempdir()}: cannot hold the data: {error.strerror}; {hint}") from None

    def __len__(self) -> int:
        return len(self._in_memory) + len(self._end_offsets) - 1

    def __getitem__(self, index: int) -> T:
        if (disk_index := index - len(self._in_memory)) < 0:
            return self._in_memory[index]
        start, end = self._end_offsets[disk_index : disk_index + 2]
        if hasattr(os, "pread"):  # forked processes share the file's position
            return pickle.loads(zlib.decompress(os.pread(self._file.fileno(), end - start, start)))
        self._file.seek(start)
        return pickle.loads(zlib.decompress(self._file.read(end - start)))

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))
