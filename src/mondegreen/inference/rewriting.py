"""Rewrites of a word sequence that undo repetitions, corrections, ellipsis and anaphora.

A rewrite is a tuple of indices into the first hypothesis, so that slots keep their offsets in the caller's text.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import filterfalse, groupby
from types import MappingProxyType
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from mondegreen.inference.reading_features import SegmentFeatures
from mondegreen.text.cues import CueLexicon
from mondegreen.text.tokenization import Words

type Indices = tuple[int, ...]

MAX_PHRASE_LENGTH = 16
"""The most words that a repetition or a correction may cover."""


class Rewrite(NamedTuple):
    indices: Indices
    features: SegmentFeatures
    replaced: Indices = ()
    """The words that a correction removed."""
    substitutes: Mapping[int, Words] = MappingProxyType({})
    """By index, the words to read instead of the one that was heard."""
    intents: frozenset[str] | None = None
    """The intents whose examples have the `substitutes`."""


class Splice(NamedTuple):
    indices: Indices
    similarity: float
    """Between the inserted words and the replaced ones, from 0 to 1."""
    replaced: Indices


def remove_repetitions(
    words: Words, pauses: frozenset[str], is_cut_off: Callable[[int], bool], may_remove: Callable[[Indices], bool]
) -> Indices:
    """Return the indices of `words` without filled `pauses`, cut-off words and all but the last copy of a repetition.

    `is_cut_off` confirms that a prefix of the next word is no word itself, and `may_remove` that a copy may go.
    """
    kept: list[int] = []  # in reverse order
    for index in reversed(range(len(words))):
        word = words[index]
        if word in pauses and may_remove((index,)):
            continue
        # The speaker may go back a word: "the cur- the curtains".
        if any(words[other].startswith(word) and words[other] != word for other in kept[-2:]) and is_cut_off(index):
            continue
        kept.append(index)
        for length in range(1, min(len(kept) // 2, MAX_PHRASE_LENGTH) + 1):
            if word == words[kept[-length - 1]]:
                first_copy, second_copy = kept[-length:], kept[-2 * length : -length]
                is_equal = all(words[one] == words[other] for one, other in zip(first_copy, second_copy, strict=True))
                if is_equal and may_remove(tuple(first_copy)):
                    del kept[-length:]
                    break
    return tuple(reversed(kept))


def has_repetition(words: Words, pauses: frozenset[str]) -> bool:
    """Return whether a phrase of `words` is said twice in a row, apart from filled `pauses`."""
    spoken = tuple(filterfalse(pauses.__contains__, words))
    return len(remove_repetitions(spoken, frozenset(), lambda _: False, lambda _: True)) < len(spoken)


def find_splices(left: Indices, right: Indices, classes: Sequence[str]) -> list[Splice]:
    """Return the two best ways to put `right` in the position of similar words of `left`.

    `classes` has each word's class; a slot value's words share one. Unmatched words at either end of `right` replace as
    many words of `left`.
    """
    left_groups, right_groups = (
        [(name, tuple(group)) for name, group in groupby(side, classes.__getitem__)] for side in (left, right)
    )
    left_classes, right_classes = [name for name, _ in left_groups], [name for name, _ in right_groups]
    first = max(len(left_groups) - MAX_PHRASE_LENGTH, 0)
    anchors = [index for index in range(first, len(left_groups)) if left_classes[index] in right_classes]
    ranges = {(max(len(left_groups) - len(right_groups), 0), len(left_groups))}
    for start in anchors:
        head = right_classes.index(left_classes[start])
        for last in anchors[anchors.index(start) :]:
            tail = right_classes[::-1].index(left_classes[last])
            ranges.add((max(start - head, 0), min(last + 1 + tail, len(left_groups))))
    scored = [
        (2 * LCSseq.similarity(left_classes[start:end], right_classes) / (end - start + len(right_classes)), start, end)
        for start, end in ranges
    ]
    splices = []
    for similarity, start, end in sorted(scored, reverse=True)[:2]:
        before, replaced, after = (
            tuple(index for _, group in groups for index in group)
            for groups in (left_groups[:start], left_groups[start:end], left_groups[end:])
        )
        splices.append(Splice(before + right + after, similarity, replaced))
    return splices


def resolve_pronoun(clause: Indices, previous: Indices, words: Words, values: set[int], cues: CueLexicon) -> Indices:
    """Return `clause` with its pronoun replaced by the noun phrase of the `previous` clause, or () if either is absent.

    The noun phrase is the last run of the indices `values`, or else the word after the last determiner, with that
    determiner and one following content word.
    """
    phrases = [range(cue.start, cue.end) for cue in cues.find_cues(tuple(words[index] for index in clause))]
    pronouns = [position for position, index in enumerate(clause) if words[index] in cues.pronouns]
    pronoun = next((position for position in pronouns if not any(position in phrase for phrase in phrases)), 0)
    starts = [position for position, index in enumerate(previous) if index in values] or [
        position + 1 for position, index in enumerate(previous[:-1]) if words[index] in cues.determiners
    ]
    if not (pronoun and starts):
        return ()
    start, end = starts[-1], starts[-1] + 1
    while start and previous[start - 1] in values:
        start -= 1
    following = tuple(words[index] for index in previous[end : end + 1])
    if following and following[0] not in cues.function_words | cues.particles:
        end += not any((following[0],) in phrases for phrases in cues.phrases.values())
    start -= start > 0 and words[previous[start - 1]] in cues.determiners
    return clause[:pronoun] + previous[start:end] + clause[pronoun + 1 :]


def iter_range_removals(clause: Indices, words: Words, numbers: set[int], cues: CueLexicon) -> Iterator[Indices]:
    """Yield `clause` without the "from 18" of each "from 18 to 23". `numbers` has the indices of number words."""
    for start, index in enumerate(clause[:-1]):
        if words[index] in cues.range_starts and clause[start + 1] in numbers:
            for end in range(start + 2, len(clause) - 1):
                if words[clause[end]] in cues.range_ends and clause[end + 1] in numbers:
                    yield clause[:start] + clause[end:]
                    break
