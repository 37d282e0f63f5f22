"""Fit the ranker's default weights, and write them to src/mondegreen/inference/ranker_weights.json.

The data is every second record of the development splits in regression.py, the dev cases in commands/, and synthetic
cases from speech_forms.py. The shared cases.jsonl and commands.jsonl are not used. A model that is missing from
MODEL_DIRECTORY is trained first.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from command_cases import RawRecord, read_domain
from data import sample_catalog
from regression import JOBS, find_path
from speech_forms import CaseGenerator

import mondegreen
from mondegreen.augmentation.simulation import simulate_records
from mondegreen.catalog.lexicon import normalize_value
from mondegreen.catalog.schema import to_catalog
from mondegreen.inference import ranker as ranker_module
from mondegreen.inference.model import Model
from mondegreen.inference.model_file import read_model_file
from mondegreen.inference.ranker import READING_FEATURE_GROUPS, Lattice, Reading
from mondegreen.inference.reading_features import ClosedActionFeatures
from mondegreen.records import Record, to_record
from mondegreen.training.ranker_fitting import (
    PINNED_STRENGTH,
    SLOT_SPACE,
    Choice,
    FeatureSpace,
    Matrix,
    fit_log_linear,
    iter_slot_choices,
)

WEIGHTS_PATH = Path(ranker_module.__file__).with_name("ranker_weights.json")
READING_SPACE = FeatureSpace(READING_FEATURE_GROUPS)
GERMAN_DOMAINS = ("haushalt", "buero")
DOMAINS = ("assistant", "bank", "car", "hotel", "workshop", "greenhouse", "office", "clinic", *GERMAN_DOMAINS)
DOMAIN_MODELS = [*DOMAINS, "assistant.compact", "hotel.compact", "workshop.compact"]
VALUE_KINDS = ("plain", "sound", "unknown-name", "partial-name", "list", "title")
"""The kinds of written case in which every word of a value is meant."""
MOOD_KINDS = ("plain", "polite-question", "negation", "question", "statement", "modifier")
MAX_RECORD_COUNT = 700
PRIOR_STRENGTH = 0.3
WRITTEN_CASE_WEIGHT = 3.0
CORPUS_WEIGHT = 2.0
WRONG_ACTION_COST = 4.0
"""As a multiple of the cost of a refusal. The corpora are scored by accuracy, so there both cost the same."""
SIMULATED_CASE_WEIGHT = 0.5
NULL = "<null>"
# Correlated features can otherwise trade off into weights that fit this data and are unsafe on any other.
NEGATIVE_FEATURES = frozenset(
    """near_match near_match_logit closed_weak_openers
    function_words initial_cue foreign carrier_words competing_posterior wider_posterior
    remainder distance phoneme_error_rate character_error_rate worst_word_error_rate
    lone_substituted_word lone_character_error_rate
    short_catalog_distance inside_longer_match partial_inside_longer_match
    foreign_mention foreign_slots null_values stray_nulls unlisted_values
    unlisted_in_new_context cues_in_open_values value_length_surprisal repeated_slots unjoined_values
    repeated_single_slots repeated_values several_repeated_slots no_known_word missing_keyword competing_intent
    competing_keywords unexplained_words unexplained_noun unexplained_head replaced_keyword
    unknown_words inflected_keywords outranked unexplained_unrequested bare_statement mismatched_carrier_words
    substituted_word prohibition negation retraction reversal correction question question_mark statement report
    declarative exception condition time quantity hallucination unseen_cues rare_cues negated_keyword
    splits_value keyword_distance lost_slots fragments closed_lost_slots
    unlisted_for_keyword dropped_command dropped_keyword_rate""".split()  # noqa: SIM905
)
# Where wording is open, the network alone judges it: these overrule it more often wrongly than rightly.
CLOSED_ONLY_FEATURES = frozenset(
    """keyword_rate no_known_word missing_keyword competing_keywords unexplained_words unknown_words unexplained_noun
    unexplained_head unexplained_unrequested inflected_keywords competing_intent
    unexplained_novelty cue_novelty replaced_keyword""".split()  # noqa: SIM905
)
PINNED_FEATURES = {"action": CLOSED_ONLY_FEATURES, "closed_action": {"cue_prevalence", "cue_on_topic"}}
POSITIVE_FEATURES = frozenset(
    """expected whole_answer span_logit overlap_logit log_coverage slot_log_odds expected_intent
    keyword_rate hypothesis_log_weight written_posterior written_in_first
    unexplained_novelty cue_novelty cue_on_topic synonym_log_rate matches_example_inexactly""".split()  # noqa: SIM905
)


class Dataset(NamedTuple):
    name: str
    model: Model
    cases: list[RawRecord]
    weight: float
    fits_slots: bool
    """Every word of a value in the cases is meant, so that slots can be fitted on the unsegmented utterance."""


def read_raw_records(path: Path) -> list[RawRecord]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
        return [{"slots": []} | json.loads(line) for line in lines]


def read_training_data(name: str, shared_directory: Path) -> tuple[list[RawRecord], dict[str, Any], str | None]:
    """Return the examples, the catalog and the recipe of the model `name`."""
    if name not in JOBS:
        domain = read_domain(name.partition(".")[0])
        return domain.train, domain.catalog, name.partition(".")[2] or None
    job, catalog = JOBS[name], {}
    if job.catalog_path:
        path = find_path(shared_directory, job.catalog_path)
        catalog = json.loads(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
    return read_raw_records(find_path(shared_directory, job.train_path)), catalog, job.recipe


def load_or_train(name: str, shared_directory: Path, model_directory: Path) -> Path:
    """Return the path of the model `name` in `model_directory`, training it if it is absent."""
    if not (path := model_directory / f"{name}.mdg").exists():
        records, catalog, recipe = read_training_data(name, shared_directory)
        model_directory.mkdir(parents=True, exist_ok=True)
        mondegreen.train(records, catalog=catalog, recipe=recipe, progress=False).save(path)
    return path


def iter_datasets(shared_directory: Path, model_directory: Path) -> Iterator[Dataset]:
    for seed, name in enumerate(dict.fromkeys([*DOMAIN_MODELS, *JOBS])):
        file = read_model_file(load_or_train(name, shared_directory, model_directory))
        calibration = msgspec.structs.replace(file.manifest.calibration, ranker_weights={})
        manifest = msgspec.structs.replace(file.manifest, calibration=calibration)
        model = Model(msgspec.structs.replace(file, manifest=manifest))
        if name in DOMAIN_MODELS:
            yield from iter_domain_datasets(name, model, shared_directory, seed)
            continue
        for pattern in JOBS[name].dev_paths:
            records = read_raw_records(path := find_path(shared_directory, pattern))[::2]
            records = random.Random(0).sample(records, min(len(records), MAX_RECORD_COUNT))
            is_chained = path.parent.name == "mixsnips"
            yield Dataset(
                f"{name} {path.parent.name}", model, records, 1 if is_chained else CORPUS_WEIGHT, not is_chained
            )
            if name == "catslu-map.compact":  # real speech with names that the catalog lacks
                thinned = sample_catalog(read_training_data(name, shared_directory)[1], random.Random(1))
                thinned_model = Model(model._file, catalog=to_catalog(thinned, "the thinned catalog"))
                yield Dataset(f"{name} thinned", thinned_model, records, CORPUS_WEIGHT, True)
            if path.parent.name in ("snips", "slurp"):
                forms = CaseGenerator(records, {}, seed).iter_form_cases(40, has_narrow_scope=False)
                yield Dataset(f"{name} forms", model, list(forms), 1, False)


def iter_domain_datasets(name: str, model: Model, shared_directory: Path, seed: int) -> Iterator[Dataset]:
    examples, catalog, _ = read_training_data(name, shared_directory)
    if name not in GERMAN_DOMAINS:
        generator = CaseGenerator(examples, catalog, seed)
        yield Dataset(f"{name} values", model, add_asr_errors(list(generator.iter_value_cases(200)), seed), 2, True)
        yield Dataset(f"{name} forms", model, list(generator.iter_form_cases(20, has_narrow_scope=True)), 1, False)
    yield Dataset(f"{name} examples", model, [r | {"is_example": True} for r in examples if r["intent"]], 1, False)
    if name not in JOBS:
        cases = read_domain(name.partition(".")[0]).dev
        for fits_slots in (False, True):
            selected = [case for case in cases if (case["id"].rpartition("-")[0] in VALUE_KINDS) == fits_slots]
            yield Dataset(f"{name} cases", model, selected, WRITTEN_CASE_WEIGHT, fits_slots)
        if name in DOMAINS:  # a model without a catalog must refuse the same forms
            selected = [case for case in cases if case["id"].rpartition("-")[0] in MOOD_KINDS]
            selected = [{key: value for key, value in case.items() if key != "commands"} for case in selected]
            bare_model = Model(msgspec.structs.replace(model._file, catalog={}))
            yield Dataset(f"{name} without catalog", bare_model, selected, WRITTEN_CASE_WEIGHT, False)


def add_asr_errors(cases: list[RawRecord], seed: int) -> list[RawRecord]:
    """Return `cases` with simulated hypotheses for those whose values are all written in the text as listed."""
    rng, results = random.Random(seed), []
    simulated = simulate_records([Record(text=case["text"]) for case in cases], None, "en", seed)
    for case, record in zip(cases, simulated, strict=True):
        is_plain = len(case.get("hypotheses", ())) < 2 and all(
            slot["value"] and slot["value"] in case["text"] for slot in case["slots"]
        )
        hypotheses = msgspec.to_builtins(record.hypotheses)[: rng.choice((1, 5))]
        results.append(
            case | {"hypotheses": hypotheses, "is_simulated": True} if is_plain and rng.random() < 0.6 else case
        )
    return results


def build_record(case: RawRecord) -> Record:
    slots = [{"name": slot["name"], "value": slot["value"] or NULL} for slot in case["slots"]]
    return to_record({key: value for key, value in case.items() if key != "commands"} | {"slots": slots}, "case")


def build_reading_choice(case: RawRecord, lattice: Lattice, model: Model) -> Choice | None:
    """Return the choice among the readings of `lattice`, or `None` if none has the intents of `case`."""
    decoder, calibration = model._pipeline.decoder, model._file.manifest.calibration
    if case.get("is_example"):  # it stands for the rare example that a network fails to learn
        noise = np.random.default_rng(len(case["text"])).normal(0, 1, len(lattice.intent_logits))
        lattice.intent_logits = (np.array(lattice.intent_logits) / 4 + noise).tolist()
    parses = decoder.parse_lattice(lattice, calibration)
    if 2 * parses[0][0].in_scope < 1 and not lattice.closed_fraction:  # the scope threshold rejects it
        return None
    readings = decoder.get_ranker(calibration).rank_readings(lattice, parses, beam_size=64)
    grades = np.array([grade_reading(reading, case, lattice.record) for reading in readings])
    is_harmless = np.array([not reading.actions or has_null_value(reading) for reading in readings])
    if "commands" in case and grades.max() < 2:  # nothing is right, so the best is to do nothing
        grades = is_harmless.astype(int)
    if not grades.any() or grades.min() == grades.max():
        return None
    features = np.array(list(map(build_reading_vector, readings)))
    if case.get("is_synthetic"):  # it stands for a new sentence, though it is made from an example
        features[:, [name.startswith("matches_example") for _, name in READING_SPACE.names]] = 0
    is_refusal = ("commands" in case and not case["commands"]) or "accepted_intents" in case
    is_correct = grades == grades.max()
    is_wrong = ~is_correct & (is_refusal | ("commands" in case) & ~is_harmless)
    return Choice(features, is_correct, log_costs=np.log(WRONG_ACTION_COST) * is_wrong)


def has_null_value(reading: Reading) -> bool:
    return any(candidate.is_null for parse in reading.actions for candidate in parse.slots.accepted)


def build_reading_vector(reading: Reading) -> Matrix:
    vector = READING_SPACE.build_vector(
        *filter(None, [reading.features, *(p.segment.features for p in reading.parses)])
    )
    for parse in reading.parses:
        vector += (1 - parse.closed_fraction) * READING_SPACE.build_vector(parse.features)
        if parse.closed_fraction:
            closed_features = ClosedActionFeatures(*msgspec.structs.astuple(parse.features))
            vector += parse.closed_fraction * READING_SPACE.build_vector(closed_features)
    return vector


def grade_reading(reading: Reading, case: RawRecord, record: Record) -> int:
    """Return 2 if `reading` has the commands of `case`, 1 if it has only their intents, and otherwise 0."""
    actions = reading.actions
    intents = [intent for parse in actions for intent in parse.intents]
    if not record.is_in_scope:
        return 2 * (not actions or (bool(intents) and set(intents) <= set(case.get("accepted_intents", ()))))
    if "commands" in case:
        is_right = intents == case["intent"]
    else:
        is_right = bool(actions) and ("intent" not in case or sorted(intents) == sorted(record.intents))
    slots = [
        (candidate.slot.schema.name, NULL if candidate.is_null else candidate.key)
        for parse in actions
        for candidate in parse.slots.accepted
    ]
    expected = [(slot.name, slot.value) for slot in record.slots or ()]
    found_counts, expected_counts = (Counter((n, normalize_value(v)) for n, v in pairs) for pairs in (slots, expected))
    return is_right * (1 + (found_counts == expected_counts))


def collect_choices(datasets: list[Dataset], *, for_slots: bool) -> Iterator[tuple[str, Choice]]:
    for dataset in datasets:
        if for_slots and not dataset.fits_slots:
            continue
        model = Model(dataset.model._file, catalog=dataset.model._catalog)  # with the current default weights
        ranker = model._pipeline.decoder.get_ranker(model._file.manifest.calibration)
        lattices = model._pipeline.build_predictions(list(map(build_record, dataset.cases)))
        for case, lattice in zip(dataset.cases, lattices, strict=True):
            if for_slots:
                weight = SIMULATED_CASE_WEIGHT if case.get("is_simulated") else dataset.weight
                cost = WRONG_ACTION_COST if "commands" in case else 1.0
                choices = [choice._replace(weight=weight) for choice in iter_slot_choices(lattice, ranker, cost)]
            else:
                choice = build_reading_choice(case, lattice, model) if any(lattice.nbest.words) else None
                choices = [choice._replace(weight=choice.weight * dataset.weight)] if choice else []
            yield from ((dataset.name, choice) for choice in choices)


def fit_weights(space: FeatureSpace, choices: list[Choice]) -> None:
    """Fit the weights of `space` on `choices`, and make them the defaults of this process and of the package."""
    defaults = ranker_module.load_default_weights()
    vector = space.to_vector(defaults)
    signs = np.array([(name in POSITIVE_FEATURES) - (name in NEGATIVE_FEATURES) for _, name in space.names])
    is_pinned = [name in PINNED_FEATURES.get(group, ()) for group, name in space.names]
    strengths = np.where(is_pinned, PINNED_STRENGTH, PRIOR_STRENGTH)
    vector = fit_log_linear(choices, 0 * vector, strengths, np.where(is_pinned, 0, vector), signs)
    defaults |= space.to_weights(vector)
    WEIGHTS_PATH.write_text(json.dumps(defaults, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the directory that contains data/ and cases/")
    parser.add_argument("model_directory", type=Path)
    parser.add_argument("--rounds", type=int, default=2, help="the search depends on the weights, so fits alternate")
    options = parser.parse_args()
    datasets = list(iter_datasets(options.shared, options.model_directory))
    for _ in range(options.rounds):
        for space in (SLOT_SPACE, READING_SPACE):
            choices = [choice for _, choice in collect_choices(datasets, for_slots=space is SLOT_SPACE)]
            fit_weights(space, choices)
            print(f"Fitted {len(space.names)} weights on {len(choices):,} choices.", flush=True)


if __name__ == "__main__":
    main()
