"""Replacement of a word by one that the examples have: a keyword that sounds like it, or a synonym of a verb."""

import heapq
import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from mondegreen.inference.rewriting import Indices, Rewrite
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.statistics import CarrierModel
from mondegreen.text.synonyms import get_verb_synonyms
from mondegreen.text.tokenization import Words

MAX_SUBSTITUTION_COUNT = 2
"""Of each kind, for one clause."""


class _Verb(NamedTuple):
    phrase: Words
    indices: Indices
    """Of the phrase's words. Its particle may follow the object."""


def find_keyword_rewrites(
    clause: Rewrite, words: Words, suspects: Collection[int], gap: float, carriers: CarrierModel
) -> list[Rewrite]:
    """Return `clause` with one of the `suspects` replaced by a keyword that sounds like it: "of" by "off".

    `gap` is the feature `keyword_fills_gap`.
    """
    present = {carriers.get_word_info(words[index]).key for index in clause.indices}
    replacements = sorted(
        (distance, index, keyword)
        for index in clause.indices
        if index in suspects
        for keyword, distance in carriers.find_similar_keywords(words[index])
        if carriers.get_word_info(keyword).key not in present
    )
    return [
        clause._replace(
            features=replace(clause.features, keyword_restored=1.0, keyword_distance=distance, keyword_fills_gap=gap),
            substitutes={index: (keyword,)},
            intents=carriers.find_intents(carriers.get_word_info(keyword).key),
        )
        for distance, index, keyword in replacements[:MAX_SUBSTITUTION_COUNT]
    ]


def find_synonym_rewrites(
    clause: Rewrite,
    words: Words,
    fixed: Collection[int],
    slots: set[SlotValues],
    intents: list[str],
    carriers: CarrierModel,
) -> list[Rewrite]:
    """Return `clause` with a verb replaced by its synonym in one of the `intents` that take its `slots`.

    The words at the indices `fixed` are no verbs.
    """
    suitable = tuple([intent for intent in intents if all(intent in slot.schema.intents for slot in slots)] or intents)
    free = tuple([index for index in clause.indices if index not in fixed])
    options: dict[tuple[_Verb, Words], dict[str, float]] = {}
    for verb in _iter_verbs(free, words, carriers):
        for rate, synonym, intent in carriers.find_known_synonyms(verb.phrase, suitable):
            options.setdefault((verb, synonym), {})[intent] = rate
    return [
        clause._replace(
            features=replace(clause.features, synonym=1.0, synonym_log_rate=math.log(max(rates.values()))),
            substitutes=_align_synonym(verb, synonym),
            intents=frozenset(rates),
        )
        for (verb, synonym), rates in heapq.nlargest(MAX_SUBSTITUTION_COUNT, options.items(), _get_max_rate)
    ]


def _get_max_rate(option: tuple[object, dict[str, float]]) -> float:
    return max(option[1].values())


def _iter_verbs(indices: Indices, words: Words, carriers: CarrierModel) -> Iterator[_Verb]:
    """Yield the longest phrase with synonyms that starts at each of `indices`. Only a request may inflect it."""
    synonyms, lexicon = get_verb_synonyms(carriers.language), carriers.cues
    clause, is_request = tuple([words[index] for index in indices]), lexicon.has_request(words)
    for start, index in enumerate(indices):
        if index and words[index - 1] in lexicon.determiners:
            continue
        forms = [words[index], *(lexicon.find_inflections(words[index]) if is_request else ())]
        matches = []
        for phrase in next(filter(None, map(synonyms.get, forms)), ()):
            rest = phrase[1:]
            ends = range(start + 1, len(clause)) if len(rest) == 1 else [start + 1]
            if (position := next((p for p in ends if clause[p : p + len(rest)] == rest), None)) is not None:
                matches.append((-len(phrase), position, _Verb(phrase, (index, *indices[position:][: len(rest)]))))
        if matches:
            yield min(matches)[-1]


def _align_synonym(verb: _Verb, synonym: Words) -> dict[int, Words]:
    """Return the words of `synonym` for each index of `verb`. A particle takes the position of the verb's own."""
    head, *others = verb.indices
    substitutes: dict[int, Words] = dict.fromkeys(others, ())
    return substitutes | ({head: synonym[:1], others[0]: synonym[1:]} if others else {head: synonym})
