"""One hypothesis as the decoders read it."""

from collections.abc import Iterable
from functools import cached_property

from mondegreen.text.tokenization import get_word_offsets, split_words


class Transcript:
    """The normalized words of a hypothesis, with the case and punctuation that normalization removes."""

    def __init__(self, text: str, weight: float, index: int) -> None:
        """`weight` is the hypothesis's posterior, and `index` its position in the decoder's input."""
        self.text, self.weight, self.index = text, weight, index
        self.words = split_words(text)

    @cached_property
    def offsets(self) -> list[tuple[int, int]]:
        return get_word_offsets(self.text)

    @cached_property
    def raw_words(self) -> list[str]:
        return [self.text[start:end] for start, end in self.offsets]

    @cached_property
    def gaps(self) -> list[str]:
        """The spaces and punctuation before each word."""
        ends = [0, *(end for _, end in self.offsets)]
        return [self.text[end:start] for end, (start, _) in zip(ends, self.offsets, strict=False)]

    def slice_text(self, first: int, last: int) -> str:
        """Return the text from the word `first` to the word `last`, inclusive."""
        return self.text[self.offsets[first][0] : self.offsets[last][1]]


def build_transcripts(texts: Iterable[str], weights: Iterable[float]) -> list[Transcript]:
    """Return a transcript for each of `texts` that has words and a positive weight."""
    pairs = enumerate(zip(texts, weights, strict=True))
    transcripts = (Transcript(text, weight, index) for index, (text, weight) in pairs if weight > 0)
    return [transcript for transcript in transcripts if transcript.words]
