"""Sample homophones and near-homophones, as a recognizer would substitute them."""

import math
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from mondegreen.augmentation.english import get_common_words
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.language import get_script
from mondegreen.text.non_speech import FILLED_PAUSES
from mondegreen.text.phonemes import PHONEME_EDIT_COST, encode_phoneme_classes
from mondegreen.text.tokenization import Words

# The simulated recognizer has a general vocabulary, interpolated with the application's at this weight.
IN_DOMAIN_WEIGHT = 0.15
MAX_IN_DOMAIN_WORD_COUNT = 8_000
MAX_CANDIDATE_COUNT = 12
FUNCTION_WORD_COUNT = 25


class HomophoneSampler:
    def __init__(self, word_counts: Counter[str], g2p: GraphemeToPhoneme) -> None:
        """`word_counts` are the application's words."""
        self._encode_word = g2p.encode_word
        language = g2p.language.partition("-")[0]
        general = get_common_words() if language == "en" else _get_common_hanzi() if language == "zh" else {}
        self._unigrams, total = Counter(general), word_counts.total()
        for word, count in word_counts.most_common(MAX_IN_DOMAIN_WORD_COUNT):
            self._unigrams[word] += IN_DOMAIN_WEIGHT * count / total  # type: ignore[assignment]
        self.words = [word for word, _ in self._unigrams.most_common() if not any(map(str.isdigit, word))]
        """In descending order of frequency."""
        short_words = [word for word in self.words if len(word) <= 3]
        self.function_words = [*short_words[:FUNCTION_WORD_COUNT], *FILLED_PAUSES[:2]]
        self._keys_by_length: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._words_by_classes: defaultdict[bytes, list[str]] = defaultdict(list)
        for word in self.words:
            key = self._encode_word(word)
            self._words_by_classes[encode_phoneme_classes(key)].append(word)
            for length in range(len(key) - PHONEME_EDIT_COST - 1, len(key) + PHONEME_EDIT_COST + 2):
                self._keys_by_length[length][word] = key
        self._get_candidates = cache(self._find_candidates)

    def sample_homophone(self, words: Words, rng: random.Random) -> Words:
        """Return a phonetically similar sequence that differs from `words`."""
        candidates, cumulative_weights = self._get_candidates(words)
        if candidates:
            return rng.choices(candidates, cum_weights=cumulative_weights)[0]
        if len(words) > 1:
            return self.sample_homophone(words[:1], rng) + words[1:]
        return _corrupt_word(words[0], rng)

    def _find_candidates(self, words: Words) -> tuple[list[Words], list[float]]:
        """Return the most probable substitutes for `words`, and their cumulative weights."""
        key = "".join(map(self._encode_word, words))
        max_distance = int(max(PHONEME_EDIT_COST, min(0.45 * len(key), 3 * PHONEME_EDIT_COST)))
        candidates = self._find_resegmentations(key)
        if len(words) == 1:
            keys = self._keys_by_length[len(key)]
            neighbors = process.extract(key, keys, scorer=Levenshtein.distance, score_cutoff=max_distance, limit=30)
            candidates += [(word,) for _, _, word in neighbors]
        weights, scripts = {}, set(map(get_script, words))  # a recognizer does not change the script
        for candidate in candidates:
            distance = Levenshtein.distance(key, "".join(map(self._encode_word, candidate)))
            if distance <= max_distance and candidate != words and scripts.issuperset(map(get_script, candidate)):
                # Length-normalized, because the words of a split share the same audio.
                log_prior = sum(math.log(self._unigrams[word]) for word in candidate) / math.sqrt(len(candidate))
                weights[candidate] = math.exp(0.5 * log_prior - 0.7 * distance)
        best = sorted(weights, key=lambda candidate: -weights[candidate])[:MAX_CANDIDATE_COUNT]
        return best, list(accumulate(weights[candidate] for candidate in best))

    def _find_resegmentations(self, key: str) -> list[Words]:
        """Return words and word pairs that have the phoneme classes of `key`."""
        classes = encode_phoneme_classes(key)
        candidates: list[Words] = [(word,) for word in self._words_by_classes.get(classes, [])[:4]]
        for index in range(1, len(classes)):
            heads, tails = (self._words_by_classes.get(part, [])[:3] for part in (classes[:index], classes[index:]))
            candidates += [(head, tail) for head in heads for tail in tails]
        return candidates


def _corrupt_word(word: str, rng: random.Random) -> Words:
    """Return `word` split in two or without one letter. A single character or a number is deleted."""
    if len(word) < 2 or not word.isalpha():
        return ()
    index = rng.randrange(1, len(word))
    return (word[:index], word[index:]) if rng.random() < 0.4 else (word[:index] + word[index + 1 :],)


def _get_common_hanzi() -> dict[str, float]:
    """Return a uniform probability for each of the 3,755 characters in level 1 of GB 2312."""
    codes = bytes(byte for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for byte in (row, cell))[: 2 * 3_755]
    return dict.fromkeys(codes.decode("gb2312"), 0.05 / 3_755)
