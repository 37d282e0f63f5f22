"""Candidate generation: tagger spans, typed values, phonetic matches and classifier values, pooled over the list."""

import heapq
from collections.abc import Iterable

from msgspec.structs import replace

from mondegreen.catalog.lexicon import LexiconEntry, normalize_value
from mondegreen.inference.decoded_slots import DecodedMention, decode_slot
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.nbest import NBestList
from mondegreen.inference.phonetic_search import ExactSpans, PhoneticSearch, ValueMatch
from mondegreen.inference.prediction import Candidate, PhoneticMatch, has_overlap
from mondegreen.inference.probability import CONFIDENT, LIKELY, logit
from mondegreen.inference.slot_schema import SlotRegistry, SlotValues
from mondegreen.inference.spans import MAX_SPAN_COUNT, Span, Tags
from mondegreen.inference.typed_spans import TypedSpans
from mondegreen.inference.units import Conversion, find_conversions
from mondegreen.records import Record
from mondegreen.results import Match
from mondegreen.text.alignment import STRIDE, Column
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import Words

_MAX_CANDIDATE_COUNT = 200
_MIN_VALUE_LOGIT = logit(2 * LIKELY)


class CandidateGenerator:
    def __init__(self, manifest: Manifest) -> None:
        labels = manifest.labels
        self._use_repair, self._units = manifest.use_repair, manifest.statistics.units
        self._values = [
            (slot, labels.slots[slot].lexicon.entries[normalize_value(value)]) for slot, value in labels.values
        ]
        self._value_indices = {(slot, entry.value): index for index, (slot, entry) in enumerate(self._values)}

    def generate_candidates(
        self,
        nbest: NBestList,
        slots: SlotRegistry,
        tags: Tags,
        value_logits: list[float],
        expected: list[SlotValues],
        record: Record,
    ) -> list[Candidate]:
        """Return the candidates for `nbest`, with their conflicts. `expected` slots need no span in `tags`."""
        has_value = bool(value_logits) and max(value_logits) > _MIN_VALUE_LOGIT
        if not (tags.likely or tags.possible or has_value or expected or slots.untagged or self._units):
            return []
        if expected:
            tags = _add_answer_spans(tags, nbest, slots, expected)
        pool = _CandidatePool(nbest, slots, TypedSpans(nbest, tags.likely, record))
        plain_spans = pool.find_plain_spans(expected) if expected or slots.untagged else []
        spans = tags.likely + plain_spans
        if slots.decoded:
            for index in slots.decoded:
                slot = slots.all[index]
                pool.add_decoded_mentions(decode_slot(slot, index, spans, nbest, record, slot in expected))
            spans = [span for span in spans if span.slot not in slots.decoded]
            tags = Tags(tags.likely, {index: s for index, s in tags.possible.items() if index not in slots.decoded})
        if self._units:
            spans = pool.add_conversions(find_conversions(nbest, spans, slots, self._units, record), spans)
        unmatched = pool.add_spans(spans)
        if tags.possible or (unmatched and self._use_repair):
            search = PhoneticSearch(nbest, tags, slots)
            pool.add_matches(search.find_catalog_matches(pool.exact_spans))
            if self._use_repair:
                pool.add_matches(search.find_partial_matches(pool.exact_spans))
                pool.add_matches(search.find_training_matches([s for s in unmatched if s.slot not in slots.listed]))
        if value_logits:
            self._add_value_logits(pool, slots, value_logits)
        if has_value:
            self._add_spanless_values(pool, slots, value_logits)
        return pool.build_candidates(expected)

    def _add_value_logits(self, pool: _CandidatePool, slots: SlotRegistry, logits: list[float]) -> None:
        for (slot_index, key), group in pool.groups.items():
            entry = slots.all[slot_index].schema.lexicon.entries.get(normalize_value(key)) if slots.listed else None
            index = self._value_indices.get((slot_index, entry.value if entry else key))
            if index is not None and group[0].match:
                max(group, key=lambda candidate: candidate.span_posterior).value_logit = logits[index]

    def _add_spanless_values(self, pool: _CandidatePool, slots: SlotRegistry, logits: list[float]) -> None:
        for index in [index for index, value_logit in enumerate(logits) if value_logit > _MIN_VALUE_LOGIT]:
            slot_index, training_entry = self._values[index]
            slot = slots.all[slot_index]
            if not slot.is_decoded and (entry := slot.get_allowed_entry(training_entry)):
                spanless = Candidate(slot, entry.value, "exact", entry.count, value_logit=logits[index])
                pool.groups.setdefault((slot_index, entry.value), [spanless])


def _add_answer_spans(tags: Tags, nbest: NBestList, slots: SlotRegistry, expected: list[SlotValues]) -> Tags:
    """Return `tags` with each whole hypothesis, less its outer function words, as a span of each `expected` slot."""
    function_words = get_cues(slots.g2p.language).function_words
    likely, possible = list(tags.likely), dict(tags.possible)
    for slot in expected:
        if slot.value_parser or (slot_index := slots.index_by_name.get(slot.schema.name)) is None:
            continue
        for hypothesis, words in enumerate(nbest.words):
            if content := [index for index, word in enumerate(words) if word not in function_words]:
                position = hypothesis, content[0], content[-1], slot_index
                if not any((s.hypothesis, s.first, s.last, s.slot) == position for s in tags.likely):
                    likely.append(span := Span(*position, LIKELY))
                    possible[slot_index] = [*possible.get(slot_index, ()), span]
    return Tags(likely, possible)


class _CandidatePool:
    def __init__(self, nbest: NBestList, slots: SlotRegistry, typed_spans: TypedSpans) -> None:
        self._nbest, self._slots, self._typed_spans = nbest, slots, typed_spans
        self._cues = get_cues(slots.g2p.language)
        self._filled_pauses = self._cues.filled_pauses
        self.groups: dict[tuple[int, str], list[Candidate]] = {}
        self.exact_spans: ExactSpans = []

    def find_plain_spans(self, expected: list[SlotValues]) -> list[Span]:
        """Return every mention of the type of a slot that is `expected`, or that occurs in no example."""
        typed = [slot for slot in dict.fromkeys([*self._slots.untagged, *expected]) if slot.value_parser]
        return [
            span
            for slot in typed
            for span in self._typed_spans.iter_plain_spans(slot, self._slots.all.index(slot), CONFIDENT)
        ]

    def add_spans(self, spans: list[Span]) -> list[Span]:
        """Add the evidence of `spans`, and return those of untyped slots that are no known value as written."""
        weights, slots, unmatched = self._nbest.weights, self._slots.all, []
        # Most hypotheses have the same words in the same columns.
        cache: dict[tuple[int, Column, Words, str | None], Candidate | None] = {}
        for span in sorted(spans, key=lambda span: -weights[span.hypothesis] * span.probability)[:MAX_SPAN_COUNT]:
            slot, hypothesis, value = slots[span.slot], span.hypothesis, None
            if slot.value_parser:
                span, value = self._typed_spans.read(slot, span)
            words = self._nbest.words[hypothesis][span.first : span.last + 1]
            mention = span.slot, self._nbest.columns[hypothesis][span.first], words, value
            if mention not in cache:
                cache[mention] = self._resolve_span(span, words, value)
            if not (candidate := cache[mention]):
                continue
            if slot.catalog_index and candidate.match in ("exact", "synonym"):
                self.exact_spans.append((span, candidate))
            elif not (candidate.match or slot.value_parser):
                unmatched.append(span)
            self._add_evidence(candidate, span)
        return unmatched

    def add_conversions(self, conversions: Iterable[Conversion], spans: list[Span]) -> list[Span]:
        """Add a candidate for each of `conversions`, and return the `spans` that they do not replace."""
        for span, value in list(conversions):
            candidate = self._get_candidate(span, value or "", "type" if value else None)
            candidate.is_converted = True
            self._add_evidence(candidate, span)
            spans = [
                other
                for other in spans
                if (other.hypothesis, other.slot) != (span.hypothesis, span.slot)
                or not has_overlap((other.first, other.last), (span.first, span.last))
            ]
        return spans

    def add_decoded_mentions(self, mentions: Iterable[DecodedMention]) -> None:
        for spans, decoding in mentions:
            value = decoding and decoding.value
            candidate = self._get_candidate(spans[0], value or "", decoding.match if decoding else None)
            candidate.decoding = decoding
            for span in spans:
                self._add_evidence(candidate, span)

    def _add_evidence(self, candidate: Candidate, span: Span) -> None:
        weight, before = self._nbest.weights[span.hypothesis], candidate.by_hypothesis.get(span.hypothesis, 0.0)
        candidate.by_hypothesis[span.hypothesis] = after = min(before + span.probability, 1.0)
        candidate.span_posterior += weight * (after - before)
        if not before:
            candidate.nbest_coverage += weight

    def _resolve_span(self, span: Span, words: Words, typed_value: str | None) -> Candidate | None:
        """Return the candidate that `span` supports, or `None` if it adds nothing."""
        slot = self._slots.all[span.slot]
        if entry := slot.find_entry(words):
            return self._get_candidate(span, entry.value, _get_written_match(entry), entry.count)
        if typed_value is not None and not slot.is_closed:
            return self._get_candidate(span, typed_value, "type")
        if typed_value is not None and (entry := slot.find_entry((typed_value,))):
            return self._get_candidate(span, entry.value, "type", entry.count)
        if words[0] in self._filled_pauses or words[-1] in self._filled_pauses:
            # The tagger takes a filled pause in a slot's position for an unknown name, or for the edge of one.
            if not (kept := [index for index, word in enumerate(words) if word not in self._filled_pauses]):
                return None
            trimmed = replace(span, first=span.first + kept[0], last=span.first + kept[-1])
            return self._resolve_span(trimmed, words[kept[0] : kept[-1] + 1], None)
        if slot.catalog_index and self._cues.closed_words.issuperset(words):
            return None
        if self.exact_spans and self._is_inside_exact_span(span):
            return None
        return self._get_candidate(span, " ".join(words), None)

    def _is_inside_exact_span(self, span: Span) -> bool:
        """Return whether a likelier exact match contains `span`.

        A span that extends past the match must stay: without that conflict, its other words would be a second value.
        """
        slot, columns = self._slots.all[span.slot], self._nbest.columns[span.hypothesis]
        first, last = columns[span.first], columns[span.last]
        return any(c.slot is slot and c.columns[0] <= first and last <= c.columns[1] for _, c in self.exact_spans)

    def add_matches(self, matches: Iterable[ValueMatch]) -> None:
        for match in matches:
            entry, phonetic, span = match.entry, match.phonetic, match.spans[0]
            if len(phonetic.partial_values) > 1:
                candidate = self._get_candidate(span, "\n".join(phonetic.partial_values), None)
            else:
                is_written = not (phonetic.character_error_rate or phonetic.partial_values)
                kind = _get_written_match(entry) if is_written else "sound"
                candidate = self._get_candidate(span, entry.value, kind, entry.count)
            if phonetic.partial_values and (candidate.span_posterior or _has_better_match(candidate, phonetic)):
                continue
            # Where the tagger found the value itself, a worse span elsewhere is no evidence against it.
            if phonetic.partial_values or not (candidate.phonetic or (candidate.by_hypothesis and phonetic.distance)):
                candidate.phonetic = phonetic
            if phonetic.partial_values:  # it replaces a distant match of the whole name, which may have more words
                word_columns = self._nbest.columns[span.hypothesis]
                candidate.span, candidate.columns = span, (word_columns[span.first], word_columns[span.last])
            for span in match.spans:
                candidate.by_hypothesis.setdefault(span.hypothesis, 0.0)
                # The first hypothesis may say the value in more words: "hue fair weather" for "hugh fairweather".
                columns = self._nbest.columns[0][span.first : span.last + 1]
                if (
                    span.hypothesis == 0
                    and has_overlap(candidate.columns, (columns[0], columns[-1]))
                    and not self._has_exact_competitor(candidate)
                ):
                    candidate.columns = min(candidate.columns[0], columns[0]), max(candidate.columns[1], columns[-1])

    def _has_exact_competitor(self, candidate: Candidate) -> bool:
        """Return whether the first hypothesis has another value as written in the columns of `candidate`."""
        return any(
            not span.hypothesis and other is not candidate and other.columns == candidate.columns
            for span, other in self.exact_spans
        )

    def build_candidates(self, expected: list[SlotValues]) -> list[Candidate]:
        candidates = [candidate for group in self.groups.values() for candidate in group]
        # Words that are a value of an `expected` slot are no unreadable mention of another slot, and if they are
        # the whole utterance, no value of one either.
        for answer in [c for c in candidates if c.match and c.span and c.slot in expected] if expected else ():
            first, last = answer.columns
            is_bare = all(first <= column <= last for column in self._nbest.columns[0])
            candidates = [
                c
                for c in candidates
                if c.slot in expected or not ((is_bare or c.is_null) and first <= c.columns[0] and c.columns[1] <= last)
            ]
        # Words that sound exactly like a catalog value are no unknown value.
        homophones = [(c.slot, c.columns) for c in candidates if c.match == "sound" and _is_homophone(c)]
        if homophones:
            candidates = [c for c in candidates if c.match or c.phonetic or (c.slot, c.columns) not in homophones]
        if len(candidates) > _MAX_CANDIDATE_COUNT:
            candidates = heapq.nlargest(
                _MAX_CANDIDATE_COUNT,
                candidates,
                key=lambda c: c.phonetic.span_overlap if c.phonetic else c.span_posterior,
            )
        for index, candidate in enumerate(candidates):
            for other_index, other in enumerate(candidates[:index]):
                if _has_conflict(candidate, other):
                    candidate.conflicts.append(other_index)
                    other.conflicts.append(index)
                    candidate.conflict_mask |= 1 << other_index
                    other.conflict_mask |= 1 << index
        return candidates

    def _get_candidate(self, span: Span, key: str, match: Match | None, count: int = 0) -> Candidate:
        """Return the candidate for `key` at `span`, adding it if it is new."""
        slot, word_columns = self._slots.all[span.slot], self._nbest.columns[span.hypothesis]
        columns = word_columns[span.first], word_columns[span.last]
        group = self.groups.setdefault((span.slot, key), [])
        candidate = _find_same_mention(group, span.hypothesis, columns) if group else None
        if candidate is None:
            group.append(candidate := Candidate(slot, key, match, count, span, columns))
        elif match and not candidate.match:  # the words as heard are a value, apart from spaces
            candidate.match, candidate.count = match, count
        return candidate


def _get_written_match(entry: LexiconEntry) -> Match:
    return "synonym" if entry.is_synonym else "exact"


def _is_homophone(candidate: Candidate) -> bool:
    match = candidate.phonetic
    is_in_first = candidate.slot.catalog_index is not None and 0 in candidate.by_hypothesis
    return is_in_first and match is not None and not (match.distance or match.partial_values)


def _has_better_match(candidate: Candidate, partial: PhoneticMatch) -> bool:
    """Return whether `candidate` already has a match to keep instead of the `partial` one."""
    phonetic = candidate.phonetic
    if phonetic is None:
        return False
    return (
        bool(phonetic.partial_values) or phonetic.distance <= 1 or phonetic.span_probability > partial.span_probability
    )


def _find_same_mention(group: list[Candidate], hypothesis: int, columns: tuple[Column, Column]) -> Candidate | None:
    """Return the candidate of `group`, all of one value, that a span supports. "One tea and one cake" has two."""
    for candidate in group:
        if has_overlap(candidate.columns, columns):
            return candidate
    if group[0].slot.schema.is_single and not group[0].slot.catalog_index:
        return group[0]
    return next((candidate for candidate in group if hypothesis not in candidate.by_hypothesis), None)


def _has_conflict(one: Candidate, other: Candidate) -> bool:
    if one.span and other.span:
        if has_overlap(one.columns, other.columns):
            return True
        if one.columns[0] % STRIDE != other.columns[0] % STRIDE and (
            _is_split_off(one, other) or _is_split_off(other, one)
        ):
            return True
    # Two values in one hypothesis may both be meant, even if no example has two.
    return (
        one.slot is other.slot
        and one.slot.schema.is_single
        and one.by_hypothesis.keys().isdisjoint(other.by_hypothesis)
    )


def _is_split_off(inserted: Candidate, written: Candidate) -> bool:
    """Return whether `inserted` is part of another transcription of `written`: the "lot" of "lot of tea" for "latte".

    An alignment gives such words columns of their own, beside those of the first hypothesis's value.
    """
    gap = inserted.word_range
    is_adjacent = not gap and gap.start in (written.word_range.start, written.word_range.stop)
    return (
        is_adjacent and 0 in written.by_hypothesis and not any(map(written.by_hypothesis.get, inserted.by_hypothesis))
    )
