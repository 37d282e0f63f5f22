"""Run one experiment of docs/papers.md on one core, and regenerate that page's tables.

A run whose predictions are in the work directory is not trained again, so a stopped experiment resumes.
"""

import argparse
import json
import sys
from pathlib import Path

from paper_metrics import compute_claim_interval, compute_run_metrics
from paper_plan import EXPERIMENTS, Run
from paper_tables import update_page

BENCHMARK_DIRECTORY = Path(__file__).parent
RESULTS_DIRECTORY = BENCHMARK_DIRECTORY / "results" / "papers"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that holds data/")
    parser.add_argument("experiment", choices=EXPERIMENTS)
    default_work_directory = BENCHMARK_DIRECTORY.parent / "build" / "papers"
    parser.add_argument("--work", type=Path, default=default_work_directory, help="where predictions are cached")
    parser.add_argument("--fresh", action="store_true", help="discard the experiment's cached predictions first")
    options = parser.parse_args()
    experiment = EXPERIMENTS[options.experiment]
    for directory in (options.work, RESULTS_DIRECTORY):
        directory.mkdir(parents=True, exist_ok=True)
    for run in experiment.runs if options.fresh else ():
        (options.work / f"{run.name}.json").unlink(missing_ok=True)
    for item in (*experiment.runs, *experiment.claims):
        compute_metrics = compute_run_metrics if isinstance(item, Run) else compute_claim_interval
        metrics = compute_metrics(item, options.shared, options.work)
        (RESULTS_DIRECTORY / f"{item.name}.json").write_text(json.dumps(metrics) + "\n")
        print(item.name, file=sys.stderr)
    update_page(BENCHMARK_DIRECTORY.parent / "docs", RESULTS_DIRECTORY)


if __name__ == "__main__":
    main()
