"""Slot mentions, and edits of a word sequence that keep them aligned."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from mondegreen.records import SlotLabel
from mondegreen.text.tokenization import Words

type SlotValue = tuple[SlotLabel, Words]
"""A label and the words that express it."""


class Mention(NamedTuple):
    """A slot label with the indices of its first and last word."""

    slot: SlotLabel
    first: int
    last: int


def substitute_values(
    words: Words, mentions: list[Mention], sample_value: Callable[[SlotValue], SlotValue]
) -> tuple[Words, list[Mention]]:
    """Return `words` and `mentions` with each mentioned value replaced by `sample_value` of it."""
    new_words: Words = ()
    new_mentions, end = [], 0
    for slot, first, last in sorted(mentions, key=lambda mention: mention.first):
        new_slot, value_words = sample_value((slot, words[first : last + 1]))
        new_words += words[end:first]
        new_mentions.append(Mention(new_slot, len(new_words), len(new_words) + len(value_words) - 1))
        new_words, end = new_words + value_words, max(end, last + 1)
    return new_words + words[end:], new_mentions


def join_initials(words: Words, mentions: list[Mention]) -> tuple[Words, list[Mention]]:
    """Return `words` and `mentions` with "u s a" written as "usa". Letters are not joined across a mention's edge."""
    boundaries = {boundary for _, first, last in mentions for boundary in (first, last + 1)}
    new_words, new_indices = list(words[:1]), [0]
    for index, (previous, word) in enumerate(pairwise(words), 1):
        if _is_initial(previous) and _is_initial(word) and index not in boundaries:
            new_words[-1] += word
        else:
            new_words.append(word)
        new_indices.append(len(new_words) - 1)
    return tuple(new_words), [Mention(slot, new_indices[first], new_indices[last]) for slot, first, last in mentions]


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.islower()  # only alphabetic scripts have case
