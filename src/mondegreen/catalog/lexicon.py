"""The values of each slot in the training data, and their surface forms."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from mondegreen.text.tokenization import Words, collapse_spaces, split_words


class LexiconEntry(Struct, frozen=True, array_like=True):
    value: str
    count: int
    is_synonym: bool


class SlotLexicon(Struct, frozen=True, rename={"unseen_value_probability": "novelty"}):
    entries: dict[str, LexiconEntry]
    """Keyed by normalized words, and also by those words without spaces where that key is free."""
    unseen_value_probability: float
    """The Good-Turing estimate that the next mention is not in `entries`."""

    @classmethod
    def from_mentions(cls, mentions: Iterable[tuple[Words, str]]) -> Self:
        """Return the lexicon of `mentions`: (words, canonical value) pairs, with no words for an implicit value."""
        keys_by_phrase: defaultdict[str, Counter[str]] = defaultdict(Counter)
        spellings_by_key: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for words, value in mentions:
            key = normalize_value(value)
            keys_by_phrase[" ".join(words) or key][key] += 1
            spellings_by_key[key][value] += 1
        entries = {
            key: LexiconEntry(_get_most_common(spellings), spellings.total(), False)
            for key, spellings in spellings_by_key.items()
        }
        for phrase, keys in keys_by_phrase.items():
            # A labeling error must not make one value a synonym of another.
            if phrase not in entries:
                entries[phrase] = LexiconEntry(entries[_get_most_common(keys)].value, keys.total(), True)
        for phrase, entry in sorted(entries.items(), key=lambda item: -item[1].count):
            entries.setdefault(collapse_spaces(tuple(phrase.split(" "))), entry)
        counts = [keys.total() for keys in keys_by_phrase.values()]
        return cls(entries, (counts.count(1) + 1) / (sum(counts) + 2))

    def find_entry(self, words: Words) -> LexiconEntry | None:
        """Return the entry whose surface form is `words`, ignoring spaces, or None."""
        return self.entries.get(" ".join(words)) or self.entries.get(collapse_spaces(words))

    def get_value_entries(self) -> dict[str, LexiconEntry]:
        """Return the entries that are not synonyms, keyed by `normalize_value`."""
        return {normalize_value(entry.value): entry for entry in self.entries.values() if not entry.is_synonym}


def normalize_value(value: str) -> str:
    """Return a comparison key for `value` that ignores case and punctuation."""
    return " ".join(split_words(value)) or value


def _get_most_common(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]
