"""Widen a tagger's span to everything that its decoder needs: the rest of a code, a correction, a spelling."""

from collections.abc import Container
from functools import lru_cache

from mondegreen.extraction.corrections import find_corrections
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization import ValueType
from mondegreen.normalization.grammars.answers import get_answer_vocabulary, get_phrase_table
from mondegreen.normalization.spelling import get_spelling_parser
from mondegreen.text.locales import get_locale
from mondegreen.text.non_speech import get_filled_pauses

_MAX_CHUNK_LENGTH = 2


class RegionExtender:
    def __init__(self, language: str) -> None:
        locale = get_locale(language)
        self._language, self._parser = locale.language, get_spelling_parser(locale)
        vocabulary = get_answer_vocabulary(locale.language)
        self._symbols = get_phrase_table(vocabulary.symbols)
        self._links = get_phrase_table(f"{vocabulary.carriers} {vocabulary.hint_links}")
        self._stop_words = frozenset(f"{self._parser.alphabet.stop_words} {vocabulary.function_words}".split())
        self._filled_pauses = get_filled_pauses(language)

    def extend_span(
        self, transcript: Transcript, first: int, last: int, value_type: ValueType, excluded: Container[int]
    ) -> tuple[int, int]:
        """Return the word range from `first` to `last` with the adjacent words that continue a `value_type` value.

        A link, such as a correction cue, is included only if more of the value follows it. No word in `excluded` is.
        """
        parts, links = self._classify_words(transcript, value_type)

        def find_edge(edge: int, step: int) -> int:
            index = edge + step
            while index not in excluded and (index in parts or index in links):
                edge = index if index in parts else edge
                index += step
            return edge

        # A name is spelled after it is said, and the "a" of "call a Dana" is no initial.
        is_open_to_left = value_type.type != "name" or first in parts
        return find_edge(first, -1) if is_open_to_left else first, find_edge(last, 1)

    def _classify_words(self, transcript: Transcript, value_type: ValueType) -> tuple[set[int], set[int]]:
        """Return the indices of the words that may be part of a value, and of those that may stand between parts."""
        words, kind = transcript.words, value_type.type
        links = {index for cue in find_corrections(transcript, self._language) for index in cue}
        links |= {index for index, word in enumerate(words) if word in self._filled_pauses}
        parts: set[int] = set()
        if kind == "email":
            symbols = {index for span in self._symbols.find_spans(words) for index in span}
            joined = {index for index, gap in enumerate(transcript.gaps) if index and gap and " " not in gap}
            parts = symbols | joined | {index - 1 for index in symbols | joined} | {index + 1 for index in symbols}
        elif kind == "name":
            links |= {index for span in self._links.find_spans(words) for index in span}
        for segment in self._parser.split_segments(words):
            indices, word = range(segment.first, segment.last + 1), words[segment.first]
            is_chunk = len(word) <= _MAX_CHUNK_LENGTH and word not in self._stop_words and segment.first not in links
            if segment.form == "separator" or (segment.form == "homophone" and word in self._stop_words):
                links.update(indices)
            elif segment.form == "digits" or not word.isalpha():
                parts.update(indices if kind != "name" else ())
            elif kind in ("code", "name", "email", "phone") and (segment.form != "word" or is_chunk):
                parts.update(indices)
        return parts & set(range(len(words))), links


get_region_extender = lru_cache(maxsize=16)(RegionExtender)
