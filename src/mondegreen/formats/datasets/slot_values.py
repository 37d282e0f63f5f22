"""Sample values for a template slot that has a type or a range and no value list."""

import contextlib
import functools
from collections.abc import Callable, Sequence

from mondegreen.formats.datasets.examples import to_slot_value
from mondegreen.formats.datasets.templates import SlotReference, build_slot_reference
from mondegreen.formats.source import Source
from mondegreen.formats.value_lists import SurfaceForm, ValueList, get_catalog_values

MISSING_VALUES_NOTE = "sentences omitted because a slot has no values (list some under these names in --catalog)"

_NUMBERS = (*range(1, 13), 15, 20, 25, 30, 45, 50, 75, 100)
_ENGLISH_SAMPLES = {
    "date": "today|tomorrow|yesterday|monday|friday|next tuesday|this saturday|march third|the tenth of june|may 21",
    "time": "noon|seven am|six pm|9 am|10:30|eight o'clock|half past six|five thirty pm|quarter to nine|midnight",
    "duration": "five minutes|10 minutes|an hour|two hours|half an hour|thirty seconds|three days|a week",
    "money": "five dollars|twenty pounds|$40|ten euros|a hundred dollars|fifty cents",
}
_CODES = ("1234", "2580", "7019", "4466", "9305", "8172")


class SlotValueProvider:
    """Supplies each slot's values from the file, the user's catalog or the slot's type."""

    def __init__(self, source: Source, language: str | None) -> None:
        self._source, self._language = source, language or "en"
        self._get_surface_forms = functools.cache(ValueList.get_surface_forms)
        self._get_catalog_values = functools.cache(functools.partial(get_catalog_values, source.metadata.user_catalog))

    def build_reference(self, slot: str, values: ValueList) -> SlotReference | None:
        """Return a reference to the values of `slot`, or `None` if there are none."""
        type_name = values.type_options.get("type")
        if value_list := values if values.synonyms else self._get_catalog_values(slot):
            return build_slot_reference(slot, self._get_surface_forms(value_list))
        if type_name == "number":
            return build_number_reference(slot, _NUMBERS, self._language)
        if type_name == "code" and values.type_options["pattern"].startswith(r"\d{"):
            return build_slot_reference(slot, [(code, code) for code in _CODES])
        if type_name in _ENGLISH_SAMPLES and self._language.lower().startswith("en"):
            return build_slot_reference(slot, [(words, words) for words in _ENGLISH_SAMPLES[type_name].split("|")])
        self._source.add_note(MISSING_VALUES_NOTE, slot)
        return None


def build_number_reference(
    slot: str | None,
    integers: Sequence[int],
    language: str,
    *,
    digits: bool = True,
    words: bool = True,
    denominator: int = 1,
    multiplier: float = 1,
) -> SlotReference:
    """Return a reference to `integers` in digits and in words, with the fractions of `denominator` after each."""
    verbalizer = _build_verbalizer(language) if words else None
    formatters = [*([to_slot_value] if digits or not verbalizer else []), *([verbalizer] if verbalizer else [])]

    def get_surface_form(index: int) -> SurfaceForm:
        index, formatter_index = divmod(index, len(formatters))
        integer_index, numerator = divmod(index, denominator)
        number = integers[integer_index] + numerator / denominator if numerator else integers[integer_index]
        return formatters[formatter_index](number), to_slot_value(number * multiplier + 0)

    return SlotReference(slot, len(integers) * denominator * len(formatters), get_surface_form)


@functools.cache
def _build_verbalizer(language: str) -> Callable[[float], str] | None:
    from unicode_rbnf import RbnfEngine

    for code in (language.replace("-", "_"), language.replace("_", "-").partition("-")[0].lower()):
        if code in RbnfEngine.get_supported_languages():
            return functools.lru_cache(4096)(
                functools.partial(_verbalize_number, RbnfEngine.for_language(code).format_number)
            )
    return None


def _verbalize_number(format_number: Callable[[float], object], number: float) -> str:
    with contextlib.suppress(Exception):  # a language's rules may not cover fractions, and its errors share no base
        return format_number(number).text.replace("\u00ad", "")  # type: ignore[attr-defined]
    return to_slot_value(number)
