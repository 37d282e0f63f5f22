import random
from collections import Counter

import pytest
from rapidfuzz.distance.Levenshtein import normalized_similarity as compute_similarity

from mondegreen.augmentation.english import load_dictionary, load_pronunciations
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.text.language import detect_language
from mondegreen.text.letter_to_sound import apply_letter_to_sound_rules
from mondegreen.text.phonemes import encode_phonemes
from mondegreen.text.tokenization import split_words


def encode_text(text, language):
    return build_g2p(language, load_dictionary(language)).encode_words(split_words(text))


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [
        ("knight ferry", "night fairy", "en"),
        ("seaglass", "see glass", "en-GB"),
        ("room 8", "room ate", "en"),
        ("林晓雯", "林小文", "zh"),
        ("Maier", "Meyer", "de"),
        ("Schmidt", "Schmitt", "de"),
        ("Sophia", "Sofía", "es"),
    ],
)
def test_homophones_have_one_key(first, second, language):
    assert encode_text(first, language) == encode_text(second, language) != ""


def test_key_similarity_follows_phoneme_classes():
    pat = encode_text("pat", "en")
    assert (
        compute_similarity(pat, encode_text("bat", "en"))
        > compute_similarity(pat, encode_text("cat", "en"))
        > compute_similarity(pat, encode_text("mat", "en"))
    )


def test_letter_to_sound_rules_approximate_the_dictionary():
    sample = random.Random(0).sample(sorted(load_pronunciations().items()), 500)
    assert (
        sum(
            compute_similarity(encode_phonemes(apply_letter_to_sound_rules(word, "en")), encode_phonemes(phonemes))
            for word, phonemes in sample
        )
        / 500
        > 0.85
    )


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("turn on the lights 打开灯", "en"),
        ("mach das Licht im Bad an", "de"),
        ("导航到 ktv 附近的加油站", "zh"),
        ("電気をつけて", "ja"),
        ("zapal światło w kuchni", "und"),
    ],
)
def test_language_is_detected_from_word_counts(text, language):
    assert detect_language(Counter(split_words(text))) == language
