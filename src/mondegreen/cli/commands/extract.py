"""`mondegreen extract`"""

import os
from typing import Annotated, Any

import msgspec
import typer

import mondegreen
from mondegreen.catalog.schema import normalize_entry, resolve_entry_owner
from mondegreen.cli.inputs import Format, read_records
from mondegreen.cli.options import Catalog, Hypotheses, Input, SkipBad
from mondegreen.cli.output import print_json
from mondegreen.errors import UsageError
from mondegreen.formats.catalogs import read_catalog


def extract(
    entry: Annotated[str, typer.Argument(help="A type such as date, a catalog entry in JSON, or a slot of --catalog.")],
    hypotheses: Hypotheses = None,
    source: Input = None,
    verify: Annotated[
        str | None, typer.Option(metavar="VALUE", help="Check that VALUE was said; the exit status is 1 if not.")
    ] = None,
    catalog: Catalog = None,
    closed: Annotated[bool, typer.Option("--closed", help="Return no value outside the entry's list.")] = False,
    language: Annotated[str, typer.Option(metavar="TAG", help="Such as en-GB or de.")] = "en",
    now: Annotated[str | None, typer.Option(metavar="TIME", help="The reference time, in ISO 8601.")] = None,
    format: Format = None,
    skip_bad: SkipBad = False,
) -> None:
    """Print the value in each utterance as a line of JSON, or null. Needs no model."""
    if bool(hypotheses) == (source is not None):
        raise UsageError("give either hypotheses as arguments or --input FILE")
    if verify is not None and source is not None:
        raise UsageError("--verify checks one utterance; give its hypotheses as arguments")
    extractor = mondegreen.Extractor(_resolve_entry(entry, catalog) | ({"closed": True} if closed else {}), language)
    # JSON cannot hold stray bytes.
    texts = [os.fsencode(text).decode(errors="replace") for text in hypotheses or ()]
    if verify is not None:
        verification = extractor.verify(texts, verify, now)
        print_json([verification])
        raise typer.Exit(0 if verification.accepted else 1)
    if source is None:
        print_json([extractor.extract(texts, now)])
    for record in read_records([source], skip_bad, format) if source else ():
        print_json([extractor.extract(record.nbest, record.now or now)])


def _resolve_entry(argument: str, sources: list[str] | None) -> dict[str, Any]:
    """Return the raw entry that `argument` stands for."""
    if argument.lstrip().startswith(("{", "[")):
        if sources:
            raise UsageError("ENTRY is JSON, so --catalog would be ignored; name one of its slots instead")
        try:
            return normalize_entry(msgspec.json.decode(os.fsencode(argument)))
        except ValueError as error:
            raise UsageError(f"ENTRY is not a catalog entry in JSON: {error}") from None
    if not sources:
        return {"type": argument}
    catalog = read_catalog(sources)
    if argument not in catalog:
        raise UsageError(f'the catalog has no slot "{argument}"; it has {", ".join(catalog)}')
    return normalize_entry(catalog[resolve_entry_owner(argument, catalog)])
