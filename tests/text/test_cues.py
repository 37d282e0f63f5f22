import pytest

from mondegreen.text.cues import get_cues
from mondegreen.text.tokenization import split_words


def find_kinds(text, language):
    return [cue.kind for cue in get_cues(language).find_cues(split_words(text)) if cue.kind != "neutral"]


@pytest.mark.parametrize(
    ("language", "text", "kinds"),
    [
        ("en", "Please don't call Noor", ["prohibition"]),
        ("en-GB", "okay, is the light on", ["question"]),
        ("en", "the light is on", ["statement"]),
        ("en", "why don't you call Noor if you can", []),
        ("en", "sorry, call Noor", []),
        ("en", "call Noor, no wait, Otis", ["correction", "correction"]),
        ("en", "all lights but not the hall", ["exception"]),
        ("de", "mach das Licht nicht an", ["prohibition"]),
        ("de", "ist das Licht an", ["question"]),
        ("de", "alle Lichter außer im Flur und dann Musik", ["exception", "conjunction"]),
        ("fr", "n'allume pas la lumière", ["prohibition"]),
        ("es", "no enciendas la luz", ["prohibition"]),
        ("es", "llama a Ana, no, a Luis", ["correction"]),
        ("it", "spegni tutto tranne la cucina", ["exception"]),
        ("nl", "bel Anna, ik bedoel Tom", ["correction"]),
        ("pt", "liga a luz amanhã", ["time"]),
        ("pl", "czy światło jest włączone", ["question"]),
        ("pl", "czy możesz włączyć światło", []),
        ("fi", "no and not", []),
    ],
)
def test_cues_are_found_by_language_and_position(language, text, kinds):
    assert find_kinds(text, language) == kinds
