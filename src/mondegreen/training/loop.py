"""The training loop that all recipes share."""

import copy
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn

from mondegreen.errors import UsageError
from mondegreen.inference.manifest import Labels
from mondegreen.network.layers import Objective, ObjectiveSpec, Tensors
from mondegreen.network.losses import OBJECTIVES
from mondegreen.network.network import Network
from mondegreen.training.checkpoints import CheckpointManager, State
from mondegreen.training.gradients import accumulate_gradients
from mondegreen.training.sampler import BatchSampler
from mondegreen.training.settings import Recipe

WARMUP_FRACTION = 0.05
MIN_TRIANGULAR_LEARNING_RATE = 1e-4
MAX_VALIDATION_COUNT = 8
MAX_BATCH_PART_COUNT = 3


def compute_epoch_count(recipe: Recipe, sampler: BatchSampler) -> int:
    return max(recipe.epochs, min(recipe.max_epochs, math.ceil(recipe.min_steps / sampler.batches_per_epoch)))


def build_objectives(network: Network, labels: Labels, recipe: Recipe) -> list[tuple[Objective, float]]:
    """Return (objective, weight) for each loss of `recipe` that applies to the heads of `network`."""
    spec = ObjectiveSpec(labels, recipe, network.encoder)
    weighted_objectives = [(OBJECTIVES[name](spec), weight) for name, weight in recipe.objectives]
    if untrained := set(network.heads) - {objective.head for objective, _ in weighted_objectives}:
        raise UsageError(f"no objective trains the head {min(untrained)}; add one or leave the head out")
    return [
        (objective, weight) for objective, weight in weighted_objectives if objective.head in (None, *network.heads)
    ]


def fit_network(
    network: Network,
    weighted_objectives: list[tuple[Objective, float]],
    sampler: BatchSampler,
    recipe: Recipe,
    epochs: int,
    validate: Callable[[], float] | None,
    advance: Callable[[float], None],
    checkpoints: CheckpointManager,
) -> int:
    """Train `network`, restore the weights that `validate` scored highest, and return their epoch.

    `advance` receives the fraction of the run that each step completes.
    """
    device = "cuda" if torch.cuda.is_available() else "cpu"
    losses = _TotalLoss(network, weighted_objectives).to(device)
    pretrained = network.encoder.get_pretrained_parameters()
    optimizer = _build_optimizer(losses, pretrained, recipe, math.sqrt(sampler.batch_scale))
    steps = epochs * sampler.batches_per_epoch
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, partial(compute_learning_rate_scale, recipe, steps))
    best = _BestCheckpoint(network, epochs)
    components: dict[str, Any] = {"best": best, "losses": losses, "optimizer": optimizer, "schedule": schedule}
    saved = checkpoints.load_stage() or {}
    for name, state in saved.items():
        components[name].load_state_dict(state)
    is_finished, completed_steps = saved.keys() == {"best"}, schedule.last_epoch
    advance(1 if is_finished else completed_steps / steps)
    parallel_module = sampler.process_group.wrap_module(losses)
    is_check = partial(is_validation_step, recipe, epochs, sampler.batches_per_epoch)
    if not any(map(is_check, range(1, steps))):  # the last weights are the only candidate
        validate = None
    batches = () if is_finished else sampler.iter_batches(range(1, epochs + 1), completed_steps)
    # A GPU, DDP and a pretrained encoder each have their own parallelism.
    is_split = device == "cpu" and sampler.process_group.size == 1 and not pretrained
    part_count = min(sampler.batch_scale, MAX_BATCH_PART_COUNT) if is_split else 1
    parallel_module.train()
    for step, arrays in enumerate(batches, completed_steps + 1):
        _seed_generator(device, sampler.derive_seed(step))
        for parameter in pretrained:  # accumulating these into zeros would take a tenth of the step
            parameter.grad = None
        optimizer.zero_grad(set_to_none=False)
        accumulate_gradients(parallel_module, network.to_tensors(arrays), part_count, sampler.core_count > 1)
        if recipe.max_grad_norm:
            nn.utils.clip_grad_norm_(losses.parameters(), recipe.max_grad_norm, foreach=True)
        optimizer.step()
        schedule.step()
        advance(1 / steps)
        if validate and is_check(step):
            best.update(sampler.process_group.broadcast_result(validate), math.ceil(step / sampler.batches_per_epoch))
            if best.stale_check_count >= recipe.early_stopping_checks:
                break
            parallel_module.train()
        checkpoints.save_if_due(lambda: {name: component.state_dict() for name, component in components.items()})
    best.restore_weights()
    checkpoints.finish_stage(lambda: {"best": best.state_dict() | {"weights": copy.deepcopy(network.state_dict())}})
    return best.epoch


def _seed_generator(device: str, seed: int) -> None:
    """Seed the generator of `device`. `torch.manual_seed` would also record a stack trace for each absent device."""
    (torch.cuda.manual_seed if device == "cuda" else torch.default_generator.manual_seed)(seed)


class _TotalLoss(nn.Module):
    """The network and its objectives as a single module, which DDP requires."""

    def __init__(self, network: Network, weighted_objectives: list[tuple[Objective, float]]) -> None:
        super().__init__()
        self.network = network
        self.objectives = nn.ModuleList(objective for objective, _ in weighted_objectives)
        self.weights = [weight for _, weight in weighted_objectives]

    def forward(self, batch: Tensors) -> torch.Tensor:
        encoded, outputs = self.network(batch)
        pairs = zip(self.objectives, self.weights, strict=True)
        losses = [weight * objective(encoded, outputs, batch) for objective, weight in pairs]
        return torch.stack(losses).sum() / len(encoded.weights)


def compute_learning_rate_scale(recipe: Recipe, steps: int, step: int) -> float:
    if recipe.schedule == "constant":
        return 1.0
    if recipe.schedule == "linear":
        return min((step + 1) / (WARMUP_FRACTION * steps), 1 - step / steps)
    min_scale = min(MIN_TRIANGULAR_LEARNING_RATE / recipe.learning_rate, 1.0)
    phase = step / min(recipe.cycle_steps, steps) % 1
    return min_scale + (1 - min_scale) * min(phase / WARMUP_FRACTION, (1 - phase) / (1 - WARMUP_FRACTION))


def _build_optimizer(
    module: nn.Module, pretrained: list[nn.Parameter], recipe: Recipe, rate_scale: float
) -> torch.optim.Optimizer:
    parameters = [parameter for parameter in module.parameters() if parameter.requires_grad]
    for parameter in parameters:
        # Sparse embedding gradients accumulate here. Allocating them at each step would take a quarter of the run.
        parameter.grad = torch.zeros_like(parameter)
        if recipe.initial_range:
            nn.init.uniform_(parameter, -recipe.initial_range, recipe.initial_range)
    betas = 0.9, recipe.adam_beta2
    pretrained_set = set(pretrained)
    groups: list[dict[str, Any]] = [
        {"params": [parameter for parameter in parameters if parameter not in pretrained_set]},
        {"params": [p for p in parameters if p in pretrained_set], "lr": rate_scale * recipe.encoder_learning_rate},
    ]
    learning_rate = rate_scale * recipe.learning_rate
    return torch.optim.AdamW(groups, learning_rate, betas, weight_decay=recipe.weight_decay, fused=True)


def is_validation_step(recipe: Recipe, epochs: int, steps_per_epoch: int, step: int) -> bool:
    """Return whether validation follows the update number `step`, counted from 1."""
    epoch, remainder = divmod(step, steps_per_epoch)
    if recipe.validation_interval:
        return step % min(recipe.validation_interval, steps_per_epoch) == 0 or step == epochs * steps_per_epoch
    if remainder or recipe.schedule == "constant":
        return not remainder
    # In the first half of a run, the high learning rate makes scores noisy.
    return 2 * epoch >= epochs and (epochs - epoch) % math.ceil(epochs / (2 * MAX_VALIDATION_COUNT)) == 0


class _BestCheckpoint:
    def __init__(self, network: Network, last_epoch: int) -> None:
        self._network = network
        self._state: dict[str, torch.Tensor] | None = None
        self._score = -math.inf
        self.epoch = last_epoch
        self.stale_check_count = 0

    def update(self, score: float, epoch: int) -> None:
        self.stale_check_count = 0 if score > self._score else self.stale_check_count + 1
        if score >= self._score:
            self._score, self.epoch, self._state = score, epoch, copy.deepcopy(self._network.state_dict())

    def state_dict(self) -> State:
        return {"weights": self._state, "score": self._score, "epoch": self.epoch, "checks": self.stale_check_count}

    def load_state_dict(self, state: State) -> None:
        self._state, self._score, self.epoch, self.stale_check_count = state.values()

    def restore_weights(self) -> None:
        if self._state is not None:
            self._network.load_state_dict(self._state)
