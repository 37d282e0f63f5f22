"""Snips NLU datasets, in JSON and in YAML."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from mondegreen.formats.datasets.built_ins import register_slot
from mondegreen.formats.datasets.examples import TextChunk, build_example, split_markup, to_slot_value
from mondegreen.formats.datasets.slot_values import SlotValueProvider
from mondegreen.formats.native import to_list
from mondegreen.formats.source import Source
from mondegreen.formats.value_lists import ValueList
from mondegreen.formats.yaml_files import get_node_location, is_true, read_yaml_documents
from mondegreen.records import Record

_MARKUP = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*)\))?")


def is_json(dataset: Mapping[str, Any]) -> bool:
    intents = dataset.get("intents")
    if isinstance(intents, dict):
        return "entities" in dataset or any(
            isinstance(item, dict) and "utterances" in item for item in intents.values()
        )
    first_value = next(iter(dataset.values()), None)  # the benchmark of 2017: intents' names, each with a list
    return (
        isinstance(first_value, list)
        and bool(first_value)
        and isinstance(first_value[0], dict)
        and first_value[0].keys() == {"data"}
    )


def read_json(dataset: Mapping[str, Any], location: str, source: Source) -> Iterator[Record]:
    if "intents" not in dataset:
        dataset = {"intents": {name: {"utterances": utterances} for name, utterances in dataset.items()}}
    source.add_language(dataset.get("language"))
    lists = {
        name: _build_value_list(entity, [[item["value"], *item.get("synonyms", ())] for item in entity.get("data", ())])
        for name, entity in dataset.get("entities", {}).items()
        if not name.startswith("snips/")
    }
    for intent, body in dataset["intents"].items():
        if not body["utterances"]:
            source.add_note("intents with no examples", intent)
        for number, utterance in enumerate(body["utterances"], 1):
            with source.wrap_entry(utterance_location := f"{location}, utterance {number} of {intent}"):
                yield build_example(
                    [_convert_chunk(chunk, lists, source) for chunk in utterance["data"]],
                    utterance_location,
                    intent=intent,
                )


def _convert_chunk(chunk: Mapping[str, str], lists: dict[str, ValueList], source: Source) -> TextChunk:
    if not (slot := chunk.get("slot_name") or chunk.get("entity")):
        return TextChunk(chunk["text"])
    values = register_slot(slot, chunk.get("entity") or slot, lists, source)
    return TextChunk(chunk["text"], ((slot, values.resolve_value(chunk["text"])),))


def read_yaml(source: Source) -> Iterator[Record]:
    lists: dict[str, ValueList] = {}
    intents = []
    for path in source.paths:
        for document in read_yaml_documents(path):
            with source.wrap_entry(location := get_node_location(path, document)):
                if document["type"].lower() == "intent":
                    intents.append((location, document))
                elif document["type"].lower() == "entity":
                    values = list(map(to_list, document.get("values", ())))
                    lists[document["name"]] = _build_value_list(document, values)
                else:
                    raise ValueError(f'the type is "{document["type"]}"; make it "intent" or "entity"')
    value_provider, use_counts = SlotValueProvider(source, None), Counter[str]()
    for location, intent in intents:
        with source.wrap_entry(location):
            yield from _iter_utterances(intent, location, lists, value_provider, use_counts, source)


def _iter_utterances(
    intent: Any,
    location: str,
    lists: dict[str, ValueList],
    value_provider: SlotValueProvider,
    use_counts: Counter[str],
    source: Source,
) -> Iterator[Record]:
    texts = intent.get("utterances", [])
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise ValueError('"utterances" is not a list of texts; put quotes around one that opens with [')
    if not texts:
        source.add_note("intents with no examples", intent["name"])
    entity_types = {match[1]: match[2] for text in texts for match in _MARKUP.finditer(text) if match[2]}
    entity_types |= {slot["name"]: slot["entity"] for slot in intent.get("slots", ())}

    def build_chunk(annotation: re.Match[str]) -> TextChunk | None:
        slot, entity_type = annotation[1], annotation[2] or entity_types.get(annotation[1], annotation[1])
        values = register_slot(slot, entity_type, lists, source)
        if annotation[3]:
            return TextChunk(annotation[3], ((slot, values.resolve_value(annotation[3])),))
        if (reference := value_provider.build_reference(slot, values)) is None:
            return None
        words, value = reference.get_surface_form(use_counts[entity_type] % reference.size)
        use_counts[entity_type] += 1
        return TextChunk(words, ((slot, value),))

    for text in texts:
        chunks = [part if isinstance(part, TextChunk) else build_chunk(part) for part in split_markup(_MARKUP, text)]
        if None not in chunks:
            with source.wrap_entry(location):
                yield build_example(filter(None, chunks), location, intent=intent["name"])


def _build_value_list(entity: Mapping[str, Any], entries: list[list[Any]]) -> ValueList:
    values = ValueList(is_closed=not is_true(entity.get("automatically_extensible", True)))
    use_synonyms = is_true(entity.get("use_synonyms", True))
    for value, *synonyms in entries:
        values.add_value(to_slot_value(value), map(to_slot_value, synonyms if use_synonyms else ()))
    return values
