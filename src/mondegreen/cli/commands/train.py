"""`mondegreen train`"""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

import mondegreen
from mondegreen.cli.inputs import Format, check_destination, list_catalog_files, parse_settings, read_training_files
from mondegreen.cli.options import Catalog, Home, Language, Seed, SkipBad
from mondegreen.errors import UsageError
from mondegreen.formats.catalogs import merge_catalogs, read_catalog
from mondegreen.formats.reading import TrainingData
from mondegreen.integrations.home_assistant.source import read_home


def train(
    data: Annotated[
        list[str] | None, typer.Argument(metavar="DATA...", help="Files or directories of records.")
    ] = None,
    *,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="Where to write the model.")],
    home: Home = None,
    dev: Annotated[str | None, typer.Option(metavar="FILE", help="Held-out records; else part of DATA.")] = None,
    catalog: Catalog = None,
    language: Language = None,
    recipe: Annotated[str | None, typer.Option(metavar="NAME", help="See `recipes`; else chosen by the data.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override a setting.")
    ] = None,
    seed: Seed = 0,
    format: Format = None,
    skip_bad: SkipBad = False,
) -> None:
    """Train a model on labelled records, and on any unlabelled logs beside them."""
    from mondegreen.cli.tables import format_validation_scores

    # `torchrun` starts several processes, and only the first logs and writes.
    is_main_process = os.environ.get("RANK", "0") == "0"
    if not is_main_process:
        logging.getLogger("mondegreen").setLevel(logging.ERROR)
    checkpoint = Path(f"{output}.checkpoint")
    overrides = parse_settings(settings or [])
    if not data and home is None:
        raise UsageError("give DATA to train on, or --home")
    check_destination(output, [*(data or ()), *filter(None, [dev, home]), *list_catalog_files(catalog)])
    user_catalog = read_catalog(catalog)
    if home is None:
        training_data = read_training_files(data or [], skip_bad, format, catalog=user_catalog)
    else:
        training_data = _read_home_data(home, language)
        if data:
            extra = read_training_files(
                data, skip_bad, format, catalog=merge_catalogs(training_data.catalog, user_catalog)
            )
            for record in extra.records:
                training_data.records.append(record)
            training_data = training_data._replace(catalog=merge_catalogs(extra.catalog, training_data.catalog))
        elif recipe is None:
            from mondegreen.integrations.home_assistant.training_data import RECIPE, SETTINGS

            recipe, overrides = RECIPE, SETTINGS | overrides
    model = mondegreen.train(
        training_data,
        dev=read_training_files([dev], skip_bad, format, catalog=user_catalog).records if dev else None,
        catalog=user_catalog,
        language=language,
        recipe=recipe,
        settings=overrides,
        seed=seed,
        checkpoint=checkpoint,
    )
    if is_main_process:
        model.save(output)
        checkpoint.unlink(missing_ok=True)
    logging.getLogger(__name__).info("Wrote %s. %s", output, format_validation_scores(model.info()["held_out"]))


def _read_home_data(source: str, language: str | None) -> TrainingData:
    home = read_home(source)

    from mondegreen.integrations.home_assistant.templates import load_templates
    from mondegreen.integrations.home_assistant.training_data import build_training_data

    training_data = build_training_data(home, load_templates(language or home.language or "en"))
    logging.getLogger(__name__).info("\n".join(training_data.summary))
    return training_data
