"""The EVI corpus (Spithourakis et al. 2022, CC BY 4.0): callers give a postcode, a name and a date of birth."""

import gzip
import json
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

NOW = datetime(2022, 1, 1, 12)
LANGUAGE_TAGS = {"en": "en-GB", "pl": "pl"}
POSTCODE_PATTERNS = {"en": r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}", "pl": r"\d\d-\d{3}"}
FIELDS = ("postcode", "dob", "name")
# The scorer draws this many turns of each field with the seed 0.
SCORED_TURN_COUNT = 600


class Turn(NamedTuple):
    dialogue: str
    field: str
    is_spelled: bool
    hypotheses: list[str]
    value: str


def get_entry(field: str, language: str) -> dict[str, Any]:
    return {
        "postcode": {"type": "code", "pattern": POSTCODE_PATTERNS[language]},
        "dob": {"type": "date", "prefer": "past", "min": "1900-01-01"},
        "name": {"type": "name"},
    }[field]


def read_database(shared: Path, language: str) -> dict[str, list[str]]:
    return json.loads((shared / "data" / f"evi-{language}" / "catalog.json").read_bytes())


def read_unscored_turns(shared: Path, language: str) -> list[Turn]:
    """Return the turns of the dialogues from which the scorer draws no turn at all."""
    with gzip.open(shared / "data" / f"evi-{language}" / "turns.jsonl.gz") as lines:
        turns = [
            Turn(row["id"].split("/")[0], row["expect"][0], row["id"].endswith("name-2"), row["hypotheses"], value)
            for row in map(json.loads, lines)
            for value in [row["slots"][0]["value"]]
        ]
    scored = {
        turn.dialogue
        for field in FIELDS
        for turn in Random(0).sample([turn for turn in turns if turn.field == field], SCORED_TURN_COUNT)
    }
    return [turn for turn in turns if turn.dialogue not in scored]
