import pytest

from mondegreen.inference.rewriting import find_splices, remove_repetitions, resolve_pronoun
from mondegreen.text.cues import get_cues

CLASSES = {"hall": "<room>", "attic": "<room>", "20": "<number>", "80": "<number>", "on": "<p>", "off": "<p>"}


def join_indices(words, indices):
    return " ".join(words[index] for index in indices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("turn turn off the uh the light", "turn off the light"),
        ("call ma ma marla", "call marla"),
        ("open the cur the curtains", "open the curtains"),
        ("lights off lights off lights off", "lights off"),
        ("the hall and the attic", "the hall and the attic"),
    ],
)
def test_repetitions_count_once(text, expected):
    words = tuple(text.split())
    kept = remove_repetitions(words, frozenset({"uh"}), lambda _: True, lambda _: True)
    assert join_indices(words, kept) == expected


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ("dim the hall to 20 percent", "80", "dim the hall to 80 percent"),
        ("dim the hall to 20 percent", "the attic", "dim the attic to 20 percent"),
        ("dim the hall to 20", "the attic to 80", "dim the attic to 80"),
        ("turn on the hall light", "off", "turn off the hall light"),
    ],
)
def test_a_fragment_replaces_the_similar_words(left, right, expected):
    words, count = f"{left} {right}".split(), len(left.split())
    classes = [CLASSES.get(word, word) for word in words]
    best = find_splices(tuple(range(count)), tuple(range(count, len(words))), classes)[0]
    assert join_indices(words, best.indices) == expected


def test_a_pronoun_takes_the_previous_noun_phrase():
    words = ("the", "hall", "light", "is", "on", "switch", "it", "off")
    resolved = resolve_pronoun((5, 6, 7), (0, 1, 2, 3, 4), words, {1}, get_cues("en"))
    assert join_indices(words, resolved) == "switch the hall light off"


def test_a_pronoun_inside_a_cue_stays():
    words = ("call", "noor", "just", "forget", "it")
    assert resolve_pronoun((2, 3, 4), (0, 1), words, {1}, get_cues("en")) == ()
