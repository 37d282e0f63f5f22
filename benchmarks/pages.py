"""Put tables between the markers of a docs page."""

import re
import statistics
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from scipy.stats import sem, t

NOT_RUN = "not run"
_is_figure = re.compile(r"[+-]?[\d.,]+( ± .*)?").fullmatch


def format_interval(scores: Sequence[float], sign: str = "", digits: int = 2) -> str:
    """Return the mean of `scores`, with its 95% t interval if there are several."""
    if not scores:
        return NOT_RUN
    mean = f"{statistics.mean(scores):{sign}.{digits}f}"
    return f"{mean} ± {t.ppf(0.975, len(scores) - 1) * sem(scores):.{digits}f}" if len(scores) > 1 else mean


def fill_tables(page: Path, tables: Mapping[str, Iterable[Sequence[str]]]) -> None:
    """Replace the table after each marker in `page`. The first row of each of `tables` is its header.

    A row without any figure is left out.
    """
    text = page.read_text(encoding="utf-8")
    for marker, (header, *rows) in tables.items():
        rows = [row for row in rows if NOT_RUN not in row or any(map(_is_figure, row))]
        table = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
        text, count = re.subn(rf"(?s)(?<=<!-- {marker} -->\n).*?(?=<!-- end -->)", table, text, count=1)
        if not count:
            raise LookupError(f"{page} has no marker {marker}")
    page.write_text(text, encoding="utf-8")
