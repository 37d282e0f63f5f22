"""Find the words and values of private catalog entries (`store: false`), which a model file must not contain."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mondegreen.catalog.schema import CatalogEntry
from mondegreen.text.tokenization import Words, split_words
from mondegreen.training.utterances import Utterance


class PrivateTerms(NamedTuple):
    values: frozenset[Words] = frozenset()
    """Private values, their synonyms, and their mentions in the examples."""
    words: frozenset[str] = frozenset()
    """The words of `values`, except those that an example also uses outside its slots ("will", "home")."""

    def remove_words(self, words: Iterable[str]) -> Words:
        return tuple(word for word in words if word not in self.words)


def find_private_terms(
    utterances: Sequence[Utterance], slot_names: Iterable[str], get_entry: Callable[[str], CatalogEntry]
) -> PrivateTerms:
    """Return the terms of the private entries among `slot_names`, from their lists and from `utterances`."""
    entries = {name: entry for name in slot_names if not (entry := get_entry(name)).store}
    if not entries:
        return PrivateTerms()
    values: set[Words] = set()
    for entry in entries.values():
        listed, synonyms = entry.get_surface_forms()
        values.update(map(split_words, [*listed, *(synonym for synonym, _ in synonyms)]))
    carrier_words: set[str] = set()
    for utterance in utterances:
        slots = utterance.record.slots
        values.update(split_words(slot.value) for slot in slots or () if slot.name in entries)
        values.update(words for slot, words in utterance.slot_values if slot.name in entries)
        if utterance.is_example and isinstance(slots, tuple) and len(slots) == len(utterance.mentions):
            in_slots = {word for _, words in utterance.slot_values for word in words}
            carrier_words.update(word for word in utterance.transcript or () if word not in in_slots)
    return PrivateTerms(frozenset(values - {()}), frozenset().union(*values) - carrier_words)
