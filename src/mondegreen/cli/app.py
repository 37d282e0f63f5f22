"""The program. Results go to standard output; progress and messages go to standard error."""

import importlib
import logging
import pkgutil
import sys

import typer

import mondegreen
from mondegreen.cli import commands
from mondegreen.errors import MondegreenError

app = typer.Typer(
    help=mondegreen.__doc__,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

for name in [module.name for module in pkgutil.iter_modules(commands.__path__)]:
    app.command()(getattr(importlib.import_module(f"{commands.__name__}.{name}"), name))


def main() -> None:
    log = logging.getLogger("mondegreen")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="mondegreen")
    except (MondegreenError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(2)
