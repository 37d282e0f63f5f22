import json
import wave
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import mondegreen
from mondegreen import Hypothesis, MondegreenError, Record
from mondegreen.formats.asr.audio import Whisper
from mondegreen.formats.asr.responses import extract_hypotheses
from mondegreen.formats.reading import iter_records, read_training_data

ALTERNATIVES = [{"transcript": "tea "}, {"transcript": "tee"}]
RESPONSES = {
    "google": {"results": [{"alternatives": ALTERNATIVES}]},
    "google operation": {"name": "1", "done": True, "response": {"results": [{"alternatives": ALTERNATIVES}]}},
    "google objects": SimpleNamespace(
        results=[SimpleNamespace(alternatives=[SimpleNamespace(**entry) for entry in ALTERNATIVES])]
    ),
    "amazon": {"results": {"transcripts": ALTERNATIVES[:1], "segments": [{"alternatives": ALTERNATIVES}]}},
    "lex": {"inputTranscript": "tea", "transcriptions": [{"transcription": "tea"}, {"transcription": "tee"}]},
    "azure": {"RecognitionStatus": "Success", "NBest": [{"Lexical": "tea", "Display": "Tea."}, {"Lexical": "tee"}]},
    "deepgram": {"results": {"channels": [{"alternatives": ALTERNATIVES}]}},
    "watson": {
        "results": [{"final": True, "alternatives": ALTERNATIVES}, {"final": False, "alternatives": ALTERNATIVES}]
    },
    "vosk": {"alternatives": [{"text": "tea"}, {"text": " tee"}]},
    "web speech": [ALTERNATIVES],
    "nemo": {"audio_filepath": "a.wav", "pred_text": "tea", "beams": [["tea", -1], ["tee", -2]]},
}


def get_texts(hypotheses):
    return [hypothesis.text for hypothesis in hypotheses]


@pytest.mark.parametrize("response", RESPONSES.values(), ids=RESPONSES)
def test_a_response_is_read_at_the_top_level_or_under_hypotheses(response):
    top_level, nested = iter_records([response, {"hypotheses": response, "intent": "order"}])
    assert (
        get_texts(top_level.nbest)
        == get_texts(nested.nbest)
        == get_texts(extract_hypotheses(response))
        == ["tea", "tee"]
    )
    assert (top_level.text, nested.intent) == (None, "order")


@pytest.mark.parametrize(
    "response",
    [
        '{\n  "text" : "tea"\n}',
        "CallSid=CA1&SpeechResult=tea",
        {"CallSid": ["CA1"], "SpeechResult": ["tea"]},
        {"text": " tea"},
        SimpleNamespace(text="tea", languages=[{"code": "en"}], usage=None),
        (iter([SimpleNamespace(text=" tea", seek=0)]), None),
    ],
)
def test_single_hypothesis_responses(response):
    assert extract_hypotheses(response) == (Hypothesis("tea"),)


def test_plain_input_is_returned_unchanged():
    hypotheses = [{"text": "tea", "score": 1}, "tee"]
    assert extract_hypotheses(hypotheses) is hypotheses
    assert extract_hypotheses("x = {y}") == ["x = {y}"]


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        ({"RecognitionStatus": "Error"}, "not silence"),
        ({"results": {"channels": 2 * [{"alternatives": ALTERNATIVES}]}}, "several channels"),
        ({"words": "tea"}, "got the keys words"),
        ({"results": [{"alternatives": 3}]}, "not laid out"),
        (None, "for silence"),
    ],
)
def test_an_invalid_response_is_an_error(response, cause):
    with pytest.raises(MondegreenError, match=cause):
        extract_hypotheses(response)


def test_repeated_web_speech_results_are_read_once():
    first, second = ({"isFinal": True, "alternatives": [{"transcript": text}]} for text in ("tea", "milk"))
    events = [{"resultIndex": 0, "results": [first]}, {"resultIndex": 1, "results": [first, second]}]
    assert [get_texts(record.nbest) for record in iter_records(events)] == [["tea"], ["milk"]]


def test_bare_text_is_not_trained_on_as_a_transcript(tmp_path, caplog):
    (path := tmp_path / "log.jsonl").write_text('{"text": "tea"}\n')
    assert list(read_training_data(path).records) == [Record(hypotheses=(Hypothesis("tea"),))]
    assert "--format native" in caplog.text
    assert list(read_training_data(path, format="native").records) == [Record(text="tea")]


def test_kaldi_ranks_must_be_declared(tmp_path):
    (path := tmp_path / "text").write_text("u-1 tea\nu-10 sea\nu-2 tee\n")
    with pytest.raises(MondegreenError, match="--format kaldi-nbest"):
        list(mondegreen.read(path))
    assert [get_texts(record.nbest) for record in mondegreen.read(path, format="kaldi-nbest")] == [
        ["tea", "tee", "sea"]
    ]


def test_responses_in_a_directory_get_their_location_as_id(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(RESPONSES["google"], indent=2))
    (tmp_path / "catalog.json").write_text('{"drink": ["tea"]}')
    assert [Path(record.id).name for record in mondegreen.read(tmp_path)] == ["a.json, line 1"]


def test_whisper_gives_different_beams(tmp_path):
    try:
        whisper = Whisper("openai/whisper-tiny", "en")
    except MondegreenError as error:
        pytest.skip(str(error))

    def transcribe_tone(seconds, amplitude):
        with wave.open(str(tmp_path / "a.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes((amplitude * np.sin(np.arange(8000 * seconds) / 3)).astype("<i2").tobytes())
        return whisper.transcribe_file(str(tmp_path / "a.wav"))

    nbest = transcribe_tone(1, 8000).nbest
    assert len(set(get_texts(nbest))) > 1
    assert nbest == sorted(nbest, key=lambda hypothesis: -hypothesis.score)
    assert transcribe_tone(1, 0).nbest == []
    with pytest.raises(MondegreenError, match="limit of 30"):
        transcribe_tone(31, 0)
