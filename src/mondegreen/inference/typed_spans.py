"""Read the values of typed slots."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property

from msgspec.structs import astuple

from mondegreen.inference.nbest import NBestList
from mondegreen.inference.probability import ACCEPTED
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.spans import Span
from mondegreen.normalization import ParsedValue
from mondegreen.records import Record

# What a homophone or a repair leaves of the tagger's probability.
_TRUST_IN_A_REPAIR = 0.8


class TypedSpans:
    """For one utterance."""

    def __init__(self, heard: NBestList, spans: list[Span], record: Record) -> None:
        self._heard, self._spans, self._record = heard, spans, record
        self._found: dict[tuple[SlotValues, int], list[ParsedValue]] = {}

    @cached_property
    def _now(self) -> datetime:
        return self._record.reference_time

    def iter_plain_spans(self, slot: SlotValues, position: int, probability: float) -> Iterator[Span]:
        """Every plain mention of the slot's type, whatever the tagger thinks."""
        for hypothesis in range(len(self._heard.words)):
            for found in self._find_values(slot, hypothesis):
                yield Span(hypothesis, found.first, found.last, position, probability)

    def read(self, slot: SlotValues, span: Span) -> tuple[Span, str | None]:
        """The span with the edges of its value, and that value if there is one."""
        assert slot.value_parser
        hypothesis, first, last, position, probability = astuple(span)
        for found in self._find_values(slot, hypothesis):  # the tagger may have cut "twenty" out of "twenty six"
            if found.first <= first and last <= found.last and not self._is_anothers(span, found):
                return Span(hypothesis, found.first, found.last, position, probability), found.value
        if not (inner := slot.value_parser.parse_span(self._heard.words[hypothesis][first : last + 1], self._now)):
            return span, None
        probability *= _TRUST_IN_A_REPAIR**inner.repair_count
        return Span(hypothesis, first + inner.first, first + inner.last, position, probability), inner.value

    def _find_values(self, slot: SlotValues, hypothesis: int) -> list[ParsedValue]:
        if (slot, hypothesis) not in self._found and slot.value_parser:
            self._found[slot, hypothesis] = slot.value_parser.find_values(self._heard.words[hypothesis], self._now)
        return self._found[slot, hypothesis]

    def _is_anothers(self, span: Span, found: ParsedValue) -> bool:
        """Whether the rest of `found` is surely in another slot, as in "bedroom two twenty percent"."""
        return (found.first, found.last) != (span.first, span.last) and any(
            other.hypothesis == span.hypothesis
            and other.slot != span.slot
            and other.probability > 1 - ACCEPTED
            and (found.first <= other.last < span.first or span.last < other.first <= found.last)
            for other in self._spans
        )
