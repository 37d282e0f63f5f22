"""Conversion of older model formats to the current one, at load time."""

from itertools import zip_longest
from typing import Any

import msgspec

from mondegreen.inference.manifest import Calibration
from mondegreen.inference.ranker import SLOT_FEATURE_GROUPS
from mondegreen.inference.statistics import DECLARATIVE, POOLED, ExampleStatistics, IntentProfile, get_cue_group
from mondegreen.inference.vocabulary import Tokenizer, Vocabulary
from mondegreen.text.cues import BLOCKING_KINDS, get_cues
from mondegreen.text.language import UNKNOWN

type Members = dict[str, bytes]
"""The contents of a model file by member name."""

# The ranker's group, and its feature for each weight, of the vectors in format 3. Older formats have shorter vectors.
_FORMAT_3_FEATURES = {
    "tagged": (
        "span",
        "bias span_logit first_hypothesis_lead competing_posterior known log_unseen_probability foreign unlisted "
        "log_length wider_posterior log_coverage peak_logit_lead word_error_probability unlisted_log_catalog_size "
        "null",
    ),
    "listed": (
        "classifier",
        "bias value_logit root_span_posterior first_hypothesis_lead competing_posterior span_posterior foreign "
        "phonetic_similarity",
    ),
}
_CONFIDENCE_WEIGHT_COUNT = len(Calibration().confidence_weights)


def migrate_members(members: Members, version: int) -> Members:
    """Return `members`, read from a file of the older format `version`, in the current format.

    Labels, network, values and catalog stay, and so do the fitted weights of features that the ranker still has.
    """
    if version < 2:
        members = {"catalog.json": b"{}", "pronunciations.bin": b""} | members
    manifest = msgspec.json.decode(members["manifest.json"], type=dict[str, Any])
    if version < 4:
        _add_ranker(manifest, msgspec.json.decode(members["vocabulary.json"], type=Vocabulary))
    # Format 4 has copies of its release's default weights, and no count of declarative examples.
    calibration = manifest.setdefault("calibration", {})
    weights = calibration["ranker_weights"] = {
        name: group for name, group in calibration.get("ranker_weights", {}).items() if name in SLOT_FEATURE_GROUPS
    }
    for name, group in weights.items() if version == 4 else ():
        weights[name] = dict.fromkeys(SLOT_FEATURE_GROUPS[name].__struct_fields__, 0.0) | group
    for profile in manifest.get("statistics", {}).get("profiles", {}).values():
        profile.setdefault("cues", {})[DECLARATIVE] = profile.get("example_count", 0)
    return members | {"manifest.json": msgspec.json.encode(manifest)}


def _add_ranker(manifest: dict[str, Any], vocabulary: Vocabulary) -> None:
    """Add the ranker's weights and statistics to the `manifest` of a format before 4."""
    calibration = manifest.get("calibration", {})
    weights = calibration["ranker_weights"] = {
        group: dict(zip_longest(names.split(), calibration[key], fillvalue=0.0))
        for key, (group, names) in _FORMAT_3_FEATURES.items()
        if key in calibration
    }
    if "span" in weights:  # one feature held both: 1 + log(count) / 2
        weights["span"]["log_count"] = weights["span"]["known"] / 2
        weights["span"]["unlisted_log_length"] = 0.0  # its `log_length` was fitted on unlisted values too
    if "answer" in calibration:  # features that were added later get the weight 0
        calibration["answer"] += [0.0] * (_CONFIDENCE_WEIGHT_COUNT - len(calibration["answer"]))
    manifest["statistics"] = msgspec.to_builtins(_estimate_statistics(vocabulary, manifest.get("language", UNKNOWN)))


def _estimate_statistics(vocabulary: Vocabulary, language: str) -> ExampleStatistics:
    """Return statistics in which every intent has each kind of cue that any example may have had.

    Older formats record only the words of all examples together, so only the other kinds can be refused.
    """
    tokenizer, phrases = Tokenizer(msgspec.structs.replace(vocabulary, subwords=None)), get_cues(language).phrases
    groups = [
        get_cue_group(kind)
        for kind in BLOCKING_KINDS
        if kind != "hallucination" and any(all(map(tokenizer.get_word_id, words)) for words in phrases.get(kind, ()))
    ]
    return ExampleStatistics({POOLED: IntentProfile(example_count=1, cues=dict.fromkeys(groups, 1))})
