"""Rasa 3 YAML: training files, with the `config.yml` and `domain.yml` of their bot."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
import regex

from mondegreen.formats.datasets.built_ins import register_slot
from mondegreen.formats.datasets.examples import TextChunk, build_example, split_markup, to_slot_value
from mondegreen.formats.datasets.rasa_settings import SettingsReader
from mondegreen.formats.duckling import DucklingLabeler
from mondegreen.formats.source import Source
from mondegreen.formats.value_lists import ValueList, join_patterns
from mondegreen.formats.yaml_files import get_node_location, read_yaml_documents
from mondegreen.records import MAX_TEXT_LENGTH, Record

ROLE_SEPARATOR = ":"
"""A role makes a slot of its own, such as `city:origin`."""

_MARKUP = re.compile(r"\[([^\[\]]+)\](?:\(([^:()]+)(?::([^)]+))?\)|(\{[^}]+\})|(\[\s*\{.*?\}\s*\]))")
_MAX_ANNOTATED_LENGTH = 5 * MAX_TEXT_LENGTH
_ITEM_TYPES = ("intent", "synonym", "lookup", "regex")


class _Annotation(msgspec.Struct):
    entity: str
    value: Any = None
    role: str | None = None
    group: Any = None


type _AnnotatedWords = tuple[str, list[_Annotation]]


class _Line(NamedTuple):
    name: str
    text: str
    location: str


def read(source: Source) -> Iterator[Record]:
    project = _ProjectReader(source)
    for path in source.paths:
        for document in read_yaml_documents(path):
            with source.wrap_entry(get_node_location(path, document)):
                project.add_document(path, document)
    yield from project.iter_records()


class _ProjectReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._lines: dict[str, list[_Line]] = {item_type: [] for item_type in _ITEM_TYPES}
        self._lists: dict[str, ValueList] = {}
        self._annotated_values: dict[str, dict[str, None]] = {}
        self._synonyms: dict[str, str] = {}
        self._settings_reader = SettingsReader(source)

    def add_document(self, path: str, document: Any) -> None:
        for item in document.get("nlu", ()):
            with self._source.wrap_entry(location := get_node_location(path, item)):
                item_type = next((item_type for item_type in _ITEM_TYPES if item_type in item), None)
                if item_type is None or not isinstance(item[item_type], str):
                    raise ValueError('an item of "nlu" has no name; give it "intent", "synonym", "lookup" or "regex"')
                lines = [
                    _Line(item[item_type].strip(), *line) for line in self._iter_example_lines(path, item, location)
                ]
                self._lines[item_type] += lines
                if not lines:
                    self._source.add_note(f"{item_type}s with no examples", item[item_type])
        self._settings_reader.add_document(document)

    def _iter_example_lines(self, path: str, item: Any, location: str) -> Iterator[tuple[str, str]]:
        examples = item.get("examples", "")
        if isinstance(examples, list):
            if not all(isinstance(entry, dict) and "text" in entry for entry in examples):
                raise ValueError('"examples" is a list without "text" keys; write "examples: |" above the lines')
            yield from ((entry["text"].strip(), get_node_location(path, entry)) for entry in examples)
            return
        first_line_number = getattr(item, "lines", {}).get("examples", 1)
        for number, line in enumerate(map(str.strip, examples.split("\n")), first_line_number):
            if line.startswith("-") and line[1:].strip():
                yield line[1:].strip(), f"{location.rpartition(', line ')[0] or location}, line {number}"
            elif line:
                self._source.add_note('lines skipped, as in Rasa, for not opening with "- "', f'"{line[:40]}"')

    def iter_records(self) -> Iterator[Record]:
        self._synonyms = {line.text.lower(): line.name for line in self._lines["synonym"]}
        annotated: dict[tuple[str, str], tuple[str, list[_AnnotatedWords]]] = {}
        for intent, text, location in self._lines["intent"]:
            with self._source.wrap_entry(location):
                annotated.setdefault((intent, text), (location, list(self._split_annotations(text))))
        self._add_lookups([segment for _, segments in annotated.values() for segment in segments])
        settings = self._settings_reader.build_settings()
        language = settings.locale or self._settings_reader.language
        labeler = DucklingLabeler(settings.dimensions, language)
        # A second pass, because inline annotations add synonyms.
        for (intent, _), (location, segments) in annotated.items():
            with self._source.wrap_entry(location):
                chunks = [
                    TextChunk(words, tuple(self._resolve_slot(words, annotation) for annotation in items))
                    for words, items in segments
                ]
                record = build_example(chunks, location, intent=intent)
                yield labeler.label_record(record) if self._source.metadata.is_for_training else record
        self._add_synonyms()
        self._add_patterns()
        self._add_annotated_values(labeler)
        self._add_duckling_slots(settings.dimensions)
        settings.past_extents = labeler.get_past_extents()
        settings.period_phrase = max(labeler.period_phrases, key=labeler.period_phrases.__getitem__, default="")
        settings.period_intents = sorted(labeler.period_intents)
        if info := msgspec.to_builtins(settings):
            self._source.metadata.model_info["rasa"] = info

    def _split_annotations(self, text: str) -> Iterator[_AnnotatedWords]:
        if len(text) > _MAX_ANNOTATED_LENGTH:
            raise ValueError(f"an example is over the limit of {MAX_TEXT_LENGTH:,} characters; split it")
        for part in split_markup(_MARKUP, text):
            if isinstance(part, TextChunk):
                yield part.words, []
                continue
            words, entity, value, annotation, annotation_list = part.groups()
            try:
                as_json = annotation_list or f"[{annotation}]"
                labels = (
                    [_Annotation(entity.strip(), value)]
                    if entity
                    else msgspec.json.decode(as_json, type=list[_Annotation])
                )
            except msgspec.DecodeError as error:
                raise ValueError(f'{part[0][:80]} is no annotation ({error}); write {{"entity": "name"}}') from None
            for label in labels:
                values = self._lists.setdefault(label.entity, ValueList())
                if label.value is not None:
                    values.add_value(to_slot_value(label.value), [words])
                if label.group is not None:
                    self._source.add_note("groups are not kept; the values come in spoken order", label.entity)
            if len(labels) > 1:
                self._source.add_note("a result gives these words only one of their entities", f'"{words}"')
            yield words, labels

    def _resolve_slot(self, words: str, label: _Annotation) -> tuple[str, str]:
        name = label.entity + (ROLE_SEPARATOR + label.role if label.role else "")
        values = register_slot(name, label.entity, self._lists, self._source)
        if label.value is None:
            value = self._synonyms.get(words.strip().lower()) or values.resolve_value(words)
        else:
            value = to_slot_value(label.value).strip()
        self._annotated_values.setdefault(label.entity, {})[value] = None
        return name, value

    def _add_lookups(self, segments: list[_AnnotatedWords]) -> None:
        """Add each lookup table to the entity of its name, or else to the one whose annotations it most often has."""
        for name, texts in _group_by_name(self._lines["lookup"]).items():
            forms = {text.casefold() for text in texts}
            overlaps = Counter(a.entity for words, items in segments if words.casefold() in forms for a in items)
            entities = [entity for entity in self._lists if entity.casefold() == name.casefold()]
            if entities := entities or [entity for entity, _ in overlaps.most_common(1)]:
                for text in texts:
                    self._lists[entities[0]].add_value(self._synonyms.get(text.lower(), text))
            else:
                self._source.add_note("lookups left out, since no example is annotated with their name or values", name)

    def _add_annotated_values(self, labeler: DucklingLabeler) -> None:
        """List the annotated values, so that each is matched phonetically and outranks a synonym that it contains."""
        for entity, values in self._annotated_values.items():
            value_list = self._lists[entity]
            # A list would stop a slot whose values are all digits from being read as a number.
            if not value_list.type_options and not all(map(str.isdecimal, values)):
                for value in values:
                    if not labeler.is_typed_value(entity, value):
                        value_list.add_value(value_list.resolve_value(value))

    def _add_synonyms(self) -> None:
        # Rasa's synonyms belong to no entity. Each goes to those that have its value.
        lists_by_value = defaultdict(list)
        for entity, values in self._lists.items():
            for value in {value.lower() for value in (*values.synonyms, *self._annotated_values.get(entity, ()))}:
                lists_by_value[value].append(values)
        for value, words, _ in self._lines["synonym"]:
            for values in lists_by_value.get(value.lower(), ()):
                values.add_value(value, [words])
            if value.lower() not in lists_by_value:
                self._source.add_note("synonyms left out, since no example or lookup has their value", value)

    def _add_patterns(self) -> None:
        for name, items in _group_by_name(self._lines["regex"]).items():
            # In Rasa a pattern may be only a hint. One that some example does not match cannot be the slot's type.
            if name in self._annotated_values and _matches_all(
                pattern := join_patterns(items), self._annotated_values[name]
            ):
                self._lists[name].type_options = {"type": "code", "pattern": pattern}
            else:
                self._source.add_note("regexes left out, since they describe no entity's examples", name)

    def _add_duckling_slots(self, dimensions: list[str]) -> None:
        for name in dimensions:
            register_slot(name, f"duckling/{name}", self._lists, self._source)
            if name == "time":
                register_slot("date", "AMAZON.DATE", self._lists, self._source)


def _group_by_name(lines: list[_Line]) -> dict[str, list[str]]:
    texts_by_name = defaultdict(list)
    for name, text, _ in lines:
        texts_by_name[name].append(text)
    return texts_by_name


def _matches_all(pattern: str, values: Iterable[str]) -> bool:
    try:
        if len(pattern) > MAX_TEXT_LENGTH or re.search(r"\{\d*,?\d{4}", pattern):  # compilation unrolls repeats
            return False
        return all(regex.fullmatch(pattern, value, regex.IGNORECASE, timeout=0.05) for value in values)
    except regex.error, TimeoutError, RecursionError:
        return False
