"""Time one epoch on simulated five-best lists of slurp's sentences, in sharded files. Linux only.

Training uses all cores and a GPU if there is one. `taskset` and `CUDA_VISIBLE_DEVICES` restrict it.
"""

import argparse
import contextlib
import json
import os
import resource
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import msgspec
import torch
from data import read_split

import mondegreen
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.cli.output import write_lines
from mondegreen.training.loop import fit_network
from mondegreen.training.sampler import BatchSampler

MAX_SHARD_SIZE = 100_000
DEV_SIZE = 300


def write_shards(shared_directory: Path, work_directory: Path, count: int) -> list[Path]:
    size = min(count, MAX_SHARD_SIZE)
    paths = [work_directory / f"simulated.{size}.{number}.jsonl" for number in range(count // size)]
    if missing := [path for path in paths if not path.exists()]:
        sentences = list(islice(cycle(read_split(shared_directory, "slurp", "train")), len(missing) * size))
        lists = simulate_records(sentences, None, None, seed=len(missing))
        for path in missing:
            write_lines(path, map(msgspec.json.encode, islice(lists, size)))
    return paths


def measure_training(shards: list[Path], count: int, **options: Any) -> dict[str, Any]:
    """Return the wall time of the whole training, the throughput of its loop, and the main process's peak memory."""
    loop_seconds = []

    def fit_timed_network(*arguments: Any) -> int:
        loop_start = time.perf_counter()
        epoch = fit_network(*arguments)
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        loop_seconds.append(time.perf_counter() - loop_start)
        return epoch

    start = time.perf_counter()
    with patch("mondegreen.training.trainer.fit_network", fit_timed_network):
        model_info = mondegreen.train(shards, progress=False, **options).info()
    return {
        "seconds": round(time.perf_counter() - start),
        "lists_per_second": round(count * model_info["settings"]["epochs"] / loop_seconds[0]),
        "megabytes": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6),
        "device": torch.cuda.get_device_name() if torch.cuda.is_available() else "cpu",
        "dev_exact": model_info["held_out"]["exact"],
    }


def measure_preparation(shards: list[Path], count: int, **options: Any) -> dict[str, int]:
    """Return the lists for each CPU second of the workers that prepare an epoch, and of the process that reads it."""
    durations: list[float] = []

    def read_epoch(_network: object, _objectives: object, sampler: BatchSampler, *_: object) -> None:
        start = os.times()
        for _batch in sampler.iter_batches(range(1)):
            pass
        durations.extend(end - begin for end, begin in zip(os.times(), start, strict=True))
        raise SystemExit

    with patch("mondegreen.training.trainer.fit_network", read_epoch), contextlib.suppress(SystemExit):
        mondegreen.train(shards, progress=False, **options)
    user, system, worker_user, worker_system, _ = durations
    seconds = {"worker": worker_user + worker_system, "main": user + system}
    return {f"lists_per_{name}_second": round(count / total) for name, total in seconds.items() if total}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that holds data/")
    parser.add_argument("work", type=Path, help="where the simulated lists are cached")
    parser.add_argument("records", type=int)
    parser.add_argument("--recipe", default="compact")
    parser.add_argument("--set", action="append", default=[], metavar="SETTING=VALUE")
    parser.add_argument("--prepare-only", action="store_true", help="prepare the batches without training on them")
    options = parser.parse_args()
    metrics = (measure_preparation if options.prepare_only else measure_training)(
        write_shards(options.shared, options.work, options.records),
        options.records,
        dev=read_split(options.shared, "slurp-spoken", "dev")[:DEV_SIZE],
        recipe=options.recipe,
        settings={"epochs": 1, "min_steps": 1} | dict(assignment.split("=") for assignment in options.set),
    )
    print(json.dumps(metrics))


if __name__ == "__main__":
    main()
