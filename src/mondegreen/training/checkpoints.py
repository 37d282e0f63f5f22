"""Save the state of a training run, so that an interrupted run resumes to the same result.

A run is a fixed sequence of stages, each one call of the training loop; the work between them is deterministic. The
checkpoint is one file, replaced atomically. Accelerate's `save_state` writes a directory in place, which an
interruption can leave inconsistent.
"""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from mondegreen.errors import UsageError
from mondegreen.storage.atomic import open_atomic
from mondegreen.training.distributed import ProcessGroup

type State = dict[str, Any]

SECONDS_BETWEEN_SAVES = 60.0

log = logging.getLogger(__name__)


class CheckpointManager:
    def __init__(self, path: Path | None, fingerprint: str, process_group: ProcessGroup) -> None:
        """`fingerprint` identifies the data and settings of this run."""
        self._path, self._fingerprint = None if process_group.rank else path, fingerprint
        self._saved = process_group.broadcast_result(self._read_stages)
        self._finished: list[State] = []
        self._last_save = time.monotonic()

    def load_stage(self) -> State | None:
        """Return the saved state of the next stage, if any."""
        return self._saved.pop(0) if self._saved else None

    def finish_stage(self, state: Callable[[], State]) -> None:
        if self._path:
            self._finished.append(state())

    def save_if_due(self, state: Callable[[], State]) -> None:
        """Save the finished stages and `state()`, if `SECONDS_BETWEEN_SAVES` have passed since the last save."""
        if not self._path or time.monotonic() - self._last_save < SECONDS_BETWEEN_SAVES:
            return
        try:
            with open_atomic(self._path) as file:
                torch.save({"fingerprint": self._fingerprint, "stages": [*self._finished, state()]}, file)
        except (OSError, RuntimeError) as error:  # torch raises RuntimeError for a full disk
            log.warning("%s: cannot be written (%s). Training goes on without checkpoints.", self._path, error)
            self._path = None
        self._last_save = time.monotonic()

    def _read_stages(self) -> list[State]:
        if not self._path or not self._path.exists():
            return []
        try:
            saved = torch.load(self._path, "cpu", weights_only=True)
            fingerprint, stages = saved["fingerprint"], saved["stages"]
        except Exception:  # torch's errors have no narrower common base class
            raise UsageError(f"{self._path}: not a checkpoint of mondegreen's; move it away") from None
        if fingerprint != self._fingerprint:
            log.info("%s is from other data or settings, so training starts afresh.", self._path)
            return []
        log.info("Going on from %s.", self._path)
        return stages
