"""Dates and times as intervals with a grain: "last month", "tomorrow at 5", "between March 1st and March 15th"."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from mondegreen.errors import UsageError
from mondegreen.normalization.calendar_math import add_units, truncate_date
from mondegreen.normalization.chart import Fields, get_expression_parser
from mondegreen.normalization.dates import DateFinder
from mondegreen.normalization.durations import SECONDS_PER_UNIT, count_units
from mondegreen.normalization.times import TimeFinder
from mondegreen.normalization.value_types import ValueType
from mondegreen.text.locales import Locale, get_locale
from mondegreen.text.tokenization import Words

type Preference = Literal["past", "future"] | None
type _Bounds = tuple[datetime, datetime, str]
"""The start, the exclusive end and the grain."""

_GRAINS = ("second", "minute", "hour", "day", "week", "month", "year")


class TimeInterval(NamedTuple):
    first: int
    last: int
    """Word indices, both inclusive."""
    start: datetime | None
    end: datetime | None
    """Exclusive. Only an open range ("since Monday", "before noon") lacks `start` or `end`."""
    grain: str
    """One of second, minute, hour, day, week, month and year."""
    is_range: bool
    """False for a single unit of `grain`, such as "last month" or "at 5 pm"."""


def find_time_intervals(words: Words, now: datetime, language: str, prefer: Preference = None) -> list[TimeInterval]:
    """Return the valid dates, times and ranges in `words`, in order; none if `language` has no grammar.

    `prefer` resolves a date that omits its year or week, as for the type `date`. Results have the time zone of `now`.
    """
    try:
        resolver = _get_resolver(get_locale(language), prefer)
    except UsageError:
        return []
    intervals = []
    for first, last, fields in resolver.parser.find_expressions(words, "interval", lenient=False):
        with suppress(ValueError, ArithmeticError):
            intervals.append(TimeInterval(first, last, *resolver.resolve_interval(fields, now)))
    return intervals


class _IntervalResolver:
    """Methods raise ValueError for an invalid or incomplete expression."""

    def __init__(self, locale: Locale, prefer: Preference) -> None:
        self.parser = get_expression_parser(locale)
        self._dates = DateFinder(ValueType("date", prefer=prefer), locale)
        self._times = TimeFinder(ValueType("time"), locale)
        self._next_times = TimeFinder(ValueType("time", prefer="future"), locale)
        self._direction = -1 if prefer == "past" else 1

    def resolve_interval(self, fields: Fields, now: datetime) -> tuple[datetime | None, datetime | None, str, bool]:
        if "incomplete" in fields:
            raise ValueError("the expression is incomplete")
        if "weekend" in fields:
            return *self._resolve_weekend(fields, now), True
        if "window" in fields:
            return *self._resolve_window(fields, now), True
        if "lower" in fields and "upper" in fields:
            lower = fields["lower"] | ({"date": fields["date"]} if "date" in fields else {})
            return *self._resolve_range(lower, fields["upper"], now), True
        start, end, grain = self._resolve_moment(fields.get("lower") or fields.get("upper") or fields, now)
        if "lower" in fields:
            return (end if "exclusive" in fields and grain not in SECONDS_PER_UNIT else start), None, grain, True
        if "upper" in fields:
            return None, (start if "exclusive" in fields or grain in SECONDS_PER_UNIT else end), grain, True
        return start, end, grain, False

    def _resolve_weekend(self, fields: Fields, now: datetime) -> _Bounds:
        """Return Saturday and Sunday. Next weekend is the first that has not started, as for "next Saturday"."""
        shift = int(fields.get("shift", min(self._direction, 0)))
        week_count = shift - (shift > 0 and now.isoweekday() < 6)
        monday = _add_grains(_truncate_instant(now, "week"), week_count + 1, "week")
        return monday - timedelta(2), monday, "day"

    def _resolve_window(self, fields: Fields, now: datetime) -> _Bounds:
        """Return the whole units before or after the current one: "the last three days"."""
        (unit, count), *others = count_units(fields["window"], self.parser.scanner).items()
        shift = fields.get("shift") or fields["window"]["shift"]
        if others or count % 1 or shift not in ("1", "-1"):
            raise ValueError("a window needs a direction and a whole number of one unit")
        current = _truncate_instant(now, unit)
        offsets = (-int(count), 0) if shift == "-1" else (1, int(count) + 1)
        return _add_grains(current, offsets[0], unit), _add_grains(current, offsets[1], unit), unit

    def _resolve_range(self, lower: Fields, upper: Fields, now: datetime) -> _Bounds:
        """Return the range between two moments. The lower one inherits what it omits: "from 3 to 5 May"."""
        if "date" in lower and "date" in upper and lower["date"].keys() <= {"day", "month"}:
            inherited = {key: upper["date"][key] for key in upper["date"].keys() & {"month", "year", "shift", "unit"}}
            if "month" in inherited or "month" not in lower["date"]:
                lower = lower | {"date": inherited | lower["date"]}
        if "time" in lower and "time" in upper:
            lower = {"date": upper["date"]} | lower if "date" in upper else lower
            if "period" in upper["time"] and "period" not in lower["time"]:
                inheriting = lower["time"] | {"period": upper["time"]["period"]}
                if self._compute_time(inheriting, now) <= self._compute_time(upper["time"], now):
                    lower = lower | {"time": inheriting}
        start, _, start_grain = self._resolve_moment(lower, now)
        _, end, end_grain = self._resolve_moment(upper, now, origin=start)
        if end <= start:
            raise ValueError("the range ends before it starts")
        return start, end, min(start_grain, end_grain, key=_GRAINS.index)

    def _resolve_moment(self, fields: Fields, now: datetime, origin: datetime | None = None) -> _Bounds:
        """Return the bounds of a parse of the rule `moment`; with `origin`, the first from that instant onward."""
        if "incomplete" in fields.get("date", ()) or "incomplete" in fields.get("time", ()):
            raise ValueError("the expression is incomplete")
        day, grain = (origin or now).date(), "day"
        if "date" in fields:
            day, grain = self._dates.resolve_period(fields["date"], now.date(), origin and origin.date())
        if "time" not in fields:
            start = datetime.combine(day, time(), now.tzinfo)
        elif "length" in fields["time"]:
            start, grain = _truncate_instant(self._times.add_length(fields["time"], now), "minute"), "minute"
        else:
            start, grain = self._resolve_clock(fields, day, now, origin)
        return start, _add_grains(start, 1, grain), grain

    def _resolve_clock(self, fields: Fields, day: date, now: datetime, origin: datetime | None) -> tuple[datetime, str]:
        # The end of "from 9 to 5" is the first 5 o'clock after the start.
        follows_origin = origin is not None and "date" not in fields
        clock = self._compute_time(fields["time"], origin or now, follows_origin)
        has_minutes = clock.minute or not fields["time"].keys().isdisjoint(("minute", "clock"))
        grain = "second" if clock.second else "minute" if has_minutes else "hour"
        start = datetime.combine(day, clock, now.tzinfo)
        direction = 1 if origin else self._direction
        if "date" not in fields and direction * (start - _truncate_instant(origin or now, grain)).total_seconds() < 0:
            start += timedelta(direction)
        return start, grain

    def _compute_time(self, fields: Fields, now: datetime, prefer_future: bool = False) -> time:
        return time.fromisoformat((self._next_times if prefer_future else self._times).compute_value(fields, now) or "")


@lru_cache(maxsize=64)
def _get_resolver(locale: Locale, prefer: Preference) -> _IntervalResolver:
    return _IntervalResolver(locale, prefer)


def _truncate_instant(instant: datetime, grain: str) -> datetime:
    if grain not in SECONDS_PER_UNIT:
        return datetime.combine(truncate_date(instant.date(), grain), time(), instant.tzinfo)
    excess = (60 * instant.minute + instant.second) % SECONDS_PER_UNIT[grain]
    return instant.replace(microsecond=0) - timedelta(seconds=excess)


def _add_grains(instant: datetime, count: int, grain: str) -> datetime:
    if grain in SECONDS_PER_UNIT:
        return instant + timedelta(seconds=count * SECONDS_PER_UNIT[grain])
    return datetime.combine(add_units(instant.date(), count, grain), instant.timetz())
