"""Count the right, refused and wrong answers of the Home Assistant agent.

Usage: home_assistant.py SHARED WORK. With MONDEGREEN_HASS_PYTHON, Home Assistant's own agent is scored too.

`home/sentences.txt` and `home/spoken-dev.jsonl` are for development. `home/spoken-test.jsonl` and SHARED/cases/home are
only reported. The spoken files hold sentences from Home Assistant's English templates (home-assistant-intents,
Apache-2.0) that hassil matches as text, with the first hypothesis of `mondegreen simulate --speech` for each.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from unittest import mock

import mondegreen
from mondegreen.integrations.home_assistant.agent import HomeAgent
from mondegreen.integrations.home_assistant.clause_parser import ClauseParser
from mondegreen.integrations.home_assistant.home import Area, Entity, Floor, Home, read_home_file
from mondegreen.integrations.home_assistant.targets import HomeCommand, Refusal, TargetResolver
from mondegreen.integrations.home_assistant.templates import load_templates

DATA_DIRECTORY = Path(__file__).with_name("home")
SPOKEN_DEVICES = {
    "light": ["desk lamp", "reading light", "porch lantern"],
    "fan": ["ceiling fan", "extractor"],
    "switch": ["coffee maker", "kettle", "router"],
    "cover": ["garage door", "skylight"],
    "lock": ["front door"],
    "media_player": ["television", "turntable"],
    "climate": ["thermostat"],
    "vacuum": ["rover"],
}
SPOKEN_AREAS = ["kitchen", "living room", "bedroom", "pantry", "hallway", "study", "cellar", "nursery"]
COVER_CLASSES = ["awning", "blind", "curtain", "door", "garage", "gate", "shade", "shutter", "window"]
COMMAND = [sys.executable, "-m", "mondegreen"]

type Verdict = tuple[str, str, object]
"""The outcome, the input and the answer."""


def build_agent(model_path: Path, home: Home) -> HomeAgent:
    templates = load_templates("en")
    return HomeAgent(mondegreen.load(model_path, catalog=home.build_catalog(templates.requirements)), home, templates)


def get_commands(agent: HomeAgent, text: str) -> list[HomeCommand]:
    try:
        return agent.handle_text(text, {"satellite_id": "assist_satellite.den"})
    except Refusal:
        return []


def iter_written_verdicts(model_path: Path) -> Iterator[Verdict]:
    agent = build_agent(model_path, read_home_file(str(DATA_DIRECTORY / "house.yaml")))
    for line in (DATA_DIRECTORY / "sentences.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            text, _, labels = line.partition(" =>")
            expected = {frozenset(command.split()) for command in labels.split(";") if command}
            actual = set(map(describe_command, get_commands(agent, text)))
            is_wrong = any("GetState" not in command for command in actual - expected)
            yield "right" if actual == expected else "wrong" if is_wrong else "refused", text, actual


def describe_command(command: HomeCommand) -> frozenset[str]:
    parameters = (f"{name}={value.lower().replace(' ', '_')}" for name, value in command.parameters.items())
    return frozenset([command.intent.removeprefix("Hass"), *(e.entity_id for e in command.entities), *parameters])


def iter_spoken_verdicts(model_path: Path, split: str) -> Iterator[Verdict]:
    """The sentences put any device in any area, so here every device is in every area."""
    entities = [
        Entity(name=name, entity_id=f"{domain}.{index}")
        for domain, names in SPOKEN_DEVICES.items()
        for index, name in enumerate(names)
    ]
    entities += [Entity(name=f"unnamed {name}", entity_id=f"cover.{name}", device_class=name) for name in COVER_CLASSES]
    areas, floors = tuple(Area(name=name) for name in SPOKEN_AREAS), (Floor(name="upstairs"), Floor(name="downstairs"))
    agent = build_agent(model_path, Home(tuple(entities), areas, floors))

    def build_key(intent: str, slots: dict[str, str]) -> tuple[str, dict[str, str]]:
        return intent, {name: value.lower() for name, value in slots.items() if name != "domain" or "name" not in slots}

    with mock.patch.object(TargetResolver, "_filter_by_location", lambda self, intent, entities, slots: list(entities)):
        for record in mondegreen.read(DATA_DIRECTORY / f"spoken-{split}.jsonl"):
            text = record.nbest[0].text if record.nbest else ""
            expected = build_key(record.intents[0], {slot.name: slot.value for slot in record.slots or ()})
            actual = [build_key(command.intent, command.slots) for command in get_commands(agent, text)]
            outcome = "right" if actual == [expected] else "wrong" if actual else "refused"
            yield outcome, f"{record.text} -> {text}", actual


def count_verdicts(iter_verdicts: Callable[[], Iterator[Verdict]]) -> dict[str, float]:
    counts, seconds, start = Counter(right=0, refused=0, wrong=0), [], time.process_time()
    for outcome, *_ in iter_verdicts():
        counts[outcome] += 1
        seconds.append(time.process_time() - start)
        start = time.process_time()
    return {**counts, "median_ms": round(1000 * median(seconds))}


def run_scorer(shared_directory: Path, python: str, target: str) -> dict[str, int]:
    house, cases = (shared_directory / "cases/home" / name for name in ("house.json", "cases.jsonl"))
    output = subprocess.check_output([python, shared_directory / "tools/score_home.py", house, cases, target])
    return json.loads(output.splitlines()[-1])


def score_served_model(shared_directory: Path, model_path: Path) -> dict[str, int]:
    """Return the counts of the reference scorer, which talks to `mondegreen serve` as Home Assistant does."""
    house = shared_directory / "cases/home/house.json"
    serve = [*COMMAND, "serve", model_path, "--home", house, "--port=0", "--wyoming-port=0"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = next(match[1] for line in process.stderr if (match := re.search(r"tcp://\S+:(\d+)", line)))
            return run_scorer(shared_directory, sys.executable, port)
        finally:
            process.terminate()


def main(shared_directory: Path, work_directory: Path) -> dict[str, object]:
    if not (model_path := work_directory / "home.mdg").exists():
        house = shared_directory / "cases/home/house.json"
        subprocess.run([*COMMAND, "train", "--home", house, "-o", model_path], check=True)
    with mock.patch.object(ClauseParser, "parse_phonetic", return_value=None):
        exact_counts = count_verdicts(lambda: iter_spoken_verdicts(model_path, "test"))
    hass_python = os.environ.get("MONDEGREEN_HASS_PYTHON")
    return {
        "household_hassil": run_scorer(shared_directory, sys.executable, "hassil"),
        "household_builtin": hass_python and run_scorer(shared_directory, hass_python, "builtin"),
        "household": score_served_model(shared_directory, model_path),
        "written_dev": count_verdicts(lambda: iter_written_verdicts(model_path)),
        "spoken": count_verdicts(lambda: iter_spoken_verdicts(model_path, "test")),
        "spoken_exact": exact_counts,
    }


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1]), Path(sys.argv[2]))))
