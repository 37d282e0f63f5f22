"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ModelPath = Annotated[Path, typer.Argument(metavar="MODEL", help="A model file.")]
DataPaths = Annotated[list[str], typer.Argument(metavar="DATA...", help="Files or directories of records.")]
Hypotheses = Annotated[list[str] | None, typer.Argument(help="One utterance's hypotheses, best first.")]
Input = Annotated[str | None, typer.Option("--input", metavar="FILE", help="Records; - is standard input.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Skip bad lines and count them, instead of stopping.")]
Threshold = Annotated[float | None, typer.Option(help="Reject answers with less confidence; 0 turns that off.")]
Catalog = Annotated[
    list[str] | None,
    typer.Option("--catalog", metavar="FILE", help="Slot values in JSON or YAML, or SLOT=names.txt. May be repeated."),
]
Home = Annotated[
    str | None,
    typer.Option(
        "--home", metavar="SOURCE", help="A Home Assistant's URL, with its token in HASS_TOKEN, or a home file."
    ),
]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="Read only the first N hypotheses.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="OUT.jsonl", help="- is standard output.")]
Seed = Annotated[int, typer.Option(help="The same data and seed give the same result.")]
Language = Annotated[str | None, typer.Option(metavar="TAG", help="Such as en-GB or de; else detected from the data.")]
