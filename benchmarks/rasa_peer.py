"""Time the recipes beside Rasa's default pipeline on the small assistant, on one core. Linux only.

Usage: RASA_PYTHON=rasa-env/bin/python rasa_peer.py SHARED_DIRECTORY WORK_DIRECTORY [slurp]
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
from cases import SYSTEMS, get_or_train_model
from data import get_split_path
from speed import ROUND_COUNT, measure_cold_start, time_call

import mondegreen
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.cli.output import write_json
from mondegreen.formats.catalogs import read_catalog
from mondegreen.inference.features import Arrays

SLURP_EPOCHS = 3
# Our requests take a tenth of a second in all, so one process would only show how busy the machine was just then.
PROCESS_COUNT = 5


def run_rasa(shared_directory: Path, work_directory: Path, *arguments: object) -> tuple[str, float]:
    """Return the peer's standard output and its CPU seconds."""
    command = [os.environ["RASA_PYTHON"], shared_directory / "peers" / "rasa_diet.py", *map(str, arguments)]
    threads, before = dict.fromkeys(("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS"), "1"), os.times()
    output = subprocess.check_output(command, env=os.environ | threads, cwd=work_directory, text=True)
    return output, os.times().children_user - before.children_user


def parse_metrics(output: str, **patterns: str) -> dict[str, float]:
    return {name: float(re.findall(pattern, output)[-1]) for name, pattern in patterns.items()}


def time_rasa_training(shared_directory: Path, work_directory: Path) -> dict[str, float]:
    output, _ = run_rasa(
        shared_directory,
        work_directory,
        "train",
        shared_directory / "cases" / "assistant.jsonl",
        work_directory / "rasa",
        100,
    )
    return parse_metrics(output, train=r"train (\d+) s")


def time_rasa_parsing(shared_directory: Path, work_directory: Path, requests: Path) -> dict[str, float]:
    output, _ = run_rasa(
        shared_directory, work_directory, "predict", work_directory / "rasa", requests, work_directory / "rasa.jsonl"
    )
    median = r"median (\S+) ms"
    return parse_metrics(output, parse=median, plain_parse=median, start=r"start (\S+) s", memory=r"peak (\d+)")


def time_rasa_on_slurp(shared_directory: Path, work_directory: Path) -> dict[str, int]:
    _, seconds = run_rasa(
        shared_directory,
        work_directory,
        "train",
        get_split_path(shared_directory, "slurp", "train"),
        work_directory / "rasa-slurp",
        SLURP_EPOCHS,
    )
    return {"epochs": SLURP_EPOCHS, "seconds": round(seconds)}


def write_requests(shared_directory: Path, path: Path) -> Path:
    """Write a simulated five-best list for each training sentence to `path`, and return `path`."""
    lists = simulate_records(list(mondegreen.read(shared_directory / "cases" / "assistant.jsonl")), None, None, seed=1)
    write_json(path, ({"id": n, "hypotheses": r.hypotheses, "context": r.context} for n, r in enumerate(lists)))
    return path


def run_in_new_process(function: Callable[..., Any], *arguments: object) -> Any:
    """Return `function(*arguments)` from a new process, with cold imports and caches, as Rasa is timed."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def time_training(shared_directory: Path, work_directory: Path, system: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory(dir=work_directory) as empty_directory:
        seconds, path = time_call(get_or_train_model, shared_directory, Path(empty_directory), system, seed=0)
        path.replace(work_directory / f"timed.{system}.mdg")
    return {"train": seconds}


def measure_parse_times(model: mondegreen.Model, requests: Path) -> list[float]:
    """Return the milliseconds that `model` takes for each of `requests`."""
    records = list(map(json.loads, requests.read_text(encoding="utf-8").splitlines()))
    return [1000 * time_call(model.parse, record["hypotheses"], context=record["context"])[0] for record in records]


def compute_parse_deciles(path: Path, catalog: dict[str, Any] | None, requests: Path) -> list[float]:
    return statistics.quantiles(measure_parse_times(mondegreen.load(path, catalog=catalog), requests), n=10)


def measure_network_share(path: Path, requests: Path) -> float:
    model, network_times = mondegreen.load(path), []
    session = model._pipeline._run

    def run_timed_session(inputs: Arrays) -> Arrays:
        seconds, outputs = time_call(session, inputs)
        network_times.append(1000 * seconds)
        return outputs

    model._pipeline._run = run_timed_session
    total_time = sum(measure_parse_times(model, requests))
    return 100 * sum(network_times) / total_time


def time_parsing(shared_directory: Path, path: Path, requests: Path) -> dict[str, float]:
    empty_catalog = {slot: {} for slot in read_catalog(shared_directory / "cases" / "catalog.json")}
    runs = [
        [run_in_new_process(compute_parse_deciles, path, catalog, requests) for catalog in (None, empty_catalog)]
        for _ in range(PROCESS_COUNT)
    ]
    deciles, plain_deciles = np.median(runs, axis=0).tolist()
    start, memory = measure_cold_start(path)
    return {
        "parse": deciles[4],
        "plain_parse": plain_deciles[4],
        "slow_parse": deciles[8],
        "network": run_in_new_process(measure_network_share, path, requests),
        "start": start,
        "memory": memory,
        "file": path.stat().st_size / 1e6,
    }


def time_on_assistant(shared_directory: Path, work_directory: Path) -> dict[str, dict[str, float]]:
    """Return medians over interleaved rounds, so that other load on the machine affects every system alike."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    requests = write_requests(shared_directory, work_directory / "requests.jsonl")
    rounds: defaultdict[str, list[dict[str, float]]] = defaultdict(list)
    for _ in range(ROUND_COUNT):
        rounds["rasa"].append(time_rasa_training(shared_directory, work_directory))
        for system in SYSTEMS:
            rounds[system].append(run_in_new_process(time_training, shared_directory, work_directory, system))
        rounds["rasa"][-1] |= time_rasa_parsing(shared_directory, work_directory, requests)
        for system in SYSTEMS:
            rounds[system][-1] |= time_parsing(shared_directory, work_directory / f"timed.{system}.mdg", requests)
    return {
        system: {
            name: float(f"{statistics.median(metrics[name] for metrics in system_rounds):.4g}")
            for name in system_rounds[0]
        }
        for system, system_rounds in rounds.items()
    }


if __name__ == "__main__":
    measure = time_rasa_on_slurp if sys.argv[3:] == ["slurp"] else time_on_assistant
    print(json.dumps(measure(*(Path(directory).resolve() for directory in sys.argv[1:3]))))
