"""The training runs and the paired comparisons behind the tables of docs/papers.md."""

from typing import Any, NamedTuple

FUSION_TASK, TAGGING_TASK = "slurp-spoken", "slurp-slots"
"""Domain classification and slot tagging, both on the corpus slurp-spoken."""

FUSION_SYSTEMS = [
    *("oracle", "baseline", "1-best", "random", "mean-pool", "weighted-pool"),
    *("local-attention", "global-attention", "fuser"),
]
ADAPTATION_SYSTEMS = [
    *("oracle-1", "oracle-2", "baseline", "aligned", "domain"),
    *("w2w", "s2s", "blm", "blm-sep", "adversarial"),
]
SCALING_SYSTEMS = ["1-best", "weighted-pool", "fuser"]
THREE_SEED_SYSTEMS = {"baseline", "oracle-2", "adversarial", *SCALING_SYSTEMS}
CONTROL_SEED = 3

# These fit the experiments into an hour of one core. Without them, each recipe has its paper's size.
FUSION_SETTINGS = {"hidden": 32, "embedding": 32, "layers": 1}
ADAPTATION_SETTINGS = {"hidden": 48, "embedding": 48, "batch": 64, "learning_rate": 0.01, "epochs": 8}
EPOCHS_BY_SCALE = {1: 6, 10: 1, 30: 1}


class Run(NamedTuple):
    task: str
    row: str
    recipe: str
    settings: dict[str, Any]
    seed: int = 0
    scale: int = 1
    """The size of the training set, as a multiple of the corpus's. The additional n-best lists are simulated."""

    @property
    def name(self) -> str:
        return f"{self.task}.{self.row.replace(' ', '-')}.{self.seed}"


class Claim(NamedTuple):
    """The system in `row` scores higher on `metric` than the one in `baseline_row`."""

    task: str
    row: str
    baseline_row: str
    metric: str

    @property
    def name(self) -> str:
        return ".".join(["claim", *self]).replace(" ", "-")


class Experiment(NamedTuple):
    runs: list[Run]
    claims: list[Claim]


def get_scaling_row(system: str, scale: int) -> str:
    return system if scale == 1 else f"{system} x{scale}"


def _build_fusion_runs(systems: list[str], scale: int) -> list[Run]:
    settings = FUSION_SETTINGS | {"epochs": EPOCHS_BY_SCALE[scale]}
    return [
        Run(FUSION_TASK, get_scaling_row(system, scale), f"fusion/{system}", settings, seed, scale)
        for system in systems
        for seed in range(3 if system in THREE_SEED_SYSTEMS and scale == 1 else 1)
    ]


def _build_fusion_claims(baselines: list[str], scale: int) -> list[Claim]:
    row = get_scaling_row("fuser", scale)
    return [Claim(FUSION_TASK, row, get_scaling_row(baseline, scale), "asr_error") for baseline in baselines]


_CONTROL_RUN = _build_fusion_runs(["baseline"], 1)[0]._replace(row="control", seed=CONTROL_SEED)
EXPERIMENTS = {
    "fusion": Experiment(
        [*_build_fusion_runs(FUSION_SYSTEMS, 1), _CONTROL_RUN],
        _build_fusion_claims(["baseline", "1-best", "weighted-pool"], 1),
    ),
    "scaling": Experiment(
        [run for scale in EPOCHS_BY_SCALE for run in _build_fusion_runs(SCALING_SYSTEMS, scale)],
        _build_fusion_claims(["1-best", "weighted-pool"], max(EPOCHS_BY_SCALE)),
    ),
    "adaptation": Experiment(
        [
            Run(TAGGING_TASK, system, f"adapt/{system}", ADAPTATION_SETTINGS, seed)
            for system in ADAPTATION_SYSTEMS
            for seed in range(3 if system in THREE_SEED_SYSTEMS else 1)
        ],
        [
            Claim(TAGGING_TASK, row, "baseline", metric)
            for row in ("oracle-2", "adversarial")
            for metric in ("chunks", "pairs")
        ],
    ),
}


def find_runs(task: str, row: str) -> list[Run]:
    """Return the runs of `row` on `task`, one for each seed, in order."""
    runs = (run for experiment in EXPERIMENTS.values() for run in experiment.runs)
    return list({run.seed: run for run in runs if (run.task, run.row) == (task, row)}.values())
