"""The state that all stages of one training run share."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from mondegreen.augmentation.asr_errors import AsrErrorSimulator
from mondegreen.augmentation.confusion_model import ConfusionModel
from mondegreen.augmentation.english import load_dictionary
from mondegreen.augmentation.homophones import HomophoneSampler
from mondegreen.augmentation.slot_substitution import SlotValueSampler
from mondegreen.catalog.schema import Catalog, CatalogEntry, resolve_entry_owner
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.slot_schema import (
    CompiledCatalog,
    CompiledCatalogEntry,
    SlotRegistry,
    build_g2p,
    compile_catalog,
)
from mondegreen.inference.subwords import Subwords
from mondegreen.network.config import PretrainedEncoder
from mondegreen.network.pretrained import ENGLISH_ENCODER, MULTILINGUAL_ENCODER, load_pretrained
from mondegreen.network.state_cache import StateCache
from mondegreen.training.distributed import init_process_group
from mondegreen.training.privacy import PrivateTerms
from mondegreen.training.settings import Recipe
from mondegreen.training.utterances import Utterance
from mondegreen.training.workers import count_usable_cores


class TrainingContext:
    def __init__(self, recipe: Recipe, catalog: Catalog, language: str, word_counts: Counter[str], seed: int) -> None:
        self.recipe, self.catalog, self.language, self.seed = recipe, catalog, language, seed
        self.process_group = init_process_group()
        self.core_count = count_usable_cores()
        self.dictionary = load_dictionary(language)
        self.g2p = build_g2p(language, self.dictionary)
        self.compiled_catalog = compile_catalog(catalog, self.g2p)
        self.confusion_model: ConfusionModel | None = None
        self.state_cache = StateCache() if recipe.tokens == "pretrained" and recipe.frozen == 1 else None
        self.private_terms = PrivateTerms()
        self._word_counts = word_counts

    @cached_property
    def error_simulator(self) -> AsrErrorSimulator:
        return AsrErrorSimulator(HomophoneSampler(self._word_counts, self.g2p), self.confusion_model)

    @cached_property
    def pretrained_encoder(self) -> tuple[PretrainedEncoder, Subwords]:
        default = ENGLISH_ENCODER if self.language.partition("-")[0] == "en" else MULTILINGUAL_ENCODER
        name = default if self.recipe.pretrained == "auto" else self.recipe.pretrained
        return load_pretrained(name, self.get_public_words())

    def get_public_words(self) -> set[str]:
        """Return the words of the examples and of the catalog lists that the model file stores."""
        entries = self.get_stored_catalog().values()
        forms = [entry.forms for entry in entries if isinstance(entry, CompiledCatalogEntry) and entry.forms]
        listed_words = (word for form in forms for text in form.texts for word in text.split())
        return {*self.private_terms.remove_words(self._word_counts), *listed_words}

    def get_catalog_entry(self, slot: str) -> CatalogEntry:
        entry = self.catalog.get(resolve_entry_owner(slot, self.catalog))
        return entry if isinstance(entry, CatalogEntry) else CatalogEntry()

    def build_slot_registry(self, manifest: Manifest) -> SlotRegistry:
        return SlotRegistry(manifest, self.compiled_catalog, self.g2p)

    def build_value_sampler(
        self, utterances: Sequence[Utterance], slots: SlotRegistry, rng: random.Random
    ) -> SlotValueSampler:
        """Return a sampler over the slot values of `utterances` and the catalog entries in `slots`."""
        values = ((u.record.intents, value) for u in utterances for value in u.slot_values)
        vocabulary = self.error_simulator.homophones.words
        entries = {name: self.get_catalog_entry(name) for name in slots.by_name}
        return SlotValueSampler(values, slots, entries, vocabulary, self.recipe.open_slot_substitution_probability, rng)

    def get_stored_catalog(self) -> CompiledCatalog:
        """Return the catalog for the model file: without the values of entries that have `store: false`."""
        return {
            slot: entry
            if isinstance(entry, str) or self.get_catalog_entry(slot).store
            else CompiledCatalogEntry(None, entry.closed, entry.value_type, requires=entry.requires)
            for slot, entry in self.compiled_catalog.items()
        }
