"""Measure `simulate --like` and `review` on dstc2-live.

Usage: logs.py SHARED_DIRECTORY WORK_DIRECTORY imitation|review
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

from data import read_split
from msgspec.structs import replace

import mondegreen
from mondegreen import Record
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.evaluation.active_learning import select_for_review
from mondegreen.evaluation.outcomes import measure_recognition

LABEL_BUDGET = 200
TEXT_EXAMPLE_COUNT = 500


def compute_word_error_rate(records: list[Record]) -> float:
    recognitions = list(map(measure_recognition, records))
    return round(100 * sum(r.first_errors for r in recognitions) / sum(r.words for r in recognitions), 2)


def measure_imitation(shared_directory: Path) -> dict[str, Any]:
    """Return real and simulated word error rates: fit on half of a corpus's pairs, and simulate the other half."""
    metrics = {}
    for corpus in ("dstc2-live", "slurp-spoken", "catslu-map"):
        records = [record for record in read_split(shared_directory, corpus, "train") if record.text]
        random.Random(0).shuffle(records)
        reference_pairs, held_out = records[::2], records[1::2]
        metrics[corpus] = [
            compute_word_error_rate(held_out),
            compute_word_error_rate(list(simulate_records(held_out, reference_pairs, None, seed=0))),
        ]
    return metrics


def measure_review(shared_directory: Path) -> dict[str, Any]:
    """Return item F1 after adding `LABEL_BUDGET` labeled n-best lists, selected by `review` or at random."""
    pool, test = (read_split(shared_directory, "dstc2-live", split) for split in ("adapt/labelled", "test"))
    logs = [Record(id=number, hypotheses=r.hypotheses, context=r.context) for number, r in enumerate(pool)]
    metrics: dict[str, list[float]] = {"typed": [], "random": [], "review": []}
    for seed in range(3):
        rng = random.Random(seed)
        text_examples = rng.sample(read_split(shared_directory, "dstc2-live", "adapt/typed"), TEXT_EXAMPLE_COUNT)
        initial_model = mondegreen.train(text_examples, recipe="compact", seed=seed, progress=False)
        selected = select_for_review(logs, list(initial_model.parse_many(logs)), LABEL_BUDGET, seed, test_share=0)
        models = {"typed": initial_model}
        for strategy, added in {
            "random": rng.sample(pool, LABEL_BUDGET),
            "review": [pool[r["id"]] for r in selected],
        }.items():
            labeled = [
                replace(r, text=None, slots=tuple(replace(s, start=None, end=None) for s in r.slots)) for r in added
            ]
            models[strategy] = mondegreen.train(text_examples + labeled, recipe="compact", seed=seed, progress=False)
        for strategy, model in models.items():
            metrics[strategy].append(mondegreen.evaluate(model, test).overall.item_f1)
    return metrics


if __name__ == "__main__":
    print(json.dumps({"imitation": measure_imitation, "review": measure_review}[sys.argv[3]](Path(sys.argv[1]))))
