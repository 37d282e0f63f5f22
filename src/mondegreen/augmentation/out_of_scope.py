"""Generate out-of-scope utterances as negative examples."""

import random
import string
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import islice, product

from mondegreen.augmentation.english import get_common_words, sample_sentence
from mondegreen.augmentation.homophones import HomophoneSampler
from mondegreen.text.non_speech import FILLED_PAUSES, HALLUCINATION_PREFIXES
from mondegreen.text.tokenization import Words, split_words

HALLUCINATION_SUFFIXES = tuple(
    map(split_words, ["", "", "", "", "bye", "everyone", "to my channel", "the community", "video"])
)
SOUND_TAGS = tuple(map(split_words, ["music", "applause", "laughter", "blank audio", "silence", "background noise"]))
# By ascending frequency: content words that a pretrained encoder knows well, without the function words.
CONTENT_WORD_SLICE = slice(-6_000, -300)
MAX_COPIES_PER_EXAMPLE = 3


def sample_out_of_scope(
    homophones: HomophoneSampler, language: str, slot_values: Sequence[Words], rng: random.Random
) -> Words:
    """Return filled pauses, an ASR hallucination, random letters, or a sentence that may hold one of `slot_values`."""
    draw = rng.random()
    if draw < 0.07:
        words = rng.choices(FILLED_PAUSES, k=rng.randint(1, 3)) + rng.choices(homophones.function_words, k=draw < 0.04)
        return tuple(rng.sample(words, len(words)))
    if draw < 0.08:
        return rng.choice(SOUND_TAGS)
    if draw < 0.15:
        return rng.choice(HALLUCINATION_PREFIXES) + rng.choice(HALLUCINATION_SUFFIXES)
    if draw < 0.22:
        return tuple(_sample_nonword(rng) for _ in range(rng.randint(1, 4)))
    value = rng.choice(slot_values) if slot_values and rng.random() < 0.4 else ()
    length = rng.randint(3, 10)
    if language.partition("-")[0] == "en":
        return sample_sentence(length, rng, value)
    # Without a language model: unigram samples, mixed with nonwords if the vocabulary is only the examples'.
    is_small = len(homophones.words) < 3_000
    words = [rng.choice(homophones.function_words if is_small else homophones.words) for _ in range(length)]
    words = [_sample_nonword(rng) if is_small and rng.random() < 0.6 else word for word in words]
    return (*words[: length // 2], *value, *words[length // 2 :])


def sample_near_domain(examples: Sequence[tuple[Words, Hashable]], language: str, max_count: int) -> list[Words]:
    """Return the first of the (words, class) `examples`, with the keywords of their class replaced by random words.

    "what is my harbor number" has the wording of an example and another topic, as requests for a missing intent do.
    The result is empty except for English, the only language with a word list.
    """
    if language.partition("-")[0] != "en":
        return []
    content_words = list(get_common_words())[CONTENT_WORD_SLICE]
    counts = Counter(word for words, _ in examples for word in set(words))
    class_counts = Counter((word, label) for words, label in examples for word in set(words))
    negatives = []
    for copy, (words, label) in islice(product(range(MAX_COPIES_PER_EXAMPLE), examples), max_count):
        # Frequency in the class times precision for it.
        scores = [class_counts[word, label] ** 2 / (counts[word] + 1) for word in words]
        # The seed makes cross-validation folds generate mostly the same texts, whose encoder states are cached.
        replacements = random.Random(ascii((copy, words))).choices(content_words, k=len(words))
        options = zip(words, replacements, scores, strict=True)
        negatives.append(tuple(other if 2 * score >= max(scores) else word for word, other, score in options))
    return negatives


def _sample_nonword(rng: random.Random) -> str:
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 7)))
