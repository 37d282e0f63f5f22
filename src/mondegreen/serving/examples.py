"""Example requests for the page. A model file holds no training sentences, so they are generated from its labels."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from mondegreen.inference.model import Model
from mondegreen.results import Result

_MAX_EXAMPLE_COUNT = 12
_MAX_VALUES_PER_SLOT = 15
_MAX_SLOTS_PER_INTENT = 3
_TYPED_PHRASES = {"number": "10", "money": "$20", "date": "tomorrow", "time": "7:30 pm", "duration": "10 minutes"}


def build_examples(model: Model) -> dict[str, Any]:
    """Return the slots of `model` with some of their values, and requests that it parses to the intent they name."""
    slots = model.describe_slots(_MAX_VALUES_PER_SLOT)
    # The fewer intents a slot occurs with, the better it illustrates one.
    ranked_slots = sorted(slots, key=lambda slot: len(slot["intents"]))
    groups = [(name, [slot for slot in ranked_slots if name in slot["intents"]]) for name in model.info()["intents"]]
    # A model without intents has one example for each slot.
    groups = sorted(groups, key=lambda group: not group[1]) or [(None, [slot]) for slot in slots]
    examples: list[str] = []
    for intent, intent_slots in groups[:_MAX_EXAMPLE_COUNT]:
        texts = _iter_phrasings(intent or "", intent_slots[:_MAX_SLOTS_PER_INTENT])
        examples += islice((text for text in texts if _is_valid_example(model.parse(text), intent)), 1)
    return {"examples": examples, "slots": slots}


def _iter_phrasings(intent: str, slots: list[dict[str, Any]]) -> Iterator[str]:
    """Yield requests made of the words of `intent` and a value of one of `slots`, the most natural first."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", intent).lower())
    for slot in slots:
        name = slot["name"].lower()
        for phrase in [_TYPED_PHRASES[slot["type"]]] if slot["type"] in _TYPED_PHRASES else slot["values"][:2]:
            if slot["type"] == "number":  # the slot's name is usually the unit
                yield " ".join([*words, phrase] if name in words else [*words, phrase, name])
            # The value replaces its slot's name: `call_contact` gives "call Hugh".
            yield " ".join([*(word for word in words if word != name), phrase])
            yield " ".join([phrase, *words])
    yield " ".join(words)


def _is_valid_example(result: Result, intent: str | None) -> bool:
    return not result.rejected and result.intent == intent and all(slot.value for slot in result.slots)
