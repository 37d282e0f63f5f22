"""`mondegreen recipes`"""

import typer

from mondegreen.training.recipe_summaries import SUMMARIES


def recipes() -> None:
    """List the recipes that `train --recipe` takes."""
    width = max(map(len, SUMMARIES))
    typer.echo("\n".join(f"{name:<{width}}  {summary}" for name, summary in SUMMARIES.items()))
