import pytest

from corpus import build_record
from mondegreen.inference.reading_features import SegmentFeatures
from mondegreen.inference.rewriting import Rewrite
from mondegreen.inference.statistics import CarrierModel
from mondegreen.inference.substitution import find_keyword_rewrites, find_synonym_rewrites
from mondegreen.records import to_record
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import split_words
from mondegreen.training.example_statistics import count_example_statistics
from mondegreen.training.utterances import Utterance

EXAMPLES = {
    "en": {"on": "turn on the [device:fan]", "off": "turn off the [device:fan]", "order": "bring a [item:towel]"},
    "de": {"on": "mach das [device:Radio] an", "off": "mach das [device:Radio] aus"},
}


def build_carriers(language):
    records = [to_record(build_record(text, intent), "example") for intent, text in EXAMPLES[language].items()]
    g2p = GraphemeToPhoneme(language)
    return CarrierModel(count_example_statistics(list(map(Utterance.from_record, records * 3)), g2p), g2p)


def format_rewrite(rewrite, words):
    text = " ".join(word for index in rewrite.indices for word in rewrite.substitutes.get(index, [words[index]]))
    return text, sorted(rewrite.intents)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "deactivate the fan", [("turn off the fan", ["off"])]),
        ("en", "fire the fan up", [("turn the fan on", ["on"])]),
        ("en", "would you mind fetching a towel", [("would you mind bring a towel", ["order"])]),
        ("en", "the fan halted", []),
        ("en", "find the kill switch", []),
        ("en", "turn off the fan", []),
        ("de", "knips das Radio aus", [("mach das radio aus", ["off"])]),
        ("de", "das Radio einschalten", [("das radio mach an", ["on"])]),
    ],
)
def test_an_unseen_verb_becomes_the_synonym_that_the_examples_have(language, text, expected):
    words = split_words(text)
    clause = Rewrite(tuple(range(len(words))), SegmentFeatures())
    rewrites = find_synonym_rewrites(clause, words, (), set(), list(EXAMPLES[language]), build_carriers(language))
    assert [format_rewrite(rewrite, words) for rewrite in rewrites] == expected


def test_a_restored_keyword_admits_only_the_intents_that_have_it():
    words = split_words("turn the fan of")
    clause = Rewrite(tuple(range(len(words))), SegmentFeatures())
    best = find_keyword_rewrites(clause, words, [3], 0.0, build_carriers("en"))[0]
    assert format_rewrite(best, words) == ("turn the fan off", ["off"])


def test_an_inflected_word_has_the_key_of_the_examples_form():
    carriers = build_carriers("en")
    info = carriers.get_word_info("turned")
    assert (info.key, info.is_inflected) == (carriers.get_word_info("turn").key, True)
