"""Amounts with a unit, such as "two hours" or "20 degrees celsius", and their conversion to another unit."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from mondegreen.errors import UsageError
from mondegreen.normalization.chart import Fields, get_expression_parser
from mondegreen.normalization.durations import MONTHS_PER_UNIT, SECONDS_PER_UNIT, count_units
from mondegreen.normalization.tokens import Scanner
from mondegreen.text.locales import get_locale
from mondegreen.text.tokenization import Words

# Each table gives the sizes of the units of one dimension.
_UNIT_SIZES: tuple[dict[str, int] | dict[str, str], ...] = (
    SECONDS_PER_UNIT | {"day": 86_400, "week": 604_800},
    MONTHS_PER_UNIT,
    {"millimeter": "0.001", "centimeter": "0.01", "meter": "1", "kilometer": "1000"}
    | {"inch": "0.0254", "foot": "0.3048", "mile": "1609.344"},
    {"milligram": "0.001", "gram": "1", "kilogram": "1000", "ounce": "28.349523125", "pound": "453.59237"},
    {"milliliter": 1, "liter": 1000},
)
_TEMPERATURE_UNITS = frozenset({"celsius", "fahrenheit"})
_MAX_DECIMAL_COUNT = 4


class Quantity(NamedTuple):
    first: int
    last: int
    """Word indices, both inclusive. The span includes the unit."""
    amount: Decimal | None
    """None if the quantity is incomplete or ambiguous, as in "five or ten minutes"."""
    unit: str
    """The singular American name: "minute", "percent", "celsius", "degree" (of no stated scale), "kilometer"."""


def find_quantities(words: Words, language: str) -> list[Quantity]:
    """Return the quantities in `words`, in order; none if `language` has no grammar.

    A compound such as "an hour and twenty minutes" is one quantity, in its last unit.
    """
    try:
        parser = get_expression_parser(get_locale(language))
    except UsageError:
        return []
    expressions = parser.find_expressions(words, "quantity", lenient=False, use_ordinals=False)
    return [Quantity(first, last, *_compute_amount(fields, parser.scanner)) for first, last, fields in expressions]


def convert_quantity(quantity: Quantity, unit: str) -> str | None:
    """Return the amount of `quantity` in `unit` as a decimal string, or None if the units are incompatible."""
    amount = None if quantity.amount is None else _convert_amount(quantity.amount, quantity.unit, unit)
    return None if amount is None else f"{amount:.{_MAX_DECIMAL_COUNT}f}".rstrip("0").rstrip(".")


def _compute_amount(fields: Fields, scanner: Scanner) -> tuple[Decimal | None, str]:
    unit = fields["unit"].rpartition(" ")[2]
    try:
        counts = count_units(fields, scanner)
    except ValueError:
        return None, unit
    unit = next(iter(counts))
    amounts = list(_iter_converted_counts(counts, unit))
    is_complete = "incomplete" not in fields and len(amounts) == len(counts)
    return (sum(amounts, Decimal(0)) if is_complete else None), unit


def _iter_converted_counts(counts: dict[str, Decimal], unit: str) -> Iterator[Decimal]:
    for source_unit, count in counts.items():
        if (amount := _convert_amount(count, source_unit, unit)) is not None:
            yield amount


def _convert_amount(amount: Decimal, source_unit: str, target_unit: str) -> Decimal | None:
    units = {source_unit, target_unit}
    if len(units) == 1 or ("degree" in units and units & _TEMPERATURE_UNITS):
        return amount
    if units == _TEMPERATURE_UNITS:
        return amount * 9 / 5 + 32 if source_unit == "celsius" else (amount - 32) * 5 / 9
    for sizes in _UNIT_SIZES:
        if units <= sizes.keys():
            return amount * Decimal(sizes[source_unit]) / Decimal(sizes[target_unit])
    return None
