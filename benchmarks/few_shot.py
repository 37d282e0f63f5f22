"""Accuracy, rejection, calibration and training time of the default recipe, mostly from few examples.

Each job trains one model on one thread, with seed 0, and scores it with the reference scorer at the default threshold
and with rejection off. The first job's time includes importing torch.
"""

import argparse
import fnmatch
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import msgspec
from regression import SINGLE_THREAD_ENVIRONMENT, find_path

import mondegreen

METRICS = ("intent", "in_scope_intent", "out_of_scope_rejected", "slot_f1", "slu_f1", "exact", "calibration_error")


class Job(NamedTuple):
    """Paths are glob patterns relative to the shared directory."""

    train_path: str
    test_path: str
    catalog_path: str | None = None


JOBS = {
    "assistant": Job("cases/assistant.jsonl", "cases/cases.jsonl", "cases/catalog.json"),
    "clinc150": Job("data/clinc150/train-10shot.*", "data/clinc150/test.*"),
    "clinc-banking": Job("data/clinc-banking/train-10shot.*", "data/clinc-banking/test.*"),
    "hint3-sofmattress": Job("data/hint3-sofmattress/train.*", "data/hint3-sofmattress/test.*"),
    "banking77": Job("data/banking77/train-10shot.*", "data/banking77/test.*"),
    "slurp.15shot": Job("data/slurp/train-15shot.*", "data/slurp/test-asr.*"),
    "snips.15shot": Job("data/snips/train-15shot.*", "data/snips/test.*"),
    "xsid-de": Job("data/xsid-de/train.*", "data/xsid-de/test.*"),
    "barista.50": Job("data/barista/train-50.*", "data/barista/dev.*", "data/barista/catalog.*"),
    "slurp": Job("data/slurp/train.*", "data/slurp/test-asr.*"),
}


def run_job(job: Job, shared_directory: Path, model_path: Path, recipe: str | None) -> None:
    """Train the model of `job`, save it to `model_path`, and print its training time and metrics."""
    catalog_path = job.catalog_path and find_path(shared_directory, job.catalog_path)
    start_time = time.process_time()
    model = mondegreen.train(
        find_path(shared_directory, job.train_path), catalog=catalog_path, recipe=recipe, progress=False
    )
    print(f"{model_path.stem}: trained in {time.process_time() - start_time:.0f} CPU seconds", flush=True)
    model.save(model_path)
    test_path, results_path = find_path(shared_directory, job.test_path), model_path.with_suffix(".jsonl")
    for label, threshold in (("default threshold", None), ("threshold 0", 0)):
        results = mondegreen.load(model_path, threshold=threshold).parse_many(test_path)
        results_path.write_bytes(msgspec.json.Encoder().encode_lines(list(results)))
        scorer = [sys.executable, shared_directory / "tools" / "score.py", test_path, results_path]
        metrics = json.loads(subprocess.check_output(scorer))
        print(f"  {label}:", ", ".join(f"{name} {metrics[name]}" for name in METRICS if metrics.get(name)), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that contains data/, cases/ and tools/")
    parser.add_argument("patterns", nargs="*", default=["*"], help=f"patterns of job names: {', '.join(JOBS)}")
    parser.add_argument("--recipe", help="another recipe than the default")
    parser.add_argument("--models", type=Path, help="a directory in which to keep the models")
    options = parser.parse_args()
    os.environ.update(SINGLE_THREAD_ENVIRONMENT)
    with tempfile.TemporaryDirectory() as temporary_directory:
        for name, job in JOBS.items():
            if any(fnmatch.fnmatch(name, pattern) for pattern in options.patterns):
                run_job(job, options.shared, Path(options.models or temporary_directory, f"{name}.mdg"), options.recipe)


if __name__ == "__main__":
    main()
