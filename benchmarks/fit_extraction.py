"""Fit the decoders' feature weights on EVI's unscored dialogues. Run fit_channel.py first.

Usage: python benchmarks/fit_extraction.py SHARED [MODEL...]

Each turn is decoded with no list, with the database, with a short list, and against a true and a false claim. Some
callers are left off the lists, and half of the false claims are chosen to be confusable with the true one.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from evi import LANGUAGE_TAGS, NOW, Turn, get_entry, read_database, read_unscored_turns
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.optimize import Bounds, minimize

from mondegreen.catalog.schema import parse_entry
from mondegreen.extraction import decoder as decoder_module
from mondegreen.extraction.channel import load_channel
from mondegreen.extraction.decoder import Array, Decoder, Evidence
from mondegreen.extraction.factory import build_decoder
from mondegreen.extraction.phonetics import PhoneticEncoder
from mondegreen.text.posteriors import compute_hypothesis_weights

WEIGHTS_PATH = Path(decoder_module.__file__).with_name("weights") / "features.json"
FIELDS = {"code": "postcode", "parsed": "dob", "name": "name", "phrase": "name"}
TURN_COUNTS = {"en": 1035, "pl": 1035}
UNLISTED_SHARE = 0.1
SHORT_LIST_SIZE = 20
# Some callers say another value than their profile's. This floor on a likelihood keeps them from flattening the model.
OUTLIER_PROBABILITY = 0.02
L2_PENALTY = 0.5
MIN_FEATURE_VARIANCE = 0.01
# EVI's lists have no scores, and their later hypotheses are often the first in another format. Other recognizers' ranks
# and scores mean more, so the weight of a hypothesis may not be flattened.
# A low weight for "null" would let any noise be repaired into some value.
MIN_WEIGHTS = {"log_weight": 0.8, "null": -6.5}
SHARED_PRIORS = {"null": -3.0, "log_weight": 1.0, "listed": 3.0, "listed*log_list_size": 0.3}
SHARED_PRIORS |= {"listed_log_rank": 0.0, "listed_log_hypothesis_count": 0.0}
PHONETIC_PRIORS = {
    "phoneme_distance": -1.5,
    "sqrt_phoneme_distance": -1.0,
    "letter_distance": -0.5,
    "is_respelled": 0.0,
}
LIST_DEPENDENT_FEATURES = (
    "shared_surprisal",
    "same_word_count",
    "is_spelled",
    "spelled_name_score",
    "spelled_heard_name_score",
    "spelled_length",
)
POOLED_FEATURES = (
    *(f"{part}_{unit}_similarity" for part in ("mean", "max", "min_word") for unit in ("letter", "phoneme")),
    *(f"common_{part}_length" for part in ("prefix", "suffix", "subsequence")),
)
PRIORS = {
    "code": SHARED_PRIORS
    | {
        "log_likelihood": 1.0,
        "is_confusion_network": 0.0,
        "unspelled_length": 0.0,
        "unspelled_length*log_list_size": 0.0,
        "log_likelihood*log_list_size": 0.0,
    },
    "parsed": SHARED_PRIORS | {"repair_count": -0.3, "is_invalid": -1.0, "has_adjacent_number": -0.5},
    "phrase": SHARED_PRIORS | PHONETIC_PRIORS | {"log_length": 1.0},
    "name": SHARED_PRIORS
    | PHONETIC_PRIORS
    | {"skipped_names": -3.0, "skipped_function_words": -1.0, "is_partial": -2.0, "is_inflected": -1.0}
    | {"other_name_count": -1.0, "spelled_other_name_count": -1.0, "spelled_other_name_count*log_list_size": 0.0}
    | {"spelled_log_likelihood": 0.7, "reading_log_likelihood": 0.7, "reading_name_score_gain": 0.3}
    | dict.fromkeys(
        ("name_score_gain", "heard_name_score", "is_single_word", "is_not_name", "is_reading", "has_ordinary_word"), 0.0
    )
    | dict.fromkeys(
        ("reading_mean_name_score", "reading_is_chunked", "reading_is_single_word", *LIST_DEPENDENT_FEATURES), 0.0
    )
    | {
        f"{name}*log_list_size": 0.0
        for name in (
            "phoneme_distance",
            "is_respelled",
            "name_score_gain",
            "other_name_count",
            "spelled_log_likelihood",
            *LIST_DEPENDENT_FEATURES,
            *(f"{mode}_{feature}" for mode in ("spoken", "spelled") for feature in POOLED_FEATURES),
        )
    },
}
# A true claim that is further than this from every hypothesis was not said in full, and counts as false.
MAX_CLAIM_DISTANCES = {"log_likelihood": -12, "spelled_log_likelihood": -18, "phoneme_distance": 4}


class Task(NamedTuple):
    kind: str
    language: str
    turn: Turn
    decoder: Decoder
    evidence: Evidence
    claim: str | None
    is_right: list[bool]
    """For each row of `evidence`, and then for "none of the candidates"."""


def build_field_decoder(model: str, language: str, values: list[str]) -> Decoder:
    value_type = None if model == "phrase" else parse_entry(get_entry(FIELDS[model], language)).value_type
    decoder = build_decoder(value_type, LANGUAGE_TAGS[language], [(value, value) for value in values], bool(values))
    decoder.weights = PRIORS[model]
    return decoder


def sample_false_claim(turn: Turn, language: str, names: list[list[str]], rng: Random) -> str:
    """Return `turn.value` with one character or one name changed. A homophone is no false claim."""
    is_confusable, value = rng.random() < 0.5, turn.value
    if turn.field == "name":
        words, encode, index = value.split(" ", 1), PhoneticEncoder(language).encode_words, rng.randrange(2)
        nearest = process.extract(words[index], names[index], scorer=Levenshtein.distance, limit=6)
        choices = [name for name, *_ in nearest] if is_confusable else rng.sample(names[index], 6)
        words[index] = rng.choice(
            [name for name in choices if encode((name.lower(),)) != encode((words[index].lower(),))]
        )
        return " ".join(words)
    index = rng.choice([index for index, character in enumerate(value) if character.isalnum()][-6:])
    choices = [c for c in ("0123456789" if value[index].isdigit() else "ABDEFGHJLMNPQRSTUWXYZ") if c != value[index]]
    sources = dict(load_channel(language).list_sources(value[index].lower())) if is_confusable else {}
    character = rng.choices(choices, [sources.get(choice.lower(), 0.002) for choice in choices])[0]
    return value[:index] + character + value[index + 1 :]


def is_claim_audible(evidence: Evidence, claim: str) -> bool:
    cells = evidence.support & np.array([value == claim for value in evidence.values], bool)[:, None]
    distances = sum(evidence.features.get(name, 0) / limit for name, limit in MAX_CLAIM_DISTANCES.items())
    return bool((cells & (distances <= 1)).any())


def iter_tasks(shared: Path, model: str, language: str) -> Iterator[Task]:
    rng, field = Random(0), FIELDS[model]
    database = read_database(shared, language)[field]
    names = [sorted({value.partition(" ")[index] for value in database}) for index in (0, 2)]
    listed = rng.sample(database, round(len(database) * (1 - UNLISTED_SHARE)))
    open_decoder, full_decoder = (build_field_decoder(model, language, values) for values in ([], listed))
    turns = [turn for turn in read_unscored_turns(shared, language) if turn.field == field and turn.hypotheses]
    turns = [turn for turn in turns if not (model == "phrase" and turn.is_spelled)]
    full_list = set(listed)
    for turn in rng.sample(turns, min(TURN_COUNTS[language], len(turns))):
        false_claim = sample_false_claim(turn, language, names, rng)
        # A short list that lacks the caller holds a near miss.
        short_list = [turn.value if rng.random() > 2 * UNLISTED_SHARE else false_claim]
        short_list += rng.sample(database, SHORT_LIST_SIZE - 1)
        weights = compute_hypothesis_weights([None] * len(turn.hypotheses))
        for kind, decoder, claim, expected in (
            ("open", open_decoder, None, set()),
            ("database", full_decoder, None, full_list),
            ("short list", build_field_decoder(model, language, short_list), None, set(short_list)),
            ("true claim", open_decoder, turn.value, {turn.value}),
            ("false claim", open_decoder, false_claim, {false_claim}),
        ):
            evidence = decoder.build_evidence(turn.hypotheses, weights, NOW, claim)
            is_right = [(value or "").casefold() == turn.value.casefold() for value in evidence.values] + [False]
            if (expected and turn.value not in expected) or (claim and not is_claim_audible(evidence, claim)):
                is_right = [value not in expected for value in [*evidence.values, None]]
            elif not any(is_right):
                is_right = [value is None for value in [*evidence.values, None]]
            yield Task(kind, language, turn, decoder, evidence, claim, is_right)


def fit_weights(tasks: list[Task], priors: dict[str, float]) -> dict[str, float]:
    """Return the weights that maximize the penalized likelihood of the right rows of `tasks`."""
    blocks, targets = [], []
    for task in tasks:
        evidence = task.evidence
        if evidence.support.any():
            columns = [np.broadcast_to(evidence.features.get(name, 0.0), evidence.support.shape) for name in priors]
            cells = np.column_stack([column[evidence.support] for column in columns])
            blocks.append(np.vstack([cells, [name == "null" for name in priors]]).astype(np.float32))
            targets.append(np.array(task.is_right)[[*evidence.support.nonzero()[0], -1]])
    features, is_right = np.vstack(blocks), np.concatenate(targets)
    owners = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    starts = np.searchsorted(owners, np.arange(len(blocks)))
    prior = np.array(list(priors.values()))

    def compute_loss(weights: Array) -> tuple[float, Array]:
        scores = (features @ weights.astype(np.float32)).astype(float)
        posteriors = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
        posteriors /= np.add.reduceat(posteriors, starts)[owners]
        right = np.add.reduceat(posteriors * is_right, starts)
        residuals = posteriors * (right[owners] - is_right) / (right + OUTLIER_PROBABILITY)[owners]
        loss = -np.log(right + OUTLIER_PROBABILITY).sum() + L2_PENALTY * ((weights - prior) ** 2).sum()
        return loss, residuals.astype(np.float32) @ features + 2 * L2_PENALTY * (weights - prior)

    # The features differ in scale by orders of magnitude, so L-BFGS converges only on rescaled weights.
    scales = np.sqrt(np.square(features[is_right]).mean(axis=0, dtype=float) + MIN_FEATURE_VARIANCE)

    def compute_scaled_loss(scaled_weights: Array) -> tuple[float, Array]:
        loss, gradient = compute_loss(scaled_weights / scales)
        return loss, gradient / scales

    bounds = Bounds(np.array([MIN_WEIGHTS.get(name, -np.inf) for name in priors]) * scales)
    options = {"maxiter": 200, "maxcor": 50}
    result = minimize(compute_scaled_loss, prior * scales, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    return {name: round(float(weight), 3) for name, weight in zip(priors, result.x / scales, strict=True)}


def fit_model(shared: Path, model: str) -> list[Task]:
    """Fit and write the weights of `model`, and return its tasks."""
    tasks = [task for language in LANGUAGE_TAGS for task in iter_tasks(shared, model, language)]
    weights = json.loads(WEIGHTS_PATH.read_bytes()) | {model: fit_weights(tasks, PRIORS[model])}
    WEIGHTS_PATH.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    return tasks


if __name__ == "__main__":
    for name in sys.argv[2:] or FIELDS:
        fit_model(Path(sys.argv[1]), name)
