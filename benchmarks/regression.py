"""Regression benchmark: one seed, development splits, cached by the hash of the package's source.

Each job trains one model in a single-threaded process and scores it with the reference scorers. The table shows each
metric beside its change from benchmarks/results/regression.json, which `--record` updates.
"""

import argparse
import fnmatch
import hashlib
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

import mondegreen

BENCHMARK_DIRECTORY = Path(__file__).parent
RECORDED_METRICS_PATH = BENCHMARK_DIRECTORY / "results" / "regression.json"
SINGLE_THREAD_ENVIRONMENT = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")}
REPORTED_METRICS = ("intent", "slu_f1", "item_f1", "exact", "calibration_error", "out_of_scope_rejected")

type Metrics = dict[str, float]


class Job(NamedTuple):
    """Paths are glob patterns relative to the shared directory. A `recipe` of `None` is the default one."""

    train_path: str
    dev_paths: tuple[str, ...]
    recipe: str | None = None
    catalog_path: str | None = None


ASSISTANT = Job("cases/assistant.jsonl", ("cases/cases.jsonl", "cases/commands.jsonl"), None, "cases/catalog.json")
JOBS = {
    "assistant": ASSISTANT,
    "assistant.compact": ASSISTANT._replace(recipe="compact"),
    "barista": Job("data/barista/train.*", ("data/barista/dev.*",), None, "data/barista/catalog.*"),
    "snips.compact": Job("data/snips/train.*", ("data/snips/dev.*", "data/mixsnips/dev.*"), "compact"),
    "dstc2-live": Job("data/dstc2-live/train.*", ("data/dstc2-live/dev.*",)),
    "slurp-spoken.compact": Job("data/slurp-spoken/train.*", ("data/slurp-spoken/dev.*",), "compact"),
    "catslu-map.compact": Job(
        "data/catslu-map/train.*", ("data/catslu-map/dev.*",), "compact", "data/catslu-map/catalog.*"
    ),
    "slurp.15shot": Job("data/slurp/train-15shot.*", ("data/slurp/dev.*", "data/slurp-spoken/dev.*")),
    "snips.15shot": Job("data/snips/train-15shot.*", ("data/snips/dev.*",)),
    "barista.50": Job("data/barista/train-50.*", ("data/barista/dev.*",), None, "data/barista/catalog.*"),
    "clinc-banking": Job("data/clinc-banking/train-10shot.*", ("data/clinc-banking/dev.*",)),
    "banking77": Job("data/banking77/train-10shot.*", ("data/banking77/dev.*",)),
}


def compute_source_hash() -> str:
    """Return a digest of every file of the imported package."""
    digest, package_directory = hashlib.sha256(), Path(mondegreen.__file__).parent
    for path in sorted(package_directory.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(bytes(path.relative_to(package_directory)) + path.read_bytes())
    return digest.hexdigest()[:16]


def find_path(shared_directory: Path, pattern: str) -> Path:
    (path,) = shared_directory.glob(pattern)
    return path


def score_model(model: mondegreen.Model, gold_path: Path, shared_directory: Path, predictions_path: Path) -> Metrics:
    """Return the reference scorer's metrics on `gold_path`, at the model's default threshold."""
    predictions_path.write_bytes(msgspec.json.Encoder().encode_lines(list(model.parse_many(gold_path))))
    is_commands = gold_path.name == "commands.jsonl"
    scorer_path = shared_directory / "tools" / ("score_commands.py" if is_commands else "score.py")
    output = subprocess.check_output([sys.executable, scorer_path, gold_path, predictions_path], text=True)
    if is_commands:
        header, *_, total = (line.split()[1:] for line in output.splitlines())
        return dict(zip(header, map(int, total), strict=True))
    return {metric: value for metric, value in json.loads(output).items() if metric in REPORTED_METRICS}


def run_job(shared_directory: Path, cache_directory: Path, name: str) -> Metrics:
    """Return the metrics of `JOBS[name]`, training and scoring only if `cache_directory` lacks them."""
    job, metrics_path = JOBS[name], cache_directory / f"{name}.json"
    if not metrics_path.exists():
        start_time = time.process_time()
        model = mondegreen.train(
            find_path(shared_directory, job.train_path),
            catalog=job.catalog_path and find_path(shared_directory, job.catalog_path),
            recipe=job.recipe,
            progress=False,
        )
        metrics: Metrics = {"training seconds": round(time.process_time() - start_time)}
        model.save(cache_directory / f"{name}.mdg")
        for pattern in job.dev_paths:
            gold_path = find_path(shared_directory, pattern)
            dataset = gold_path.stem if gold_path.parent.name == "cases" else gold_path.parent.name
            scores = score_model(model, gold_path, shared_directory, cache_directory / f"{name}.{dataset}.jsonl")
            metrics |= {f"{dataset} {metric}": value for metric, value in scores.items()}
        metrics_path.write_text(json.dumps(metrics), encoding="utf-8")
    return json.loads(metrics_path.read_bytes())


def format_metrics(name: str, metrics: Metrics, recorded_metrics: Metrics) -> str:
    lines = [name]
    for metric, value in metrics.items():
        change = f"{value - recorded_metrics[metric]:+8.2f}" if metric in recorded_metrics else ""
        lines.append(f"  {metric:<40}{value:8.2f}{change}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that contains data/, cases/ and tools/")
    parser.add_argument("patterns", nargs="*", default=["*"], help=f"patterns of job names: {', '.join(JOBS)}")
    parser.add_argument("--cache", type=Path, default=BENCHMARK_DIRECTORY.parent / "build" / "regression")
    parser.add_argument("--jobs", type=int, default=2, help="the number of parallel processes")
    parser.add_argument("--record", action="store_true", help="store these metrics as the new reference")
    options = parser.parse_args()
    cache_directory = options.cache / compute_source_hash()
    cache_directory.mkdir(parents=True, exist_ok=True)
    names = [name for name in JOBS if any(fnmatch.fnmatch(name, pattern) for pattern in options.patterns)]
    recorded = json.loads(RECORDED_METRICS_PATH.read_bytes())
    os.environ.update(SINGLE_THREAD_ENVIRONMENT)
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        results = pool.map(partial(run_job, options.shared, cache_directory), names)
        for name, metrics in zip(names, results, strict=True):
            print(format_metrics(name, metrics, recorded.get(name, {})), flush=True)
            recorded[name] = metrics
    if options.record:
        RECORDED_METRICS_PATH.write_text(json.dumps(recorded, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
