import pytest

from corpus import build_record
from mondegreen import SlotLabel
from mondegreen.augmentation.mentions import Mention, join_initials, substitute_values
from mondegreen.catalog.lexicon import SlotLexicon
from mondegreen.records import to_record
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import split_words
from mondegreen.training.label_projection import find_text_mentions, locate_values, project_mentions


def get_mentioned_words(mentions, words):
    return {slot.value: " ".join(words[first : last + 1]) for slot, first, last in mentions}


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("from york to New York", ["York", "new york"], {"York": "york", "new york": "new york"}),
        ("moderately priced", ["moderate"], {"moderate": "moderately"}),
        ("anything", ["dontcare"], {}),
        ("in bedroom one", ["bedroom 1"], {}),
        ("导航到北京站", ["北京站"], {"北京站": "北 京 站"}),
    ],
)
def test_values_are_located(text, values, expected):
    words = split_words(text)
    assert get_mentioned_words(locate_values([SlotLabel("slot", value) for value in values], words), words) == expected


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("uh lights in the pantry please", {"pantry": "pantry"}),
        ("lights in the pan tree please", {"pantry": "pan tree"}),
        ("lights in the fog please", {}),
        ("", {}),
    ],
)
def test_mentions_project_onto_a_hypothesis(hypothesis, expected):
    record = to_record(build_record("lights in the [room:pantry] please", "on"), "test")
    words = split_words(hypothesis)
    assert (
        get_mentioned_words(
            project_mentions(find_text_mentions(record), split_words(record.text), words, GraphemeToPhoneme("en")),
            words,
        )
        == expected
    )


def test_augmentation_keeps_mentions_aligned():
    words, mentions = split_words("play a b b c show"), [Mention(SlotLabel("station", "bbc"), 2, 4)]
    joined, moved = join_initials(words, mentions)
    assert (joined, get_mentioned_words(moved, joined)) == (("play", "a", "bbc", "show"), {"bbc": "bbc"})
    substituted, moved = substitute_values(words, mentions, lambda name: (SlotLabel(name, "r1"), ("radio", "one")))
    assert (substituted, get_mentioned_words(moved, substituted)) == (
        ("play", "a", "radio", "one", "show"),
        {"r1": "radio one"},
    )


def test_spacing_matters_only_where_training_tells_values_apart():
    lexicon = SlotLexicon.from_mentions(
        (split_words(value), value) for value in ["nowhere", "nowhere", "now here", "U. K."]
    )
    found = [lexicon.find_entry(split_words(text)).value for text in ["Now here", "no where", "uk"]]
    assert found == ["now here", "nowhere", "U. K."]
