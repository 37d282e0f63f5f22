"""One network, from its initial weights to its exported graph."""

import logging
import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import torch
from msgspec.structs import replace

from mondegreen.catalog.schema import resolve_entry_owner
from mondegreen.evaluation.metrics import Metrics, summarize_outcomes
from mondegreen.evaluation.outcomes import compare_result
from mondegreen.inference.model_file import ModelFile
from mondegreen.inference.pipeline import Pipeline
from mondegreen.inference.session import Session
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.network.encoders import TransformerBiLstm
from mondegreen.network.export import export_onnx
from mondegreen.network.similarity import KernelClassifier
from mondegreen.network.state_cache import StateCache
from mondegreen.records import Record
from mondegreen.results import Result
from mondegreen.training.augmenter import Augmenter
from mondegreen.training.checkpoints import CheckpointManager
from mondegreen.training.context import TrainingContext
from mondegreen.training.corpus import Corpus
from mondegreen.training.dataset import prepare_utterances
from mondegreen.training.example_statistics import count_example_statistics
from mondegreen.training.exemplars import fit_kernel_classifier
from mondegreen.training.initialization import build_network
from mondegreen.training.labels import infer_labels
from mondegreen.training.loop import build_objectives, compute_epoch_count, fit_network
from mondegreen.training.sampler import BatchSampler
from mondegreen.training.settings import Recipe
from mondegreen.training.utterances import Utterance

type ProgressCallback = Callable[[float], None]

CONTINUED_EPOCH_FRACTION = 0.25
PREPROCESSING_CHUNK_SIZE = 5_000

log = logging.getLogger(__name__)


class Trainer:
    def __init__(
        self,
        train_set: Sequence[Utterance],
        utterances: Sequence[Utterance],
        corpus: Corpus,
        context: TrainingContext,
        checkpoints: CheckpointManager,
    ) -> None:
        """`utterances` are those of all folds, and include `train_set`."""
        torch.manual_seed(context.seed)
        self._corpus, self._context, self._checkpoints = corpus, context, checkpoints
        self._train_set = train_set
        self._network, self.manifest, self._vocabulary = build_network(train_set, context)
        self._tokenizer = Tokenizer(self._vocabulary)
        self._set_state_cache(context.state_cache)
        # With cached states, every fold must generate the same variants, and so draw from the same slot values.
        sources = utterances if context.state_cache else train_set
        self.augmenter = Augmenter(sources, context.build_slot_registry(self.manifest), context)

    def _set_state_cache(self, cache: StateCache | None) -> None:
        if isinstance(self._network.encoder, TransformerBiLstm):
            self._network.encoder.cache = cache

    def warn_unused_entries(self) -> None:
        catalog, slots = self._context.catalog, self._context.build_slot_registry(self.manifest).by_name
        if unused := sorted(catalog.keys() - slots.keys() - {resolve_entry_owner(slot, catalog) for slot in slots}):
            log.warning("No example has the catalog's slots %s, so they are never found.", ", ".join(unused))

    def fit(
        self,
        train_set: Sequence[Utterance],
        validation_set: Sequence[Utterance],
        recipe: Recipe,
        advance: ProgressCallback,
        epochs: int | None = None,
    ) -> int:
        """Train on `train_set`, keep the epoch that is best on `validation_set`, and return that epoch."""
        objectives = build_objectives(self._network, self.manifest.labels, recipe)
        is_supervised = all(objective.head for objective, _ in objectives)
        if is_supervised:
            train_set = [utterance for utterance in train_set if utterance.record.is_labeled]
        chunks = self._corpus.split_unsampled(PREPROCESSING_CHUNK_SIZE)
        unsampled = [partial(self._prepare_unsampled, chunk, is_supervised) for chunk in chunks]
        sampler = BatchSampler(train_set, unsampled, self._context, self.manifest, self._tokenizer, self.augmenter)
        pipeline = self.build_pipeline()

        def score_validation_set() -> float:
            records = [utterance.record for utterance in validation_set]
            # Segmentation takes most of the time of a parse, and seldom changes which epoch is best.
            predictions, calibration = pipeline.build_unsegmented_predictions(records), self.manifest.calibration
            metrics = score_results(records, (pipeline.decoder.decode_prediction(p, calibration) for p in predictions))
            return (metrics.item_f1 or 0.0) + (metrics.exact or 0.0) - (metrics.domain_error or 0.0)

        epochs = epochs or compute_epoch_count(recipe, sampler)
        validate = score_validation_set if validation_set else None
        # A frozen encoder's states are all computed now, so that their batches do not depend on where a run resumes.
        kernel_classifier = self._fit_kernel_classifier(sampler) if self._context.state_cache else None
        self._network.kernel_classifier = None  # it is not trained, and so not part of a checkpoint
        epochs = fit_network(self._network, objectives, sampler, recipe, epochs, validate, advance, self._checkpoints)
        self._network.kernel_classifier = kernel_classifier or self._fit_kernel_classifier(sampler)
        return epochs

    def _fit_kernel_classifier(self, sampler: BatchSampler) -> KernelClassifier | None:
        network, context = self._network, self._context
        if not isinstance(network.encoder, TransformerBiLstm):
            return None
        network.to("cuda" if torch.cuda.is_available() else "cpu")
        batches = sampler.iter_batches(range(context.recipe.augmentation_rounds or 1))
        classifier = None
        if network.get_kernel_heads():
            classifier = fit_kernel_classifier(
                network, self.manifest, self._tokenizer, self._train_set, batches, context.private_terms
            )
        for arrays in batches if context.state_cache else ():
            network.compute_pretrained_means(network.to_tensors(arrays))
        return classifier

    def build_pipeline(self, model: ModelFile | None = None) -> Pipeline:
        """Return a pipeline over the graph of `model`, or else over the network in torch, in whole batches."""
        slots = self._context.build_slot_registry(self.manifest)
        if model:
            return Pipeline(self.manifest, self._tokenizer, Session(model.graph), slots)
        return Pipeline(replace(self.manifest, is_quantized=False), self._tokenizer, self._network.run, slots)

    def _prepare_unsampled(self, records: Iterable[Record], is_supervised: bool) -> list[Utterance]:
        records = [record for record in records if record.is_labeled or not self._context.recipe.most_logs]
        return [u for u in prepare_utterances(records, self._context) if u.record.is_labeled or not is_supervised]

    def extend_training(
        self,
        utterances: list[Utterance],
        held_out_set: list[Utterance],
        pseudo_labeled: list[Utterance],
        epochs: int,
        advance: ProgressCallback,
    ) -> Trainer:
        """Return a trainer whose network has trained on `utterances`, which include the other two sets."""
        recipe = self._context.recipe
        if recipe.refit == "again":
            trainer = Trainer(utterances, utterances, self._corpus, self._context, self._checkpoints)
            trainer.fit(utterances, [], recipe, advance, None if pseudo_labeled else epochs)
            return trainer
        train_set, self._train_set = [u for u in self._train_set if u.is_example], utterances
        slots = infer_labels(utterances, self._context).slots  # larger lexicons, the same outputs
        self.manifest = replace(self.manifest, labels=replace(self.manifest.labels, slots=slots))
        if recipe.repair:
            statistics = count_example_statistics(utterances, self._context.g2p, self._context.private_terms.words)
            self.manifest = replace(self.manifest, statistics=statistics)
        recipe = replace(
            recipe, learning_rate=recipe.learning_rate / 3, encoder_learning_rate=recipe.encoder_learning_rate / 3
        )
        if pseudo_labeled:
            self.fit(utterances, [], recipe, advance, math.ceil(recipe.epochs / 2))
        else:  # oversample the new records, and replay some of the others against forgetting
            replay_count = math.ceil(len(train_set) * min(epochs * CONTINUED_EPOCH_FRACTION, 1) / 2)
            replayed = random.Random(self._context.seed).sample(train_set, replay_count)
            self.fit(2 * held_out_set + replayed, [], recipe, advance, max(1, round(epochs * CONTINUED_EPOCH_FRACTION)))
        return self

    def export_model(self) -> ModelFile:
        self._set_state_cache(None)
        graph = export_onnx(self._network, self.manifest.input_layout, self._tokenizer)
        self._set_state_cache(self._context.state_cache)
        dictionary = self._context.dictionary if self.manifest.labels.slots else b""
        return ModelFile(self.manifest, self._vocabulary, graph, self._context.get_stored_catalog(), dictionary)


def score_results(records: Sequence[Record], results: Iterable[Result]) -> Metrics:
    return summarize_outcomes([compare_result(record, result) for record, result in zip(records, results, strict=True)])
