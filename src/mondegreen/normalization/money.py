"""Amounts of money, as "12.50 USD"."""

from datetime import datetime
from decimal import Decimal

from mondegreen.normalization.chart import Fields
from mondegreen.normalization.durations import compute_count
from mondegreen.normalization.grammar_finder import GrammarFinder
from mondegreen.normalization.value_types import is_in_range

_CURRENCIES_WITHOUT_CENTS = ("JPY", "KRW", "CLP")


class MoneyFinder(GrammarFinder):
    use_ordinals = False

    def compute_value(self, fields: Fields, now: datetime) -> str | None:
        if "split" in fields and fields["count"] == fields["cents"]:  # "twenty twenty dollars" may be a stutter
            return None
        groups = "".join(fields.get(name, "") for name in ("millions", "thousands"))
        amount = compute_count(fields | {"count": groups + fields.get("count", "1")}, self.scanner)
        amount *= int(fields.get("multiplier", 1))
        amount += (Decimal(fields.get("cents", 0)) / 100).copy_sign(amount)
        currency = self._resolve_currency(fields.get("currency", ""))
        decimal_count = 0 if currency in _CURRENCIES_WITHOUT_CENTS else 2
        text = f"{amount:.{decimal_count}f}" if amount == round(amount, decimal_count) else f"{amount:f}"
        return f"{text} {currency}".strip() if is_in_range(text, self.value_type) else None

    def _resolve_currency(self, name: str) -> str:
        """Return the ISO 4217 code for `name`, which is a code or a regional name such as "dollar"; "" if unknown."""
        if (regions_by_code := self.grammar.regional_currencies.get(name)) is None:
            return name
        codes = (code for code, regions in regions_by_code.items() if regions == "*" or self.region in regions.split())
        return next(codes, "")
