"""Training data for a home: its names in Home Assistant's templates."""

import json
import random
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from mondegreen.formats.catalogs import merge_catalogs
from mondegreen.formats.datasets.home_assistant import iter_template_records
from mondegreen.formats.reading import TrainingData
from mondegreen.formats.source import DatasetMetadata, Source
from mondegreen.integrations.home_assistant.home import Home
from mondegreen.integrations.home_assistant.templates import NULL_INTENTS, OUT_OF_SCOPE, Templates
from mondegreen.records import Record
from mondegreen.storage.disk_list import DiskBackedList

RECIPE = "compact"
"""The agent asks the model only about words that sound like a template's, so a pretrained encoder adds nothing."""
SETTINGS = {"epochs": 4, "min_steps": 400, "refit": "continue"}
MAX_RECORDS_PER_INTENT = 60
# The templates of these intents differ most, and confusing them costs most.
_RECORD_COUNT_FACTORS = {"HassTurnOn": 5, "HassTurnOff": 5, "HassGetState": 3, "HassLightSet": 3, OUT_OF_SCOPE: 2}


def build_training_data(home: Home, templates: Templates) -> TrainingData:
    """Return sentences sampled from `templates` with the names in `home`, and the catalog for both."""
    domains = {entity.domain for entity in home.entities}
    home_catalog = {slot: entry for slot, entry in home.build_catalog().items() if entry["values"]}
    placeholders = {slot: [f"{slot} {number}" for number in range(1, 4)] for slot in ("name", "area", "floor")}
    metadata = DatasetMetadata(user_catalog=placeholders | templates.data.samples | home_catalog)
    # A timer's name shares its slot with the closed list of entities, so the model learns it under another name.
    document = json.loads(json.dumps(templates.document).replace("{timer_name:name}", "{timer_name}"))
    for body in document["intents"].values():
        body["data"] = [block for block in body["data"] if not _is_unused_paraphrase(block, domains)]
    records = iter_template_records(Source([], "hassil", metadata), [("Home Assistant's templates", document)])
    sampled = DiskBackedList(_sample_records(records))
    # An open list with no type holds only samples of free text, to which nothing that a user says should be matched.
    catalog = {
        slot: entry for slot, entry in metadata.catalog.to_dict().items() if isinstance(entry, str) or len(entry) > 1
    }
    summary = f"Home Assistant: {len(sampled):,} sentences in {templates.language} for {len(home.entities):,} entities"
    return TrainingData(sampled, merge_catalogs(catalog, home_catalog), templates.language, [summary])


def _is_unused_paraphrase(block: dict[str, Any], domains: set[str]) -> bool:
    """Filled with other names, "turn on {valve}" would contradict "turn on {light}"."""
    name_domains = block.get("requires_context", {}).get("domain")
    return "is_paraphrase" in block.get("metadata", {}) and bool(name_domains) and domains.isdisjoint(name_domains)


def _sample_records(records: Iterator[Record]) -> Iterator[Record]:
    records_by_intent: dict[str, list[Record]] = {}
    for record in records:
        records_by_intent.setdefault(record.intents[0], []).append(record)
    rng = random.Random(0)
    for intent, group in records_by_intent.items():
        count = min(len(group), MAX_RECORDS_PER_INTENT * _RECORD_COUNT_FACTORS.get(intent, 1))
        for record in rng.sample(group, count):
            yield replace(record, intent=None, slots=()) if intent in NULL_INTENTS else record
