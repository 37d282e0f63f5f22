"""An Alexa skill's interaction model."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from mondegreen.formats.datasets.built_ins import register_slot
from mondegreen.formats.datasets.examples import TextChunk, build_example, split_markup
from mondegreen.formats.datasets.slot_values import SlotValueProvider
from mondegreen.formats.datasets.templates import (
    Concatenation,
    Template,
    TemplateExpander,
    build_slot_reference,
    compute_sample_count,
)
from mondegreen.formats.source import Source
from mondegreen.formats.value_lists import ValueList
from mondegreen.records import Record

_MARKUP = re.compile(r"\{(?:([^{}|]*)\|)?([^{}|]+)\}")
_LOCALE = re.compile(r"[a-z]{2}[-_][A-Z]{2}")


def is_interaction_model(document: Mapping[str, Any]) -> bool:
    return "interactionModel" in document or "languageModel" in document


def read(document: Mapping[str, Any], location: str, source: Source) -> Iterator[Record]:
    """Yield sentences sampled from each intent of the interaction model `document`."""
    model = document.get("interactionModel", document)["languageModel"]
    locale = stem if _LOCALE.fullmatch(stem := Path(source.path).stem) else None  # only the file name gives it
    source.add_language(locale)
    lists: dict[str, ValueList] = {}
    for slot_type in model.get("types") or ():
        values = lists.setdefault(slot_type["name"], ValueList())
        for value in slot_type.get("values") or ():
            values.add_value(value["name"]["value"], value["name"].get("synonyms") or ())
    value_provider, expander = SlotValueProvider(source, locale), TemplateExpander()
    for intent in model["intents"]:
        with source.wrap_entry(intent_location := f"{location}, intent {intent['name']}"):
            slots = {}
            for slot in intent.get("slots") or ():
                if slot.get("samples"):
                    source.add_note("the answers to these slots' prompts are left out", slot["name"])
                slots[slot["name"]] = register_slot(slot["name"], slot["type"], lists, source)
            samples = intent.get("samples") or []
            name = None if intent["name"] == "AMAZON.FallbackIntent" else intent["name"]
            sentences = dict.fromkeys(
                sentence
                for sample in samples
                if (template := _parse_sample(sample, slots, value_provider))
                for sentence in expander.expand_template(template, compute_sample_count(len(samples)))
            )
            if not sentences:
                source.add_note("intents with no examples", intent["name"])
            yield from (build_example(sentence, intent_location, intent=name) for sentence in sentences)


def _parse_sample(sample: str, slots: dict[str, ValueList], value_provider: SlotValueProvider) -> Template | None:
    parts: list[Template | None] = []
    for part in split_markup(_MARKUP, sample):
        if isinstance(part, TextChunk):
            parts.append(part.words)
        elif (slot := part[2].strip()) not in slots:
            raise ValueError(f'the sample "{sample[:80]}" has the slot {slot}, which the intent lacks; declare it')
        elif part[1]:
            parts.append(build_slot_reference(slot, [(part[1], slots[slot].resolve_value(part[1]))]))
        else:
            parts.append(value_provider.build_reference(slot, slots[slot]))
    return None if None in parts else Concatenation([part for part in parts if part is not None])
