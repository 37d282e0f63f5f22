import gzip

import pytest
from msgspec import UNSET

import mondegreen
from mondegreen import Hypothesis, MondegreenError, Record

VALID_LINE = '{"text": "hi", "intent": "greet"}\n'


def read_content(tmp_path, content, name="data.jsonl", **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(mondegreen.read(tmp_path / name, **options))


def test_a_missing_label_differs_from_an_empty_one(tmp_path):
    unlabelled, empty = read_content(
        tmp_path, '{"hypotheses": ["a", {"text": "b", "score": 1}]}\n{"text": "", "intent": null}'
    )
    assert (unlabelled.intent, unlabelled.is_labeled) == (UNSET, False)
    assert unlabelled.nbest == [Hypothesis("a"), Hypothesis("b", 1.0)]
    assert (empty.intent, empty.is_labeled) == (None, True)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + VALID_LINE,
        "\n  \n" + VALID_LINE + "\n",
        VALID_LINE.replace("\n", "\r\n"),
        '{"Text": "hi", "INTENT ": "greet"}',
        '{"text": "hi", "intent": "greet", "speaker": 7}',
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    assert read_content(tmp_path, content) == [Record(text="hi", intent="greet")]


def test_directories_and_gzip(tmp_path):
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(b'{"id": 2}'))
    (tmp_path / "a.jsonl").write_text('{"id": 1}')
    (tmp_path / "notes.txt").write_text("no records here")
    assert [record.id for record in mondegreen.read(tmp_path)] == [1, 2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "hi"', "one whole JSON object"),
        ("[1]", "Expected `object`"),
        ("[" * 100_000, "one whole JSON object"),
        ('{"text": "hi", "intent": 3}', r"\$.intent"),
        ('{"intent": "greet"}', "nothing to read"),
        ('{"text": "hi", "intent": "a", "intent": "b"}', '"intent" occurs twice'),
        ('{"utterance": "hi"}', "among the keys utterance"),
        ('{"text": "hi", "slots": [{"name": "a", "value": "b", "start": 1, "end": 3}]}', "1-3, which is out of range"),
        ('{"text": "hi", "slots": [{"name": "a", "value": "b", "start": 1}]}', "both or neither"),
        ('{"hypotheses": [], "slots": [{"name": "a", "value": "b", "start": 0, "end": 1}]}', 'no "text"'),
        ('{"text": "hi", "slots": [{"name": "a", "value": " "}]}', "empty name or value"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    with pytest.raises(MondegreenError, match=f"data.jsonl, line 3: .*{cause}"):
        read_content(tmp_path, VALID_LINE + "\n" + line)


def test_bad_lines_can_be_skipped(tmp_path):
    errors = []
    assert len(read_content(tmp_path, VALID_LINE + "oops\n" + VALID_LINE, on_bad=errors.append)) == 2
    assert len(errors) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", VALID_LINE.encode("utf-16"), "save it as UTF-8"),
        ("a.jsonl.gz", gzip.compress(VALID_LINE.encode(), mtime=0)[:-9], "cannot be read"),
        ("a.jsonl.gz", VALID_LINE.encode(), "cannot be read"),
    ],
)
def test_an_unreadable_file_is_named(tmp_path, name, content, cause):
    with pytest.raises(MondegreenError, match=f"{name}: .*{cause}"):
        read_content(tmp_path, content, name)
