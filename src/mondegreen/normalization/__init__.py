"""Inverse text normalization: numbers, codes, money, dates, times and durations from spoken or written forms."""

from mondegreen.normalization.numbers import find_number_spans, verbalize_number_words
from mondegreen.normalization.spelling import find_spelled_spans
from mondegreen.normalization.value_parser import ValueParser
from mondegreen.normalization.value_types import ParsedValue, ValueType

__all__ = [
    "ParsedValue",
    "ValueParser",
    "ValueType",
    "find_number_spans",
    "find_spelled_spans",
    "verbalize_number_words",
]
