"""Number and date conventions of a language tag.

These tables replace Babel, which adds 36 MB to the install and 40 ms to the first parse.
"""

from functools import lru_cache
from typing import NamedTuple

import regex

_DECIMAL_COMMA = (
    "af az be bg bs ca cs da de el eo es et fi fo fr hr hu hy id is it ka kk kl ky lb lt lv mk nl nn no pl pt ro ru se "
    "sk sl sq sr sv tr uk vi"
)
_DECIMAL_POINT_REGIONS = "de-CH de-LI it-CH es-419 es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR es-SV es-US"
_DEFAULT_REGIONS = {"en": "US", "de": "DE"}
_ALIASES = {"nb": "no", "cmn": "zh", "tl": "fil"}
_TAG = regex.compile(r"([a-z]*)(?:-([a-z]{4})\b)?(?:-([a-z]{2}|\d{3})\b)?")


class Locale(NamedTuple):
    language: str
    script: str
    region: str
    decimal_mark: str
    month_first: bool


@lru_cache(maxsize=256)
def get_locale(tag: str) -> Locale:
    """Return the conventions for the BCP 47 `tag`. An unknown language gets a decimal point and day-first dates."""
    language, script, region = _TAG.findall(tag.lower().replace("_", "-"))[0]  # every part is optional
    language = _ALIASES.get(language, language)
    region = region.upper() or _DEFAULT_REGIONS.get(language, "")
    has_decimal_comma = (
        language in _DECIMAL_COMMA.split() and f"{language}-{region}" not in _DECIMAL_POINT_REGIONS.split()
    )
    script = script.title() or ("Hant" if language == "zh" and region in ("TW", "HK", "MO") else "")
    return Locale(
        language, script, region, "," if has_decimal_comma else ".", language == "en" and region in ("US", "PH", "CA")
    )
