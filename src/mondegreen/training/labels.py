"""Infer the label schema from the training data."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import UNSET

from mondegreen.catalog.lexicon import SlotLexicon, normalize_value
from mondegreen.inference.manifest import Labels, SlotSchema
from mondegreen.records import Record
from mondegreen.text.tokenization import Words, split_words
from mondegreen.training.context import TrainingContext
from mondegreen.training.label_projection import locate_values
from mondegreen.training.utterances import Utterance

MAX_CLASSIFIED_VALUE_COUNT = 512
MAX_CLOSED_UNSEEN_PROBABILITY = 0.1
MIN_CLASSIFIED_VALUE_FREQUENCY = 3
MAX_SINGLE_SLOT_REPEAT_RATE = 0.02
MIN_SPAN_LENGTH_LIMIT = 16


def infer_labels(utterances: Sequence[Utterance], context: TrainingContext) -> Labels:
    """Return the labels that occur in `utterances` and that a head of the recipe predicts."""
    heads = context.recipe.heads
    has_nbest = any(utterance.nbest for utterance in utterances)
    utterances = [utterance for utterance in utterances if utterance.is_example]
    records = [utterance.record for utterance in utterances]
    with_intent = [record for record in records if record.intent is not UNSET]
    intents = sorted({intent for record in with_intent for intent in record.intents if "intent" in heads})
    domains = sorted({record.domain or None for record in records if record.domain is not UNSET}, key=str)
    domains = domains if any(domains) and "domain" in heads else []
    intent_domains = defaultdict(set)
    for record in with_intent:
        if domains and record.domain is not UNSET:
            for intent in record.intents:
                intent_domains[intent].add(domains.index(record.domain or None))
    slots = _infer_slot_schemas(utterances, context)
    implicit_counts, max_length = _measure_mentions(utterances)
    return Labels(
        domains=domains,
        intents=intents,
        slots=slots,
        values=_select_classified_values(slots, implicit_counts, has_nbest) if "value" in heads else [],
        max_span_length=max_length and max(MIN_SPAN_LENGTH_LIMIT, 2 * max_length),
        is_multilabel=any(len(record.intents) > 1 for record in with_intent),
        allows_no_intent=any(not record.intents for record in with_intent),
        has_crf=context.recipe.tagger == "crf",
        slots_need_intent=bool(intents) and all(record.intents for record in records if record.slots),
        domains_by_intent={intent: sorted(indices) for intent, indices in sorted(intent_domains.items())},
    )


def _infer_slot_schemas(utterances: Sequence[Utterance], context: TrainingContext) -> list[SlotSchema]:
    mentions: defaultdict[str, list[tuple[Words, str]]] = defaultdict(list)
    slot_records: defaultdict[str, list[Record]] = defaultdict(list)
    for utterance in utterances:
        words_by_slot = dict(utterance.slot_values)
        for slot in utterance.record.slots or ():
            mentions[slot.name].append((words_by_slot.get(slot, ()), slot.value))
        for name in {slot.name for slot in utterance.record.slots or ()}:
            slot_records[name].append(utterance.record)
    return [
        SlotSchema(
            name=name,
            lexicon=SlotLexicon.from_mentions(_select_storable(mentions[name], name, context)),
            is_single=len(mentions[name]) <= len(slot_records[name]) * (1 + MAX_SINGLE_SLOT_REPEAT_RATE),
            intents=sorted({intent for record in slot_records[name] for intent in record.intents}),
            is_number=context.recipe.repair and all(value.isdecimal() for _, value in mentions[name]),
        )
        for name in sorted(mentions)
    ]


def _select_storable(mentions: list[tuple[Words, str]], slot: str, context: TrainingContext) -> list[tuple[Words, str]]:
    """Return `mentions` without private values, even of another slot, and without typed values, which are parsed."""
    entry, private = context.get_catalog_entry(slot), context.private_terms.values
    if entry.value_type or not entry.store:
        return []
    return [
        (words, value) for words, value in mentions if not private or private.isdisjoint((words, split_words(value)))
    ]


def _measure_mentions(utterances: Sequence[Utterance]) -> tuple[Counter[tuple[str, str]], int]:
    """Return how often each (slot, normalized value) has no mention, and the length of the longest mention."""
    implicit_counts: Counter[tuple[str, str]] = Counter()
    max_length = 0
    for utterance in utterances:
        mentions = utterance.mentions
        if utterance.transcript is None:
            mentions = [
                mention for words in utterance.texts for mention in locate_values(utterance.record.slots or (), words)
            ]
        located = {mention.slot for mention in mentions}
        implicit_counts.update(
            (s.name, normalize_value(s.value)) for s in utterance.record.slots or () if s not in located
        )
        max_length = max([max_length, *(last - first + 1 for _, first, last in mentions)])
    return implicit_counts, max_length


def _select_classified_values(
    slots: list[SlotSchema], implicit_counts: Counter[tuple[str, str]], has_nbest: bool
) -> list[tuple[int, str]]:
    """Return (slot index, value) for the value classifier: implicit values, and frequent ones of closed slots."""
    ranked = []
    for index, slot in enumerate(slots):
        is_closed = (
            has_nbest and not slot.is_number and slot.lexicon.unseen_value_probability < MAX_CLOSED_UNSEEN_PROBABILITY
        )
        for key, entry in slot.lexicon.get_value_entries().items():
            implicit_count = implicit_counts[slot.name, key]
            if implicit_count or (is_closed and entry.count >= MIN_CLASSIFIED_VALUE_FREQUENCY):
                ranked.append((-implicit_count, -entry.count, index, entry.value))
    return sorted((index, value) for *_, index, value in sorted(ranked)[:MAX_CLASSIFIED_VALUE_COUNT])
