"""`mondegreen info`"""

import mondegreen
from mondegreen.cli.options import AsJson, Catalog, ModelPath, Threshold
from mondegreen.cli.output import print_json


def info(model: ModelPath, as_json: AsJson = False, catalog: Catalog = None, threshold: Threshold = None) -> None:
    """Show a model's labels, recipe, counts and held-out scores."""
    from mondegreen.cli.tables import print_info

    model_info = mondegreen.load(model, catalog=catalog, threshold=threshold).info()
    if as_json:
        print_json([model_info])
    else:
        print_info(model_info)
