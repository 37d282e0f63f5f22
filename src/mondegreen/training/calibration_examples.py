"""Augment held-out examples for calibration. Clean text alone has too few errors to fit the weights."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from mondegreen.augmentation.slot_substitution import REFERENCE_TIME
from mondegreen.inference.pipeline import Pipeline
from mondegreen.inference.ranker import Lattice
from mondegreen.records import Hypothesis, Record
from mondegreen.training.augmenter import SIMULATED, Augmenter
from mondegreen.training.context import TrainingContext
from mondegreen.training.utterances import Utterance

# Simulated lists must outnumber clean texts, in which a near-homophone of a known value is rarely that value.
MAX_SIMULATED_COUNT = 6_000
MAX_VARIANTS_PER_EXAMPLE = 30


class HeldOutPredictions(NamedTuple):
    """Predictions for validation records, each by a network that did not train on that record."""

    original: list[Lattice]
    simulated: list[Lattice]

    def add_fold(
        self,
        validation_set: Sequence[Utterance],
        pipeline: Pipeline,
        augmenter: Augmenter,
        context: TrainingContext,
    ) -> None:
        if context.state_cache:
            variants = _iter_cached_variants(validation_set, augmenter, context)
            simulated = [record for record in variants if record.id == SIMULATED]
        else:
            simulated = simulate_nbest_examples(validation_set, context)
        # Segmentation takes most of the time, and rarely changes the reading of a text that holds one command.
        records = [utterance.record for utterance in validation_set]
        has_nbest = any(record.hypotheses is not None for record in records)
        self.original.extend(
            (pipeline.build_predictions if has_nbest else pipeline.build_unsegmented_predictions)(records)
        )
        self.simulated.extend(pipeline.build_unsegmented_predictions(simulated))


def _iter_cached_variants(
    validation_set: Sequence[Utterance], augmenter: Augmenter, context: TrainingContext
) -> Iterator[Record]:
    """Yield the variants that the other folds train on, whose encoder states are therefore needed anyway."""
    for epoch in range(context.recipe.augmentation_rounds or 1):
        for utterance in validation_set:
            for record in (variant.record for variant in augmenter.iter_variants(utterance, epoch)):
                if record is not utterance.record:
                    slots = record.slots and tuple(replace(slot, start=None, end=None) for slot in record.slots)
                    yield replace(record, slots=slots, now=REFERENCE_TIME.isoformat())


def simulate_nbest_examples(held_out_set: Sequence[Utterance], context: TrainingContext) -> list[Record]:
    """Return the text-only records of `held_out_set`, repeated, with simulated hypotheses."""
    rng = random.Random(context.seed)
    text_only = [
        utterance
        for utterance in held_out_set
        if utterance.transcript and not utterance.nbest and context.recipe.simulate
    ]
    return [
        replace(
            utterance.record, id=SIMULATED, hypotheses=_simulate_hypotheses(utterance.transcript or (), context, rng)
        )
        for utterance in _repeat_utterances(text_only, min(MAX_SIMULATED_COUNT, 8 * len(text_only)), rng)
    ]


def _repeat_utterances(utterances: list[Utterance], count: int, rng: random.Random) -> Iterator[Utterance]:
    return islice(
        cycle(rng.sample(utterances, len(utterances))), min(count, MAX_VARIANTS_PER_EXAMPLE * len(utterances))
    )


def _simulate_hypotheses(
    transcript: tuple[str, ...], context: TrainingContext, rng: random.Random
) -> tuple[Hypothesis, ...]:
    return tuple(context.error_simulator.sample_nbest(transcript, rng, rng.choice((1, None))))
