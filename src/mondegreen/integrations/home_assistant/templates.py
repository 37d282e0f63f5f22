"""Home Assistant's sentence templates for one language, extended with this package's paraphrases."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from typing import Any

import home_assistant_intents
import msgspec
from hassil import Intents, SlotList, TextSlotList, recognize_all
from hassil.expression import Alternative, Expression, Group, ListReference, RuleReference, TextChunk
from hassil.intents import IntentData
from hassil.models import MatchEntity
from hassil.util import check_excluded_context, check_required_context, remove_punctuation, remove_skip_words
from msgspec import Struct

from mondegreen.catalog.schema import Requirements
from mondegreen.errors import UsageError
from mondegreen.formats.datasets.home_assistant import DELAYED_COMMAND, find_name_domains
from mondegreen.formats.yaml_files import read_yaml_documents
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import Words, split_words

_BARE_NAME = re.compile(r"(\[[^\[\]]*\]|\s)*[{<]name[}>](\[[^\[\]]*\]|\s)*")
OUT_OF_SCOPE = "OutOfScope"
"""The pseudo-intent of sentences that resemble a command and are none: statements, and questions about the past."""
REMARK = "Remark"
"""The pseudo-intent of sentences that ask for nothing, and may precede a command."""
NULL_INTENTS = (OUT_OF_SCOPE, REMARK)
OPENING_DOMAINS = {"HassTurnOff": {"lock"}, "HassTurnOn": {"cover", "valve"}, "HassSetPosition": {"cover", "valve"}}
"""For each intent, the domains in which it unlocks or opens."""


class _ParaphraseGroup(Struct, forbid_unknown_fields=True):
    intent: str
    sentences: list[str]
    targets: list[str] = []
    """Each gives a block in which the target's phrase replaces `<target>`."""
    slots: dict[str, str] = {}
    response: str | None = None


class _Target(Struct, forbid_unknown_fields=True):
    phrase: str
    name_domains: list[str] = []
    domain: str | None = None
    uses_satellite_area: bool = False
    response: str | None = None


class LanguageData(Struct, forbid_unknown_fields=True):
    """The content of a file in `languages/`."""

    pronouns: list[str] = []
    remark_openers: list[str] = []
    """A first or last clause that starts with one of these and names nothing in the home is ignored."""
    reason_markers: list[str] = []
    """The same for a last clause, which then needs no punctuation before it."""
    skip_words: list[str] = []
    rewrites: dict[str, str] = {}
    """Regular expressions and their replacements, for a sentence that matches no template."""
    device_nouns: dict[str, list[str]] = {}
    """For a domain or a device class, the nouns that stand for any of its entities."""
    synonyms: list[list[str]] = []
    """Groups of words that are interchangeable at the end of a name."""
    room_names: list[str] = []
    """Never taken for misrecognitions, so that a room that the home lacks is not replaced by one that it has."""
    lock_noun: str = ""
    plural_suffix: str = ""
    is_head_final: bool = False
    """Whether the last words of a name are a shorter name for the same device."""
    samples: dict[str, list[str]] = {}
    """Training values for the free-text lists, and for the lists that a home leaves empty."""
    expansion_rules: dict[str, str] = {}
    lists: dict[str, Any] = {}
    targets: dict[str, _Target] = {}
    paraphrases: list[_ParaphraseGroup] = []


class Interpretation(Struct, frozen=True):
    """A template block that matches a clause, and the slot values in the clause."""

    intent: str
    block: IntentData
    slots: dict[str, str]
    free_text: tuple[str, ...] = ()
    """The values of the wildcard slots."""
    has_entity_name: bool = False
    """A timer's name is in the slot `name` too."""


class Templates:
    def __init__(self, language: str) -> None:
        self.language = language
        path = resources.files(__package__) / "languages" / f"{language.partition('-')[0]}.yaml"
        self.data = msgspec.convert(
            read_yaml_documents(str(path))[0] if path.is_file() else {}, LanguageData, strict=False
        )
        self.document: dict[str, Any] = home_assistant_intents.get_intents(language) or {}
        self.standard_skip_words: list[str] = self.document.get("skip_words", [])
        self.document["skip_words"] = [*self.standard_skip_words, *self.data.skip_words]
        self.document["expansion_rules"] = self.document.get("expansion_rules", {}) | self.data.expansion_rules
        self.document["lists"] = self.document.get("lists", {}) | self.data.lists
        for group in self.data.paraphrases:
            blocks = self.document["intents"].setdefault(group.intent, {"data": []})["data"]
            blocks += [_build_block(group, self.data.targets.get(name)) for name in group.targets or [""]]
        # A bare device name is more often part of some other talk than a request to turn the device on.
        for block in self.document["intents"].get("HassTurnOn", {}).get("data", ()):
            if {"scene", "script"}.isdisjoint(block.get("requires_context", {}).get("domain", ())):
                block["sentences"] = [text for text in block["sentences"] if not _BARE_NAME.fullmatch(text)]
        self.intents = Intents.from_dict(self.document)
        cues = get_cues(language)
        self._title_words = "|".join(word for word in self.data.skip_words if word in cues.lead_ins)
        """A pattern for the skip words that free text keeps at its ends."""
        self.name_domains = find_name_domains({key: body["data"] for key, body in self.document["intents"].items()})
        """The domains of the entities that each intent can name."""

    @property
    def requirements(self) -> Requirements:
        """For the catalog entry `name`. Timers and the pseudo-intents have no entry."""
        intents = self.name_domains.keys() - set(NULL_INTENTS)
        return {intent: {"domain": sorted(self.name_domains[intent])} for intent in sorted(intents)}

    def iter_blocks(self) -> Iterator[tuple[str, IntentData]]:
        return ((name, block) for name, intent in self.intents.intents.items() for block in intent.data)

    def apply_rewrites(self, text: str) -> str:
        """Return `text` with idioms such as "half an hour" in the form that the templates have."""
        for pattern, replacement in self.data.rewrites.items():
            text = re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", replacement, text, flags=re.IGNORECASE)
        return text

    def split_request(self, text: str) -> Words:
        """Return the words of `text` without its skip words."""
        return split_words(remove_skip_words(text, self.intents.skip_words, ignore_whitespace=False))

    def get_response(self, intent: str, key: str | None) -> str | None:
        """Return Home Assistant's response template `key` for `intent`."""
        responses = self.document["responses"]["intents"].get(intent, {})
        return responses.get(key or "default", responses.get("default")) or None

    def get_rule(self, block: IntentData, name: str) -> Expression:
        return (block.expansion_rules.get(name) or self.intents.expansion_rules[name]).expression

    def get_list(self, block: IntentData, name: str) -> SlotList | None:
        return block.slot_lists.get(name) or self.intents.slot_lists.get(name)

    def match_text(self, text: str, lists: Mapping[str, TextSlotList]) -> Iterator[Interpretation]:
        """Yield every exact match of `text`, with the home's names, areas and floors in `lists`."""
        context = {"area": {"value": "?", "text": ""}}  # the satellite's area is filled in later
        for match in recognize_all(text, self.intents, dict(lists), intent_context=context, language=self.language):
            spoken = [entity for entity in match.entities_list if entity.text_span]
            free_text = {entity.name: self._get_free_text(text, entity) for entity in spoken if entity.is_wildcard}
            slots = {entity.name: format_value(entity.value) for entity in spoken} | free_text
            has_entity_name = "name" in slots and "name" not in free_text
            yield Interpretation(
                match.intent.name, match.intent_data, slots, tuple(free_text.values()), has_entity_name
            )

    def _get_free_text(self, text: str, entity: MatchEntity) -> str:
        """Return the value of the wildcard `entity` with its skip words, as in "Hey Jude", but without courtesies."""
        start, end = entity.text_span or (0, 0)
        if entity.name != DELAYED_COMMAND and (words := self._title_words):
            if before := re.search(rf"(?:\b(?:{words}) )+$", text[:start], re.IGNORECASE):
                start = before.start() or start
            if after := re.match(rf"(?: (?:{words})\b(?= \w))+", text[end:], re.IGNORECASE):
                end += after.end()
        value = remove_skip_words(text[start:end], self.standard_skip_words, ignore_whitespace=False, start=False)
        return remove_punctuation(value).strip() or str(entity.value)

    def generate_sentences(self, intent: str, slots: Mapping[str, str]) -> Iterator[str]:
        """Yield sentences from Home Assistant's own templates for `intent` that say some of `slots`, fullest first."""
        sentences = [
            (-len(spoken), " ".join(text.split()))
            for block in self.intents.intents[intent].data
            if not is_paraphrase(block)
            for sentence in block.sentences[:2]
            for spoken, text in self._render_expression(sentence.expression, block, slots).items()
        ]
        return (text for _, text in sorted(sentences, key=lambda item: item[0]))

    def _render_expression(
        self, expression: Expression, block: IntentData, slots: Mapping[str, str]
    ) -> dict[frozenset[str], str]:
        """Return one text for each set of slots that `expression` can say."""
        texts: dict[frozenset[str], str] = {frozenset(): ""}
        match expression:
            case TextChunk():
                return {frozenset(): expression.original_text}
            case RuleReference():
                return self._render_expression(self.get_rule(block, expression.rule_name), block, slots)
            case ListReference():
                value, slot_list = slots.get(expression.slot_name), self.get_list(block, expression.list_name)
                if not isinstance(slot_list, TextSlotList):
                    return {} if value is None else {frozenset([expression.slot_name]): value}
                forms = (item.text_in for item in slot_list.values if format_value(item.value_out) == value)
                rendered = self._render_expression(next(forms, Alternative()), block, slots)
                return {frozenset([expression.slot_name]): text for text in rendered.values()}
            case Alternative():
                options = [self._render_expression(item, block, slots) for item in expression.items]
                return {key: text for option in reversed(options) for key, text in option.items()}
            case Group():
                for item in expression.items:
                    suffixes = self._render_expression(item, block, slots).items()
                    texts = {key | more: text + suffix for key, text in texts.items() for more, suffix in suffixes}
        return texts


@cache
def load_templates(language: str) -> Templates:
    """Return the templates for the language tag `language`, or for its primary language."""
    supported = {name.lower(): name for name in home_assistant_intents.get_languages()}
    tag = language.lower().replace("_", "-")
    primary = tag.partition("-")[0]
    variants = [name for key, name in supported.items() if key.startswith(f"{primary}-")]
    if not (name := supported.get(tag) or supported.get(primary) or next(iter(variants), None)):
        raise UsageError(f'Home Assistant has no sentences in "{language}"; choose another --language')
    return Templates(name)


def format_value(value: object) -> str:
    """Return a slot value as a string, with a list's items separated by commas."""
    if isinstance(value, list):
        return ",".join(map(format_value, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def is_paraphrase(block: IntentData) -> bool:
    return "is_paraphrase" in (block.metadata or {})


def uses_satellite_area(block: IntentData) -> bool:
    return isinstance(block.requires_context.get("area"), dict)


def matches_attributes(block: IntentData, attributes: dict[str, str]) -> bool:
    """Return whether the sentences of `block` may name an entity with `attributes`."""
    required = {key: value for key, value in block.requires_context.items() if key != "area"}
    return check_required_context(required, attributes) and check_excluded_context(block.excludes_context, attributes)


def _build_block(group: _ParaphraseGroup, target: _Target | None) -> dict[str, Any]:
    target = target or _Target("")
    context: dict[str, Any] = {"domain": target.name_domains} if target.name_domains else {}
    return {
        "sentences": [sentence.replace("<target>", f"({target.phrase})") for sentence in group.sentences],
        "slots": group.slots | ({"domain": target.domain} if target.domain else {}),
        "requires_context": context | ({"area": {"slot": True}} if target.uses_satellite_area else {}),
        "response": group.response or target.response or "default",
        "metadata": {"is_paraphrase": True},
    }
