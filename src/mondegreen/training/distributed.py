"""The processes that `torchrun` or `accelerate launch` started for one run; by default a single one."""

import atexit
import os
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

import torch
from accelerate import PartialState  # type: ignore[import-untyped]
from accelerate.utils import broadcast_object_list  # type: ignore[import-untyped]
from torch import nn

# The other ranks wait while rank 0 generates pseudo-labels.
PROCESS_GROUP_TIMEOUT = timedelta(hours=2)


class ProcessGroup(NamedTuple):
    rank: int = 0
    size: int = 1

    def broadcast_result[T](self, function: Callable[[], T]) -> T:
        """Call `function` on rank 0 and return its result on every rank, so that rounding cannot make them diverge."""
        return function() if self.size == 1 else broadcast_object_list([None if self.rank else function()])[0]

    def wrap_module(self, module: nn.Module) -> nn.Module:
        """Return `module`, with its gradients averaged over the ranks."""
        if self.size == 1:
            return module
        return nn.parallel.DistributedDataParallel(module, broadcast_buffers=False, find_unused_parameters=True)


def init_process_group() -> ProcessGroup:
    if os.environ.get("WORLD_SIZE", "1") == "1":  # `PartialState` is a global that the caller's own code may need
        return ProcessGroup()
    state = PartialState(cpu=not torch.cuda.is_available(), timeout=PROCESS_GROUP_TIMEOUT)
    atexit.register(state.destroy_process_group)
    return ProcessGroup(state.process_index, state.num_processes)
