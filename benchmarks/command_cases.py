"""Reader of the model-labelled domains in benchmarks/commands/.

A domain has a `catalog`, `examples` by intent, written as `pay [payee:omar=Omar Haddad]`, and `cases` by kind, written
as `HYPOTHESIS @SCORE | HYPOTHESIS @SCORE => INTENT SLOT=VALUE, SLOT=VALUE; INTENT ...`. The value `?` is null. `none`
is no action, and `none or deny` also accepts that intent. Within a kind, cases alternate between dev and test.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple

import yaml

DOMAIN_DIRECTORY = Path(__file__).parent / "commands"

type RawRecord = dict[str, Any]


class Domain(NamedTuple):
    catalog: dict[str, Any]
    train: list[RawRecord]
    dev: list[RawRecord]
    test: list[RawRecord]


def read_domain(name: str) -> Domain:
    """Return the catalog and the records of benchmarks/commands/`name`.yaml."""
    document = yaml.safe_load((DOMAIN_DIRECTORY / f"{name}.yaml").read_bytes())
    train = [parse_example(line, intent) for intent, lines in document["examples"].items() for line in lines]
    dev, test = (
        [
            parse_case(line) | {"id": f"{kind}-{number}"}
            for kind, lines in document["cases"].items()
            for number, line in list(enumerate(lines, 1))[start::2]
        ]
        for start in (0, 1)
    )
    return Domain(document["catalog"], train, dev, test)


def parse_example(line: str, intent: str) -> RawRecord:
    text, slots = "", []
    for index, part in enumerate(re.split(r"\[(.*?)\]", line)):
        if index % 2:
            name, _, mention = part.partition(":")
            part, _, value = mention.partition("=")
            slots.append({"name": name, "value": value or part, "start": len(text), "end": len(text) + len(part)})
        text += part
    return {"text": text, "intent": None if intent == "none" else intent, "slots": slots}


def parse_case(line: str) -> RawRecord:
    nbest, _, expected = line.partition(" => ")
    hypotheses = [
        {"text": text, "score": float(score) if score else None}
        for text, _, score in (entry.partition(" @") for entry in nbest.split(" | "))
    ]
    if expected.startswith("none"):
        return {"hypotheses": hypotheses, "intent": [], "slots": [], "accepted_intents": expected.split(" or ")[1:]}
    commands = [parse_command(command) for command in expected.split("; ")]
    return {
        "hypotheses": hypotheses,
        "intent": [command["intent"] for command in commands],
        "slots": [slot for command in commands for slot in command["slots"]],
        "commands": commands,
    }


def parse_command(text: str) -> RawRecord:
    intent, _, slots = text.partition(" ")
    pairs = [slot.split("=") for slot in slots.split(", ") if slot]
    return {
        "intent": intent,
        "slots": [{"name": name, "value": None if value == "?" else value} for name, value in pairs],
    }
