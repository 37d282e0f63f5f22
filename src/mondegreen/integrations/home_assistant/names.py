"""The surface forms of a home's entities, areas and floors, including the variants that people derive from them."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations, dropwhile

from hassil.util import remove_punctuation

from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.integrations.home_assistant.home import Entity, Home
from mondegreen.integrations.home_assistant.templates import OPENING_DOMAINS, Templates
from mondegreen.normalization import verbalize_number_words
from mondegreen.text.cues import get_cues
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, split_words

VARIANT_PREFIX = "~"
"""Marks the key of a variant, so that it stays distinct from another entity's registered name."""
# The last word of such a name says what the device is. That of a scene ("Movie Night") or a helper does not.
_HEAD_NOUN_DOMAINS = {"climate", "fan", "humidifier", "light", "media_player", "sensor", "switch", "vacuum"}
_NEVER_ABBREVIATED_DOMAINS = set().union(*OPENING_DOMAINS.values())


class _SubstringIndex[T]:
    """Finds the items whose text occurs in a sentence. Spaces are ignored, since a name may be part of a compound."""

    def __init__(self, rows: Iterable[tuple[str, T]]) -> None:
        self._items: dict[str, list[T]] = {}
        for text, item in rows:
            self._items.setdefault("".join(split_words(text)), []).append(item)
        self._lengths = sorted(set(map(len, self._items)))

    def find_items(self, sentence: str) -> list[T]:
        letters = "".join(split_words(sentence))
        substrings = (
            letters[start : start + size] for size in self._lengths for start in range(len(letters) - size + 1)
        )
        return [item for text in dict.fromkeys(substrings) for item in self._items.get(text, ())]


class NameIndex:
    def __init__(self, home: Home, templates: Templates, g2p: GraphemeToPhoneme) -> None:
        self._data, self._language, self._g2p = templates.data, templates.language, g2p
        self.location_forms = {
            slot: [(normalize_name(form), item.name) for item in items for form in item.surface_forms]
            for slot, items in (("area", home.areas), ("floor", home.floors))
        }
        self._location_words = {w for rows in self.location_forms.values() for form, _ in rows for w in form.split()}
        self._words_by_area: dict[str | None, set[str]] = {}
        for form, area in self.location_forms["area"]:
            self._words_by_area.setdefault(area, set()).update(form.split())
        self.entities_by_key: dict[str, list[Entity]] = {}
        """A key is a registered name or alias, or `VARIANT_PREFIX` and a variant."""
        synonyms = {word: group for group in self._data.synonyms for word in group}
        for entity in home.entities:
            forms = [form for text in entity.surface_forms for form in self._iter_spellings(text) if form]
            variants = {
                " ".join([*words[:-1], last_word])
                for form in forms
                for words in filter(None, self._iter_variants(form.split(), entity))
                for last_word in synonyms.get(words[-1], words[-1:])
            }
            for key in dict.fromkeys([*forms, *(VARIANT_PREFIX + text for text in sorted(variants.difference(forms)))]):
                self.entities_by_key.setdefault(key, []).append(entity)
        self._keys = _SubstringIndex((key, key) for key in self.entities_by_key)
        self._locations = {
            slot: _SubstringIndex((row[0], row) for row in rows) for slot, rows in self.location_forms.items()
        }
        registered = [key for key in self.entities_by_key if not is_variant(key)]
        self._phonetic_index = PhoneticIndex(SurfaceForms.from_values(registered, (), g2p))

    def find_keys(self, text: str) -> list[str]:
        """Return the keys whose letters occur in `text`."""
        return self._keys.find_items(text)

    def find_locations(self, slot: str, text: str) -> list[tuple[str, str]]:
        """Return the (surface form, value) pairs of `slot` whose letters occur in `text`."""
        return self._locations[slot].find_items(text)

    def search_keys(self, words: Words) -> set[str]:
        """Return the registered names that sound like a span of `words`, and the variants that are one."""
        spans = [words[start:end] for start, end in combinations(range(len(words) + 1), 2)]
        neighbors = self._phonetic_index.search_neighbors([self._g2p.encode_words(span) for span in spans])
        verbatim = {key for key in self.find_keys(" ".join(words)) if split_words(key) in spans}
        return verbatim | {self._phonetic_index.forms.values[form] for _, form, _ in neighbors}

    def merge_aliases(self, keys: Iterable[str]) -> tuple[str, ...]:
        """Return `keys` with each registered name replaced by the first one that names the same entities."""
        first_keys: dict[tuple[Entity, ...], str] = {}
        return tuple(k if is_variant(k) else first_keys.setdefault(tuple(self.entities_by_key[k]), k) for k in keys)

    def has_name(self, text: str) -> bool:
        """Return whether `text` has the registered name of an entity, an area or a floor."""
        forms = [
            *self.find_keys(text),
            *(form for slot in self._locations for form, _ in self.find_locations(slot, text)),
        ]
        padded_text = f" {normalize_name(text)} "
        return any(f" {form} " in padded_text for form in forms)

    def _iter_spellings(self, text: str) -> Iterator[str]:
        """Yield the name `text` as it is written, and with its digits as words."""
        yield (form := normalize_name(text))
        yield normalize_name(
            re.sub(r"\d+", lambda match: f" {' '.join(verbalize_number_words(match[0], self._language))} ", form)
        )

    def _iter_variants(self, words: list[str], entity: Entity) -> Iterator[list[str]]:
        """Yield other ways to say the name `words`. Nothing that opens is reached by a part of its proper name."""
        nouns = self._data.device_nouns
        yield words
        yield from map(str.split, nouns.get(entity.device_class or entity.domain, ()))
        if self._data.plural_suffix:  # "the left and right garage doors"
            yield [*words[:-1], words[-1] + self._data.plural_suffix]
        if entity.domain == "lock" and (noun := self._data.lock_noun):  # "the patio door" for "Patio Door Lock"
            yield words[:-1] if words[-1] == noun else [*words, noun]
        if entity.domain in _NEVER_ABBREVIATED_DOMAINS:
            return
        area_words = self._words_by_area.get(entity.area, set())
        abbreviations = [
            list(dropwhile(area_words.__contains__, words)),
            list(dropwhile(area_words.__contains__, words[::-1]))[::-1],
        ]
        if self._data.is_head_final and entity.domain in _HEAD_NOUN_DOMAINS:  # "the charger" for "EV Charger"
            # "Bedroom TV" would name another room than "Guest Bedroom TV" does.
            suffixes = (words[start:] for start in range(1, len(words)))
            abbreviations += filter(self._location_words.isdisjoint, suffixes)
        cues = get_cues(self._language)
        numerals = set(words) - set(normalize_name(" ".join(entity.surface_forms)).split())
        for abbreviation in abbreviations:
            content_words = set(abbreviation) - cues.closed_words - cues.particles - numerals
            if any(word.isalpha() and len(word) > 1 for word in content_words):
                yield abbreviation


def is_variant(key: str) -> bool:
    return key.startswith(VARIANT_PREFIX)


def normalize_name(name: str) -> str:
    return " ".join(remove_punctuation(name.replace(VARIANT_PREFIX, " ")).lower().split())
