"""Dates, as "2027-03-04"; a whole week, month or year as "2027-W10", "2027-03" or "2027"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from random import Random
from typing import NamedTuple

from mondegreen.normalization.calendar_math import (
    add_months,
    add_units,
    compute_easter,
    count_month_days,
    find_nth_weekday,
    find_weekday,
    truncate_date,
)
from mondegreen.normalization.chart import Fields
from mondegreen.normalization.durations import count_units, sum_units
from mondegreen.normalization.grammar_finder import GrammarFinder
from mondegreen.normalization.value_types import ValueType
from mondegreen.text.locales import Locale

_SEPARATOR = re.compile(r"[.,:/]")
_MAX_SEARCH_STEPS = 9  # enough years to reach a 29 February
# A two-digit year is at most this many years ahead, by the setting `prefer`.
_MAX_YEARS_AHEAD = {"past": 0, None: 20, "future": 50}


class Period(NamedTuple):
    start: date
    grain: str = "day"
    """One of day, week, month and year."""


class DateFinder(GrammarFinder):
    """Methods raise ValueError for a date that is invalid, ambiguous or not specific enough for the settings."""

    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        super().__init__(value_type, locale)
        self._min = date.fromisoformat(str(value_type.min or date.min))
        self._max = date.fromisoformat(str(value_type.max or date.max))
        self._is_bounded = bool(value_type.min or value_type.max)
        self._needs_year = self._is_bounded or value_type.precision is not None
        self._direction = -1 if value_type.prefer == "past" else 1

    def compute_value(self, fields: Fields, now: datetime) -> str | None:
        start, grain = self.resolve_period(fields, now.date())
        if self.value_type.precision == "month":
            is_valid = grain in ("day", "month") and self._min.replace(day=1) <= start.replace(day=1) <= self._max
            return str(start)[:7] if is_valid else None
        if self._is_bounded and not (grain == "day" and self._min <= start <= self._max):
            return None
        if grain == "week":
            return "{:04}-W{:02}".format(*start.isocalendar())
        return str(start)[: {"day": 10, "month": 7, "year": 4}[grain]]

    def sample_variables(self, rng: Random, now: datetime) -> dict[str, str]:
        year_offsets = (0, 8) if self.value_type.precision else (-75, 0 if self._direction < 0 else 8)
        low, high = (now.date().toordinal() + 365 * offset for offset in year_offsets)
        low, high = (min(max(bound, self._min.toordinal()), self._max.toordinal()) for bound in (low, high))
        day = date.fromordinal(rng.randint(low, high))
        first, second = (day.month, day.day) if self.locale.month_first else (day.day, day.month)
        numbers = {"day": day.day, "month": day.month, "year": day.year, "first": first, "second": second}
        numbers |= {"century": day.year // 100, "short_year": day.year % 100}
        return {name: str(number) for name, number in numbers.items()}

    def resolve_period(self, fields: Fields, today: date, origin: date | None = None) -> Period:
        """Return the period of a parse of the rule `date`.

        A date that omits its year, month or week is the nearest from `today` in the preferred direction or, if
        `origin` is given, the first from `origin` onward.
        """
        if "digits" in fields:
            return self._resolve_digits(_SEPARATOR.sub("", fields["digits"]), today)
        fields = self._expand_numeric(fields)
        if "direction" in fields:
            return Period(self._resolve_offset(fields, today))
        search = (origin, 1) if origin else (today, self._direction)
        if not fields.keys().isdisjoint(("day", "month", "holiday", "month_end", "rank")):
            return self._resolve_calendar_date(fields, today, *search)
        if "unit" in fields:
            if " " in fields["unit"]:
                raise ValueError('"next fortnight" is not a calendar period')
            if "year" in fields:
                return Period(date(int(fields["year"]), 1, 1), "year")
            start = truncate_date(add_units(today, int(fields["shift"]), fields["unit"]), fields["unit"])
            if "weekday" in fields:
                return Period(start + timedelta(int(fields["weekday"]) - 1))
            return Period(start, fields["unit"])
        if "weekday" in fields:
            return Period(self._resolve_weekday(fields, today, *search))
        return Period(today + timedelta(int(fields["relative"])))

    def _expand_numeric(self, fields: Fields) -> Fields:
        """Return `fields` with the numbers of a date such as "3/4/2027" assigned to day, month and year."""
        if "numeric" in fields:
            first, second, *year = _SEPARATOR.split(fields["numeric"])
            if self.value_type.precision == "month" and not year and "year" not in fields:
                return {"month": first, "year": second}
            if len(first) == 4:
                return fields | {"year": first, "month": second, "day": year[0]}
            fields = fields | {"first": first, "second": second} | ({"year": year[0]} if year else {})
        if "first" not in fields:
            return fields
        month, day = (fields["first"], fields["second"])[:: 1 if self.locale.month_first else -1]
        if int(month) > 12 >= int(day):  # only the other order is possible
            month, day = day, month
        return fields | {"month": month, "day": day}

    def _resolve_digits(self, digits: str, today: date) -> Period:
        """Return the only valid date that the unseparated `digits` can be."""
        periods = set()
        for fields in self._iter_digit_splits(digits):
            with suppress(ValueError):
                periods.add(self.resolve_period(fields, today))
        periods = {period for period in periods if self._min <= period.start <= self._max} or periods
        if len(periods) != 1:
            raise ValueError(f"{digits} has {len(periods)} interpretations")
        return periods.pop()

    def _iter_digit_splits(self, digits: str) -> Iterator[Fields]:
        if self.value_type.precision == "month":
            month_length = 2 - len(digits) % 2
            yield {"month": digits[:month_length], "year": digits[month_length:]}
            return
        if len(digits) == 8 and digits.startswith(("19", "20")):
            yield {"year": digits[:4], "month": digits[4:6], "day": digits[6:]}
        splits = [(digits[:2], digits[2:4], digits[4:])] if len(digits) == 6 else []
        if digits[-4:].startswith(("19", "20")):
            splits += [(digits[:length], digits[length:-4], digits[-4:]) for length in (1, 2)]
        for first, second, year in splits:
            # Fewer than eight digits are too ambiguous to accept with day and month in the other order as well.
            month = first if self.locale.month_first else second
            if 0 < len(second) <= 2 and (len(digits) == 8 or int(month) <= 12):
                yield {"first": first, "second": second, "year": year}

    def _resolve_offset(self, fields: Fields, today: date) -> date:
        """Return a date such as "in two weeks", "three days before Easter" or "the Monday after Christmas"."""
        anchor, grain = self.resolve_period(fields["anchor"], today) if "anchor" in fields else Period(today)
        direction = int(fields["direction"])
        if grain != "day":
            raise ValueError(f"an offset needs a day as its anchor, not a {grain}")
        if "length" not in fields:
            return find_weekday(anchor, int(fields["weekday"]), direction)
        months, days, seconds = sum_units(count_units(fields["length"], self.scanner))
        if months % 1 or days % 1 or seconds:
            raise ValueError("the offset is not a whole number of days or months")
        day = add_months(anchor, direction * int(months)) + timedelta(direction * int(days))
        weekday_offset = int(fields.get("weekday", day.isoweekday())) - day.isoweekday()
        if weekday_offset and (months or days % 7):  # only "Monday two weeks from now" selects a day of a week
            raise ValueError(f"{day} is not on the weekday {fields['weekday']}")
        return day + timedelta(weekday_offset)

    def _resolve_weekday(self, fields: Fields, today: date, origin: date, direction: int) -> date:
        """Return the date of a weekday. Next Friday is the first after today; only "this Friday" can be today."""
        weekday = int(fields["weekday"])
        if "shift" not in fields:
            self._reject_missing_year()
            return find_weekday(origin, weekday, direction)
        shift = int(fields["shift"])
        if shift == 0:
            return find_weekday(today - timedelta(direction), weekday, direction)
        direction = 1 if shift > 0 else -1
        day = find_weekday(today, weekday, direction) + timedelta(weeks=shift - direction)
        if "anaphoric" in fields and truncate_date(day, "week") == truncate_date(today, "week"):
            raise ValueError('"the following Friday" can be in this week or in the next')
        return day

    def _resolve_calendar_date(self, fields: Fields, today: date, origin: date, direction: int) -> Period:
        grain = "month" if fields.keys().isdisjoint(("day", "holiday", "month_end", "rank")) else "day"
        unit = "year" if "month" in fields or "holiday" in fields else "month"
        shift = int(fields.get("shift", 0))
        if "year" in fields:
            day = self._resolve_year(fields, today)
        elif "shift" in fields and ("unit" in fields or shift == 0):
            day = self._locate_day(fields, add_units(today.replace(day=1), shift, unit))
        elif shift:  # "last Christmas" is never today
            direction = 1 if shift > 0 else -1
            origin = add_units(truncate_date(today, grain), direction, grain)
            day = add_units(self._search_day(fields, origin, direction, unit), shift - direction, unit)
        else:
            self._reject_missing_year()
            day = self._search_day(fields, truncate_date(origin, grain), direction, unit)
        # If the 5th is a Tuesday, some part of "Friday the 5th" was misrecognized.
        if int(fields.get("weekday", day.isoweekday())) != day.isoweekday():
            raise ValueError(f"{day} is not on the weekday {fields['weekday']}")
        return Period(day, grain)

    def _resolve_year(self, fields: Fields, today: date) -> date:
        """Return the date in the stated year. A two-digit year takes the preferred century that is within bounds."""
        year = int(fields["year"]) + int(fields.get("year_units", 0))
        if len(fields["year"]) > 2:
            return self._locate_day(fields, date(year, 1, 1))
        latest = today.year + _MAX_YEARS_AHEAD[self.value_type.prefer]
        year = latest - (latest - year) % 100
        day = self._locate_day(fields, date(year, 1, 1))
        if day > self._max or (self._direction < 0 and day > today):
            return self._locate_day(fields, date(year - 100, 1, 1))
        return self._locate_day(fields, date(year + 100, 1, 1)) if day.year < self._min.year - 50 else day

    def _search_day(self, fields: Fields, origin: date, direction: int, unit: str) -> date:
        """Return the first date that matches `fields`, stepping from `origin` by `unit` in `direction`."""
        for step in range(_MAX_SEARCH_STEPS):
            with suppress(ValueError):
                day = self._locate_day(fields, add_units(origin.replace(day=1), direction * step, unit))
                if direction * (day - origin).days >= 0:
                    return day
        raise ValueError("no such date exists")

    def _locate_day(self, fields: Fields, month: date) -> date:
        """Return the date of `fields` in the year of `month`, and in that month unless `fields` has another."""
        if "holiday" in fields:
            return self._locate_holiday(fields["holiday"], month.year)
        month = month.replace(month=int(fields.get("month", month.month)))
        if "rank" in fields:
            return find_nth_weekday(month, int(fields["weekday"]), int(fields["rank"]))
        if "month_end" in fields:
            return month.replace(day=count_month_days(month))
        return month.replace(day=int(fields.get("day", 1)) + int(fields.get("day_units", 0)))

    def _locate_holiday(self, holiday: str, year: int) -> date:
        rule, _, regions = holiday.partition("@")
        if regions and self.region not in regions.split(","):
            raise ValueError(f"the holiday is defined only for {regions}")
        match rule.split():
            case ["easter", offset]:
                return compute_easter(year) + timedelta(int(offset))
            case [month, weekday, rank, offset]:
                return find_nth_weekday(date(year, int(month), 1), int(weekday), int(rank)) + timedelta(int(offset))
        return date(year, *map(int, rule.split()))

    def _reject_missing_year(self) -> None:
        if self._needs_year:
            raise ValueError("with min, max or precision, a date must determine its year")
