"""Cue phrases for negation, questions, modifiers, corrections and clause boundaries. The data is in `cue_words/`."""

import tomllib
from functools import lru_cache
from importlib.resources import files
from itertools import filterfalse
from typing import NamedTuple

from mondegreen.text.non_speech import HALLUCINATION_PREFIXES, get_filled_pauses
from mondegreen.text.tokenization import Words, split_words

NEGATION_KINDS = ("prohibition", "negation", "retraction")
EDIT_KINDS = ("correction", "retraction")
MODIFIER_KINDS = ("exception", "condition", "time")
_MOOD_KINDS = ("question", "statement", "report")
BLOCKING_KINDS = (*NEGATION_KINDS, *MODIFIER_KINDS, *_MOOD_KINDS, "reversal", "correction", "hallucination")
"""The kinds that count against an intent whose examples lack them."""

_CLAUSE_INITIAL = "^"


class Cue(NamedTuple):
    """A cue phrase at `words[start:end]`."""

    kind: str
    start: int
    end: int


class CueLexicon:
    """The cue phrases and closed word classes of one language. A language without data has none."""

    def __init__(self, language: str) -> None:
        path = files(__package__) / "cue_words" / f"{language.partition('-')[0]}.toml"
        data = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
        self.phrases: dict[str, tuple[Words, ...]] = {"hallucination": HALLUCINATION_PREFIXES}
        self._entries: dict[str, list[tuple[Words, str, bool]]] = {}
        for words in HALLUCINATION_PREFIXES:
            self._entries.setdefault(words[0], []).append((words, "hallucination", False))
        requests = data.get("phrases", {}).pop("request", "").split(",")
        self._requests = [f" {' '.join(words)} " for words in map(split_words, requests) if words]
        for kind, text in data.get("phrases", {}).items():
            phrases = [phrase.strip() for phrase in text.split(",")]
            self.phrases[kind] = tuple(map(split_words, phrases))
            for phrase, words in zip(phrases, self.phrases[kind], strict=True):
                self._entries.setdefault(words[0], []).append((words, kind, phrase.startswith(_CLAUSE_INITIAL)))
        for entries in self._entries.values():
            entries.sort(key=lambda entry: (len(entry[0]), entry[2]), reverse=True)

        def get_word_class(name: str) -> frozenset[str]:
            return frozenset(split_words(data.get("words", {}).get(name, "")))

        self.filled_pauses = get_filled_pauses(language)
        self.lead_ins = get_word_class("lead_in") | self.filled_pauses
        self.pronouns, self.determiners = get_word_class("pronoun"), get_word_class("determiner")
        self.particles, self.honorifics = get_word_class("particle"), get_word_class("honorific")
        self.range_starts, self.range_ends = get_word_class("range_start"), get_word_class("range_end")
        self._subjects, self._suffixes = get_word_class("subject"), sorted(get_word_class("suffix"))
        self.object_starts = self.determiners | self.pronouns | self.particles
        self.function_words = get_word_class("function").union(
            self.lead_ins, self.pronouns, self.determiners, self.honorifics
        )
        cue_words = (word for kind in data.get("phrases", ()) for words in self.phrases[kind] for word in words)
        self.closed_words = self.function_words.union(cue_words)

    def find_cues(self, words: Words) -> list[Cue]:
        """Return the longest non-overlapping cues in `words`, in order.

        A `neutral` phrase hides the cues inside it. So does the start of `words` for a correction.
        """
        cues, end, is_initial = [], 0, True
        for start, word in enumerate(words):
            if start >= end and word in self._entries:
                for phrase, kind, needs_initial in self._entries[word]:
                    if (is_initial or not needs_initial) and words[start : start + len(phrase)] == phrase:
                        end = start + len(phrase)
                        cues.append(Cue("neutral" if is_initial and kind == "correction" else kind, start, end))
                        break
            is_initial = is_initial and word in self.lead_ins
        return cues

    def has_request(self, words: Words) -> bool:
        """Return whether `words` have a phrase that makes a question or a statement a request, such as "could you"."""
        return any(map(f" {' '.join(words)} ".__contains__, self._requests))

    def is_declarative(self, words: Words) -> bool:
        """Return whether `words` start with a subject pronoun and are no request: "I woke up at six"."""
        first = next(filterfalse(self.lead_ins.__contains__, words), "")
        return first in self._subjects and not self.has_request(words)

    def find_inflections(self, word: str) -> list[str]:
        """Return the other forms that `word` may have: its stems, and then those with each suffix. Few are words."""
        stems = [word.removesuffix(suffix) for suffix in self._suffixes if word.endswith(suffix)]
        stems = [stem for stem in stems if len(stem) > 2]
        stems += [stem[:-1] if stem[-1] == stem[-2] else f"{stem}e" for stem in stems]  # "stopping", "closing"
        return stems + [stem + suffix for stem in (word, *stems) for suffix in self._suffixes]


@lru_cache(maxsize=16)
def get_cues(language: str) -> CueLexicon:
    """Return the cue lexicon for the language tag `language`."""
    return CueLexicon(language)
