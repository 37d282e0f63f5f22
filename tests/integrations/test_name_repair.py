import pytest
from hypothesis import given
from hypothesis import strategies as st

from mondegreen.augmentation.english import load_dictionary
from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.inference.slot_schema import build_g2p
from mondegreen.integrations.name_repair import NameMatcher

NAMES = [
    "Hugh Fairweather",
    "Dana Prewitt",
    "Carla Quenby",
    "Karla Quenby",
    "Wren Calloway",
    "Marjorie Pike",
    "欧阳晓雯",
]
DEVICES = ["cellar", "conservatory", "conference room 14", "east terrace ceiling light", "Brighton"]
SYNONYMS = [("rhododendron bed", "zone_7")]


@pytest.fixture(scope="module")
def repair():
    g2p = build_g2p("en", load_dictionary("en"))
    indexes = [PhoneticIndex(SurfaceForms.from_values(*entry, g2p)) for entry in [(NAMES, []), (DEVICES, SYNONYMS)]]
    return lambda *hypotheses, **options: NameMatcher(hypotheses, indexes, g2p, **options).repair_transcript()


@pytest.mark.parametrize(
    ("transcript", "expected"),
    [
        ("Why is hue fair weather so late?", "Why is Hugh Fairweather so late?"),
        ("What's Ren Callaway's birthday?", "What's Wren Calloway's birthday?"),
        ("did margery pike meet dana pruitt", "did Marjorie Pike meet Dana Prewitt"),
        ("is the roe dodendron bed dry", "is the rhododendron bed dry"),
        ("欧阳小文几岁了", "欧阳晓雯几岁了"),
    ],
)
def test_a_misrecognized_name_is_replaced(repair, transcript, expected):
    assert repair(transcript) == expected


@pytest.mark.parametrize(
    "transcript",
    [
        "",
        "how old is dana prewitt",
        "who is the best seller",
        "how old is Simon Prewitt",
        "is Carla Kwenby in",
        "is Carla Quenby in",
        "it was a nice hue, fair weather too",
        "who has conference room 40",
        "is the west terrace ceiling light broken",
        "what do conservatorys cost",
    ],
    ids=[
        "empty",
        "verbatim",
        "short homophone",
        "shared surname",
        "two equally near names",
        "verbatim beside a homophone",
        "clause boundary",
        "other number",
        "other word in a long name",
        "inflection",
    ],
)
def test_anything_else_is_unchanged(repair, transcript):
    assert repair(transcript) == transcript


def test_another_hypothesis_or_a_slot_value_supports_a_weaker_match(repair):
    assert repair("where is donna print") == "where is donna print"
    assert repair("where is dinah pruitt", "where is dana prewitt") == "where is Dana Prewitt"
    assert repair("warm up the seller", slot_values=["cellar"]) == "warm up the cellar"
    assert repair("brighten it", "brighton it") == "brighten it"


@given(st.text(max_size=20))
def test_the_surrounding_text_is_preserved(repair, text):
    assert repair(f"{text}! hue fair weather, {text}") == f"{text}! Hugh Fairweather, {text}"
