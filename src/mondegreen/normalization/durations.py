"""Durations in ISO 8601, normalized so that ninety minutes is "PT1H30M"."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from mondegreen.normalization.chart import Fields
from mondegreen.normalization.grammar_finder import GrammarFinder
from mondegreen.normalization.tokens import Scanner

SECONDS_PER_UNIT = {"second": 1, "minute": 60, "hour": 3600}
DAYS_PER_UNIT = {"day": 1, "week": 7}
MONTHS_PER_UNIT = {"month": 1, "year": 12}
_NEXT_SMALLER_UNIT = {"hour": "minute", "minute": "second"}


class Length(NamedTuple):
    """A length of time in the three units that do not convert into each other exactly."""

    months: Decimal
    days: Decimal
    seconds: Decimal


class DurationFinder(GrammarFinder):
    use_ordinals = False  # "a thirty second timer"

    def compute_value(self, fields: Fields, now: datetime) -> str | None:
        if "clock" in fields:
            parts = map(Decimal, fields["clock"].split(":"))
            return _format_duration(dict(zip(("hour", "minute", "second"), parts, strict=True)))
        return _format_duration(count_units(fields, self.scanner))


def compute_count(fields: Fields, scanner: Scanner) -> Decimal:
    """Return the value of a parse of the rule `count`. Raise ValueError if its number is malformed."""
    number = scanner.parse_amount(fields.get("count", "1"))
    if number is None:
        raise ValueError(f"malformed number {fields['count']!r}")
    extra = Decimal(fields.get("extra", 0)) * int(fields.get("extra_count", 1))
    return Decimal(number) * Decimal(fields.get("factor", 1)) + extra


def count_units(fields: Fields, scanner: Scanner) -> dict[str, Decimal]:
    """Return the count of each unit in a parse of the rule `length`. Raise ValueError if a unit repeats."""
    size, _, unit = fields["unit"].rpartition(" ")  # a fortnight is "2 week"
    counts = count_units(fields["rest"], scanner) if "rest" in fields else {}
    if "remainder" in fields and unit in _NEXT_SMALLER_UNIT:
        counts[_NEXT_SMALLER_UNIT[unit]] = Decimal(fields["remainder"])
    elif "remainder" in fields or unit in counts:
        raise ValueError(f"the unit {unit!r} repeats, or has a remainder without a unit")
    return counts | {unit: compute_count(fields, scanner) * Decimal(size or 1)}


def sum_units(counts: dict[str, Decimal]) -> Length:
    """Return the total of `counts`, which maps a unit to its count."""
    tables = MONTHS_PER_UNIT, DAYS_PER_UNIT, SECONDS_PER_UNIT
    return Length(*(sum((n * sizes.get(unit, 0) for unit, n in counts.items()), Decimal(0)) for sizes in tables))


def _format_duration(counts: dict[str, Decimal]) -> str:
    months, days, seconds = sum_units(counts)
    if days and days % 7 == 0 and counts.keys() == {"week"}:
        return f"P{days // 7}W"
    seconds += days % 1 * 86400
    calendar = _format_components(Y=months // 12, M=months % 12, D=days // 1)
    clock = _format_components(H=seconds // 3600, M=seconds % 3600 // 60, S=seconds % 60)
    return f"P{calendar}T{clock}".removesuffix("T") if calendar or clock else "PT0S"


def _format_components(**counts: Decimal) -> str:
    return "".join(f"{count.normalize():f}{letter}" for letter, count in counts.items() if count)
