"""Learn from unlabeled ASR output: a confusion model, and pseudo-labels from a teacher model."""

import logging
import random
from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from mondegreen.augmentation.confusion_model import ConfusionModel
from mondegreen.augmentation.transcript_estimation import estimate_transcripts
from mondegreen.inference.manifest import Calibration, Labels
from mondegreen.inference.pipeline import Pipeline
from mondegreen.inference.probability import CONFIDENT
from mondegreen.records import Record, SlotLabel
from mondegreen.results import Result
from mondegreen.training.context import TrainingContext
from mondegreen.training.utterances import Utterance

MIN_NBEST_COUNT = 50

log = logging.getLogger(__name__)


def select_unlabeled_records(records: Sequence[Record], context: TrainingContext) -> list[Record]:
    """Return at most `most_logs` of the unlabeled `records`, transcribed ones first."""
    logs = [record for record in records if not record.is_labeled and any(h.text for h in record.nbest)]
    random.Random(context.seed).shuffle(logs)
    return sorted(logs, key=lambda record: record.text is None)[: context.recipe.most_logs]


def fit_confusion_model(
    examples: Sequence[Utterance], logs: Sequence[Utterance], context: TrainingContext
) -> ConfusionModel | None:
    """Return the confusions in the n-best lists of `examples` and `logs`, or `None` if there are too few."""
    texts = [utterance.transcript for utterance in examples if utterance.transcript and not utterance.nbest]
    if not (texts and context.recipe.simulate and context.recipe.use_confusion_model):
        return None
    pairs = [(u.transcript, u.nbest.words) for u in (*examples, *logs) if u.transcript and u.nbest]
    if len(pairs) >= MIN_NBEST_COUNT:
        model = ConfusionModel(pairs)
        log.info(
            "Simulating the mistakes of %s transcribed lists (word error rate %.0f%%) on the typed examples.",
            *(f"{len(pairs):,}", 100 * model.word_error_rate),
        )
        return model
    nbest_lists = [u.nbest for u in (*examples, *logs) if u.nbest and len(u.nbest.words) > 1]
    if len(nbest_lists) >= MIN_NBEST_COUNT:
        log.info("Simulating the confusions within %s lists on the typed examples.", f"{len(nbest_lists):,}")
        return ConfusionModel(estimate_transcripts(nbest_lists, texts), is_estimated=True)
    return None


def generate_pseudo_labels(
    logs: Sequence[Record], teacher: Pipeline, labels: Labels, calibration: Calibration, context: TrainingContext
) -> list[Utterance]:
    """Return the `logs` that `teacher` labels confidently. It parses the transcript of a record that has one."""
    predictions = teacher.build_predictions([replace(r, hypotheses=None) if r.text is not None else r for r in logs])
    pseudo_labeled = []
    for record, prediction in zip(logs, predictions, strict=True):
        result = teacher.decoder.decode_prediction(prediction, calibration)
        # A rejected record may be out of scope or only misrecognized, so it is dropped unless the examples have a
        # no-intent label. A record of doubtful scope is dropped too, or the final model would be certain of it.
        in_scope = teacher.decoder.confidence.compute_in_scope_probability(prediction, calibration)
        is_usable = labels.allows_no_intent if result.rejected else in_scope > CONFIDENT
        if is_usable and result.confidence >= context.recipe.min_pseudo_label_confidence:
            pseudo_labeled.append(Utterance.from_record(_apply_result(record, result, labels), is_pseudo_labeled=True))
    transcribed = sum(utterance.transcript is not None for utterance in pseudo_labeled)
    log.info(
        "Learning from %s of %s unlabelled records that a first model labelled: %s by transcript, %s by hypotheses.",
        *(f"{count:,}" for count in (len(pseudo_labeled), len(logs), transcribed, len(pseudo_labeled) - transcribed)),
    )
    return pseudo_labeled


def _apply_result(record: Record, result: Result, labels: Labels) -> Record:
    slot_names = {schema.name for schema in labels.slots}
    slots = [
        SlotLabel(s.name, s.value or s.heard or "", *((s.start, s.end) if record.text is not None else (None, None)))
        for s in result.slots
        if s.name in slot_names
    ]
    return replace(
        record,
        domain=result.domain if labels.domains else UNSET,
        intent=tuple(intent.name for intent in result.intents) if labels.intents else UNSET,
        slots=tuple(slots),
    )
