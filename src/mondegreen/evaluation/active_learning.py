"""Select the log records to label, by uncertainty sampling."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec

from mondegreen.evaluation.outcomes import get_first_hypothesis
from mondegreen.records import Record
from mondegreen.results import Result
from mondegreen.text.tokenization import split_words

_TEST_FRACTION = 0.25


def select_for_review(
    logs: Sequence[Record], results: Sequence[Result], count: int, seed: int = 0, test_share: float = _TEST_FRACTION
) -> list[dict[str, Any]]:
    """Return `count` of `logs`, prelabeled with their `results`: a random `test_share`, then the most uncertain."""
    shuffled_indices = random.Random(seed).sample(range(len(logs)), len(logs))
    test_count = round(test_share * min(count, len(logs)))
    indices_by_words = defaultdict(list)
    for index in shuffled_indices[test_count:]:
        if words := next(filter(None, (split_words(hypothesis.text) for hypothesis in logs[index].nbest)), ()):
            indices_by_words[words].append(index)
    # One label covers every record with the same words, so priority grows with their number.
    priorities = {
        max(group, key=lambda index: _compute_uncertainty(results[index])): math.sqrt(len(group))
        * sum(_compute_uncertainty(results[index]) for index in group)
        / len(group)
        for group in indices_by_words.values()
    }
    train_indices = sorted(priorities, key=lambda index: -priorities[index])[: count - test_count]
    splits = {"test": shuffled_indices[:test_count], "train": train_indices}
    return [
        _build_prelabeled_record(logs[index], results[index], split)
        for split, indices in splits.items()
        for index in indices
    ]


def _compute_uncertainty(result: Result) -> float:
    # Capped, because the likeliest cause of zero confidence is unintelligible audio.
    return min(max(1 - result.confidence, 0.5 * result.rejected), 0.8)


def _build_prelabeled_record(record: Record, result: Result, split: str) -> dict[str, Any]:
    """Return `record` with the labels of `result`. The keys to be corrected come first."""
    intents = [intent.name for intent in result.intents]
    labels = {
        "intent": intents if len(intents) > 1 else result.intent,
        "slots": [{"name": slot.name, "value": slot.value or slot.heard} for slot in result.slots],
        **({"domain": result.domain} if result.domain else {}),
    }
    return {"review": split, "heard": get_first_hypothesis(record), **labels, **msgspec.to_builtins(record)}
