"""`mondegreen serve`"""

import functools
import importlib.util
from pathlib import Path
from typing import Annotated

import typer

import mondegreen
from mondegreen.cli.inputs import list_catalog_files
from mondegreen.cli.options import Catalog, Home, ModelPath, Threshold
from mondegreen.errors import UsageError
from mondegreen.integrations.home_assistant.source import check_dependencies, is_url

_REQUIRED_MODULES = ("fastapi", "fastapi_offline", "prometheus_client", "uvicorn", "wyoming")
_DEFAULT_WYOMING_PORT = 10500


def serve(
    model: ModelPath,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="For HTTP; 0 picks a free one.")] = 8000,
    wyoming_port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="Also speak Wyoming; 10500 with --home.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, metavar="N", help="Processes; each uses one core.")] = 1,
    catalog: Catalog = None,
    threshold: Threshold = None,
    home: Home = None,
) -> None:
    """Answer HTTP, Rasa and Home Assistant, and reload changed files.

    Set MONDEGREEN_TOKEN to make HTTP callers send a token.
    """
    if not all(map(importlib.util.find_spec, _REQUIRED_MODULES)):
        raise UsageError("serving needs the extra [serve]; install mondegreen[serve]")

    from mondegreen.serving.reloading import ReloadingModel
    from mondegreen.serving.server import run
    from mondegreen.serving.wyoming_intents import THRESHOLD

    files = [model, *map(Path, list_catalog_files(catalog))]
    if home is None:
        threshold = THRESHOLD if threshold is None and wyoming_port is not None else threshold
        load = functools.partial(mondegreen.load, model, catalog=catalog, threshold=threshold)
        run(ReloadingModel(load, files), host, port, wyoming_port, workers)
        return
    if workers > 1:
        raise UsageError("--home keeps each conversation's last target in one process; leave out --workers")
    check_dependencies()

    from mondegreen.serving.home_service import HomeService

    service = HomeService(
        home, lambda names: mondegreen.load(model, catalog=[names, *(catalog or ())], threshold=threshold)
    )
    served_model = ReloadingModel(
        service.load_model, files if is_url(home) else [*files, Path(home)], service.get_version
    )
    run(served_model, host, port, _DEFAULT_WYOMING_PORT if wyoming_port is None else wyoming_port, workers, service)
