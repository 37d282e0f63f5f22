"""Rewrite misrecognized catalog names in a transcript. It needs no intent, so it works on out-of-scope speech too."""

import math
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from mondegreen.catalog.phonetic_index import PhoneticIndex
from mondegreen.normalization import find_number_spans
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.language import get_script
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.tokenization import Words, get_word_offsets, join_words, split_words


class MatchFeatures(NamedTuple):
    bias: float
    phoneme_count: float
    phoneme_distance: float
    character_error_rate: float
    log_list_size: float
    is_supported: float
    """Another hypothesis has the name verbatim, or the model found it as a slot value."""


# Logistic regression on whether the name was spoken, from `benchmarks/name_repair.py --fit`.
WEIGHTS = MatchFeatures(-1.52, 0.76, -1.88, -3.15, -0.53, 3.56)
_MIN_LOG_ODDS = 2.0
_MIN_LOG_ODDS_MARGIN = 2.0
# Names that share a long part are close overall, so each word must be close too: "east porch" is not "west porch".
_MAX_WORD_ERROR_RATE = 1 / 3
_MAX_SPAN_WORD_COUNT = 6
_CLAUSE_BOUNDARY = regex.compile(r"[,;!?，、。；！？]|\w{3}\.\s")
_POSSESSIVE = regex.compile(r"(?<=\w)['’]s\b")


class NameMatch(NamedTuple):
    """A catalog name that sounds like the characters `start` to `end` of the transcript."""

    start: int
    end: int
    value: str
    replacement: str
    features: MatchFeatures | None
    """`None` if the transcript has the name verbatim."""

    @property
    def log_odds(self) -> float:
        return math.sumprod(WEIGHTS, self.features) if self.features else math.inf

    def has_overlap(self, other: NameMatch) -> bool:
        return self.start < other.end and other.start < self.end


class NameMatcher:
    """Finds the names of the lists in `indexes` in the first of `hypotheses`.

    `slot_values` are the values that the model found in the same utterance.
    """

    def __init__(
        self,
        hypotheses: Sequence[str],
        indexes: Collection[PhoneticIndex],
        g2p: GraphemeToPhoneme,
        slot_values: Collection[str | None] = (),
    ) -> None:
        self._transcript, self._indexes, self._g2p, self._slot_values = hypotheses[0], indexes, g2p, slot_values
        # Blanking a possessive keeps the offsets, and leaves it outside the replaced span.
        self._text, *alternatives = (_POSSESSIVE.sub("  ", hypothesis) for hypothesis in hypotheses)
        self._alternatives = "|".join(f" {' '.join(split_words(alternative))} " for alternative in alternatives)

    def repair_transcript(self) -> str:
        """Return the first hypothesis with each confident, unambiguous match replaced by the catalog's spelling."""
        matches = sorted(self.find_matches(), key=lambda match: -match.log_odds)
        accepted: list[NameMatch] = []
        for match in matches:
            if match.log_odds < _MIN_LOG_ODDS:
                break
            is_ambiguous = any(
                other.value != match.value and other.log_odds > match.log_odds - _MIN_LOG_ODDS_MARGIN
                for other in matches
                if match.has_overlap(other)
            )
            if not is_ambiguous and not any(map(match.has_overlap, accepted)):
                accepted.append(match)
        transcript = self._transcript
        for match in sorted(accepted, reverse=True):
            transcript = transcript[: match.start] + match.replacement + transcript[match.end :]
        return transcript

    def find_matches(self) -> list[NameMatch]:
        """Return the inexact matches, except those that would alter a name that the transcript has verbatim."""
        matches = list(self._iter_matches())
        exact_matches = [match for match in matches if not match.features]
        return [
            match
            for match in matches
            if match.features
            and all(
                exact.value != match.value and exact.replacement.casefold() in match.replacement.casefold()
                for exact in exact_matches
                if match.has_overlap(exact)
            )
        ]

    def _iter_matches(self) -> Iterator[NameMatch]:
        words, offsets = split_words(self._text), get_word_offsets(self._text)
        # An index prunes a long list for each query as a whole, so each start position is a separate query.
        for first, index in product(range(len(offsets)), self._indexes):
            start = offsets[first][0]
            ends = [end for _, end in offsets[first : first + _MAX_SPAN_WORD_COUNT]]
            ends = [end for end in ends if not _CLAUSE_BOUNDARY.search(self._text, start, end)]
            spans = [words[first : first + count] for count in range(1, len(ends) + 1)]
            keys = [index.get_phonetic_key(span, self._g2p) for span in spans]
            forms = index.forms
            for row, form, distance in index.search_neighbors(keys):
                name = tuple(forms.texts[form].split(" "))
                replacement = forms.values[form] if form < forms.first_synonym else join_words(name)
                if spans[row] == name:
                    yield NameMatch(start, ends[row], forms.values[form], replacement, None)
                elif self._is_plausible(spans[row], name):
                    features = self._build_features(spans[row], index, form, distance)
                    yield NameMatch(start, ends[row], forms.values[form], replacement, features)

    def _is_plausible(self, span: Words, name: Words) -> bool:
        """Return whether `span` may be a misrecognition of `name`, and not an inflection of it or another name."""
        span_letters, name_letters = "".join(span), "".join(name)
        return (
            (span_letters == name_letters or name_letters not in span_letters)
            and self._compute_max_word_error_rate(span, name) <= _MAX_WORD_ERROR_RATE
            and get_script(span_letters) == get_script(name_letters)
            and self._find_numbers(span) == self._find_numbers(name)
        )

    def _compute_max_word_error_rate(self, span: Words, name: Words) -> float:
        """Return the highest phoneme error rate of any word of `name`. A word counts as at least three phonemes."""
        keys = list(map(self._g2p.encode_word, name))
        end_offsets, edit_counts = list(accumulate(map(len, keys))), [0] * len(keys)
        for edit in Levenshtein.editops("".join(keys), self._g2p.encode_words(span)):
            edit_counts[min(bisect_right(end_offsets, edit.src_pos), len(keys) - 1)] += 1
        return max(count / max(len(key), 3 * PHONEME_EDIT_COST) for count, key in zip(edit_counts, keys, strict=True))

    def _find_numbers(self, words: Words) -> list[str]:
        return [digits for _, _, digits in find_number_spans(words, self._g2p.language)]

    def _build_features(self, span: Words, index: PhoneticIndex, form: int, distance: int) -> MatchFeatures:
        name = index.forms.texts[form]
        # The alternatives to a single ordinary word include its homophones whatever was spoken.
        is_distinctive = len(span) > 1 or self._g2p.is_out_of_vocabulary(span[0])
        return MatchFeatures(
            bias=1.0,
            phoneme_count=len(index.forms.keys[form]) / PHONEME_EDIT_COST,
            phoneme_distance=distance / PHONEME_EDIT_COST,
            character_error_rate=Levenshtein.normalized_distance("".join(span), name.replace(" ", "")),
            log_list_size=math.log(len(index.forms.keys)),
            is_supported=index.forms.values[form] in self._slot_values
            or (is_distinctive and f" {name} " in self._alternatives),
        )
