"""Counting of the carrier words, cues and units in the labeled examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from itertools import islice
from typing import NamedTuple

from mondegreen.augmentation.mentions import Mention
from mondegreen.inference.statistics import (
    DECLARATIVE,
    KEYWORD_RATE,
    POOLED,
    QUANTITY,
    CarrierModel,
    ExampleStatistics,
    IntentProfile,
    get_cue_group,
    hash_pattern,
    hash_word,
)
from mondegreen.inference.units import get_word_unit
from mondegreen.text.cues import BLOCKING_KINDS, NEGATION_KINDS
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, split_words
from mondegreen.training.utterances import Utterance


class _Example(NamedTuple):
    """What one example contributes to the counts."""

    content_words: set[str]
    cue_groups: set[str]
    patterns: set[int]
    slot_patterns: set[int]
    carrier_words: list[str]
    opener: list[str]
    """The first word that is no lead-in, if it is a carrier word."""


def count_example_statistics(
    utterances: Sequence[Utterance], g2p: GraphemeToPhoneme, private_words: Set[str] = frozenset()
) -> ExampleStatistics:
    """Return the statistics of the in-scope examples among `utterances`. None of `private_words` is stored."""
    carriers = CarrierModel(ExampleStatistics(), g2p)
    utterances = [u for u in utterances if u.is_example and u.record.is_in_scope and u.texts]
    is_multilabel = any(len(utterance.record.intents) > 1 for utterance in utterances)
    examples: defaultdict[str, list[_Example]] = defaultdict(list)
    lengths: defaultdict[str, Counter[int]] = defaultdict(Counter)
    units: defaultdict[str, set[str]] = defaultdict(set)
    for utterance in utterances:
        words = utterance.texts[0 if utterance.transcript is None else -1]
        mentions = utterance.find_mentions(words, g2p) if utterance.transcript is None else utterance.mentions
        example = _describe_example(words, mentions, carriers, private_words)
        for key in (POOLED, *([] if is_multilabel else utterance.record.intents)):
            examples[key].append(example)
        for slot, _, last in mentions:
            if slot.value.isdecimal():
                lengths[slot.name][len(slot.value)] += 1
                names = (*words[last : last + 2], *reversed(split_words(slot.name.replace("_", " "))))
                units[slot.name].update(islice(filter(None, (get_word_unit(name, g2p.language) for name in names)), 1))
    opener_counts = Counter(hash_word(word) for example in examples[POOLED] for word in example.opener)
    word_counts = Counter(key for example in examples[POOLED] for key in set(map(hash_word, example.carrier_words)))
    return ExampleStatistics(
        {key: _build_profile(group, key == POOLED) for key, group in sorted(examples.items())},
        openers={key: round(count / word_counts[key], 2) for key, count in sorted(opener_counts.items())},
        keywords=_select_keywords(examples),
        units={name: min(found) for name, found in sorted(units.items()) if len(found) == 1},
        digit_counts={name: [counts[n] for n in range(max(counts) + 1)] for name, counts in sorted(lengths.items())},
    )


def _describe_example(
    words: Words, mentions: list[Mention], carriers: CarrierModel, private_words: Set[str]
) -> _Example:
    covered = {index for _, first, last in mentions for index in range(first, last + 1)}
    words = tuple("" if word in private_words else word for word in words)
    carrier_words = [word for index, word in enumerate(words) if word and index not in covered]
    opener = [index for index, word in enumerate(words) if word not in carriers.cues.lead_ins][:1]
    example = _Example(
        content_words={word for word in carrier_words if carriers.get_word_info(word).is_content},
        cue_groups={QUANTITY for word in carrier_words if carriers.get_word_info(word).is_number},
        patterns={hash_pattern(*carrier_words)},
        slot_patterns={hash_pattern(("", *words)[first], f"<{slot.name}>") for slot, first, _ in mentions},
        carrier_words=carrier_words,
        opener=[words[index] for index in opener if words[index] and index not in covered],
    )
    if 0 not in covered and carriers.cues.is_declarative(words):
        example.cue_groups.add(DECLARATIVE)
    for cue in carriers.cues.find_cues(words):
        if cue.kind in BLOCKING_KINDS and covered.isdisjoint((cue.start, cue.end - 1)):
            example.cue_groups.add(get_cue_group(cue.kind))
            if cue.kind in NEGATION_KINDS:
                example.patterns.add(hash_pattern("<not>", carriers.find_content_word(words[cue.end :])))
    return example


def _build_profile(examples: list[_Example], is_pooled: bool) -> IntentProfile:
    words = Counter(key for example in examples for key in set(map(hash_word, example.content_words)))
    patterns = [example.patterns | example.slot_patterns if is_pooled else example.patterns for example in examples]
    return IntentProfile(
        example_count=len(examples),
        words=dict(sorted(words.items())),
        cues=dict(sorted(Counter(group for example in examples for group in example.cue_groups).items())),
        patterns=frozenset(sorted(set().union(*patterns))),
    )


def _select_keywords(examples: dict[str, list[_Example]]) -> list[str]:
    """Return the words that occur in `KEYWORD_RATE` of some intent's `examples`, and more than once."""
    return sorted(
        {
            word
            for group in examples.values()
            for word, count in Counter(word for example in group for word in example.content_words).items()
            if count > 1 and count >= KEYWORD_RATE * len(group)
        }
    )
