"""Word alignment for error rates, confusion networks and label projection."""

from operator import ne

from rapidfuzz.distance import Levenshtein

from mondegreen.text.tokenization import Words

type Column = int
"""An alignment position: `STRIDE * (i + 1)` is reference word i, and the numbers in between are insertions."""

STRIDE = 1 << 16


def compute_edit_distance(reference: Words, words: Words) -> int:
    """Return the word-level Levenshtein distance between `reference` and `words`."""
    return Levenshtein.distance(reference, words)


def align_words(reference: Words, words: Words) -> list[Column]:
    """Return the column of each of `words` relative to `reference`, in strictly increasing order."""
    columns = list(range(STRIDE, get_column(len(reference)), STRIDE))
    if words is reference or (len(words) == len(reference) and sum(map(ne, words, reference, strict=False)) == 1):
        return columns
    for edit in Levenshtein.editops(reference, words).as_list():
        operation, reference_index, word_index = edit[:3]
        if operation == "delete":
            del columns[word_index]
        elif operation == "insert":
            follows_insertion = word_index and columns[word_index - 1] > STRIDE * reference_index
            columns.insert(word_index, (columns[word_index - 1] if follows_insertion else STRIDE * reference_index) + 1)
    return columns


def get_column(reference_index: int) -> Column:
    """Return the column of the reference word at `reference_index`."""
    return STRIDE * (reference_index + 1)
