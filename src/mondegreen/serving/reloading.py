"""Reload the model when its files change."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from mondegreen.errors import MondegreenError
from mondegreen.inference.model import Model

log = logging.getLogger(__name__)

_POLL_INTERVAL_SECONDS = 0.25

type _FileSignatures = list[tuple[int, int, int] | int | None]


class ReloadingModel:
    """Holds the last model that `load` returned without an error. `files` are the model file and its catalogs.

    `get_version` stands for any input of `load` that is not a file.
    """

    def __init__(self, load: Callable[[], Model], files: Sequence[Path], get_version: Callable[[], int] = int) -> None:
        self._load = load
        self._get_version = get_version
        self._files = files
        self._polled = self._attempted = self._loaded = self._read_signatures()
        self.name = _replace_surrogates(files[0].name)
        self.model = load()
        self.error: str | None = None
        """Why the current files are not the ones being served."""

    @property
    def id(self) -> str:
        """Changes with every reload, and is the same in every worker."""
        return hashlib.sha256(repr(self._loaded).encode()).hexdigest()[:16]

    async def watch_files(self, on_attempt: Callable[[bool], None]) -> None:
        """Reload whenever the files change, and call `on_attempt` with whether that succeeded."""
        while True:
            if self._has_stable_change():
                on_attempt(await self._reload_model())
            await asyncio.sleep(_POLL_INTERVAL_SECONDS)

    def _has_stable_change(self) -> bool:
        # Half of a list of names is a valid list, so a file must be unchanged between two polls.
        previous, self._polled = self._polled, self._read_signatures()
        return previous == self._polled != self._attempted

    async def _reload_model(self) -> bool:
        self._attempted = self._polled
        try:
            self.model = await asyncio.to_thread(self._load)
        except Exception as error:  # no file content may end the polling loop
            self.error = _replace_surrogates(str(error)) if isinstance(error, MondegreenError) else repr(error)
            log.error("Still serving the previous model: %s", self.error)
            return False
        self._loaded, self.error = self._attempted, None
        log.info("Reloaded %s.", self.name)
        return True

    def _read_signatures(self) -> _FileSignatures:
        # Polling sees what file events miss: a symbolic link that is retargeted, and a network or container mount.
        return [self._get_version(), *map(_read_signature, self._files)]


def _replace_surrogates(text: str) -> str:
    """A file name need not be valid Unicode, and a response must."""
    return text.encode(errors="replace").decode()


def _read_signature(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    # The change time moves when a copy keeps the old modification time, and when permissions are corrected.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
