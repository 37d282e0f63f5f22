"""Train a small assistant, and measure hard cases, false accepts of names, and speed.

Usage: cases.py SHARED_DIRECTORY WORK_DIRECTORY compact|accurate|multilingual SEED
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import mondegreen
from mondegreen.augmentation.english import get_rare_words
from mondegreen.formats.catalogs import read_catalog
from mondegreen.network.pretrained import MULTILINGUAL_ENCODER

GERMAN = Path(__file__).parents[1] / "tests" / "german"
SYSTEMS = {
    "compact": {"recipe": "compact"},
    "accurate": {"recipe": "accurate"},
    "multilingual": {"recipe": "accurate", "settings": {"pretrained": MULTILINGUAL_ENCODER}},
}
FIRST_NAMES = "anna ben carla david emma felix grace henry isla jack kate liam maria noah olivia peter rosa sam tom zoe"


def get_or_train_model(shared_directory: Path, work_directory: Path, system: str, seed: int) -> Path:
    path = work_directory / f"assistant.{system}.{seed}.mdg"
    if not path.exists():
        start, cases = time.process_time(), shared_directory / "cases"
        options = {"catalog": cases / "catalog.json", "seed": seed, "progress": False, **SYSTEMS[system]}
        mondegreen.train(cases / "assistant.jsonl", **options).save(path)
        path.with_suffix(".seconds").write_text(f"{time.process_time() - start:.0f}")
    return path


def sample_names(count: int, rng: random.Random) -> list[str]:
    """Return `count` names: one of 20 first names, and a rare dictionary word, which is usually a surname."""
    surnames = [word for word in get_rare_words() if len(word) > 3]
    return [f"{rng.choice(FIRST_NAMES.split())} {rng.choice(surnames)}".title() for _ in range(count)]


def measure_false_acceptance(model: mondegreen.Model, pairs: Iterable[tuple[str, str]]) -> float:
    calls = [
        {"hypotheses": [f"call {spoken.lower()}"], "catalog": {"contact": {"values": [listed], "closed": True}}}
        for spoken, listed in pairs
        if spoken != listed
    ]
    accepted = [any(s.name == "contact" and s.value for s in result.slots) for result in model.parse_many(calls)]
    return round(100 * statistics.mean(accepted), 2)


def measure_wrong_names(model: mondegreen.Model) -> dict[str, float]:
    rng = random.Random(0)
    spoken, listed = (sample_names(1_000, rng) for _ in range(2))
    same_surname = [f"{first.split()[0]} {second.split()[1]}" for first, second in zip(listed, spoken, strict=True)]
    return {
        "other_name": measure_false_acceptance(model, zip(spoken, listed, strict=True)),
        "same_surname": measure_false_acceptance(model, zip(spoken, same_surname, strict=True)),
    }


def measure_catalog_sizes(shared_directory: Path, work_directory: Path) -> dict[str, float]:
    """Return load time, parse time and recall by catalog size. One catalog is passed per call; the rest are stored."""
    rng, cases = random.Random(0), shared_directory / "cases"
    lists = {size: sample_names(size, rng) for size in (30, 500, 100_000)}
    paths = {size: work_directory / f"contacts.{size}.mdg" for size in lists}
    for size, path in paths.items():
        catalog = read_catalog(cases / "catalog.json") | {"contact": lists[size]}
        options = {"recipe": "compact", "settings": {"min_steps": 300}, "progress": False}
        mondegreen.train(cases / "assistant.jsonl", catalog=catalog, **options).save(path)
    metrics, models = {}, {}
    for size, path in paths.items():
        start = time.process_time()
        models[size] = mondegreen.load(path)
        metrics[f"load {size}"] = time.process_time() - start
    variants = {str(size): (models[size], lists[size], None) for size in lists}
    variants["500 per call"] = (models[30], lists[500], {"contact": lists[500]})
    times: dict[str, list[float]] = {variant: [] for variant in variants}
    found: dict[str, list[bool]] = {variant: [] for variant in variants}
    for _ in range(500):
        for variant, (model, values, catalog) in variants.items():
            name = rng.choice(values).lower()
            hypotheses = [f"call {name[:-1]}", f"call {name[:-1]} a", f"tall {name[:-1]}"]
            start = time.process_time()
            result = model.parse(hypotheses, catalog=catalog)
            times[variant].append(time.process_time() - start)
            found[variant].append([str(slot.value).lower() for slot in result.slots] == [name])
    metrics |= {f"parse {variant}": 1000 * statistics.median(values) for variant, values in times.items()}
    metrics |= {f"found {variant}": 100 * statistics.mean(values) for variant, values in found.items()}
    return {name: round(value, 3) for name, value in metrics.items()}


def measure_german(system: str, seed: int) -> dict[str, Any]:
    model = mondegreen.train(
        GERMAN / "train.jsonl", catalog=GERMAN / "catalog.json", recipe=system, seed=seed, progress=False
    )
    overall = mondegreen.evaluate(model, GERMAN / "test.jsonl").overall
    return {"right": round(overall.n * overall.exact / 100), "n": overall.n}


def measure_system(shared_directory: Path, work_directory: Path, system: str, seed: int) -> dict[str, Any]:
    if system == "catalog-size":
        return measure_catalog_sizes(shared_directory, work_directory)
    if system.startswith("german-"):
        return measure_german(system.removeprefix("german-"), seed)
    model = mondegreen.load(get_or_train_model(shared_directory, work_directory, system, seed))
    overall = mondegreen.evaluate(model, shared_directory / "cases" / "cases.jsonl").overall
    return {"right": round(overall.n * overall.exact / 100), "n": overall.n, **measure_wrong_names(model)}


if __name__ == "__main__":
    print(json.dumps(measure_system(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4]))))
