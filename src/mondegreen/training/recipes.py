"""The named recipes, and the validation of settings."""

import difflib
from collections.abc import Mapping
from typing import Any

import msgspec

from mondegreen.errors import UsageError
from mondegreen.network.encoders import ENCODERS
from mondegreen.network.heads import HEADS
from mondegreen.network.losses import OBJECTIVES
from mondegreen.network.pooling import FUSERS
from mondegreen.training.paper_recipes import PAPERS
from mondegreen.training.settings import Recipe
from mondegreen.training.views import VIEWS

_ACCURATE = Recipe(
    tokens="pretrained",
    encoder="transformer",
    tagger="crf",
    heads=(*Recipe().heads, "proof"),
    objectives=(("domain", 0.5), ("intent", 1.0), ("scope", 0.5), ("value", 1.0), ("span", 0.6), ("proof", 0.3)),
    embedding=96,
    hidden=80,
    min_ngram_examples=2_000,
    ngram_logit_weight=0.3,
    dropout=0.2,
    context_dropout=0.15,
    domain_logit_weight=0.3,
    epochs=4,
    min_steps=140,
    max_epochs=30,
    folds=3,
    batch=20,
    learning_rate=0.006,
    encoder_learning_rate=1.8e-4,
    weight_decay=0.01,
    text_repeats=1.8,
    simulated_repeats=0.8,
    transcript_repeats=1,
    augment_transcripts=True,
    out_of_scope_ratio=0.06,
    open_slot_substitution_probability=0.3,
    substitution_probability=0.9,
    unseen_value_probability=0.5,
    most_logs=5_000,
)
RECIPES = {"compact": Recipe(), "accurate": _ACCURATE, **PAPERS}
# Error messages suggest these for the setting names of release 0.4.0.
RENAMED_SETTINGS = {
    "arrangement": "input_layout",
    "clip": "max_grad_norm",
    "domain_vote": "domain_logit_weight",
    "habits": "use_confusion_model",
    "initials": "initialism_probability",
    "junk": "out_of_scope_ratio",
    "least_confidence": "min_pseudo_label_confidence",
    "most_epochs": "max_epochs",
    "new_values": "unseen_value_probability",
    "ngram_share": "ngram_logit_weight",
    "ngrams_from": "min_ngram_examples",
    "open_swaps": "open_slot_substitution_probability",
    "patience": "early_stopping_checks",
    "pretrained_rate": "encoder_learning_rate",
    "reads": "hypothesis_selection",
    "second_moment": "adam_beta2",
    "short_lists": "truncation_probability",
    "simulated_showings": "simulated_repeats",
    "subwords": "bpe_vocabulary_size",
    "swaps": "substitution_probability",
    "transcript_showings": "transcript_repeats",
    "typed_showings": "text_repeats",
    "vary_transcripts": "augment_transcripts",
}


def resolve_recipe(name: str, settings: Mapping[str, Any]) -> Recipe:
    """Return the recipe `name`, overridden by `settings`. Numbers may be given as strings."""
    _check_choice("recipe", name, RECIPES)
    defaults = msgspec.structs.asdict(RECIPES[name])
    for key in settings:
        _check_choice("setting", key, defaults)
    try:
        recipe = msgspec.convert({**defaults, **settings}, Recipe, strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"a setting has a bad value: {error}") from None
    _check_choice("encoder", recipe.encoder, ENCODERS)
    _check_choice("fuser", recipe.fuser, FUSERS)
    for head in recipe.heads:
        _check_choice("head", head, HEADS)
    for objective, _ in recipe.objectives:
        _check_choice("objective", objective, OBJECTIVES)
    for view in recipe.views:
        _check_choice("view", view, VIEWS)
    return recipe


def _check_choice(category: str, name: str, choices: Mapping[str, object]) -> None:
    if name not in choices:
        renamed = RENAMED_SETTINGS.get(name)
        nearest = [renamed] if renamed in choices else difflib.get_close_matches(name, choices, 1)
        hint = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"
        raise UsageError(f'there is no {category} "{name}"; {hint}')
