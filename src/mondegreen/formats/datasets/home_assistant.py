"""Home Assistant's sentence templates. hassil parses them; its own sampler gives no slots and no variety."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any

from mondegreen.formats.datasets.examples import build_example, to_slot_value
from mondegreen.formats.datasets.slot_values import MISSING_VALUES_NOTE, build_number_reference
from mondegreen.formats.datasets.templates import (
    Alternative,
    Concatenation,
    Permutation,
    Template,
    TemplateExpander,
    build_slot_reference,
    compute_sample_count,
)
from mondegreen.formats.native import to_list
from mondegreen.formats.source import Source, locate_errors
from mondegreen.formats.value_lists import SurfaceForm, ValueList, get_catalog_values
from mondegreen.formats.yaml_files import get_node_location, is_true, read_yaml_documents
from mondegreen.records import Record, SlotLabel
from mondegreen.text.tokenization import split_words

type _ListWithForms = tuple[ValueList, list[SurfaceForm]]
type _ReferenceStack = tuple[str, ...]
"""The rules and lists that are being expanded, outermost first."""

MAX_TEMPLATE_LENGTH = 10_000
FROM_SPEAKER = "from_speaker"
NEGATIVE = ":negative"
"""Ends a slot's name where its numbers count downwards: the words of "up 5" and "down 5" cannot tell 5 from -5."""
DELAYED_COMMAND = "conversation_command"
"""The slot of a timer that holds the text to run when it ends."""
DOMAIN_DEPENDENT_INTENTS = ("HassTurnOn", "HassTurnOff")
"""What these do depends on the entity: `HassTurnOff` switches a lamp off, closes a blind and unlocks a door."""
# "Unlock" has one template where "turn off" has dozens, and confusing it with "lock" costs most.
_MIN_SENTENCES_PER_VERB = 40
_MAX_DELAYED_SAMPLES = 200
_MAX_FORMS_PER_VALUE = 100
_DENOMINATORS = {None: 1, "halves": 2, "tenths": 10}
_MAX_SCALED_VALUES = 4_000
_NAME_REFERENCE = re.compile(r"[{<]name[}>]")


def read(source: Source) -> Iterator[Record]:
    """Yield sentences sampled from the templates in the files of `source`."""
    documents = [(path, document) for path in source.paths for document in read_yaml_documents(path)]
    return iter_template_records(source, documents)


def iter_template_records(source: Source, documents: Iterable[tuple[str, Any]]) -> Iterator[Record]:
    """Yield sentences sampled from the templates in `documents`, each of which comes with its path."""
    shared: dict[str, Any] = {"lists": {}, "expansion_rules": {}}
    blocks: dict[str, list[tuple[str, Any]]] = {}
    languages: dict[str, None] = {}
    for path, document in documents:
        with source.wrap_entry(get_node_location(path, document)):
            languages |= {document["language"]: None} if "language" in document else {}
            for key, merged in shared.items():
                merged.update(document.get(key, {}))
            for intent, body in document.get("intents", {}).items():
                blocks.setdefault(intent, []).extend((get_node_location(path, item), item) for item in body["data"])
            if document.get("skip_words"):
                source.add_note("skip_words are not needed, and not read")
    with locate_errors(source.name):
        if len(languages) > 1:
            raise ValueError(f"the files are in several languages ({', '.join(languages)}); name those of one")
        source.add_language(language := next(iter(languages), None))
        grammar = _Grammar(source, language or "en", shared["lists"], shared["expansion_rules"])
    # Timers come last, because their delayed commands are the other intents' sentences.
    for intent, intent_blocks in sorted(blocks.items(), key=lambda item: item[0] == "HassStartTimer"):
        with locate_errors(intent_blocks[0][0] if intent_blocks else source.name):
            sample_count = compute_sample_count(sum(len(block.get("sentences", ())) for _, block in intent_blocks))
        records: dict[Record, None] = {}
        for location, block in intent_blocks:
            with source.wrap_entry(location):
                records |= dict.fromkeys(grammar.iter_examples(intent, block, sample_count, location))
        if intent in DOMAIN_DEPENDENT_INTENTS:
            grammar.add_delayed_samples(records)
        if not records:
            source.add_note("intents with no examples", intent)
        yield from records
    grammar.add_requirements(find_name_domains({key: [item for _, item in rows] for key, rows in blocks.items()}))


class _Grammar:
    def __init__(self, source: Source, language: str, lists: dict[str, Any], rules: dict[str, Any]) -> None:
        self._source, self._language, self._lists, self._rules = source, language, lists, rules
        self._expander = TemplateExpander()
        self._parsed: dict[str, Any] = {}
        self._value_lists: dict[tuple[int, str], _ListWithForms] = {}
        self._fixed_values: dict[str, ValueList] = {}
        self._block: Mapping[str, Any] = {}
        self._delayed_samples: list[SurfaceForm] = []
        names = get_catalog_values(source.metadata.user_catalog, "name") or ValueList()
        self._names = {words for form, _ in names.get_surface_forms() if len(words := split_words(form)) > 1}
        self._resolved: dict[str, Template | None] = {}

    def iter_examples(
        self, intent: str, block: Mapping[str, Any], sample_count: int, location: str
    ) -> Iterator[Record]:
        """Yield up to `sample_count` records for each sentence of `block`."""
        self._block, self._resolved = block, {}
        fixed_slots = [
            SlotLabel(name, item) for name, value in block.get("slots", {}).items() for item in _to_value_list(value)
        ]
        for key, expected in block.get("requires_context", {}).items():
            if isinstance(expected, dict) and is_true(expected.get("slot", False)):
                # Without this mark, "turn on the lights" would read as a command for the whole house.
                fixed_slots.append(SlotLabel(FROM_SPEAKER, key))
                self._source.add_note(
                    f'slots that depend on where the speaker is are named by the slot "{FROM_SPEAKER}"', key
                )
        if not isinstance(block["sentences"], list):
            raise ValueError('"sentences" is not a list; open each sentence with "- "')
        is_domain_dependent = intent in DOMAIN_DEPENDENT_INTENTS
        if is_domain_dependent:
            sample_count = max(sample_count, _MIN_SENTENCES_PER_VERB // max(len(block["sentences"]), 1))
        for template in filter(None, (self._parse_template(text, ()) for text in block["sentences"])):
            for sentence in self._expander.expand_template(template, sample_count):
                spoken = {name for chunk in sentence for name, _ in chunk.slots}
                # A class implies its domain. As a label, the domain would also be predicted for a cover's name.
                omitted = spoken | {"domain"} if is_domain_dependent and "device_class" in spoken else spoken
                implicit_slots = [slot for slot in fixed_slots if slot.name not in omitted]
                record = build_example(sentence, location, intent=intent, implicit_slots=implicit_slots)
                if not is_domain_dependent or "name" in spoken or not self._has_name(record):
                    yield record
        for slot in fixed_slots:
            self._register_fixed_value(slot)

    def add_delayed_samples(self, records: Iterable[Record]) -> None:
        """Use the texts of `records` for the wildcard of a delayed command."""
        texts = [record.text or "" for record in records]
        self._delayed_samples += [(text, text) for text in texts[:: 1 + len(texts) // _MAX_DELAYED_SAMPLES]]

    def add_requirements(self, domains_by_intent: Mapping[str, set[str]]) -> None:
        """Limit each name with a `domain` attribute to the intents that apply to it.

        An intent that fits no name was trained on all of them, and keeps them.
        """
        for values, _ in self._value_lists.values():
            present = {attributes.get("domain") for attributes in values.attributes.values()}
            values.requires = {
                intent: {"domain": sorted(domains)}
                for intent, domains in domains_by_intent.items()
                if domains & present
            }

    def _has_name(self, record: Record) -> bool:
        """Home Assistant reads "the garage door" as the entity of that name, if there is one, and not as a class."""
        words = split_words(record.text or "")
        return any(words[start:end] in self._names for start, end in combinations(range(len(words) + 1), 2))

    def _register_fixed_value(self, slot: SlotLabel) -> None:
        self._fixed_values.setdefault(slot.name, ValueList(is_closed=True)).add_value(slot.value)
        self._register_slot(slot.name, self._fixed_values[slot.name])

    def _register_slot(self, slot: str | None, values: ValueList) -> None:
        if slot:
            self._source.metadata.catalog.add_list(slot, values)

    def _parse_template(self, text: str, active_references: _ReferenceStack) -> Template | None:
        """Return the template for `text`, or `None` if it needs values that nobody has given."""
        from hassil.parse_expression import parse_sentence
        from hassil.parser import ParseError

        if not isinstance(text, str):
            raise ValueError("a template is not text; put quotes around one that opens with { or [")
        if len(text) > MAX_TEMPLATE_LENGTH:
            raise ValueError(f"a template is over the limit of {MAX_TEMPLATE_LENGTH:,} characters; split it")
        if text not in self._parsed:
            try:
                self._parsed[text] = parse_sentence(text).expression
            except ParseError, AssertionError, RecursionError:
                raise ValueError(f'the template "{text[:80]}" cannot be parsed; check its brackets') from None
        return self._convert_expression(self._parsed[text], active_references)

    def _convert_expression(self, expression: Any, active_references: _ReferenceStack) -> Template | None:
        node_type = type(expression).__name__
        if node_type == "TextChunk":
            return expression.original_text
        if node_type == "RuleReference":
            return self._resolve_rule(expression.rule_name, active_references)
        if node_type == "ListReference":
            return self._resolve_list(expression, active_references)
        parts = [self._convert_expression(item, active_references) for item in expression.items]
        fillable = [part for part in parts if part is not None]
        if node_type == "Alternative":
            return Alternative(fillable) if fillable else None
        if len(fillable) < len(parts):
            return None
        return (
            Permutation(fillable)
            if node_type == "Permutation"
            else fillable[0]
            if len(fillable) == 1
            else Concatenation(fillable)
        )

    def _resolve_rule(self, name: str, active_references: _ReferenceStack) -> Template | None:
        if (key := f"<{name}>") not in self._resolved:
            text = self._block.get("expansion_rules", {}).get(name, self._rules.get(name))
            if text is None:
                raise ValueError(f"there is no rule {key}; add it, or name the directory with the file that has it")
            self._resolved[key] = self._parse_template(text, _push_reference(key, active_references))
        return self._resolved[key]

    def _resolve_list(self, reference: Any, active_references: _ReferenceStack) -> Template | None:
        name, slot = reference.list_name, None if reference.is_capture else reference.slot_name
        if reference.is_inline_range:
            return self._resolve_range(
                slot, dict(zip(("from", "to", "step"), reference.get_inline_range(), strict=True))
            )
        body = self._block.get("lists", {}).get(name, self._lists.get(name, {}))
        if "range" in body:
            return self._resolve_range(slot, body["range"])
        conditions = repr([self._block.get(key) for key in ("requires_context", "excludes_context")])
        key = (id(body), conditions) if "values" in body else (0, f"{name}:{slot}")
        if key not in self._value_lists:
            self._value_lists[key] = (
                self._expand_values(body["values"], _push_reference(f"{{{name}}}", active_references))
                if "values" in body
                else self._get_user_values(name, slot, is_closed=not is_true(body.get("wildcard", False)))
            )
        values, forms = self._value_lists[key]
        if "values" not in body:
            if slot == DELAYED_COMMAND and self._delayed_samples and not forms:
                return build_slot_reference(slot, self._delayed_samples)
            forms = self._select_fitting_forms(values, forms, conditions)
        if not values.synonyms:
            self._source.add_note(MISSING_VALUES_NOTE, name)
            return None
        self._register_slot(slot, values)
        return build_slot_reference(slot, forms) if forms else None

    def _select_fitting_forms(self, values: ValueList, forms: list[SurfaceForm], conditions: str) -> list[SurfaceForm]:
        """Return the `forms` whose catalog attributes meet the block's conditions, or all of them if none does."""
        if not values.attributes:
            return forms
        if (key := (id(values), conditions)) not in self._value_lists:
            fitting = [form for form in forms if self._matches_context(values.attributes.get(form[1], {}))]
            self._value_lists[key] = values, fitting or forms
        return self._value_lists[key][1]

    def _get_user_values(self, name: str, slot: str | None, *, is_closed: bool) -> _ListWithForms:
        user_catalog = self._source.metadata.user_catalog
        values = get_catalog_values(user_catalog, name) or get_catalog_values(user_catalog, slot or name) or ValueList()
        values.is_closed = is_closed
        return values, values.get_surface_forms()

    def _expand_values(self, entries: list[Any], active_references: _ReferenceStack) -> _ListWithForms:
        """Return the whole list, and the surface forms of the values that this block's context allows."""
        values, forms = ValueList(is_closed=True), []
        for entry in entries:
            entry = entry if isinstance(entry, dict) else {"in": entry}
            template = self._parse_template(to_slot_value(entry["in"]), active_references)
            sentences = self._expander.expand_template(template, _MAX_FORMS_PER_VALUE) if template else []
            for words in ("".join(chunk.words for chunk in sentence) for sentence in sentences):
                value, *others = _to_value_list(entry.get("out", words))
                if others:
                    self._source.add_note("words that stand for several values give only the first", words)
                values.add_value(value, [words])
                if self._matches_context(entry.get("context", {})):
                    forms.append((words, value))
        return values, forms

    def _matches_context(self, context: Mapping[str, Any]) -> bool:
        def meets_condition(key: str, expected: Any) -> bool:
            expected = expected.get("value", context[key]) if isinstance(expected, dict) else expected
            return context[key] in to_list(expected)

        required, excluded = (self._block.get(key, {}).items() for key in ("requires_context", "excludes_context"))
        return all(meets_condition(*pair) for pair in required if pair[0] in context) and not any(
            meets_condition(*pair) for pair in excluded if pair[0] in context
        )

    def _resolve_range(self, slot: str | None, body: Mapping[str, Any]) -> Template:
        integers = range(int(body["from"]), int(body["to"]) + 1, int(body.get("step", 1)))
        if not integers:
            raise ValueError(f"the range from {body['from']} to {body['to']} is empty; swap its ends")
        multiplier, denominator = float(body.get("multiplier", 1)), _DENOMINATORS[body.get("fractions")]
        slot = slot + NEGATIVE if slot and multiplier < 0 else slot
        digits, words = is_true(body.get("digits", True)), is_true(body.get("words", True))
        reference = build_number_reference(
            slot, integers, self._language, digits=digits, words=words, denominator=denominator, multiplier=multiplier
        )
        if (key := (0, repr(body))) not in self._value_lists:
            values = ValueList(is_closed=True)
            if multiplier == 1:
                values.type_options = {"type": "number", "min": integers[0], "max": integers[-1]}
            elif reference.size > _MAX_SCALED_VALUES:
                raise ValueError(f"a range with a multiplier is over the limit of {_MAX_SCALED_VALUES // 2:,} values")
            else:  # a number slot would give the number as it was said
                self._source.add_note("ranges with a multiplier become lists of values", slot or "")
                for spoken, value in map(reference.get_surface_form, range(reference.size)):
                    values.add_value(value, [spoken])
            self._value_lists[key] = values, []
        self._register_slot(slot, self._value_lists[key][0])
        return reference


def find_name_domains(blocks_by_intent: Mapping[str, Iterable[Any]]) -> dict[str, set[str]]:
    """Return the domains of the entities that each intent may name. An intent that may name any has no entry."""
    domains_by_intent = {}
    for intent, blocks in blocks_by_intent.items():
        domains = [
            domain
            for block in blocks
            if (domain := block.get("requires_context", {}).get("domain"))
            or _NAME_REFERENCE.search(str(block.get("sentences")))
        ]
        if domains and all(isinstance(item, str | list) for item in domains):
            domains_by_intent[intent] = {name for item in domains for name in _to_value_list(item)}
    return domains_by_intent


def _to_value_list(value: object) -> list[str]:
    return list(map(to_slot_value, to_list(value)))


def _push_reference(name: str, active_references: _ReferenceStack) -> _ReferenceStack:
    if name in active_references:
        raise ValueError(f"{name} refers to itself, so it never ends; remove the reference")
    return (*active_references, name)
