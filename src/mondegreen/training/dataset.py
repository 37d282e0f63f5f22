"""Preprocess records into utterances."""

from collections.abc import Sequence

from mondegreen.records import Record
from mondegreen.training.context import TrainingContext
from mondegreen.training.slot_offsets import infer_slot_offsets
from mondegreen.training.utterances import Utterance
from mondegreen.training.views import apply_views


def prepare_utterances(records: Sequence[Record], context: TrainingContext) -> list[Utterance]:
    """Return the recipe's views of `records`, tokenized and with their slots located."""
    recipe = context.recipe
    views = apply_views(recipe.views, infer_slot_offsets(records, context), recipe.hypotheses, context.g2p)
    return list(map(Utterance.from_record, views))
