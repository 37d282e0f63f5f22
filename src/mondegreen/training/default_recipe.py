"""Choose the recipe when the user names none, and the settings that depend on the data."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from mondegreen.training.corpus import Corpus
from mondegreen.training.recipes import resolve_recipe
from mondegreen.training.settings import Recipe

MIN_NBEST_COUNT_FOR_COMPACT = 2_000
MAX_OOV_RATE_FOR_COMPACT = 0.02
MAX_RECORD_COUNT_ON_CPU = 50_000
# Below these sizes, or on text from templates, fine-tuning is hardly more accurate than a frozen encoder. It pays
# earlier with slots, whose values dominate a frozen sentence embedding.
LARGE_DATASET_SIZE, MIN_SIZE_FOR_FINE_TUNING_WITH_SLOTS = 2_000, 600
MIN_OOV_RATE_FOR_FINE_TUNING = 0.01
# Small datasets get more rounds of augmentation, up to the maximum, to reach this many records.
TARGET_AUGMENTED_SIZE, MAX_AUGMENTATION_ROUNDS = 500, 4
MAX_SIZE_FOR_ALL_FOLDS = 100

LARGE_FROZEN_SETTINGS = {"epochs": 3, "refit": "continue", "text_repeats": 1.3, "simulated_repeats": 0.5, "batch": 32}
FINE_TUNING_SETTINGS = {
    "frozen": 0.17,
    "min_steps": 400,
    "max_epochs": 17,
    "folds": 1,
    "batch": 24,
    "refit": "continue",
    "learning_rate": 0.003,
    "text_repeats": 1.3,
    "simulated_repeats": 0.7,
    "substitution_probability": 0.7,
    "open_slot_substitution_probability": 0.15,
}


def choose_default_recipe(corpus: Corpus, word_counts: Counter[str], has_gpu: bool) -> tuple[str, str]:
    """Return a recipe name and the reason. A pretrained encoder helps with out-of-vocabulary words."""
    nbest_count, oov_rate = _count_nbest_lists(corpus), _estimate_oov_rate(word_counts)
    if nbest_count >= MIN_NBEST_COUNT_FOR_COMPACT and oov_rate < MAX_OOV_RATE_FOR_COMPACT:
        return "compact", f"the labelled traffic already holds {1 - oov_rate:.1%} of the words that callers will use"
    if corpus.labeled_count > MAX_RECORD_COUNT_ON_CPU and not has_gpu:
        return "compact", f"a pretrained encoder would take hours on {corpus.labeled_count:,} records without a GPU"
    return "accurate", f"a pretrained encoder knows the words and phrasings that {corpus.labeled_count:,} examples lack"


def configure_recipe(name: str, settings: Mapping[str, Any], corpus: Corpus, word_counts: Counter[str]) -> Recipe:
    """Return the recipe `name` with the defaults that suit `corpus`, overridden by `settings`."""
    if "batch" in settings:  # a batch size that the user chose is not scaled
        settings = {"max_batch_scale": 1, **settings}
    recipe = resolve_recipe(name, settings)
    if recipe.tokens != "pretrained":
        return recipe
    is_large = corpus.labeled_count >= LARGE_DATASET_SIZE
    is_varied = _estimate_oov_rate(word_counts) >= MIN_OOV_RATE_FOR_FINE_TUNING or _count_nbest_lists(corpus) > 0
    has_slots = any(record.slots for record in corpus.sample)
    has_enough_data = is_large or (has_slots and corpus.labeled_count >= MIN_SIZE_FOR_FINE_TUNING_WITH_SLOTS)
    if recipe.frozen < 1 if "frozen" in settings else has_enough_data and is_varied:
        return resolve_recipe(name, {**FINE_TUNING_SETTINGS, "epochs": 7 if is_large else 6, **settings})
    rounds = min(max(round(TARGET_AUGMENTED_SIZE / corpus.labeled_count), 1), MAX_AUGMENTATION_ROUNDS)
    defaults: dict[str, Any] = {"augmentation_rounds": rounds, **(LARGE_FROZEN_SETTINGS if is_large else {})}
    if corpus.labeled_count > MAX_SIZE_FOR_ALL_FOLDS and has_slots:
        defaults["folds"] = 2  # a tagger's folds are the slowest, and its scope threshold is the least sensitive
    return resolve_recipe(name, {**defaults, **settings})


def _count_nbest_lists(corpus: Corpus) -> int:
    return sum(record.is_labeled and record.hypotheses is not None for record in corpus.sample)


def _estimate_oov_rate(word_counts: Counter[str]) -> float:
    """Return the Good-Turing estimate: the fraction of tokens whose word occurs once."""
    return sum(count == 1 for count in word_counts.values()) / max(word_counts.total(), 1)
