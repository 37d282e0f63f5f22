"""`mondegreen simulate`"""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer

from mondegreen.cli.inputs import Format, check_destination, read_records
from mondegreen.cli.options import DataPaths, Language, Output, Seed, SkipBad
from mondegreen.cli.output import write_json
from mondegreen.errors import DataError, UsageError
from mondegreen.text.language import normalize_language_tag


def simulate(
    data: DataPaths,
    output: Output,
    like: Annotated[str | None, typer.Option(metavar="PAIRS", help="Imitate these transcribed logs.")] = None,
    speech: Annotated[bool, typer.Option("--speech", help="Use text-to-speech and recognition (English).")] = False,
    language: Language = None,
    seed: Seed = 0,
    format: Format = None,
    skip_bad: SkipBad = False,
) -> None:
    """Add simulated n-best lists to text-only records."""
    if speech and (like or output == Path("-")):
        raise UsageError("--speech uses its own recogniser and resumes from a file; give -o FILE and no --like")
    check_destination(output, [*data, like] if like else data, "records")
    records = list(read_records(data, skip_bad, format))
    if all(record.text is None for record in records):
        raise DataError(f'{", ".join(data)}: no record has a "text" to simulate; give typed examples')
    if speech:
        from mondegreen.augmentation.tts import synthesize_and_transcribe

        synthesize_and_transcribe(records, output, seed=seed, progress=True)
    elif not importlib.util.find_spec("pocketsphinx"):
        raise UsageError("simulating needs the extra [train]; install mondegreen[train]")
    else:
        from mondegreen.augmentation import simulation

        pairs = list(read_records([like], skip_bad)) if like else None
        write_json(
            output, simulation.simulate_records(records, pairs, language and normalize_language_tag(language), seed)
        )
