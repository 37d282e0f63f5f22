"""Time mondegreen and the linear baseline on dstc2-live, in one process on one core. Linux only.

Usage: speed.py SHARED_DIRECTORY WORK_DIRECTORY
"""

import argparse
import compileall
import importlib
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mondegreen

FIRST_PARSE = """
import sys, mondegreen
mondegreen.load(sys.argv[1]).parse(["cheap thai food", "cheap tie food"], context="How may I help you?")
print(open("/proc/self/status").read())
"""
BLOCK_SIZE = 500
ROUND_COUNT = int(os.environ.get("BENCHMARK_ROUNDS", "3"))
"""Of the benchmarks that repeat their measurements in new processes."""


def time_call(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def measure_cold_start(model: Path) -> tuple[float, float]:
    """Return the seconds from process start to the first result of `model`, and the peak memory in megabytes."""
    # pip did this for the peers, but does not for an editable install.
    compileall.compile_dir(Path(mondegreen.__file__).parent, quiet=1)
    starts = [time_call(subprocess.check_output, [sys.executable, "-c", FIRST_PARSE, model]) for _ in range(5)]
    kilobytes = max(int(re.findall(rb"VmHWM:\s*(\d+)", status)[0]) for _, status in starts)
    return statistics.median(seconds for seconds, _ in starts), kilobytes * 1024 / 1e6


def main(shared_directory: Path, model_path: Path) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    sys.path.append(str(shared_directory / "peers"))
    linear = importlib.import_module("linear")
    train, dev, test = (
        shared_directory / "data" / "dstc2-live" / f"{split}.jsonl.gz" for split in ("train", "dev", "test")
    )

    def read_raw_records(path: Path) -> list[dict[str, Any]]:
        return [json.loads(line) for line in linear.read_text(path).splitlines()]

    options = argparse.Namespace(learn_from="nbest", slots="classes", context=True, catalog=None)
    linear_training, baseline = time_call(lambda: linear.Baseline(read_raw_records(train), options))
    training, trained_model = time_call(mondegreen.train, train, dev=dev, recipe="compact")
    trained_model.save(model_path)

    # Blocks are interleaved, so that other load on the machine slows both alike.
    model, records = mondegreen.load(model_path), read_raw_records(test)
    model_times, baseline_times, batched = [], [], 0.0
    for start in range(0, len(records), BLOCK_SIZE):
        block = records[start : start + BLOCK_SIZE]
        baseline_times += [time_call(baseline.parse, record)[0] for record in block]
        model_times += [time_call(model.parse, record["hypotheses"], context=record["context"])[0] for record in block]
        batched += time_call(list, model.parse_many(block))[0]

    start_seconds, megabytes = measure_cold_start(model_path)
    command = [sys.executable, "-m", "mondegreen", "parse", model_path, "--input", test]
    metrics = {
        "parse_ms": [1000 * statistics.median(times) for times in (model_times, baseline_times)],
        "records_per_second": [len(records) / batched, len(records) / sum(baseline_times)],
        "command_line_records_per_second": [len(records) / time_call(subprocess.check_output, command)[0]],
        "training_seconds": [training, linear_training],
        "start_seconds": [start_seconds],
        "peak_megabytes": [megabytes],
        "file_megabytes": [model_path.stat().st_size / 1e6],
    }
    print(json.dumps({name: [round(value, 3) for value in values] for name, values in metrics.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]) / "speed.mdg")
