"""Search for the known values that sound like, or contain, spans of an n-best list."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, dropwhile, filterfalse, islice
from operator import attrgetter

from msgspec import Struct
from rapidfuzz.distance import Hamming, Levenshtein

from mondegreen.catalog.lexicon import LexiconEntry
from mondegreen.catalog.phonetic_index import PhoneticIndex
from mondegreen.inference.nbest import NBestList
from mondegreen.inference.prediction import Candidate, PhoneticMatch, has_overlap
from mondegreen.inference.probability import ACCEPTED, CONFIDENT, LIKELY
from mondegreen.inference.slot_schema import SlotRegistry
from mondegreen.inference.spans import MAX_SPAN_COUNT, POSSIBLE, Span, Tags
from mondegreen.normalization import find_number_spans, find_spelled_spans
from mondegreen.text.alignment import Column
from mondegreen.text.cues import get_cues
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.tokenization import Words, split_words

type SpansByWords = dict[Words, list[Span]]
"""Word sequences to look up, with their spans. The hypotheses of a list share most of them."""
type ExactSpans = list[tuple[Span, Candidate]]
"""Spans that are a catalog value as written, with the candidates that they support."""

MAX_MATCH_COUNT = 8
MAX_ALTERNATIVE_COUNT = 3
_MAX_HYPOTHESIS_COUNT = 10
_get_probability = attrgetter("probability")


class ValueMatch(Struct, gc=False):
    entry: LexiconEntry
    spans: list[Span]
    """The nearest span first, and then one in each other hypothesis that contains the value."""
    phonetic: PhoneticMatch


class _Hit(Struct, gc=False, order=True):
    """A word sequence near a surface form. The better hit sorts first."""

    cost: float
    character_error_rate: float
    row: int
    form: int
    distance: int
    words: Words


class _Mention(Struct, gc=False):
    """One occurrence of a value, with its nearest span in each hypothesis, the best first."""

    value: str
    columns: tuple[Column, Column]
    hits: dict[int, tuple[_Hit, Span]]


class PhoneticSearch:
    """The search for one n-best list."""

    def __init__(self, nbest: NBestList, tags: Tags, slots: SlotRegistry) -> None:
        self._nbest, self._tags, self._slots, self._g2p = nbest, tags, slots, slots.g2p
        self._cues = get_cues(slots.g2p.language)

    def find_catalog_matches(self, exact_spans: ExactSpans) -> Iterator[ValueMatch]:
        """Yield the catalog values near any span that the tagger does not rule out."""
        for slot_index, spans in sorted(self._tags.possible.items()):
            if index := self._slots.tagged[slot_index].catalog_index:
                exact = [pair for pair in exact_spans if pair[0].slot == slot_index]
                for mention in self._find_mentions(index, self.select_spans(index, spans, exact)):
                    yield self._build_match(index, mention)

    def find_training_matches(self, unmatched: list[Span]) -> Iterator[ValueMatch]:
        """Yield the training values near `unmatched` spans. Only these are tried, as new values are likely."""
        spans_by_slot: dict[int, list[Span]] = {}
        for span in unmatched[: MAX_MATCH_COUNT * MAX_ALTERNATIVE_COUNT]:
            if span.probability * self._nbest.weights[span.hypothesis] > 1 - CONFIDENT:
                spans_by_slot.setdefault(span.slot, []).append(span)
        for slot_index, spans in spans_by_slot.items():
            index = self._slots.tagged[slot_index].training_index
            for mention in self._find_mentions(index, self._group_by_words(spans))[:2]:
                yield self._build_match(index, mention)

    def find_partial_matches(self, exact_spans: ExactSpans) -> Iterator[ValueMatch]:
        """Yield a match for each span, apart from `exact_spans`, that is part of catalog values, such as a surname."""
        columns, function_words = self._nbest.columns, self._cues.function_words
        taken = {candidate.columns for span, candidate in exact_spans if span.probability > LIKELY}
        for slot_index, spans in sorted(self._tags.possible.items()):
            slot = self._slots.tagged[slot_index]
            for start, end in taken:
                spans = [
                    s for s in spans if columns[s.hypothesis][s.last] < start or end < columns[s.hypothesis][s.first]
                ]
            groups = self._group_by_words(sorted(spans, key=_get_probability, reverse=True))
            for words, group in islice(groups.items(), MAX_MATCH_COUNT) if slot.catalog_index else ():
                name = tuple(dropwhile(function_words.__contains__, words))
                if (
                    not self._cues.closed_words.issuperset(name)
                    and name[-1] not in function_words
                    and slot.catalog_index
                    and not self._is_part_of_longer_name(group[0], spans)
                ):
                    forms = slot.catalog_entry.find_forms_containing(name, MAX_MATCH_COUNT)
                    texts, phrase = slot.catalog_index.forms.texts, f" {' '.join(words)} "
                    forms = [form for form in forms if phrase in f" {texts[form]} "] or forms  # without gaps, if any
                    yield from [self._build_partial_match(slot.catalog_index, forms, name, group)] if forms else ()

    def _is_part_of_longer_name(self, span: Span, spans: list[Span]) -> bool:
        """Return whether a far likelier one of `spans` adds a content word: "Emma Quenby" is not Marla Quenby."""
        words = self._nbest.words[span.hypothesis]
        return any(
            not self._cues.closed_words.issuperset(
                words[other.first : span.first] + words[span.last + 1 : other.last + 1]
            )
            for other in spans
            if other.probability > 2 * span.probability and other.hypothesis == span.hypothesis
            if other.first <= span.first and span.last <= other.last
        )

    def _build_partial_match(
        self, index: PhoneticIndex, forms: list[int], name: Words, spans: list[Span]
    ) -> ValueMatch:
        hit = _Hit(0.0, 0.0, 0, forms[0], 0, name)
        match = self._build_match(index, _Mention("", (0, 0), {span.hypothesis: (hit, span) for span in spans}))
        match.phonetic.length = len(self._g2p.encode_words(name)) / PHONEME_EDIT_COST or 1.0
        match.phonetic.partial_values = tuple(dict.fromkeys(map(index.forms.values.__getitem__, forms)))
        return match

    def select_spans(self, index: PhoneticIndex, possible: list[Span], exact: ExactSpans) -> SpansByWords:
        """Return the word sequences to look up in `index`, from one slot's `possible` and `exact` spans."""
        spans = self._remove_settled_spans(possible, index, exact)
        exact_spans = [span for span, _ in exact]
        if not spans or max(map(_get_probability, spans)) < LIKELY:
            # Only an exact match could outweigh so low a probability, and it takes no search to find.
            return self._group_by_words(exact_spans + [span for span in spans if index.has_form(self._get_words(span))])
        spans_by_words = self._group_by_words(exact_spans + spans)
        if self._spellings:
            probabilities = {(span.hypothesis, span.first, span.last): span.probability for span in possible}
            for position, words in self._spellings:
                span = Span(*position, possible[0].slot, probabilities.get(position, POSSIBLE))
                spans_by_words.setdefault(words, []).append(span)
        return spans_by_words

    def _get_words(self, span: Span) -> Words:
        return self._nbest.words[span.hypothesis][span.first : span.last + 1]

    def _group_by_words(self, spans: list[Span]) -> SpansByWords:
        pauses, hypotheses = self._cues.filled_pauses, self._nbest.words
        groups: SpansByWords = {}
        for span in spans:
            groups.setdefault(hypotheses[span.hypothesis][span.first : span.last + 1], []).append(span)
        # Both variants are tried, as an "um" inside a value may also be a misrecognized syllable of it.
        for words in [words for words in groups if not pauses.isdisjoint(words[1:-1])]:
            groups.setdefault(tuple(filterfalse(pauses.__contains__, words)), []).extend(groups[words])
        return groups

    def _remove_settled_spans(self, spans: list[Span], index: PhoneticIndex, exact: ExactSpans) -> list[Span]:
        """Return `spans` without those that overlap a likely exact match which no longer value contains."""
        columns = self._nbest.columns
        if len(columns) > _MAX_HYPOTHESIS_COUNT:
            spans = [span for span in spans if span.hypothesis < _MAX_HYPOTHESIS_COUNT]
        if len(spans) > MAX_SPAN_COUNT:
            spans = heapq.nlargest(MAX_SPAN_COUNT, spans, _get_probability)
        for span, candidate in exact:
            if (
                span is candidate.span
                and 2 * candidate.span_posterior > 1
                and span.probability > 1 - ACCEPTED
                and not index.is_part_of_another(index.get_phonetic_key(self._get_words(span), self._g2p))
            ):
                start, end = candidate.columns
                spans = [
                    s for s in spans if columns[s.hypothesis][s.last] < start or end < columns[s.hypothesis][s.first]
                ]
        return spans

    @cached_property
    def _spellings(self) -> list[tuple[tuple[int, int, int], Words]]:
        """The (hypothesis, first, last) of each spelled span, and its words with the letters joined."""
        return [
            ((hypothesis, start, end), (*words[start:first], letters, *words[last + 1 : end + 1]))
            for hypothesis, words in enumerate(self._nbest.words[:_MAX_HYPOTHESIS_COUNT])
            for first, last, letters in find_spelled_spans(words, self._g2p.language)
            # Callers often say one part of a name and spell the other.
            for start, end in ((first, last), (first - 1, last), (first, last + 1))
            if start >= 0 and end < len(words)
        ]

    def _find_hits(self, index: PhoneticIndex, queries: list[Words]) -> list[_Hit]:
        hits, forms = [], index.forms
        keys = [index.get_phonetic_key(words, self._g2p) for words in queries]
        for row, form, distance in index.search_neighbors(keys):
            heard, listed = "".join(queries[row]), forms.texts[form].replace(" ", "")
            letter_distance = PHONEME_EDIT_COST * Levenshtein.distance(heard, listed)
            if letter_distance < distance and self._is_misspelled(queries[row], forms.texts[form].split(" ")):
                distance = letter_distance
            # An edit cancels the evidence of as many matching phonemes as one phoneme has code units.
            cost = (PHONEME_EDIT_COST + 1) * distance - len(forms.keys[form])
            hits.append(_Hit(cost, Levenshtein.normalized_distance(heard, listed), row, form, distance, queries[row]))
        return sorted(hits)

    def _is_misspelled(self, words: Words, listed: list[str]) -> bool:
        """Return whether only out-of-vocabulary words differ: one wrong letter can distort their pronunciation."""
        return len(words) == len(listed) and all(
            word == listed_word or (listed_word.isalpha() and self._g2p.is_out_of_vocabulary(word))
            for word, listed_word in zip(words, listed, strict=True)
        )

    def _find_mentions(self, index: PhoneticIndex, spans_by_words: SpansByWords) -> list[_Mention]:
        """Return the best few values for each position, best first."""
        mentions: list[_Mention] = []
        for hit in self._find_hits(index, list(spans_by_words))[:MAX_SPAN_COUNT] if spans_by_words else ():
            value = index.forms.values[hit.form]
            for span in spans_by_words[hit.words]:
                word_columns = self._nbest.columns[span.hypothesis]
                columns, competitor_count = (word_columns[span.first], word_columns[span.last]), 0
                for other in mentions:
                    if has_overlap(other.columns, columns):
                        if other.value == value:
                            other.hits.setdefault(span.hypothesis, (hit, span))
                            break
                        competitor_count += 1
                else:
                    limit = MAX_ALTERNATIVE_COUNT if hit.distance else MAX_MATCH_COUNT
                    if competitor_count < limit and self._has_same_numbers(index.forms.texts[hit.form], hit):
                        mentions.append(_Mention(value, columns, {span.hypothesis: (hit, span)}))
        return mentions

    def _has_same_numbers(self, text: str, hit: _Hit) -> bool:
        """Return false for "bedroom four" against "bedroom 1", which is phonetically close but another value."""
        if hit.distance == 0 or not (listed := self._find_numbers(split_words(text))):
            return True
        if heard := self._find_numbers(hit.words):
            return heard == listed
        return hit.distance <= PHONEME_EDIT_COST or not any(map(str.isdigit, text))

    def _find_numbers(self, words: Words) -> list[str]:
        return [digits for _, _, digits in find_number_spans(words, self._g2p.language)]

    def _build_match(self, index: PhoneticIndex, mention: _Mention) -> ValueMatch:
        forms, (best, best_span) = index.forms, next(iter(mention.hits.values()))
        distance, length = best.distance / PHONEME_EDIT_COST, len(forms.keys[best.form]) / PHONEME_EDIT_COST or 1.0
        match = PhoneticMatch(distance, length, best.character_error_rate, len(forms.keys), best_span.probability)
        match.has_more_words = len(best.words) > forms.texts[best.form].count(" ") + 1
        if best.distance and " " in forms.texts[best.form]:
            match.worst_word_error_rate = self._compute_worst_word_error_rate(forms.texts[best.form], best.words)
            match.has_one_other_word = Hamming.distance(forms.texts[best.form].split(" "), best.words) == 1
        tagged = [span for span in self._tags.likely if span.slot == best_span.slot]
        for hit, span in mention.hits.values():
            weight = self._nbest.weights[span.hypothesis] * math.exp(min(best.distance - hit.distance, 0) / 2)
            overlap, remainder = _compute_overlap(span, tagged)
            match.nbest_coverage += weight
            match.span_overlap += weight * overlap
            match.span_remainder += weight * remainder
        match.span_overlap /= match.nbest_coverage
        match.span_remainder /= match.nbest_coverage
        entry = self._slots.tagged[best_span.slot].get_form_entry(forms, best.form)
        return ValueMatch(entry, [span for _, span in mention.hits.values()], match)

    def _compute_worst_word_error_rate(self, text: str, words: Words) -> float:
        """Return the largest error rate of a word of `text`. It separates two names that share a surname."""
        keys = list(map(self._g2p.encode_word, text.split(" ")))
        ends, edit_counts = list(accumulate(map(len, keys))), [0] * len(keys)
        for edit in Levenshtein.editops("".join(keys), self._g2p.encode_words(words)):
            edit_counts[min(bisect_right(ends, edit.src_pos), len(keys) - 1)] += 1
        rates = (count / (len(key) + PHONEME_EDIT_COST) for count, key in zip(edit_counts, keys, strict=True))
        return min(max(rates), 1.0)


def _compute_overlap(matched: Span, tagged: list[Span]) -> tuple[float, float]:
    """Return the `span_overlap` and `span_remainder` of `matched` with the `tagged` spans of its hypothesis."""
    overlap = remainder = 0.0
    for span in tagged:
        if span is matched:
            overlap += span.probability
        elif span.hypothesis == matched.hypothesis and span.first <= matched.last and matched.first <= span.last:
            first, first_shared, last_shared, last = sorted((matched.first, matched.last, span.first, span.last))
            shared_count = last_shared - first_shared + 1
            overlap += span.probability * shared_count / (last - first + 1)
            remainder += span.probability * (1 - shared_count / (span.last - span.first + 1))
    return min(overlap, 1.0), min(remainder, 1.0)
