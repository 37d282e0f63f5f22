import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mondegreen.text.alignment import align_words, compute_edit_distance, get_column
from mondegreen.text.tokenization import collapse_spaces, get_word_offsets, split_words

sentences = st.lists(st.sampled_from("abcd"), min_size=1, max_size=8).map(tuple)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Turn off, the DINING-room lights!", "turn off the dining room lights"),
        ("What’s o'clock 'quoted' dogs' isnʼt", "whats oclock quoted dogs isnt"),
        ("打开 书房的LED灯。", "打 开 书 房 的 led 灯"),
        ("ห้องน้ำ", "ห้ อ ง น้ํา"),
        ("मीरा को कॉल करो।", "मीरा को कॉल करो"),
        ("서울에", "서 울 에"),
        ("ＡＢＣ Straße Zoe\u0308", "abc strasse zoë"),
        ("1.5 at 10:30, -5 to 35%.", "1.5 at 10:30 -5 to 35"),
        ("C# in Washington D.C.", "c# in washington d c"),
        ("hy\u00adphen \u200b ...", "hyphen"),
    ],
)
def test_text_is_split_into_normalized_words(text, words):
    assert split_words(text) == tuple(words.split())


@pytest.mark.parametrize(
    ("first", "second"), [("IŞIK", "ışık"), ("İzmir", "izmir"), ("ΟΔΟΣ", "οδος"), ("p. m.", "P M")]
)
def test_case_and_periods_are_ignored(first, second):
    assert split_words(first) == split_words(second)


def test_offsets_index_the_original():
    text = "  Straße, O'Farrow 林 at 5 p. m."
    assert [text[start:end] for start, end in get_word_offsets(text)] == [
        "Straße",
        "O'Farrow",
        "林",
        "at",
        "5",
        "p",
        "m.",
    ]


@given(st.text() | st.text("ab. '-#1:\u0301\u200d林น้ำ\x1f"))
def test_each_word_has_offsets(text):
    offsets = get_word_offsets(text)
    assert len(offsets) == len(split_words(text))
    assert all(0 <= start < end <= len(text) for start, end in offsets)


@given(st.text("aZi19 '"))
def test_ascii_fast_path_agrees_with_the_general_pattern(text):
    assert (split_words(f"{text}!"), get_word_offsets(f"{text}!")) == (split_words(text), get_word_offsets(text))


def test_collapse_spaces_keeps_numbers_apart():
    assert collapse_spaces(("8", "p", "m")) == collapse_spaces(("8", "pm"))
    assert collapse_spaces(("1", "2")) != collapse_spaces(("12",))


def test_alignment_handles_substitutions_and_insertions():
    assert align_words(("a", "b", "c"), ("x", "a", "y", "c")) == [1, get_column(0), get_column(1), get_column(2)]


@given(sentences, sentences)
def test_alignment_agrees_with_jiwer(reference, words):
    columns = align_words(reference, words)
    assert columns == sorted(set(columns))
    assert len(columns) == len(words)
    expected = jiwer.wer(" ".join(reference), " ".join(words))
    assert compute_edit_distance(reference, words) / len(reference) == pytest.approx(expected)
