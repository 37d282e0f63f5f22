"""Number verbalization. The number parser is derived from it, so a language needs no number grammar."""

from functools import lru_cache
from typing import Protocol

from mondegreen.text.locales import Locale

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
# Languages whose RBNF output does not round-trip through the parser. They support digits only.
_UNSUPPORTED_LANGUAGES = "ak ar ee ff fil fo ga he ka kl lrc lt lv mt nn ro sl sw vec vi zu"
_ORDINAL_SUFFIXES = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "ht": "hth",
    "ne": "nth",
    "y": "ieth",
}


class Spellout(Protocol):
    def get_cardinals(self, number: int) -> list[str]:
        """Return the words for `number` in every gender and case, the counting form first."""

    def get_ordinals(self, number: int) -> list[str]: ...


class _EnglishSpellout:
    """Hard-coded, because loading the RBNF rules adds tens of milliseconds to the first parse."""

    def get_cardinals(self, number: int) -> list[str]:
        if number < 20:
            return [_BELOW_TWENTY.split()[number]]
        scale = next((scale for scale in _SCALES if scale <= number), 10)
        count, rest = divmod(number, scale)
        head = _TENS.split()[count - 2] if scale == 10 else f"{self.get_cardinals(count)[0]} {_SCALES[scale]}"
        return [f"{head} {self.get_cardinals(rest)[0]}" if rest else head]

    def get_ordinals(self, number: int) -> list[str]:
        [text] = self.get_cardinals(number)
        suffix = next((suffix for suffix in _ORDINAL_SUFFIXES if text.endswith(suffix)), "")
        return [text.removesuffix(suffix) + _ORDINAL_SUFFIXES.get(suffix, "th")]


class _RbnfSpellout:
    def __init__(self, locale: Locale) -> None:
        from unicode_rbnf import RbnfEngine

        supported = RbnfEngine.get_supported_languages()
        names = (f"{locale.language}_{locale.script}", f"{locale.language}_{locale.region}", locale.language)
        name = next((name for name in names if name in supported), None)
        self._engine = RbnfEngine.for_language(name) if name else RbnfEngine(locale.language)
        public = [name for name, rules in self._engine.rulesets.items() if not rules.is_private]
        rule_sets = [name for name in public if not any(word in name for word in ("financial", "plural", "count"))]
        self._cardinal_rule_sets = [name for name in rule_sets if name == "spellout-numbering"]
        self._cardinal_rule_sets += [name for name in rule_sets if name.startswith("spellout-cardinal")]
        self._ordinal_rule_sets = [name for name in rule_sets if name.startswith("spellout-ordinal")]

    def get_cardinals(self, number: int) -> list[str]:
        return self._format_number(number, self._cardinal_rule_sets)

    def get_ordinals(self, number: int) -> list[str]:
        return self._format_number(number, self._ordinal_rule_sets)

    def _format_number(self, number: int, rule_sets: list[str]) -> list[str]:
        from unicode_rbnf.engine import RbnfError

        forms = []
        for name in rule_sets:
            try:
                forms.append("".join(self._engine.iter_format_number(number, name)))
            except RbnfError, RecursionError:  # some rule sets are incomplete or cyclic
                continue
        return [form for form in dict.fromkeys(forms) if form]


class _EmptySpellout:
    def get_cardinals(self, number: int) -> list[str]:
        return []

    get_ordinals = get_cardinals


@lru_cache(maxsize=64)
def get_spellout(locale: Locale) -> Spellout:
    if locale.language == "en":
        return _EnglishSpellout()
    return (
        _EmptySpellout() if locale.language in ("", "und", *_UNSUPPORTED_LANGUAGES.split()) else _RbnfSpellout(locale)
    )
