"""Train one of `runs.RUNS`, and print the reference scorer's metrics for its tests.

Usage: accuracy.py SHARED_DIRECTORY WORK_DIRECTORY RUN SEED|linear
"""

import json
import random
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from data import get_split_path, load_subset, read_split, sample_catalog, sample_left_out_domains
from runs import LINEAR, RUNS

import mondegreen
from mondegreen.evaluation.report import evaluate_results
from mondegreen.formats.catalogs import read_catalog


def run_python(*arguments: object) -> bytes:
    return subprocess.check_output([sys.executable, *map(str, arguments)])


def score_results(
    shared_directory: Path, gold: Path, results: Iterable[mondegreen.Result], predictions_path: Path
) -> dict[str, float]:
    predictions_path.write_bytes(msgspec.json.Encoder().encode_lines(list(results)))
    return json.loads(run_python(shared_directory / "tools" / "score.py", gold, predictions_path))


def get_or_train_model(shared_directory: Path, work_directory: Path, name: str, seed: int) -> Path:
    """Return the model path of the run `name`. A sibling file holds the CPU seconds of its training."""
    run, path = RUNS[name], work_directory / f"{name}.{seed}.mdg"
    if not path.exists():
        start = time.process_time()
        mondegreen.train(
            [record for file in run.train for record in load_subset(shared_directory, run.corpus, file)],
            dev=get_split_path(shared_directory, run.corpus, "dev") if run.train == ("train",) else None,
            catalog=_read_corpus_catalog(shared_directory, run.corpus) if run.has_catalog else None,
            recipe=run.recipe,
            settings=dict(run.settings),
            seed=seed,
            progress=False,
        ).save(path)
        path.with_suffix(".seconds").write_text(f"{time.process_time() - start:.0f}")
    return path


def _read_corpus_catalog(shared_directory: Path, corpus: str) -> dict[str, Any]:
    return read_catalog(next((shared_directory / "data" / corpus).glob("catalog.*")))


def measure_run(shared_directory: Path, work_directory: Path, name: str, seed: int) -> dict[str, Any]:
    run, path = RUNS[name], get_or_train_model(shared_directory, work_directory, name, seed)
    model, predictions_path = mondegreen.load(path, threshold=0), path.with_suffix(".jsonl")
    threshold = mondegreen.load(path).info()["threshold"]
    metrics = {"recipe": model.info()["recipe"], "seconds": int(path.with_suffix(".seconds").read_text())}
    for split, top in run.tests:
        records, gold = (
            read_split(shared_directory, run.corpus, split),
            get_split_path(shared_directory, run.corpus, split),
        )
        results = list(model.parse_many(records, top=top))
        thresholded = [
            msgspec.structs.replace(r, intents=(), slots=()) if r.confidence < threshold else r for r in results
        ]
        metrics[split] = score_results(shared_directory, gold, results, predictions_path) | {
            "calibration_error": evaluate_results(records, results).overall.calibration_error,
            "exact_at_default": score_results(shared_directory, gold, thresholded, predictions_path)["exact"],
        }
        if run.train == ("left-out",):
            domains = sample_left_out_domains(shared_directory)
            is_left_out = np.array([record.domain in domains for record in records])
            confidences = np.array([result.confidence for result in results])
            rejected = confidences[is_left_out] < np.quantile(confidences[~is_left_out], 0.05)
            metrics[split] = {"rejected": round(100 * rejected.mean(), 2), "domains": sorted(domains)}
        if name == "catslu-map.catalog":
            reduced_catalog = sample_catalog(_read_corpus_catalog(shared_directory, run.corpus), random.Random(0))
            reduced_model = mondegreen.load(path, catalog=reduced_catalog, threshold=0)
            metrics["four fifths"] = score_results(
                shared_directory, gold, reduced_model.parse_many(records), predictions_path
            )
    return metrics


def measure_linear_baseline(shared_directory: Path, work_directory: Path, corpus: str) -> dict[str, Any]:
    split, *options = LINEAR[corpus]
    train, test = (get_split_path(shared_directory, corpus, name) for name in ("train", split))
    (output_directory := work_directory / f"{corpus}.linear").mkdir(exist_ok=True)
    run_python(shared_directory / "peers" / "linear.py", train, test, "--out", output_directory, *options)
    return json.loads(run_python(shared_directory / "tools" / "score.py", test, output_directory / f"{split}.jsonl"))


if __name__ == "__main__":
    directories, (name, seed) = map(Path, sys.argv[1:3]), sys.argv[3:]
    print(
        json.dumps(
            measure_linear_baseline(*directories, name)
            if seed == "linear"
            else measure_run(*directories, name, int(seed))
        )
    )
