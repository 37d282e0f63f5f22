"""Sample replacement values for a slot: from the examples, the catalog or its type, or unseen ones."""

import random
import string
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime

from mondegreen.augmentation.english import get_rare_words
from mondegreen.augmentation.mentions import SlotValue
from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.catalog.schema import CatalogEntry, meets_requirements
from mondegreen.inference.slot_schema import SlotRegistry
from mondegreen.normalization import verbalize_number_words
from mondegreen.records import SlotLabel
from mondegreen.text.language import get_script
from mondegreen.text.tokenization import Words

REFERENCE_TIME = datetime(2030, 5, 15, 12)
"""Fixed, so that the same data gives the same model on any day."""

MIN_VALUE_COUNT_WITHOUT_BACKOFF = 20
BACKOFF_PSEUDO_COUNT = 3
CATALOG_PROBABILITY = 0.5
SPELLING_PROBABILITY = 0.04
STOP_WORD_COUNT = 300
MAX_DRAW_COUNT = 8
NATO_ALPHABET = """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa
quebec romeo sierra tango uniform victor whiskey xray yankee zulu"""


class SlotValueSampler:
    def __init__(
        self,
        examples: Iterable[tuple[tuple[str, ...], SlotValue]],
        slots: SlotRegistry,
        entries: Mapping[str, CatalogEntry],
        vocabulary: list[str],
        open_slot_probability: float,
        rng: random.Random,
    ) -> None:
        """`examples` are (intents, value) pairs, and `vocabulary` is in descending order of frequency.

        A slot with no catalog list and no type is substituted only with `open_slot_probability`.
        """
        self._slots, self._language, self._rng = slots.by_name, slots.g2p.language, rng
        self._content_words, self._open_slot_probability = vocabulary[STOP_WORD_COUNT:], open_slot_probability
        self._requirements = {name: (e.get_attributes(), e.requires) for name, e in entries.items() if e.requires}
        self._observed: defaultdict[object, list[SlotValue]] = defaultdict(list)
        for intents, (slot, words) in examples:
            for key in (slot.name, (slot.name, intents)):
                self._observed[key, get_script(words[0])].append((slot, words))
        self._forms_by_script: dict[PhoneticIndex, defaultdict[str, list[int]]] = {}
        for index in {slot.catalog_index for slot in slots.all if slot.catalog_index}:
            forms = self._forms_by_script[index] = defaultdict[str, list[int]](list)
            for form, text in enumerate(index.forms.texts):
                if text:
                    forms[get_script(text)].append(form)

    def sample_value(self, intents: tuple[str, ...], unseen_probability: float, original: SlotValue) -> SlotValue:
        """Return a value in the script of `original`. With `unseen_probability`, it is in no example or list.

        The value meets what its catalog entry requires for `intents`.
        """
        attributes, requires = self._requirements.get(original[0].name, ({}, None))
        for _ in range(MAX_DRAW_COUNT):
            label, words = self._draw_value(intents, unseen_probability, original)
            if all(meets_requirements(attributes.get(label.value, {}), requires, intent) for intent in intents):
                return label, words
        return original

    def _draw_value(self, intents: tuple[str, ...], unseen_probability: float, original: SlotValue) -> SlotValue:
        name, script, rng = original[0].name, get_script(original[1][0]), self._rng
        if not (slot := self._slots.get(name)):
            return original
        index, parser = slot.catalog_index, slot.value_parser
        if self._open_slot_probability < 1 and not (index or parser) and rng.random() >= self._open_slot_probability:
            return original
        if parser and script == "LATIN" and rng.random() < CATALOG_PROBABILITY:
            words, canonical = parser.sample_verbalization(rng, REFERENCE_TIME)
            return SlotLabel(name, canonical), words
        forms = self._forms_by_script[index].get(script) if index else None
        if index and forms and rng.random() < CATALOG_PROBABILITY:
            label, words = _get_form_value(name, index.forms, rng.choice(forms))
        else:
            # Values can discriminate intents, so only an intent with few of them backs off to those of the others.
            values = self._observed[(name, intents), script]
            is_sparse = len(values) < MIN_VALUE_COUNT_WITHOUT_BACKOFF
            if is_sparse and rng.random() * (len(values) + BACKOFF_PSEUDO_COUNT) < BACKOFF_PSEUDO_COUNT:
                values = self._observed[name, script]
            label, words = rng.choice(values or [original])
        if not parser and rng.random() < unseen_probability:
            other_words = _get_form_value(name, index.forms, rng.choice(forms))[1] if index and forms else ()
            words = self._generate_unseen_value(words, other_words)
            entry = slot.find_entry(words)
            label = SlotLabel(name, entry.value if entry else " ".join(words))
        elif index and rng.random() < SPELLING_PROBABILITY:
            return label, self._verbalize_letters(words)
        return label, self._verbalize_digits(words) if index and rng.random() < 0.6 else words

    def _verbalize_digits(self, words: Words) -> Words:
        parts = (verbalize_number_words(word, self._language) if word.isdecimal() else [word] for word in words)
        return tuple(word for part in parts for word in part)

    def _generate_unseen_value(self, words: Words, other_words: Words) -> Words:
        """Return a crossover of `words` and `other_words`, random words, or nonwords."""
        draw, is_english = self._rng.random(), self._language.partition("-")[0] == "en"
        if any(map(str.isdecimal, words)):
            return tuple(str(self._rng.randint(1, 12)) if word.isdecimal() else word for word in words)
        if draw < 0.25 and len(words) > 1 and len(other_words) > 1:
            return words[: len(words) // 2] + other_words[len(other_words) // 2 :]
        vocabulary = get_rare_words() if draw > 0.6 and is_english else self._content_words
        if draw < (0.9 if is_english else 0.5) and vocabulary:
            sampled = tuple(self._rng.choices(vocabulary, k=len(words)))
            if all(get_script(word) == get_script(words[0]) for word in sampled):
                return sampled
        return tuple(word[::-1] + word[0] for word in words)

    def _verbalize_letters(self, words: Words) -> Words:
        """Return `words` with the last one spelled, by letter or in the NATO alphabet."""
        if not set(letters := words[-1]) <= set(string.ascii_lowercase) or len(letters) > 10:
            return words
        names = dict(zip(string.ascii_lowercase, NATO_ALPHABET.split(), strict=True))
        return (*words[:-1], *(letters if self._rng.random() < 0.6 else map(names.__getitem__, letters)))


def _get_form_value(slot_name: str, forms: SurfaceForms, index: int) -> SlotValue:
    return SlotLabel(slot_name, forms.values[index]), tuple(forms.texts[index].split(" "))
