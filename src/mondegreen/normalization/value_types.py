"""The settings of a typed slot, a parsed value, and the interface that each type implements."""

from datetime import datetime
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple, Protocol

import msgspec

from mondegreen.text.tokenization import Words


class ValueType(msgspec.Struct, frozen=True, omit_defaults=True):
    type: Literal["number", "code", "money", "date", "time", "duration", "name", "email", "phone"]
    min: int | float | str | None = None
    max: int | float | str | None = None
    """Numbers, or ISO dates for the type `date`."""
    pattern: str | None = None
    prefer: Literal["past", "future"] | None = None
    precision: Literal["month"] | None = None


class ParsedValue(NamedTuple):
    first: int
    last: int
    """Word indices, both inclusive."""
    value: str | None
    """None if the span has the type but is out of range, invalid, or does not match the pattern."""
    repair_count: float = 0
    """The number of homophone substitutions and other repairs that the parse needed."""


class Finder(Protocol):
    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        """Return the disjoint mentions in `words`, in order. `lenient` adds forms that need an expected value."""

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        """Return a random phrase and its value at the reference time `now`."""


def is_in_range(number: str, value_type: ValueType) -> bool:
    """Return whether the decimal `number` is within the `min` and `max` of `value_type`."""
    # Converted through str, so that a bound of 0.1 is a tenth and not the nearest binary fraction.
    return (value_type.min is None or Decimal(number) >= Decimal(str(value_type.min))) and (
        value_type.max is None or Decimal(number) <= Decimal(str(value_type.max))
    )
