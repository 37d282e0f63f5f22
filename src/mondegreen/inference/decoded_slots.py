"""Slots whose values come from an `extraction` decoder, which reads a region of every hypothesis at once."""

import math
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from mondegreen.extraction.decoder import Decoding
from mondegreen.extraction.regions import get_region_extender
from mondegreen.extraction.transcript import Transcript
from mondegreen.inference.nbest import NBestList
from mondegreen.inference.probability import CONFIDENT, LIKELY
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.spans import Span
from mondegreen.records import Record
from mondegreen.text.alignment import Column

# A span less probable than this share of its slot's best neither starts a region nor widens one.
_MIN_RELATIVE_PROBABILITY = 0.2
_MAX_REGION_COUNT = 4


class DecodedMention(NamedTuple):
    spans: list[Span]
    """One in each hypothesis that has words in the region. The first is where the value was found."""
    decoding: Decoding | None
    """`None` if no value fits."""


class _Region(NamedTuple):
    start: Column
    end: Column
    probability: float


def decode_slot(
    slot: SlotValues, slot_index: int, spans: list[Span], nbest: NBestList, record: Record, is_expected: bool
) -> Iterator[DecodedMention]:
    """Yield the mentions of `slot`. `spans` are those of all slots. An expected slot's value may be anywhere."""
    assert slot.type
    slot_spans = [span for span in spans if span.slot == slot_index]
    if not (slot_spans or is_expected):
        return
    transcripts = [_get_transcript(nbest, record, hypothesis) for hypothesis in range(len(nbest.words))]
    regions = _find_regions(
        slot, slot_spans, [s for s in spans if s.slot != slot_index], nbest, transcripts, record.reference_time
    )
    if is_expected and len(regions) < 2:
        whole = _Region(0, max(max(columns, default=0) for columns in nbest.columns), CONFIDENT)
        mention = _decode_region(slot, slot_index, whole, nbest, record, transcripts)
        decoding = mention and mention.decoding
        # Any words may be an unlisted name, so the tagger's span comes first, and an untagged answer counts for little.
        is_unlisted_name = slot.type.type == "name" and decoding and decoding.match == "type"
        if mention and decoding and not (is_unlisted_name and any(r.probability > CONFIDENT for r in regions)):
            for span in mention.spans if is_unlisted_name else ():
                span.probability = max([LIKELY, *(region.probability for region in regions)])
            yield mention
            return
    for region in regions:
        if mention := _decode_region(slot, slot_index, region, nbest, record, transcripts):
            yield mention


def _get_transcript(nbest: NBestList, record: Record, hypothesis: int) -> Transcript:
    """Return the caller's text of a hypothesis, which may be a segment of it, or else its normalized words."""
    words, weight = nbest.words[hypothesis], nbest.weights[hypothesis]
    whole = Transcript(record.get_hypothesis_text(nbest.ranks[hypothesis]) if words else "", weight, hypothesis)
    if whole.words == words:
        return whole
    start = next((i for i in range(len(whole.words)) if whole.words[i : i + len(words)] == words), None)
    text = " ".join(words) if start is None else whole.slice_text(start, start + len(words) - 1)
    return Transcript(text, weight, hypothesis)


def _find_regions(
    slot: SlotValues,
    spans: list[Span],
    other_spans: list[Span],
    nbest: NBestList,
    transcripts: list[Transcript],
    now: datetime,
) -> list[_Region]:
    """Return the disjoint column ranges that `spans` cover, each widened over spelling and corrections."""
    assert slot.type
    assert slot.value_parser
    extender = get_region_extender(slot.language)
    scores = [span.probability * math.sqrt(nbest.weights[span.hypothesis]) for span in spans]
    min_score = _MIN_RELATIVE_PROBABILITY * max(scores, default=0)
    ranges = []
    mentions = {h: slot.value_parser.find_values(nbest.words[h], now) for h in {span.hypothesis for span in spans}}
    for span, score in zip(spans, scores, strict=True):
        if score >= min_score:
            others = (s for s in other_spans if s.hypothesis == span.hypothesis and s.probability > CONFIDENT)
            taken = {index for other in others for index in range(other.first, other.last + 1)}
            first, last = extender.extend_span(transcripts[span.hypothesis], span.first, span.last, slot.type, taken)
            for mention in mentions[span.hypothesis]:  # the tagger may have cut "1975" out of a date
                if mention.first <= last and first <= mention.last:
                    first, last = min(first, mention.first), max(last, mention.last)
            ranges.append((nbest.columns[span.hypothesis][first], nbest.columns[span.hypothesis][last], span))
    groups: list[tuple[Column, Column, list[Span]]] = []
    for start, end, span in sorted(ranges, key=lambda item: item[:2]):
        if groups and start <= groups[-1][1]:
            groups[-1] = groups[-1][0], max(end, groups[-1][1]), [*groups[-1][2], span]
        else:
            groups.append((start, end, [span]))
    regions = []
    for start, end, members in groups:
        hypotheses = {span.hypothesis for span in members}
        probability = max(sum(span.probability for span in members if span.hypothesis == h) for h in hypotheses)
        regions.append(_Region(start, end, min(probability, 1.0)))
    return sorted(regions, key=lambda region: -region.probability)[:_MAX_REGION_COUNT]


def _decode_region(
    slot: SlotValues, slot_index: int, region: _Region, nbest: NBestList, record: Record, transcripts: list[Transcript]
) -> DecodedMention | None:
    spans, texts = [], []
    for hypothesis, columns in enumerate(nbest.columns):
        if indices := [index for index, column in enumerate(columns) if region.start <= column <= region.end]:
            spans.append(Span(hypothesis, indices[0], indices[-1], slot_index, region.probability))
            texts.append(transcripts[hypothesis].slice_text(indices[0], indices[-1]))
    if not spans:
        return None
    weights = [nbest.weights[span.hypothesis] for span in spans]
    decoding = slot.catalog_entry.get_decoder(slot.language).decode(texts, weights, record.reference_time)
    if decoding:
        index, first, last = decoding.span
        source = spans.pop(index)
        last = min(source.first + last, source.last)
        spans.insert(0, Span(source.hypothesis, min(source.first + first, last), last, slot_index, region.probability))
    return DecodedMention(spans, decoding)
