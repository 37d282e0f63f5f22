"""Locate each labeled slot in the transcript, and project it onto each hypothesis."""

from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz

from mondegreen.augmentation.mentions import Mention
from mondegreen.records import Record, SlotLabel
from mondegreen.text.alignment import align_words, get_column
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, get_word_offsets, split_words

# Similarities are out of 100. The first admits only inflections, such as "moderately" for "moderate".
MIN_SPELLING_SIMILARITY = 80
# A span that is aligned with the value needs only a low phonetic similarity.
MIN_ALIGNED_PHONEME_SIMILARITY = 60
MIN_PHONEME_SIMILARITY = 65


def find_text_mentions(record: Record) -> list[Mention]:
    """Return the mentions of the slots of `record` in its text. An implicit value has none."""
    text = record.text or ""
    offsets = get_word_offsets(text)
    mentions, unlocated = [], []
    for slot in record.slots or ():
        if slot.start is None or slot.end is None:
            unlocated.append(slot)
        elif inside := [i for i, (start, end) in enumerate(offsets) if start < slot.end and end > slot.start]:
            mentions.append(Mention(slot, inside[0], inside[-1]))
    return locate_values(unlocated, split_words(text), mentions)


def locate_values(slots: Iterable[SlotLabel], words: Words, located: Sequence[Mention] = ()) -> list[Mention]:
    """Return `located`, and a mention for each of `slots` whose value occurs in the remaining `words`."""
    mentions = list(located)
    pending = sorted(slots, key=lambda slot: -len(slot.value))  # "new york" before "york"
    for cutoff in (100, MIN_SPELLING_SIMILARITY):  # exact matches have priority
        for slot in list(pending):
            value = "".join(split_words(slot.value))
            span = _find_best_span(words, range(len(words)), value, cutoff, mentions)
            # Digits must match: "bedroom" is similar to "bedroom 1", but is another value.
            if span and _extract_digits("".join(words[span[0] : span[1] + 1])) == _extract_digits(value):
                mentions.append(Mention(slot, *span))
                pending.remove(slot)
    return mentions


def locate_values_phonetically(
    values: Iterable[tuple[SlotLabel, Words]], words: Words, g2p: GraphemeToPhoneme
) -> list[Mention]:
    """Return for each of `values` the phonetically closest unused span of `words`, if one is close enough."""
    phonetic_keys = tuple(map(g2p.encode_word, words))
    mentions: list[Mention] = []
    pending = sorted(values, key=lambda value: -len(value[1]))
    for cutoff in (100, MIN_PHONEME_SIMILARITY):
        for slot, value in list(pending):
            if span := _find_best_span(phonetic_keys, range(len(words)), g2p.encode_words(value), cutoff, mentions):
                mentions.append(Mention(slot, *span))
                pending.remove((slot, value))
    return mentions


def project_mentions(
    mentions: Sequence[Mention], transcript: Words, hypothesis: Words, g2p: GraphemeToPhoneme
) -> list[Mention]:
    """Return `mentions` of `transcript` projected onto `hypothesis`, without those that have no similar span."""
    if hypothesis == transcript or not mentions:
        return list(mentions)
    columns = align_words(transcript, hypothesis)
    projected: list[Mention] = []
    for slot, first, last in mentions:
        target = transcript[first : last + 1]
        aligned = [i for i, column in enumerate(columns) if get_column(first) <= column <= get_column(last)]
        span: tuple[int, int] | None
        if aligned and hypothesis[aligned[0] : aligned[-1] + 1] == target:
            span = aligned[0], aligned[-1]
        else:
            neighborhood = range(max(aligned[0] - 1, 0), min(aligned[-1] + 2, len(hypothesis))) if aligned else range(0)
            span = _find_best_span(
                hypothesis, range(len(hypothesis)), "".join(target), 100, projected
            ) or _find_best_span(
                tuple(map(g2p.encode_word, hypothesis)),
                neighborhood,
                g2p.encode_words(target),
                MIN_ALIGNED_PHONEME_SIMILARITY,
                projected,
            )
        if span:
            projected.append(Mention(slot, *span))
    return projected


def _find_best_span(
    words: Words, search_range: range, target: str, cutoff: float, excluded: Sequence[Mention]
) -> tuple[int, int] | None:
    used = {index for mention in excluded for index in range(mention.first, mention.last + 1)}
    best, best_score = None, 0.0
    for first in search_range:
        window = ""
        for last in range(first, search_range.stop):
            window += words[last]
            if last in used or len(window) > 2 * len(target) + 2:
                break
            if (score := fuzz.ratio(window, target, score_cutoff=cutoff)) > best_score:
                best, best_score = (first, last), score
    return best


def _extract_digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))
