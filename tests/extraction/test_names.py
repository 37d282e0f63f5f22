import pytest

from mondegreen import Extractor

NAMES = [
    "Beth Allen",
    "Hugh Fairweather",
    "Marla Quenby",
    "Catherine Cox",
    "Dana Prewitt",
    "Dana Okonda",
    "Otis O'Neill",
]


@pytest.fixture(scope="module")
def open_names():
    return Extractor({"type": "name"}, "en-GB")


@pytest.fixture(scope="module")
def listed_names():
    return Extractor({"type": "name", "values": NAMES, "closed": True}, "en-GB")


@pytest.mark.parametrize(
    "row",
    """
    hello my name is priya venkel | Priya Venkel
    yes it's Mrs Anna McKay speaking | Anna McKay
    um sean o'brien | Sean O'Brien
    Mary-Jane van der Berg | Mary-Jane van der Berg
    John F Kennedy | John F Kennedy
    Charlie Brown | Charlie Brown
    first name Tom last name Jones | Tom Jones
    Tom Brown that's b r o w n e | Tom Browne
    Mike Smith, S-M-Y-T-H | Mike Smyth
    john smith j o n s m y t h e | Jon Smythe
    Shawn s e a n Reed spelled r e i d | Sean Reid
    Shivon that's s i o b h a n Kelly | Siobhan Kelly
    Nina Kowalski k o w | Nina Kowalski
    s a r a h j o n e s | Sarah Jones
    J-O-N S-M-I-T-H | Jon Smith
    e double l a space k i m | Ella Kim
    tango oscar mike lima echo whiskey india sierra | Tom Lewis
    Ma R th a wi LS o n | Martha Wilson
    s m i t h | Smith
    Mary Adam Robert King Lucy Edward Edward Sugar | Mark Lees
    Ngozi Adeyemi | Ngozi Adeyemi
    n g o z i space a d e y e m i | Ngozi Adeyemi
    a a l i y a h space x i u | Aaliyah Xiu
    Steven with a p h Clark with an e | Stephen Clarke
    Catherine with a k Philips with two l's | Katherine Phillips
    Anne with an e Smith with a y | Anne Smyth
    Tom Baker no sorry Barker | Tom Barker
    Tim Baker I mean Tom Barker | Tom Barker
    it's not Tim Baker it's Tom Barker | Tom Barker
    i don't know |
    can you repeat that please |
    i want to speak to an agent |
    thank you |
    what time do you close |
    my name is Al Green and I'm calling about my bill | Al Green
    An Nguyen | An Nguyen
    Li Na Wu | Li Na Wu
    王小明 | 王小明
    1 2 3 4 |
    """.strip().splitlines(),
)
def test_a_name_is_spoken_spelled_or_both(open_names, row):
    text, expected = (cell.strip() for cell in row.split("|"))
    slot = open_names.extract([text])
    assert (slot and slot.value) == (expected or None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("B ET h a ll e n", "Beth Allen"),
        ("it's hue fair weather", "Hugh Fairweather"),
        ("Katherine Cocks", "Catherine Cox"),
        ("you are through to Otis O'Neil today", "Otis O'Neill"),
        ("m a r l a q u e m b y", "Marla Quenby"),
        ("Marla", "Marla Quenby"),
        ("Marla Jackson", None),
        ("Peter Quenby", None),
        ("hello", None),
    ],
)
def test_a_list_takes_its_own_names_only(listed_names, text, expected):
    slot = listed_names.extract([text])
    assert (slot and slot.value) == expected


@pytest.mark.parametrize(
    "text", ["sorry darling m a r l a q u e n b y", "m a r l a q u e hang on n b y", "marla1987 e n b y", "q u e n b y"]
)
def test_a_spelling_with_extra_words_or_a_missing_start_is_identified(listed_names, text):
    assert listed_names.extract([text]).value == "Marla Quenby"


def test_a_spelling_with_a_missing_start_is_not_verified(open_names):
    assert not open_names.verify(["q u e n b y"], "Marla Quenby").accepted


def test_listed_homophones_in_adjacent_hypotheses_are_a_tie():
    extractor = Extractor({"type": "name", "values": [*NAMES, "Carl Prewitt", "Karl Prewitt"], "closed": True})
    slot = extractor.extract(["Carl Prewitt", "Karl Prewitt"])
    assert slot.value is None
    assert {alternative.value for alternative in slot.alternatives} >= {"Carl Prewitt", "Karl Prewitt"}


@pytest.mark.parametrize(("text", "claim"), [("Ida Roads", "Ida Rhodes"), ("Ida Kan", "Ida Khan")])
def test_a_silent_letter_does_not_prevent_verification(open_names, text, claim):
    assert open_names.verify([text], claim).accepted


def test_a_shared_given_name_is_a_tie(listed_names):
    slot = listed_names.extract(["Dana"])
    assert slot.value is None
    assert {alternative.value for alternative in slot.alternatives} == {"Dana Prewitt", "Dana Okonda"}


@pytest.mark.parametrize(
    ("text", "is_accepted"),
    [
        ("this is John Smith", True),
        ("Jon Smith", True),
        ("j o h n s m i t h", True),
        ("Joan Smith", False),
        ("Jane Smith", False),
        ("John Smithers", False),
        ("John", False),
        ("Smith", False),
        ("j o h n", False),
        ("j o a n s m i t h", False),
        ("John Smith that's s m y t h e", False),
        ("no I'm not John Smith", False),
        ("John Smith sorry Peter Jones", False),
    ],
)
def test_a_claim_and_a_list_of_one_accept_the_same_speech(open_names, text, is_accepted):
    assert open_names.verify([text], "John Smith").accepted is is_accepted
    slot = Extractor({"type": "name", "values": ["John Smith"], "closed": True}, "en-GB").extract([text])
    assert (slot is not None) is is_accepted


@pytest.mark.parametrize("name", ["Xiuying Zhou", "Oluwaseun Adeyemi", "Krzysztof Szczęsny", "Cher"])
def test_a_name_that_is_rare_in_the_language_is_verified(open_names, name):
    assert open_names.verify([f"my name is {name}"], name).accepted
    assert open_names.verify([" ".join(name)], name).accepted


def test_a_listed_homophone_competes_with_the_claim():
    extractor = Extractor({"type": "name", "values": ["Jon Smith", "John Smith"]})
    assert not extractor.verify(["Jon Smith"], "John Smith").accepted


@pytest.mark.parametrize("entry", [{"type": "name"}, {}])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("do Pawła Dudka", "Paweł Dudek"),
        ("z Markiem Kowalskim", "Marek Kowalski"),
        ("dla Anny Nowak", "Anna Nowak"),
        ("Annie Kowalskiej", "Anna Kowalska"),
    ],
)
def test_an_inflected_name_reaches_its_entry(entry, text, expected):
    values = ["Paweł Dudek", "Paulina Dudka", "Marek Kowalski", "Anna Nowak", "Anna Kowalska"]
    assert Extractor(entry | {"values": values, "closed": True}, "pl").extract([text]).value == expected


def test_a_feminine_name_is_no_inflection_of_a_masculine_one():
    assert not Extractor({"type": "name"}, "pl").verify(["Aleksandra Nowak"], "Aleksander Nowak").accepted
