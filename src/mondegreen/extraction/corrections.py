"""Self-corrections and denials within a dictated value: "four five, no, four six"."""

from collections.abc import Callable, Sequence
from functools import cache

from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization.grammars.answers import PhraseTable, get_answer_vocabulary, get_phrase_table
from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import Words

# The weights of a repair that shows one sign of being parallel to what it replaces, of a restart, and of any other.
_PARALLEL_WEIGHT, _RESTART_WEIGHT, _UNALIGNED_WEIGHT = 0.6, 0.3, 0.15
_RETRACTION_DECAY = 0.7
_MAX_RETRACTED_COUNT = 8


def find_corrections(transcript: Transcript, language: str) -> list[range]:
    """Return the word indices of each run of correction cues. The upper-case "NO" of a code is no cue."""
    cues: list[range] = []
    for span in _get_correction_table(language).find_spans(transcript.words):
        if cues and cues[-1].stop == span.start:
            cues[-1] = range(cues[-1].start, span.stop)
        elif not (len(transcript.words[span.start]) == 2 and transcript.raw_words[span.start].isupper()):
            cues.append(span)
    return cues


@cache
def _get_correction_table(language: str) -> PhraseTable:
    return PhraseTable(" ".join(map("_".join, get_cues(language).phrases.get("correction", ()))))


def find_negations(words: Words, language: str) -> list[range]:
    """Return the word indices of each phrase that denies the value after it."""
    return get_phrase_table(get_answer_vocabulary(language).negations).find_spans(words)


def is_negated(words: Words, first: int, language: str) -> bool:
    """Return whether the value that starts at `words[first]` is denied, as in "not the third of June"."""
    function_words = get_answer_vocabulary(language).function_words.split
    return any(
        span.stop == first or (span.stop == first - 1 and words[span.stop] in function_words())
        for span in find_negations(words, language)
    )


def splice_correction[T](
    original: Sequence[T], repair: Sequence[T], get_key: Callable[[T], object]
) -> list[tuple[list[T], float]]:
    """Return the sequences in which `repair` replaces a part of `original`, with weights up to 1, best first.

    A speaker who retraces usually starts again at an item that was right, or says as many items as are retracted.
    `get_key` gives what two equal items have in common.
    """
    weights = {0: _RESTART_WEIGHT}
    for start in range(max(len(original) - max(_MAX_RETRACTED_COUNT, len(repair)), 0), len(original)):
        count = len(original) - start
        is_anchored = len(repair) >= max(count, 2) and get_key(original[start]) == get_key(repair[0])
        unaligned_weight = _UNALIGNED_WEIGHT * _RETRACTION_DECAY ** (count - 1)
        weight = (unaligned_weight, _PARALLEL_WEIGHT, 1.0)[is_anchored + (count == len(repair))]
        weights[start] = max(weight, weights.get(start, 0))
    variants = [([*original[:start], *repair], weight) for start, weight in weights.items()]
    if 1 < len(repair) < len(original) and get_key(original[0]) == get_key(repair[0]):
        variants.append(([*repair, *original[len(repair) :]], _PARALLEL_WEIGHT))
    return sorted(variants, key=lambda variant: -variant[1])
