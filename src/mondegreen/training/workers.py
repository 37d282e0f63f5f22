"""Run data preparation in forked processes, while the parent trains.

A forked worker inherits the training data, so nothing is pickled on the way in and the caller's script is not imported
again. Forking is safe only on Linux; other systems do the same work in the parent.
"""

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.utils.data import DataLoader

# More processes than this wait for the parent, which receives their results one at a time.
MAX_WORKER_COUNT = 16


def count_usable_cores() -> int:
    """Return the number of cores that this process and its workers may use. 1 means that there are no workers."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:  # a daemon cannot have children
        return 1
    core_count = len(os.sched_getaffinity(0))
    if rank_count := os.environ.get("LOCAL_WORLD_SIZE"):  # the launcher sets OMP_NUM_THREADS to 1 by itself
        core_count //= int(rank_count)
    elif "OMP_NUM_THREADS" in os.environ:
        core_count = min(core_count, torch.get_num_threads())
    return min(max(core_count, 1), MAX_WORKER_COUNT)


def map_in_workers[T, R](function: Callable[[T], R], tasks: Sequence[T], worker_count: int) -> Iterator[R]:
    """Yield `function(task)` for each of `tasks` in order. Each of `worker_count` processes is two tasks ahead."""
    if not worker_count:
        yield from map(function, tasks)
        return
    options: dict[str, Any] = {
        "dataset": tasks,
        "batch_size": None,
        "collate_fn": function,
        "num_workers": min(worker_count, max(len(tasks), 1)),
        "multiprocessing_context": "fork",
        "worker_init_fn": lambda _: gc.freeze(),  # a collection would copy the pages of every inherited object
        "generator": torch.Generator(),  # or the loader would draw from the global generator
    }
    yield from DataLoader(**options)
