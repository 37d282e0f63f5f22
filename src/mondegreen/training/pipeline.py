"""The stages from records to a model: cross-validate, calibrate, pseudo-label, train on everything, and export."""

import hashlib
import logging
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

import msgspec
import torch
from msgspec.structs import replace

from mondegreen.errors import DataError
from mondegreen.evaluation.metrics import Metrics
from mondegreen.inference.manifest import Calibration, Manifest
from mondegreen.inference.model_file import ModelFile
from mondegreen.inference.pipeline import Pipeline
from mondegreen.records import Record
from mondegreen.training.calibration import fit_calibration
from mondegreen.training.calibration_examples import HeldOutPredictions
from mondegreen.training.checkpoints import CheckpointManager
from mondegreen.training.context import TrainingContext
from mondegreen.training.corpus import Corpus
from mondegreen.training.dataset import prepare_utterances
from mondegreen.training.default_recipe import LARGE_DATASET_SIZE
from mondegreen.training.environment import configure_process, show_progress_bar
from mondegreen.training.privacy import find_private_terms
from mondegreen.training.self_training import fit_confusion_model, generate_pseudo_labels, select_unlabeled_records
from mondegreen.training.split import Fold, split_folds
from mondegreen.training.trainer import CONTINUED_EPOCH_FRACTION, Trainer, score_results
from mondegreen.training.utterances import Utterance

# Above this size, training on the held-out records too gains too little to be worth a second run.
MAX_EXAMPLE_COUNT_FOR_REFIT = 20_000
# On fewer records the validation score is too noisy, and the last epoch is the better choice.
MIN_SIZE_FOR_MODEL_SELECTION = 500

log = logging.getLogger(__name__)


def train_model(
    corpus: Corpus,
    dev: Sequence[Record] | None,
    recipe_name: str,
    context: TrainingContext,
    checkpoint_path: Path | None,
    show_progress: bool,
) -> ModelFile:
    """Return a model of `corpus`. `dev`, if given, selects the epoch and calibrates, and is never trained on."""
    recipe, group = context.recipe, context.process_group
    checkpoints = _open_checkpoints(checkpoint_path, corpus, dev, context)
    logs = select_unlabeled_records(corpus.sample, context)
    utterances = _prepare_corpus(corpus, logs, recipe_name, context)
    example_count = sum(utterance.is_example for utterance in utterances)
    folds, is_large = _split_utterances(utterances, dev, context), corpus.labeled_count >= LARGE_DATASET_SIZE
    held_out_set = folds[-1][1] if dev is None else []
    is_refitted = bool(logs) or (bool(held_out_set) and example_count < MAX_EXAMPLE_COUNT_FOR_REFIT)
    refit_cost = is_refitted * (1 if recipe.refit == "again" or logs else CONTINUED_EPOCH_FRACTION)
    with (
        configure_process(is_multithreaded=recipe.tokens == "pretrained"),  # smaller networks gain nothing
        show_progress_bar(len(folds) + refit_cost, show_progress and not group.rank) as advance,
    ):
        # Cross-validation: each fold's network predicts the records that it has not seen.
        predictions, epochs = HeldOutPredictions([], []), None
        for train_set, validation_set in folds:
            trainer = Trainer(train_set, utterances, corpus, context, checkpoints)
            selects_epoch = dev is not None or len(validation_set) >= MIN_SIZE_FOR_MODEL_SELECTION
            epochs = trainer.fit(train_set, validation_set if selects_epoch else [], recipe, advance, epochs)
            model = None if is_refitted else trainer.export_model()
            pipeline = trainer.build_pipeline(model)
            predictions.add_fold(validation_set, pipeline, trainer.augmenter, context)
        assert epochs
        trainer.warn_unused_entries()
        calibration, metrics = _calibrate_predictions(predictions, pipeline, trainer.manifest, is_large)
        # Self-training, and the final network on all records.
        label_logs = partial(generate_pseudo_labels, logs, pipeline, trainer.manifest.labels, calibration, context)
        pseudo_labeled = group.broadcast_result(label_logs) if logs else []
        if model is None:
            final_set = [utterance for utterance in utterances if utterance.is_example or not logs] + pseudo_labeled
            trainer = trainer.extend_training(
                final_set, held_out_set, pseudo_labeled, epochs, lambda amount: advance(amount * refit_cost)
            )
            model = trainer.export_model()
        if is_refitted and dev is not None:
            predictions, pipeline = HeldOutPredictions([], []), trainer.build_pipeline(model)
            predictions.add_fold(validation_set, pipeline, trainer.augmenter, context)
            calibration, metrics = _calibrate_predictions(predictions, pipeline, trainer.manifest, is_large)
    unsampled_count = corpus.labeled_count - sum(record.is_labeled for record in corpus.sample)
    training = {
        "recipe": recipe_name,
        "arrangement": model.manifest.input_layout,
        "seed": context.seed,
        "epochs": epochs,
        "records": example_count + unsampled_count - (0 if is_refitted else len(held_out_set)),
        "logs": len(pseudo_labeled),
        "held_out": metrics.to_dict(),
        "settings": msgspec.json.decode(msgspec.json.encode(recipe)),
    }
    sampling_seed = context.seed if recipe.hypothesis_selection == "random" else None
    manifest = replace(model.manifest, calibration=calibration, training=training, sampling_seed=sampling_seed)
    return replace(model, manifest=manifest)


def _open_checkpoints(
    path: Path | None, corpus: Corpus, dev: Sequence[Record] | None, context: TrainingContext
) -> CheckpointManager:
    """Return a manager that resumes from `path` only if every input of the run is unchanged."""
    data = path and corpus.compute_checksum(), dev, context.catalog, context.language
    settings = version("mondegreen"), context.recipe, context.seed, context.process_group.size
    fingerprint = hashlib.sha256(ascii((data, settings, torch.cuda.is_available())).encode()).hexdigest()
    return CheckpointManager(path, fingerprint, context.process_group)


def _prepare_corpus(corpus: Corpus, logs: list[Record], recipe_name: str, context: TrainingContext) -> list[Utterance]:
    """Return the utterances of the corpus's sample and of `logs`, and complete `context` from them."""
    records = [r for r in corpus.sample if r.is_labeled] + logs if context.recipe.most_logs else corpus.sample
    utterances = prepare_utterances(records, context)
    examples = [utterance for utterance in utterances if utterance.is_example]
    if not any(words for utterance in examples for words in utterance.texts):
        uses_nbest = "whole" in context.recipe.views
        keys = '"text" or "hypotheses"' if uses_nbest else f'"text", from which {recipe_name} learns'
        raise DataError(f"no labelled record has any words; fill in {keys}")
    slot_names = {*context.catalog, *(slot.name for u in examples for slot in u.record.slots or ())}
    context.private_terms = find_private_terms(utterances, slot_names, context.get_catalog_entry)
    context.confusion_model = fit_confusion_model(examples, [u for u in utterances if not u.is_example], context)
    return utterances


def _split_utterances(
    utterances: list[Utterance], dev: Sequence[Record] | None, context: TrainingContext
) -> list[Fold]:
    """Return the cross-validation folds of `utterances`, or with `dev` one fold that validates on it."""
    if dev is not None:
        return [(utterances, [utterance for utterance in prepare_utterances(dev, context) if utterance.is_example])]
    folds = split_folds(utterances, context.recipe.folds, context.seed)
    counts = sum(len(fold[1]) for fold in folds), sum(utterance.is_example for utterance in utterances)
    log.info("Holding out %d of %d records%s to measure and calibrate.", *counts, ", in turn," * (len(folds) > 1))
    return folds


def _calibrate_predictions(
    predictions: HeldOutPredictions, pipeline: Pipeline, manifest: Manifest, is_large: bool
) -> tuple[Calibration, Metrics]:
    """Return the calibration fitted to `predictions`, and the metrics of their unaugmented records."""
    calibration, results = fit_calibration(predictions, pipeline.decoder, manifest, is_large)
    return calibration, score_results([prediction.record for prediction in predictions.original], results)
