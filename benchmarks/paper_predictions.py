"""Train a run on the task of its paper, and cache its predictions for the test split."""

import random
from functools import cache
from itertools import chain
from pathlib import Path

import msgspec
from data import read_split
from msgspec.structs import replace
from paper_plan import TAGGING_TASK, Run

import mondegreen
from mondegreen import Hypothesis, Record, Result
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.cli.output import write_lines
from mondegreen.storage.atomic import open_atomic
from mondegreen.training.views import select_nearest_hypothesis

NBEST_SIZE = 5
TAGGING_TRAIN_SIZE = 5_400  # as in the adaptation paper
DEV_SIZE = 600
type Predictions = dict[int, list[Result]]
"""The results, by the maximum number of hypotheses that the model was given."""


@cache
def load_task(shared_directory: Path, task: str, split: str) -> list[Record]:
    """Return a split of `task`: slots with the 1-best for tagging, and otherwise the domain with the n-best list."""
    records = read_split(shared_directory, "slurp-spoken", split)
    if task == TAGGING_TASK:
        return [Record(text=r.text, hypotheses=r.hypotheses[:1], slots=r.slots) for r in records]
    return [Record(text=r.text, hypotheses=r.hypotheses[:NBEST_SIZE], domain=r.domain) for r in records]


def _sample_records(records: list[Record], count: int) -> list[Record]:
    return random.Random(0).sample(records, min(count, len(records)))


def write_simulated_copies(shared_directory: Path, work_directory: Path, task: str, count: int) -> list[Path]:
    """Return `count` files of the training split of `task`, each with new lists that imitate its recognizer."""
    paths = [work_directory / f"{task}.simulated.{number}.jsonl" for number in range(count)]
    records = load_task(shared_directory, task, "train")
    for number, path in enumerate(paths):
        if not path.exists():
            copies = (
                replace(r, hypotheses=tuple(Hypothesis(h.text) for h in r.hypotheses))  # the real ones have no scores
                for r in simulate_records(records, records, "en", seed=number)
            )
            write_lines(path, map(msgspec.json.encode, copies))
    return paths


def load_predictions(run: Run, shared_directory: Path, work_directory: Path) -> Predictions:
    """Return the predictions of `run` from `work_directory`, after training it if they are missing."""
    path = work_directory / f"{run.name}.json"
    if not path.exists():
        train, dev, test = (load_task(shared_directory, run.task, split) for split in ("train", "dev", "test"))
        if run.task == TAGGING_TASK:
            train = _sample_records(train, TAGGING_TRAIN_SIZE)
        dev = _sample_records(dev, DEV_SIZE)
        options = {"recipe": run.recipe, "settings": run.settings, "seed": run.seed, "progress": False}
        model_path = path.with_suffix(".mdg")
        copies = write_simulated_copies(shared_directory, work_directory, run.task, run.scale - 1)
        mondegreen.train(chain(train, *map(mondegreen.read, copies)), dev=dev, **options).save(model_path)
        model = mondegreen.load(model_path, threshold=0)
        if run.recipe == "fusion/oracle":
            test = list(map(select_nearest_hypothesis, test))
        nbest_sizes = range(1, NBEST_SIZE + 1) if run.row == "fuser" else [NBEST_SIZE]
        with open_atomic(path) as file:
            file.write(msgspec.json.encode({top: list(model.parse_many(test, top=top)) for top in nbest_sizes}))
    return msgspec.json.decode(path.read_bytes(), type=Predictions)
