"""Encode labels as the target arrays of `network.losses`."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import UNSET

from mondegreen.augmentation.mentions import Mention
from mondegreen.catalog.lexicon import normalize_value
from mondegreen.inference.features import Arrays
from mondegreen.inference.manifest import Labels
from mondegreen.inference.nbest import NBestList
from mondegreen.records import Record, SlotLabel
from mondegreen.text.alignment import align_words, get_column
from mondegreen.text.tokenization import Words


class Targets:
    def __init__(self, labels: Labels, tagger: str) -> None:
        self._tagger = tagger
        self._labels = labels
        self._domains = {name: index for index, name in enumerate(labels.domains)}
        self._intents = {name: index for index, name in enumerate(labels.intents)}
        self._slots = {slot.name: index for index, slot in enumerate(labels.slots)}
        self._values = {(labels.slots[s].name, normalize_value(value)): i for i, (s, value) in enumerate(labels.values)}

    def build_targets(
        self,
        record: Record,
        slots: Iterable[SlotLabel],
        mentions: Sequence[Sequence[Mention]],
        length: int,
        is_negative: bool,
    ) -> Arrays:
        """Return one example's targets. `mentions` has a list per hypothesis; the longest has `length` words."""
        labels = self._labels
        intents = [self._intents[name] for name in record.intents if name in self._intents]
        if not intents and labels.intent_width > len(labels.intents):
            intents = [len(labels.intents)]
        domain = self._domains.get(record.domain or None)
        values = [self._values.get((slot.name, normalize_value(slot.value))) for slot in slots] if self._values else []
        # Real n-best lists without an intent are mostly misrecognized requests, so they do not train the scope head.
        has_text_label = record.intent is not UNSET and record.hypotheses is None
        in_scope = record.is_in_scope
        return {
            "domain": _encode_multi_hot(len(labels.domains), [domain]),
            "intent": _encode_multi_hot(labels.intent_width, intents),
            "value": _encode_multi_hot(len(labels.values), values),
            **(
                {"span": self._encode_spans(mentions, length)}
                if self._tagger != "iob"
                else self._encode_tags(mentions, length)
            ),
            "scope": np.array([in_scope], np.float32),
            "has_scope": np.array(in_scope or is_negative or has_text_label, np.float32),
            "is_heard": np.array(record.hypotheses is not None, np.float32),
            "has_domain": np.array(record.domain is not UNSET, np.float32),
            "has_intent": np.array(record.intent is not UNSET, np.float32),
            **dict.fromkeys(("has_value", "has_span"), np.array(record.slots is not UNSET, np.float32)),
        }

    def _encode_spans(self, mentions: Sequence[Sequence[Mention]], length: int) -> np.ndarray:
        spans = np.zeros((len(mentions), length, min(length, self._labels.max_span_length)), np.int16)
        for hypothesis, hypothesis_mentions in enumerate(mentions):
            for slot, first, last in hypothesis_mentions:
                if last - first < self._labels.max_span_length:
                    spans[hypothesis, last, last - first] = self._slots[slot.name] + 1
        return spans

    def _encode_tags(self, mentions: Sequence[Sequence[Mention]], length: int) -> Arrays:
        tags = np.zeros((len(mentions), length), np.int16)
        for hypothesis, hypothesis_mentions in enumerate(mentions):
            for slot, first, last in hypothesis_mentions:
                tags[hypothesis, first] = 1 + self._slots[slot.name]
                tags[hypothesis, first + 1 : last + 1] = 1 + self._slots[slot.name] + len(self._slots)
        return {"tags": tags}


def build_word_confidence_targets(transcript: Words | None, nbest: NBestList, length: int) -> Arrays:
    """Return for each word of `nbest` whether it is aligned with the same word in `transcript`."""
    targets = np.zeros((len(nbest.words), length), np.float32)
    if transcript is not None:
        reference_tokens = {(get_column(index), word) for index, word in enumerate(transcript)}
        for hypothesis, words in enumerate(nbest.words):
            targets[hypothesis, : len(words)] = [
                token in reference_tokens for token in zip(align_words(transcript, words), words, strict=True)
            ]
    return {"proof": targets, "has_proof": np.array(transcript is not None, np.float32)}


def _encode_multi_hot(width: int, indices: Iterable[int | None]) -> np.ndarray:
    targets = np.zeros(width, np.float32)
    for index in indices:
        if index is not None:
            targets[index] = 1
    return targets
