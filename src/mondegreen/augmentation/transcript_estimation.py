"""Estimate transcripts by n-best rescoring, so that untranscribed logs can fit a confusion model."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mondegreen.inference.nbest import NBestList
from mondegreen.text.tokenization import Words

BOUNDARY = ""


def estimate_transcripts(
    nbest_lists: Sequence[NBestList], texts: Sequence[Words]
) -> Iterator[tuple[Words, list[Words]]]:
    """Yield (best hypothesis, all hypotheses) for each of `nbest_lists`, rescored by a bigram model of `texts`."""
    bigrams = Counter(pair for words in texts for pair in pairwise((BOUNDARY, *words, BOUNDARY)))
    unigrams = Counter(word for words in texts for word in (*words, BOUNDARY))
    background = Counter(word for nbest in nbest_lists for words in nbest.words for word in (*words, BOUNDARY))
    unigram_total, background_total = unigrams.total(), background.total()

    def score_hypothesis(words: Words, posterior: float) -> float:
        # A likelihood ratio against the logs' unigrams: a plain likelihood would favor the shortest hypothesis.
        log_ratio = 0.0
        for previous, word in pairwise((BOUNDARY, *words, BOUNDARY)):
            prior = background[word] / background_total
            backoff = 0.7 * unigrams[word] / unigram_total + 0.3 * prior
            log_ratio += math.log((bigrams[previous, word] + 5 * backoff) / (unigrams[previous] + 5) / prior)
        return log_ratio / 2 + math.log(posterior)

    for nbest in nbest_lists:
        scores = list(map(score_hypothesis, nbest.words, nbest.weights, strict=True))
        yield nbest.words[scores.index(max(scores))], nbest.words
