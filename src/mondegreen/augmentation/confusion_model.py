"""One recognizer's word confusions, estimated from its n-best lists and their transcripts."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from mondegreen.text.alignment import STRIDE, align_words, compute_edit_distance
from mondegreen.text.tokenization import Words

# Smooths each word's error rate towards the mean of all words.
PSEUDO_COUNT = 3


class ConfusionModel:
    def __init__(self, pairs: Iterable[tuple[Words, Sequence[Words]]], *, is_estimated: bool = False) -> None:
        """`pairs` are (transcript, hypotheses).

        `is_estimated` means that each transcript is one of its hypotheses, which hides the errors that all share.
        """
        self.is_estimated = is_estimated
        self._word_counts: Counter[str] = Counter()
        self._error_counts: Counter[str] = Counter()
        self._top_confusions: defaultdict[str, list[Words]] = defaultdict(list)
        self._lower_confusions: defaultdict[str, list[Words]] = defaultdict(list)
        self.nbest_sizes: list[int] = []
        edit_count = 0
        for transcript, hypotheses in pairs:
            if not transcript:
                continue
            self._word_counts.update(transcript)
            self.nbest_sizes.append(len(hypotheses))
            edit_count += compute_edit_distance(transcript, hypotheses[0])
            for rank, hypothesis in enumerate(hypotheses):
                for word, recognized in zip(transcript, _group_by_reference(transcript, hypothesis), strict=True):
                    if recognized != (word,):
                        (self._lower_confusions if rank else self._top_confusions)[word].append(recognized)
                        self._error_counts[word] += not rank
        self.word_error_rate = edit_count / max(self._word_counts.total(), 1)
        self._mean_rate = self._error_counts.total() / max(self._word_counts.total(), 1)

    def get_error_rate(self, word: str) -> float:
        return (self._error_counts[word] + PSEUDO_COUNT * self._mean_rate) / (self._word_counts[word] + PSEUDO_COUNT)

    def sample_substitution(self, word: str, rng: random.Random, *, is_first: bool) -> Words | None:
        """Return a confusion of `word` observed at the first rank (`is_first`) or below it, or `None` to back off."""
        confusions = (self._top_confusions if is_first else self._lower_confusions).get(word, ())
        return rng.choice(confusions) if rng.random() * (len(confusions) + 1) >= 1 else None


def _group_by_reference(transcript: Words, hypothesis: Words) -> list[Words]:
    """Return the words of `hypothesis` aligned with each word of `transcript`. Insertions join the preceding word."""
    groups: list[Words] = [()] * len(transcript)
    for column, word in zip(align_words(transcript, hypothesis), hypothesis, strict=True):
        groups[max(column // STRIDE - 1, 0)] += (word,)
    return groups
