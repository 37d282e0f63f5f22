import importlib.util

import msgspec
import pytest

import mondegreen
from mondegreen import MondegreenError, Record, SlotLabel
from mondegreen.augmentation.tts import synthesize_and_transcribe

needs_speech = pytest.mark.skipif(
    not all(map(importlib.util.find_spec, ("huggingface_hub", "piper_tts", "pocketsphinx", "soxr"))),
    reason="needs the extra [speech]",
)
RECORDS = [
    Record(id=1, text="tomorrow please", intent="book", slots=(SlotLabel("day", "tomorrow", 0, 8),)),
    Record(hypotheses=("only heard",)),
    Record(text="..."),
    Record(text="thank you", hypotheses=("stale",), intent=None),
]


@needs_speech
def test_a_round_trip_resumes_to_the_same_bytes(tmp_path, capsys):
    output = tmp_path / "spoken.jsonl"
    try:
        synthesize_and_transcribe(RECORDS, output, seed=0, progress=False)
    except MondegreenError as error:
        if "cannot download" in str(error):
            pytest.skip("needs Piper's voices from Hugging Face")
        raise
    spoken = list(mondegreen.read(output))
    assert len(set(spoken[0].hypotheses)) == 5
    assert "tomorrow please" in spoken[0].hypotheses
    assert [record.hypotheses for record in spoken[1:3]] == [("only heard",), ()]
    assert "thank you" in spoken[3].hypotheses
    assert [
        msgspec.structs.replace(s, hypotheses=r.hypotheses) for s, r in zip(spoken, RECORDS, strict=True)
    ] == RECORDS
    assert capsys.readouterr() == ("", "")

    whole = output.read_bytes()
    output.write_bytes(whole[:-10])
    synthesize_and_transcribe(RECORDS, output, seed=0, progress=True)
    assert output.read_bytes() == whole
    printed = capsys.readouterr()
    assert (printed.out, "4/4" in printed.err) == ("", True)


@pytest.mark.parametrize(
    "content",
    [b"notes", b"\n", b'{"text": "other", "hypotheses": []}\n', b'{"hypotheses":["only heard"]}\n{"text":"more"}\n'],
)
def test_an_unrelated_file_is_left_alone(tmp_path, content):
    output = tmp_path / "mine.jsonl"
    output.write_bytes(content)
    with pytest.raises(MondegreenError, match="not from an earlier run"):
        synthesize_and_transcribe(RECORDS[1:2], output, seed=0, progress=False)
    assert output.read_bytes() == content


@pytest.mark.parametrize(
    ("texts", "name", "message"),
    [
        (["lights on"], "out.jsonl.gz", "plain .jsonl"),
        (["lights on", "打开书房的灯"], "out.jsonl", "only English.*record 2"),
        pytest.param(
            5 * ["schalte das licht im wohnzimmer aus"], "out.jsonl", "only English.*dictionary", marks=needs_speech
        ),
    ],
)
def test_what_cannot_be_spoken_is_refused_before_any_writing(tmp_path, texts, name, message):
    with pytest.raises(MondegreenError, match=message):
        synthesize_and_transcribe([Record(text=text) for text in texts], tmp_path / name, seed=0, progress=False)
    assert not (tmp_path / name).exists()


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(MondegreenError, match=r"mondegreen\[speech\]"):
        synthesize_and_transcribe(RECORDS, tmp_path / "out.jsonl", seed=0, progress=False)
