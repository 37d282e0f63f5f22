"""Split the training data into cross-validation folds."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

from mondegreen.records import Record
from mondegreen.training.utterances import Utterance

type Fold = tuple[list[Utterance], list[Utterance]]
"""A train set and a validation set."""
type _Strata = dict[object, list[list[int]]]
"""By intents, the groups of example indices that stay on one side of each split."""

# Enough to estimate a low quantile of the scope score. Smaller datasets hold out more, and in more folds.
TARGET_VALIDATION_SIZE = 300
MIN_VALIDATION_FRACTION, MAX_VALIDATION_FRACTION = 0.12, 0.25
MAX_VALIDATION_SIZE = 1_500
MIN_TRAIN_EXAMPLES_PER_LABEL = 2
# Two examples of an intent are near-duplicates above this cosine of their IDF-weighted words.
NEAR_DUPLICATE_COSINE = 0.5
MAX_CLUSTER_FRACTION = 1 / 3
# Clustering is quadratic, and a larger intent has near-duplicates of real requests too.
MAX_CLUSTERED_COUNT = 200


def split_folds(utterances: Sequence[Utterance], max_fold_count: int, seed: int) -> list[Fold]:
    """Return at most `max_fold_count` folds with disjoint validation sets, stratified by intent.

    Each label's last examples stay in every train set, so the only fold may have an empty validation set.
    """
    examples = [utterance for utterance in utterances if utterance.is_example]
    label_counts = Counter(label for utterance in examples for label in get_record_labels(utterance.record))
    fraction = min(max(TARGET_VALIDATION_SIZE / len(examples), MIN_VALIDATION_FRACTION), MAX_VALIDATION_FRACTION)
    fold_size = min(MAX_VALIDATION_SIZE, round(fraction * len(examples)))
    groups, folds = _shuffle_groups(utterances, random.Random(seed)), list[Fold]()
    while len(folds) < max_fold_count and sum(len(fold[1]) for fold in folds) < TARGET_VALIDATION_SIZE:
        train_counts, held_out, remaining = label_counts.copy(), set[int](), []
        for group in groups:
            counts = Counter(label for index in group for label in get_record_labels(utterances[index].record))
            if len(held_out) + len(group) <= fold_size and all(
                train_counts[label] - count >= MIN_TRAIN_EXAMPLES_PER_LABEL for label, count in counts.items()
            ):
                train_counts.subtract(counts)
                held_out.update(group)
            else:
                remaining.append(group)
        if folds and not held_out:
            break
        groups, train_set = remaining, [u for index, u in enumerate(utterances) if index not in held_out]
        folds.append((train_set, [utterances[index] for index in sorted(held_out)]))
    return folds


def _shuffle_groups(utterances: Sequence[Utterance], rng: random.Random) -> list[list[int]]:
    """Return the examples' indices in groups of duplicates, ordered so that any prefix has the intents' proportions."""
    # Duplicates stay on one side, or validation would measure memorization.
    groups: defaultdict[object, list[int]] = defaultdict(list)
    for index, utterance in enumerate(utterances):
        if utterance.is_example:
            groups[tuple(utterance.texts), utterance.record.context].append(index)
    strata: _Strata = defaultdict(list)
    for group in rng.sample(list(groups.values()), len(groups)):
        strata[utterances[group[0]].record.intents].append(group)
    if not any(utterance.record.slots or utterance.nbest for utterance in utterances if utterance.is_example):
        strata |= _merge_near_duplicates(strata, utterances)
    keyed = [
        ((i + rng.random()) / len(stratum), group) for stratum in strata.values() for i, group in enumerate(stratum)
    ]
    return [group for _, group in sorted(keyed)]


def _merge_near_duplicates(strata: _Strata, utterances: Sequence[Utterance]) -> _Strata:
    """Return the `strata` that are small enough, with groups of nearly the same words merged.

    Written examples come in variations of a few phrasings, and so resemble each other more than real requests do.
    With slots, it is the values that vary, and real n-best lists are a sample of the traffic.
    """
    word_sets = [set(chain.from_iterable(utterance.texts)) for utterance in utterances]
    weights = {word: math.log1p(len(utterances) / n) ** 2 for word, n in Counter(chain(*word_sets)).items()}
    norms = [math.sqrt(math.fsum(map(weights.__getitem__, words))) for words in word_sets]

    def is_near_duplicate(index: int, other: int) -> bool:
        dot_product = math.fsum(map(weights.__getitem__, word_sets[index] & word_sets[other]))
        return dot_product > NEAR_DUPLICATE_COSINE * norms[index] * norms[other]

    merged: _Strata = {key: [] for key, groups in strata.items() if len(groups) <= MAX_CLUSTERED_COUNT}
    for key, clusters in merged.items():
        for group in strata[key]:
            candidates = (cluster for cluster in clusters if len(cluster) < MAX_CLUSTER_FRACTION * len(strata[key]))
            if cluster := next((c for c in candidates if any(is_near_duplicate(group[0], i) for i in c)), None):
                cluster.extend(group)
            else:
                clusters.append(list(group))
    return merged


def get_record_labels(record: Record) -> list[tuple[str, object]]:
    """Return a (label type, name) pair for the domain, each intent and each slot of `record`."""
    return [
        ("domain", record.domain),
        *(("intent", name) for name in record.intents or [record.intent and None]),
        *(("slot", slot.name) for slot in record.slots or ()),
    ]
