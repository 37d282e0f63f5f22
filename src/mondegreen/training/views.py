"""Views select the parts of a record that a recipe uses. They apply first, so that dropped fields cannot leak."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from mondegreen.augmentation.mentions import Mention
from mondegreen.records import Record, SlotLabel
from mondegreen.text.alignment import align_words, compute_edit_distance, get_column
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import get_word_offsets, split_words
from mondegreen.training.label_projection import find_text_mentions, locate_values_phonetically

type View = Callable[[Record, GraphemeToPhoneme], Record | None]


def apply_views(
    views: Sequence[str], records: Iterable[Record], hypotheses: int | None, g2p: GraphemeToPhoneme
) -> Iterator[Record]:
    truncated = [replace(r, hypotheses=r.hypotheses[:hypotheses]) if r.hypotheses else r for r in records]
    for view in views:
        yield from filter(None, (VIEWS[view](record, g2p) for record in truncated))


def select_nearest_hypothesis(record: Record) -> Record:
    """Return `record` with only the oracle hypothesis: the one with the lowest edit distance to its text."""
    if record.text is None or not record.hypotheses:
        return record
    transcript = split_words(record.text)
    return replace(
        record, hypotheses=(min(record.nbest, key=lambda h: compute_edit_distance(transcript, split_words(h.text))),)
    )


def locate_in_first_hypothesis(record: Record, g2p: GraphemeToPhoneme) -> Record:
    """Return `record` with its first hypothesis as the text, and each value located phonetically."""
    if record.hypotheses is None:
        return record
    transcript = split_words(record.text or "")
    words_by_slot = {
        mention.slot: transcript[mention.first : mention.last + 1] for mention in find_text_mentions(record)
    }
    values = [(slot, words_by_slot.get(slot) or split_words(slot.value)) for slot in record.slots or ()]
    return _build_tagged_record(
        record, locate_values_phonetically(values, split_words(_get_first_hypothesis(record)), g2p)
    )


def _project_by_alignment(record: Record, _: GraphemeToPhoneme) -> Record | None:
    """Return `record` with its first hypothesis as the text, and the tags projected through the alignment."""
    if record.text is None or record.hypotheses is None:
        return None
    columns = align_words(split_words(record.text), split_words(_get_first_hypothesis(record)))
    projected = []
    for slot, first, last in find_text_mentions(record):
        if inside := [i for i, column in enumerate(columns) if get_column(first) <= column <= get_column(last)]:
            projected.append(Mention(slot, inside[0], inside[-1]))
    return _build_tagged_record(record, projected)


def _build_tagged_record(record: Record, mentions: list[Mention]) -> Record:
    text = _get_first_hypothesis(record)
    offsets = get_word_offsets(text)
    spans = [(slot.name, offsets[first][0], offsets[last][1]) for slot, first, last in mentions]
    slots = tuple(SlotLabel(name, text[start:end], start, end) for name, start, end in spans)
    return replace(record, text=text, hypotheses=None, slots=slots if record.slots else record.slots)


def _get_first_hypothesis(record: Record) -> str:
    return record.nbest[0].text if record.nbest else ""


VIEWS: dict[str, View] = {
    "whole": lambda record, _: record,
    "transcript": lambda record, _: None if record.text is None else replace(record, hypotheses=None),
    "unlabelled": lambda record, _: Record(hypotheses=record.hypotheses) if record.hypotheses else None,
    "nearest": lambda record, _: select_nearest_hypothesis(record),
    "located": locate_in_first_hypothesis,
    "aligned": _project_by_alignment,
}
