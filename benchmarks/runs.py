"""Every model that the results are measured on: what it trains on, and what it is tested on."""

from typing import Any, NamedTuple

THREE_SEEDS = (0, 1, 2)


class Test(NamedTuple):
    split: str = "test"
    top: int | None = None


class Run(NamedTuple):
    corpus: str
    train: tuple[str, ...] = ("train",)
    """Files of the corpus, or subsets that `data.py` derives. Only the plain training split gets `--dev`."""
    tests: tuple[Test, ...] = (Test(),)
    recipe: str | None = "compact"
    settings: tuple[tuple[str, Any], ...] = ()
    has_catalog: bool = False
    seeds: tuple[int, ...] = (0,)


_NO_SIMULATION = (("simulate", False),)
_SLURP = (Test("test-asr"), Test())


def _build_adaptation_runs(corpus: str, seeds: tuple[int, ...]) -> dict[str, Run]:
    return {
        f"{corpus}.text": Run(corpus, ("typed",), (Test(top=1),), settings=_NO_SIMULATION, seeds=seeds),
        f"{corpus}.typed": Run(corpus, ("typed",), seeds=seeds),
        **{f"{corpus}.{part}": Run(corpus, ("typed", part), seeds=seeds) for part in ("logs", "pairs", "labelled")},
    }


RUNS = {
    "dstc2-live": Run("dstc2-live", seeds=THREE_SEEDS),
    "dstc2-batch": Run("dstc2-batch"),
    "slurp": Run("slurp", tests=_SLURP, seeds=THREE_SEEDS),
    "snips": Run("snips"),
    "catslu-map": Run("catslu-map", seeds=THREE_SEEDS),
    "catslu-map.catalog": Run("catslu-map", has_catalog=True, seeds=THREE_SEEDS),
    "dstc2-live.catalog": Run("dstc2-live", has_catalog=True),
    "slurp-spoken": Run("slurp-spoken", seeds=THREE_SEEDS),
    "slurp.left-out": Run("slurp", ("left-out",)),
    "slurp.15shot": Run("slurp", ("train-15shot",), _SLURP),
    "slurp.15shot.default": Run("slurp", ("train-15shot",), _SLURP, recipe=None, seeds=THREE_SEEDS),
    "slurp.default": Run("slurp", tests=_SLURP, recipe=None),
    "slurp-spoken.default": Run("slurp-spoken", recipe=None),
    "slurp.left-out.default": Run("slurp", ("left-out",), recipe=None),
    **_build_adaptation_runs("dstc2-live", THREE_SEEDS),
    **_build_adaptation_runs("slurp-spoken", (0,)),
    **_build_adaptation_runs("catslu-map", (0,)),
    "dstc2-live.logs.no-habits": Run("dstc2-live", ("typed", "logs"), settings=(("use_confusion_model", False),)),
    "dstc2-live.logs.no-teacher": Run("dstc2-live", ("typed", "logs"), settings=(("min_pseudo_label_confidence", 1),)),
    "slurp-spoken.15shot.default": Run("slurp-spoken", ("15shot",), recipe=None),
    "slurp-spoken.15shot.logs.default": Run("slurp-spoken", ("15shot", "other-logs"), recipe=None),
    "dstc2-live.from-batch": Run("dstc2-live", ("batch",)),
    "dstc2-live.from-batch.logs": Run("dstc2-live", ("batch", "logs")),
}

LINEAR = {
    "dstc2-live": ("test", "--slots", "classes", "--context"),
    "dstc2-batch": ("test", "--slots", "classes", "--context"),
    "slurp": ("test-asr", "--learn-from", "text"),
    "snips": ("test", "--learn-from", "text"),
    "catslu-map": ("test", "--learn-from", "text"),
}
"""The baseline's test split and options. It is configured per corpus; mondegreen is not."""
