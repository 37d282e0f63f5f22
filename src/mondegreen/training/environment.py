"""Process-wide settings that hold during a training run, and its progress bar."""

import contextlib
import ctypes
import gc
import os
import sys
from collections.abc import Callable, Iterator

import torch
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

# The parameters of glibc's `mallopt`, and the largest value to which glibc raises the second by itself.
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
MAX_MMAP_THRESHOLD = 32 << 20


def _set_retained_heap_size(byte_count: int) -> None:
    """Make `malloc` keep up to `byte_count` free bytes. Page faults on new tensors would take a fifth of a step."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, MAX_MMAP_THRESHOLD)
        mallopt(M_TRIM_THRESHOLD, byte_count)


@contextlib.contextmanager
def configure_process(is_multithreaded: bool) -> Iterator[None]:
    """Make torch deterministic and garbage collection rare, and restore the caller's settings on exit."""
    thread_count, gc_thresholds = torch.get_num_threads(), gc.get_threshold()
    was_deterministic = torch.are_deterministic_algorithms_enabled()
    was_warn_only = torch.is_deterministic_algorithms_warn_only_enabled()
    torch.set_num_threads(thread_count if is_multithreaded else 1)  # the order of a sum depends on the thread count
    torch.set_flush_denormal(True)  # Adam's moments for rare words decay into subnormal numbers, which are slow
    gc.set_threshold(100_000)  # an epoch allocates millions of small objects, and no cycles
    _set_retained_heap_size(1 << 30)
    if torch.cuda.is_available():
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
            yield
    finally:
        torch.set_num_threads(thread_count)
        torch.set_flush_denormal(False)
        gc.set_threshold(*gc_thresholds)
        _set_retained_heap_size(2 * MAX_MMAP_THRESHOLD)
        if torch.cuda.is_available():
            torch.use_deterministic_algorithms(was_deterministic, warn_only=was_warn_only)


@contextlib.contextmanager
def show_progress_bar(total: float, is_enabled: bool) -> Iterator[Callable[[float], None]]:
    """Yield a function that advances a progress bar of length `total` on standard error."""
    columns = "Training", BarColumn(), TaskProgressColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    with Progress(*columns, console=Console(stderr=True), disable=not is_enabled, refresh_per_second=2) as progress:
        task_id = progress.add_task("", total=total)
        yield lambda amount: progress.advance(task_id, amount)
        progress.update(task_id, completed=total)
