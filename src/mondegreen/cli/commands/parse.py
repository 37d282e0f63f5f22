"""`mondegreen parse`"""

import logging
import os
from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

import mondegreen
from mondegreen.cli.inputs import Format, read_records
from mondegreen.cli.options import Catalog, Hypotheses, Input, ModelPath, SkipBad, Threshold, Top
from mondegreen.cli.output import print_json
from mondegreen.errors import UsageError
from mondegreen.formats.asr.audio import DEFAULT_ASR_MODEL, Whisper
from mondegreen.inference.model import Model
from mondegreen.records import Record

log = logging.getLogger(__name__)


def parse(
    model: ModelPath,
    hypotheses: Hypotheses = None,
    source: Input = None,
    context: Annotated[str | None, typer.Option(metavar="TEXT", help="What the system had just said.")] = None,
    audio: Annotated[
        bool, typer.Option("--audio", help="The arguments are recordings, for Whisper to transcribe.")
    ] = False,
    recogniser: Annotated[
        str, typer.Option(metavar="NAME", help="Which Whisper, or its directory.")
    ] = DEFAULT_ASR_MODEL,
    expect: Annotated[list[str] | None, typer.Option(metavar="SLOT", help="A slot that was just asked for.")] = None,
    catalog: Catalog = None,
    format: Format = None,
    top: Top = None,
    threshold: Threshold = None,
    skip_bad: SkipBad = False,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes that parse --input.")] = 1,
) -> None:
    """Print one JSON result a line, in input order."""
    if audio and (not hypotheses or source is not None):
        raise UsageError("--audio takes recordings as arguments, and no --input")
    if hypotheses == ["-"] and not audio and source is None:
        hypotheses, source = None, "-"
    if bool(hypotheses) == (source is not None):
        raise UsageError("give either hypotheses as arguments or --input FILE")
    if source is not None and (context is not None or expect):
        raise UsageError(
            "--context and --expect go with hypotheses as arguments; with --input, give each record its own"
        )
    loaded_model = mondegreen.load(model, catalog=catalog, threshold=threshold)
    if audio:
        whisper = Whisper(recogniser, loaded_model.info().get("language"))
        for path in hypotheses or ():
            record = msgspec.structs.replace(whisper.transcribe_file(path), context=context, expect=tuple(expect or ()))
            log.info("%s: heard %s", path, " | ".join(hypothesis.text for hypothesis in record.nbest) or "nothing")
            print_json(loaded_model.parse_many([record], top=top))
    elif source is None:
        # JSON cannot hold undecodable bytes.
        texts = [os.fsencode(text).decode(errors="replace") for text in hypotheses or ()]
        print_json([loaded_model.parse(texts, context=context, expect=expect, top=top)])
    else:
        _parse_records(
            loaded_model,
            read_records([source], skip_bad, format, model=loaded_model),
            top,
            workers,
            is_interactive=source == "-",
        )


def _parse_records(
    model: Model, records: Iterator[Record], top: int | None, workers: int, is_interactive: bool
) -> None:
    if workers > 1:
        from mondegreen.cli.workers import parse_in_workers

        print_json(parse_in_workers(model, records, top, workers))
    elif is_interactive:  # the writer may be waiting for one answer before it sends the next record
        for record in records:
            print_json(model.parse_many([record], top=top))
    else:
        print_json(model.parse_many(records, top=top))
