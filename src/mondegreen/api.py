"""`train`, separate from `training` so that importing the package never imports torch."""

import importlib.util
import logging
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from mondegreen.catalog.schema import to_catalog
from mondegreen.errors import DataError, UsageError
from mondegreen.formats.catalogs import CatalogSource, is_private, mark_private, merge_imported_catalog, read_catalog
from mondegreen.formats.label_spellings import LabelSpellings
from mondegreen.formats.reading import Data, PathLike, TrainingData, describe_data, read_training_data
from mondegreen.inference.model import Model
from mondegreen.storage.disk_list import DiskBackedList
from mondegreen.text.language import count_words, detect_language, normalize_language_tag

log = logging.getLogger(__name__)


def train(
    data: Data | TrainingData,
    *,
    dev: Data | None = None,
    catalog: CatalogSource | None = None,
    language: str | None = None,
    recipe: str | None = None,
    settings: Mapping[str, Any] | None = None,
    seed: int = 0,
    progress: bool = True,
    checkpoint: PathLike | None = None,
) -> Model:
    """Train a model on paths or records. The same data and seed give the same model.

    Unlabeled records are used for self-training. Without `dev`, part of the data is held out to choose a
    checkpoint and calibrate. Without `recipe`, the data chooses one. `settings` override the recipe's.
    With `checkpoint`, the run's state is saved there every minute, and the same call goes on from it.
    """
    if not all(map(importlib.util.find_spec, ("torch", "onnx", "pocketsphinx"))):
        raise UsageError("training needs the extra [train]; install mondegreen[train]")
    if not 0 <= seed < 1 << 63:
        raise UsageError(f"the seed is {seed}; give a whole number from 0 to 2**63 - 1")
    user_catalog = read_catalog(catalog)
    training_data = data if isinstance(data, TrainingData) else _read_labeled_data(data, user_catalog, "train on")
    records = training_data.records
    dev_records = None if dev is None else list(_read_labeled_data(dev, user_catalog, "validate on").records)
    spellings = LabelSpellings(records)
    if spellings.has_variants:
        records = DiskBackedList(map(spellings.normalize_record, records))
    dev_records = dev_records and list(map(spellings.normalize_record, dev_records))
    merged = merge_imported_catalog(
        spellings.normalize_catalog(user_catalog), spellings.normalize_catalog(training_data.catalog)
    )
    private_slots = {
        spellings.get_spelling("slot", slot)
        for record in chain(records, dev_records or ())
        for slot in record.catalog or ()
        if is_private(slot, record.catalog or {})
    }
    entries = to_catalog(mark_private(merged, sorted(private_slots)), "the catalog")
    language = language or training_data.language

    import torch

    from mondegreen.training.context import TrainingContext
    from mondegreen.training.corpus import Corpus
    from mondegreen.training.default_recipe import choose_default_recipe, configure_recipe
    from mondegreen.training.pipeline import train_model

    corpus = Corpus(records, seed)
    name, word_counts = recipe, count_words(corpus.sample)
    if name is None:
        name, reason = choose_default_recipe(corpus, word_counts, torch.cuda.is_available())
        log.info("Training the recipe %s, because %s. --recipe chooses another.", name, reason)
    context = TrainingContext(
        configure_recipe(name, settings or {}, corpus, word_counts),
        entries,
        normalize_language_tag(language) if language else detect_language(word_counts),
        word_counts,
        seed,
    )
    private_entries = {slot: entry for slot, entry in entries.items() if not context.get_catalog_entry(slot).store}
    model_file = train_model(corpus, dev_records, name, context, Path(checkpoint) if checkpoint else None, progress)
    manifest = replace(model_file.manifest, training={**model_file.manifest.training, **training_data.model_info})
    if training_data.threshold is not None:
        manifest = replace(manifest, calibration=replace(manifest.calibration, threshold=training_data.threshold))
    return Model(replace(model_file, manifest=manifest), catalog=private_entries)


def _read_labeled_data(data: Data, catalog: Mapping[str, Any], purpose: str) -> TrainingData:
    training_data = read_training_data(data, catalog=catalog)
    if not any(record.is_labeled for record in training_data.records):
        cause = 'no record has "intent", "slots" or "domain"' if training_data.records else "there are no records"
        raise DataError(f"{describe_data(data)}: nothing to {purpose}: {cause}; add labelled examples")
    return training_data
