"""Features that compare a listed name with all hypotheses at once, as a whole and word by word."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Indel, LCSseq, Postfix, Prefix
from rapidfuzz.process import cdist

from mondegreen.extraction.decoder import Array
from mondegreen.extraction.phonetics import PhoneticEncoder
from mondegreen.text.tokenization import Words

_FIRST_WORD, _LAST_WORD, _ALL_WORDS = slice(1), slice(-1, None), slice(None)


def compute_pooled_features(
    names: Sequence[Words], heard: Mapping[Words, float], encoder: PhoneticEncoder
) -> dict[str, Array]:
    """Return a column for each feature, with a row for each of `names`, pooled over the weighted readings `heard`.

    One reading may have the given name right and another the family name, so each is matched on its own. Unlike an
    edit distance, these features do not keep falling with the length of a garbled substring.
    """
    posteriors = np.array(list(heard.values())) / sum(heard.values())

    def compare_words(encode: Callable[[Words], str], scorer: Callable[..., float], part: slice) -> Array:
        return cdist([encode(words[part]) for words in names], [encode(words[part]) for words in heard], scorer=scorer)

    features = {}
    for unit, encode in (("letter", encoder.fold_words), ("phoneme", encoder.encode_words)):
        whole, given, family = (
            compare_words(encode, Indel.normalized_similarity, part) for part in (_ALL_WORDS, _FIRST_WORD, _LAST_WORD)
        )
        features[f"mean_{unit}_similarity"] = whole @ posteriors
        features[f"max_{unit}_similarity"] = whole.max(axis=1)
        features[f"min_word_{unit}_similarity"] = np.minimum(given.max(axis=1), family.max(axis=1))
    for label, metric in (("prefix", Prefix), ("suffix", Postfix), ("subsequence", LCSseq)):
        lengths = compare_words(encoder.fold_words, metric.similarity, _ALL_WORDS)
        features[f"common_{label}_length"] = lengths @ posteriors / 10
    return {name: feature[:, None] for name, feature in features.items()}
