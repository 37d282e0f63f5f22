"""The values that Duckling extracts for a Rasa bot, found with this package's grammars."""

import contextlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mondegreen.errors import UsageError
from mondegreen.normalization import ValueParser, ValueType
from mondegreen.normalization.intervals import TimeInterval, find_time_intervals
from mondegreen.normalization.quantities import Quantity, find_quantities
from mondegreen.records import Record, SlotLabel
from mondegreen.text.tokenization import get_word_offsets, split_words

type TimeExtent = Literal["point", "period"]
"""A day or less; or a range, a week or more."""

_EXTENTS: tuple[TimeExtent, ...] = ("point", "period")
# Any fixed time makes the labels of relative dates reproducible.
_REFERENCE_TIME = datetime(2027, 6, 16, 12)

SLOT_TYPES = {
    "amount-of-money": {"amount-of-money": "money"},
    "time": {"date": "date", "time": "time"},
    "duration": {"duration": "duration"},
    "ordinal": {"ordinal": "number"},
    "number": {"number": "number"},
}
"""For each numeric dimension, the slots that stand for it in a model, with their types."""

SECONDS_PER_UNIT = {
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "day": 86_400,
    "week": 604_800,
    "month": 2_592_000,
    "year": 31_536_000,
}


class Mention(NamedTuple):
    dimension: str
    start: int
    end: int
    """Offsets in code points."""
    value: str | TimeInterval | Quantity


def find_mentions(
    text: str, dimensions: Collection[str], language: str, now: datetime, past_extents: Collection[str] = ()
) -> list[Mention]:
    """Return the values of `dimensions` in `text`, in order. A time of one of `past_extents` is read in the past."""
    words, offsets = split_words(text), get_word_offsets(text)
    mentions = [
        Mention(dimension, start, end, value)
        for dimension, value_type in (("amount-of-money", "money"), ("number", "number"))
        if dimension in dimensions
        for start, end, value in _iter_typed_values(text, value_type, language, now)
    ]
    spans: list[tuple[str, TimeInterval | Quantity]] = []
    with contextlib.suppress(UsageError):  # the language has no grammar for times
        if "time" in dimensions:
            past = {i.first: i for i in find_time_intervals(words, now, language, "past")} if past_extents else {}
            spans += [
                ("time", past.get(interval.first, interval) if _get_extent(interval) in past_extents else interval)
                for interval in find_time_intervals(words, now, language)
            ]
        if "duration" in dimensions:
            spans += [
                ("duration", q) for q in find_quantities(words, language) if q.amount and q.unit in SECONDS_PER_UNIT
            ]
    times = [Mention(dimension, offsets[value.first][0], offsets[value.last][1], value) for dimension, value in spans]
    return select_longest(mentions + times)


def replace_periods(text: str, phrase: str, language: str) -> str:
    """Return `text` with `phrase` in place of each period of time, such as "since Monday"."""
    for mention in reversed(find_mentions(text, ["time"], language, _REFERENCE_TIME)):
        if _is_period(mention):
            text = text[: mention.start] + phrase + text[mention.end :]
    return text


def select_longest(mentions: Iterable[Mention]) -> list[Mention]:
    """Return `mentions` in order, without any that overlaps a longer one or an equally long earlier one."""
    selected: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: mention.start - mention.end):
        if not any(has_overlap(mention, other.start, other.end) for other in selected):
            selected.append(mention)
    return sorted(selected, key=lambda mention: mention.start)


def has_overlap(mention: Mention, start: int | None, end: int | None) -> bool:
    return start is not None and end is not None and start < mention.end and mention.start < end


class DucklingLabeler:
    """Labels the values that a bot's examples leave to Duckling. Unlabeled, they would teach that they are no slot."""

    def __init__(self, dimensions: Collection[str], language: str) -> None:
        self._dimensions, self._language = dimensions, language
        self._past_votes: defaultdict[str, Counter[TimeExtent]] = defaultdict(Counter)
        self.period_phrases: Counter[str] = Counter()
        self.period_intents: set[str] = set()

    def label_record(self, record: Record) -> Record:
        """Return `record` with a typed slot for each value that no annotation of another entity overlaps."""
        text = record.text or ""
        if not self._dimensions:
            return record
        annotations = [a for a in record.slots or () if not self.is_typed_value(a.name, text[a.start : a.end])]
        labels: list[SlotLabel] = []
        for mention in find_mentions(text, self._dimensions, self._language, _REFERENCE_TIME):
            if not any(has_overlap(mention, annotation.start, annotation.end) for annotation in annotations):
                labels += self._iter_slot_labels(text, mention)
                if isinstance(mention.value, TimeInterval):
                    self._count_past_vote(record.intents[0], text, mention, mention.value)
                if _is_period(mention):
                    self.period_phrases[text[mention.start : mention.end]] += 1
                    self.period_intents.add(record.intents[0])
        now = _REFERENCE_TIME.isoformat() if any(label.name in SLOT_TYPES["time"] for label in labels) else None
        return replace(record, slots=tuple(sorted([*annotations, *labels], key=lambda slot: slot.start or 0)), now=now)

    def is_typed_value(self, entity: str, text: str) -> bool:
        """Return whether `entity` is one of the bot's dimensions and `text` holds a value of it."""
        return entity in self._dimensions and bool(find_mentions(text, [entity], self._language, _REFERENCE_TIME))

    def get_past_extents(self) -> dict[str, list[str]]:
        """Return, for each intent, the extents of time that its labeled examples mostly have in the past."""
        past_extents: dict[str, list[str]] = {
            intent: [extent for extent in _EXTENTS if votes.get(extent, votes.total()) > 0]
            for intent, votes in self._past_votes.items()
        }
        return {intent: extents for intent, extents in past_extents.items() if extents}

    def _iter_slot_labels(self, text: str, mention: Mention) -> Iterator[SlotLabel]:
        values = [
            (mention.start + start, mention.start + end, slot, value)
            for slot, value_type in SLOT_TYPES[mention.dimension].items()
            for start, end, value in _iter_typed_values(
                text[mention.start : mention.end], value_type, self._language, _REFERENCE_TIME
            )
        ]
        previous_end = 0
        for start, end, slot, value in sorted(values):
            if start >= previous_end:
                yield SlotLabel(slot, value, start, end)
                previous_end = end

    def _count_past_vote(self, intent: str, text: str, mention: Mention, interval: TimeInterval) -> None:
        """Count a time that is plainly past or future: "last month" and "tomorrow", but not "in May" or "today"."""
        now, start = _REFERENCE_TIME, interval.start
        is_current = start and start <= now and not interval.is_range and interval.end and interval.end > now
        if start and not is_current and mention in find_mentions(text, ["time"], self._language, now, _EXTENTS):
            self._past_votes[intent][_get_extent(interval)] += 1 if start < now else -1


def _is_period(mention: Mention) -> bool:
    return isinstance(mention.value, TimeInterval) and _get_extent(mention.value) == "period"


def _get_extent(interval: TimeInterval) -> TimeExtent:
    is_days = interval.grain == "day" and interval.is_range
    return "period" if is_days or interval.grain in ("week", "month", "year") else "point"


def _iter_typed_values(text: str, value_type: str, language: str, now: datetime) -> Iterator[tuple[int, int, str]]:
    if parser := _get_value_parser(value_type, language):
        offsets = get_word_offsets(text)
        for parsed in parser.find_values(split_words(text), now):
            if parsed.value is not None:
                yield offsets[parsed.first][0], offsets[parsed.last][1], parsed.value


@lru_cache(maxsize=32)
def _get_value_parser(value_type: str, language: str) -> ValueParser | None:
    try:
        return ValueParser(ValueType(value_type), language)  # type: ignore[arg-type]
    except UsageError:  # the language lacks this type
        return None
