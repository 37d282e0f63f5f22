"""The word spans in which a hypothesis differs from its transcript."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from mondegreen.text.alignment import align_words, get_column
from mondegreen.text.tokenization import Words, get_word_offsets, split_words


class WordSpan(Struct, frozen=True):
    """Zero or more normalized words, with their offsets and their text in the original string."""

    words: Words
    start: int
    end: int
    text: str


class Difference(NamedTuple):
    transcript: WordSpan
    hypothesis: WordSpan


def iter_differences(transcript: str, hypothesis: str) -> Iterator[Difference]:
    """Yield each maximal run of words in which `transcript` and `hypothesis` differ."""
    transcript_words, hypothesis_words = split_words(transcript), split_words(hypothesis)
    transcript_indices = {(get_column(index), word): index for index, word in enumerate(transcript_words)}
    aligned_words = zip(align_words(transcript_words, hypothesis_words), hypothesis_words, strict=True)
    matches = [(transcript_indices[key], index) for index, key in enumerate(aligned_words) if key in transcript_indices]
    transcript_start = hypothesis_start = 0
    for transcript_end, hypothesis_end in [*matches, (len(transcript_words), len(hypothesis_words))]:
        if transcript_words[transcript_start:transcript_end] != hypothesis_words[hypothesis_start:hypothesis_end]:
            yield Difference(
                _build_span(transcript, transcript_start, transcript_end),
                _build_span(hypothesis, hypothesis_start, hypothesis_end),
            )
        transcript_start, hypothesis_start = transcript_end + 1, hypothesis_end + 1


def _build_span(text: str, start_index: int, end_index: int) -> WordSpan:
    """Return the span of `split_words(text)[start_index:end_index]`."""
    offsets = get_word_offsets(text)[start_index:end_index]
    start, end = (offsets[0][0], offsets[-1][1]) if offsets else (0, 0)
    return WordSpan(split_words(text)[start_index:end_index], start, end, text[start:end])
