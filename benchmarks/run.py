"""Regenerate the tables in the docs.

Each job runs in a process of its own on one core and saves its figures in benchmarks/results/. A job whose file
exists is not run again, and a model that is in the work directory is not trained again, so a stopped run resumes.
"""

import argparse
import fnmatch
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from regression import SINGLE_THREAD_ENVIRONMENT
from runs import LINEAR, RUNS, THREE_SEEDS

BENCHMARK_DIRECTORY = Path(__file__).parent
RESULTS_DIRECTORY = BENCHMARK_DIRECTORY / "results"

JOBS = [
    *(("accuracy", name, seed) for name, run in RUNS.items() for seed in run.seeds),
    *(("accuracy", corpus, "linear") for corpus in LINEAR),
    *(("cases", system, seed) for system in ("compact", "accurate") for seed in THREE_SEEDS),
    *(("cases", system, 0) for system in ("multilingual", "german-compact", "german-accurate", "catalog-size")),
    *(("logs", measure) for measure in ("imitation", "review")),
    ("home_assistant",),
    *(("scale", records) for records in (100_000, 1_000_000)),
    ("rasa_peer", "slurp"),
]
# These run alone, so that nothing competes with them.
TIMED_JOBS = [("speed",), ("rasa_peer",), ("interfaces",)]


def get_job_name(job: tuple[object, ...]) -> str:
    return ".".join(map(str, job))


def run_job(job: tuple[object, ...], shared_directory: Path, work_directory: Path) -> None:
    target = RESULTS_DIRECTORY / f"{get_job_name(job)}.json"
    if not target.exists():
        command = [
            sys.executable,
            BENCHMARK_DIRECTORY / f"{job[0]}.py",
            shared_directory,
            work_directory,
            *map(str, job[1:]),
        ]
        metrics = json.loads(subprocess.check_output(command, env=os.environ | SINGLE_THREAD_ENVIRONMENT))
        target.write_text(json.dumps(metrics, ensure_ascii=False) + "\n", encoding="utf-8")
        print(target.stem, metrics, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that holds data/, cases/, peers/ and tools/")
    parser.add_argument("only", nargs="*", default=["*"], help="patterns of job names, such as 'accuracy.snips.*'")
    parser.add_argument(
        "--work", type=Path, default=BENCHMARK_DIRECTORY.parent / "build" / "benchmarks", help="where models are kept"
    )
    parser.add_argument("--jobs", type=int, default=2, help="jobs to run at once")
    parser.add_argument("--fresh", action="store_true", help="discard those jobs' figures and every kept model first")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    selected_jobs = [
        job for pattern in options.only for job in JOBS + TIMED_JOBS if fnmatch.fnmatch(get_job_name(job), pattern)
    ]
    if options.fresh:
        for saved in [
            *(RESULTS_DIRECTORY / f"{get_job_name(job)}.json" for job in selected_jobs),
            *options.work.glob("*.mdg"),
        ]:
            saved.unlink(missing_ok=True)
    for jobs, process_count in ((JOBS, options.jobs), (TIMED_JOBS, 1)):
        with ThreadPoolExecutor(process_count) as pool:
            pending_jobs = [job for job in dict.fromkeys(selected_jobs) if job in jobs]
            list(pool.map(lambda job: run_job(job, options.shared, options.work), pending_jobs))

    from tables import update_pages

    update_pages(BENCHMARK_DIRECTORY.parent / "docs", RESULTS_DIRECTORY)


if __name__ == "__main__":
    main()
