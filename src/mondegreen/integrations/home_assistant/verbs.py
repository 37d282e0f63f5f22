"""The domains that an utterance's verbs apply to, for a model whose names have no known domain."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from hassil import TextSlotList

from mondegreen.errors import UsageError
from mondegreen.formats.datasets.home_assistant import DOMAIN_DEPENDENT_INTENTS
from mondegreen.formats.native import to_list
from mondegreen.integrations.home_assistant.clauses import split_clauses
from mondegreen.integrations.home_assistant.names import normalize_name
from mondegreen.integrations.home_assistant.templates import OPENING_DOMAINS, Templates, load_templates
from mondegreen.results import Slot
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import Words, split_words

type _DomainsByIntent = dict[str, set[str]]

_TARGET_SLOTS = ("name", "area", "floor")
_SWITCHABLE_DOMAINS = {"climate", "fan", "humidifier", "input_boolean", "light", "media_player", "switch"}


class VerbMatcher:
    """Matches each clause of `text` with Home Assistant's templates, in which the heard `slots` stand for the names."""

    def __init__(self, text: str, slots: Sequence[Slot], language: str) -> None:
        self._clauses: list[tuple[Words, _DomainsByIntent]] = []
        self._is_fully_matched = False
        try:
            templates = load_templates(language)
        except UsageError:
            return
        heard = {name: [normalize_name(s.heard) for s in slots if s.name == name and s.heard] for name in _TARGET_SLOTS}
        domains = set().union(*(templates.name_domains.get(intent, ()) for intent in DOMAIN_DEPENDENT_INTENTS))
        names = [(form, form, {"domain": domain}) for form in heard["name"] for domain in sorted(domains)]
        lists = {name: TextSlotList.from_strings(forms, allow_template=False) for name, forms in heard.items()}
        lists["name"] = TextSlotList.from_tuples(names, allow_template=False)
        if matched := _match_clause(templates, text, lists):
            self._clauses, self._is_fully_matched = [(split_words(text), matched)], True
            return
        cues, self._is_fully_matched = get_cues(language), True
        verbless_words = cues.determiners.union(*(split_words(form) for forms in heard.values() for form in forms))
        clauses = split_clauses(text, cues)
        for clause, following in zip_longest(clauses, clauses[1:]):
            words = split_words(clause_text := " ".join(clause.tokens))
            if not verbless_words.issuperset(words):  # "and the back door" keeps the previous verb
                matched = _match_clause(templates, clause_text, lists)
            if not following or following.link != "correction":
                self._clauses.append((words, matched))
                self._is_fully_matched &= bool(matched)

    def find_domains(self, intent: str, slots: Iterable[Slot]) -> set[str]:
        """Return the domains that the command `intent` with `slots` may reach. With none, it must be refused.

        A lock, a cover or a valve is opened only if every clause matches a template.
        """
        slots = list(slots)
        targets = [" ".join(split_words(s.heard)) for s in slots if s.name in _TARGET_SLOTS and s.heard]
        matches = [
            matched
            for words, matched in self._clauses
            if matched and all(f" {target} " in f" {' '.join(words)} " for target in targets)
        ]
        labeled = {slot.value or "" for slot in slots if slot.name == "domain"}
        domains = set().union(*(matched.get(intent, ()) for matched in matches))
        if not matches:
            # An area alone would select every device in it.
            names = {slot.name for slot in slots}
            domains = labeled or (
                {"cover"} if "device_class" in names else _SWITCHABLE_DOMAINS if "name" in names else set()
            )
        if not (matches and self._is_fully_matched):
            domains = domains - OPENING_DOMAINS[intent]
        return domains & labeled if labeled else domains


def _match_clause(templates: Templates, text: str, lists: dict[str, TextSlotList]) -> _DomainsByIntent:
    """Return the domains of the templates that match `text`. One with free text matches too much to count."""
    matched: _DomainsByIntent = {}
    for match in templates.match_text(text, lists):
        if not match.free_text:
            domains = match.block.slots.get("domain") or match.block.requires_context.get("domain") or []
            matched.setdefault(match.intent, set()).update(to_list(domains))
    return matched
