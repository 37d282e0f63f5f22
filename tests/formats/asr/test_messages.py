"""Each vendor's messages, written from its documentation and SDK types."""

import contextlib
import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mondegreen
from mondegreen import MondegreenError
from mondegreen.formats.asr.fields import get_fields
from mondegreen.formats.asr.responses import RECOGNIZERS, extract_hypotheses
from mondegreen.formats.reading import iter_records

TEXT = "open the garage"
ALTERNATIVES = [{"transcript": TEXT}]
TWILIO_CALL = {"CallSid": "CA7", "AccountSid": "AC7"}
JAMBONZ_CALL = {"call_sid": "9c1e", "account_sid": "77aa", "call_status": "in-progress"}
OPENAI_EVENT_PREFIX = "conversation.item.input_audio_transcription."


def build_deepgram_result(text, channel=(0, 1), **flags):
    return {"type": "Results", "channel_index": channel, "channel": {"alternatives": [{"transcript": text}]}, **flags}


def build_assemblyai_turn(text, *, is_final=True, is_formatted=False, index=0):
    flags = {"end_of_turn": is_final, "turn_is_formatted": is_formatted}
    return {"type": "Turn", "turn_order": index, "transcript": text, **flags}


def build_speechmatics_message(text, message_type="AddTranscript", **last_item):
    results = [{"type": "word", "alternatives": [{"content": word}]} for word in text.split()]
    results[-1] |= last_item
    return {"message": message_type, "metadata": {"transcript": text}, "results": results}


def build_twilio_event(is_final, track="inbound_track"):
    event = {"TranscriptionEvent": "transcription-content", "TranscriptionData": json.dumps(ALTERNATIVES[0])}
    return TWILIO_CALL | event | {"Final": is_final, "Track": track}


def build_amazon_result(**fields):
    return {"ResultId": "r", "Alternatives": [{"Transcript": TEXT}], **fields}


def build_azure_sdk_result(message):
    return SimpleNamespace(_result_id="r", _reason=3, _text=TEXT, _offset=1, _duration=2, _json=json.dumps(message))


def build_livekit_event(event_type):
    return {"type": event_type, "alternatives": [{"language": "en", "text": TEXT, "confidence": 0.0}]}


AZURE_PARTIAL = {"Id": "a", "Text": TEXT, "Offset": 500, "Duration": 900}
SHERPA_RESULT = {"text": TEXT, "tokens": [], "timestamps": []}
ASSEMBLYAI_JOB = {"id": "j", "audio_url": "a.wav", "audio_duration": 2, "domain": None, "entities": None}
ELEVENLABS_TRANSCRIPT = {"language_code": "en", "language_probability": 1, "text": TEXT, "words": []}
GOOGLE_RESULT = {"alternatives": ALTERNATIVES, "resultEndOffset": "2s"}

FINAL_MESSAGES = [
    ("amazon-transcribe-streaming", {"Transcript": {"Results": [build_amazon_result(IsPartial=False)]}}),
    ("amazon-transcribe-streaming", build_amazon_result(IsPartial=False)),
    ("assemblyai", ASSEMBLYAI_JOB | {"status": "completed", "text": TEXT}),
    ("assemblyai", build_assemblyai_turn(TEXT)),
    ("azure-fast", {"combinedPhrases": [{"text": TEXT}], "phrases": [{"text": "open"}, {"text": "the garage"}]}),
    ("azure-rest", build_azure_sdk_result({"RecognitionStatus": "Success", "DisplayText": TEXT})),
    ("deepgram", {"type": "TurnInfo", "event": "EndOfTurn", "transcript": TEXT}),
    ("deepgram", build_deepgram_result(TEXT, is_final=True, speech_final=False, from_finalize=True)),
    ("dialogflow-response", {"queryResult": {"queryText": TEXT, "intent": {"displayName": "other"}}}),
    ("dialogflow-response", {"detectIntentResponse": {"queryResult": {"transcript": TEXT}}}),
    ("dialogflow-response", {"detectIntentResponseId": "r", "transcript": TEXT}),
    ("dialogflow-response", {"recognition_result": {"message_type": 1, "transcript": TEXT, "is_final": True}}),
    ("elevenlabs", ELEVENLABS_TRANSCRIPT),
    ("elevenlabs", {"transcripts": [ELEVENLABS_TRANSCRIPT]}),
    ("elevenlabs", {"message_type": "committed_transcript", "text": TEXT}),
    ("google", {"results": [GOOGLE_RESULT | {"isFinal": True}]}),
    ("google", {"results": [GOOGLE_RESULT], "metadata": {"totalBilledDuration": "2s"}}),
    ("google", {"alternatives": [{"transcript": TEXT, "confidence": 0.8}], "resultEndTime": "2s"}),
    ("jambonz", JAMBONZ_CALL | {"reason": "speechDetected", "speech": {"alternatives": ALTERNATIVES}}),
    ("livekit", build_livekit_event("final_transcript")),
    ("openai-events", {"type": "transcript.text.done", "text": TEXT, "logprobs": []}),
    ("openai-events", {"type": OPENAI_EVENT_PREFIX + "completed", "transcript": TEXT}),
    ("sherpa-onnx", SHERPA_RESULT),
    ("sherpa-onnx", SHERPA_RESULT | {"segment": 3, "is_final": True}),
    ("speechmatics", build_speechmatics_message(TEXT)),
    ("speechmatics", {"format": "2.9", "job": {}, "results": build_speechmatics_message(TEXT)["results"]}),
    ("twilio", build_twilio_event("true")),
    ("twilio", TWILIO_CALL | {"TranscriptionSid": "TR7", "TranscriptionText": TEXT}),
    ("twilio-relay", {"type": "prompt", "voicePrompt": TEXT, "last": True}),
    ("vonage", {"speech": {"results": [{"text": TEXT, "confidence": "0.7"}]}, "dtmf": {"timed_out": False}}),
    ("whisper", {"segments": [{"text": " open the"}, {"text": "garage"}], "word_segments": []}),
    ("whisper", {"transcription": [{"text": " open the gar"}, {"text": "age"}]}),
]
NONFINAL_MESSAGES = [
    ("amazon-transcribe-streaming", build_amazon_result(IsPartial=True)),
    ("amazon-transcribe-streaming", {"Results": [build_amazon_result(IsPartial=True)]}),
    ("assemblyai", build_assemblyai_turn(TEXT, is_final=False)),
    ("assemblyai", {"type": "LLMGatewayResponse", "turn_order": 0, "transcript": TEXT}),
    ("assemblyai", {"type": "SpeechStarted", "timestamp": 5}),
    ("azure-rest", AZURE_PARTIAL),
    ("azure-rest", build_azure_sdk_result(AZURE_PARTIAL)),
    ("deepgram", build_deepgram_result(TEXT, is_final=True, speech_final=False)),
    ("deepgram", {"type": "SpeechStarted", "channel": [0, 1], "timestamp": 5}),
    ("deepgram", {"type": "TurnInfo", "event": "EagerEndOfTurn", "transcript": TEXT}),
    ("deepgram", {"type": "TurnInfo", "event": "Update", "transcript": TEXT}),
    ("dialogflow-response", {"messageType": "TRANSCRIPT", "transcript": TEXT}),
    ("dialogflow-response", {"recognitionResult": {"messageType": "TRANSCRIPT", "transcript": TEXT}}),
    ("elevenlabs", {"message_type": "eager_end_of_turn", "text": TEXT}),
    ("elevenlabs", {"message_type": "partial_transcript", "text": TEXT}),
    ("google", {"results": [GOOGLE_RESULT]}),
    ("google", {"alternatives": ALTERNATIVES, "stability": 0.9}),
    ("jambonz", JAMBONZ_CALL | {"speech": {"is_final": False, "alternatives": ALTERNATIVES}}),
    ("livekit", build_livekit_event("interim_transcript")),
    ("livekit", build_livekit_event("preflight_transcript")),
    ("openai-events", {"type": "transcript.text.segment", "text": TEXT, "start": 0, "end": 1}),
    ("openai-events", {"type": "response.output_audio_transcript.done", "event_id": "e", "transcript": TEXT}),
    ("sherpa-onnx", SHERPA_RESULT | {"segment": 3, "is_final": False}),
    ("speechmatics", build_speechmatics_message(TEXT, "AddPartialTranscript")),
    ("twilio", build_twilio_event("false")),
    ("twilio-relay", {"type": "interrupt", "utteranceUntilInterrupt": TEXT}),
    ("twilio-relay", {"type": "prompt", "voicePrompt": TEXT, "last": False}),
    ("twilio-relay", {"type": "setup", "sessionId": "VX7", "callSid": "CA7", "callStatus": "RINGING"}),
    ("vosk", {"partial": TEXT}),
    ("watson", {"final": False, "alternatives": ALTERNATIVES}),
    ("web-speech", {"transcript": TEXT, "isFinal": False}),
    ("whisper", {"uid": "u", "segments": [{"text": TEXT, "completed": False}]}),
]


def read_texts(messages):
    return [record.nbest[0].text for record in iter_records(messages)]


def list_input_forms(message):
    """Return the ways to pass `message` to `parse`."""
    serialized = [json.dumps(message), [json.dumps(message)]] if isinstance(message, dict) else []
    return [message, [message], *serialized]


@pytest.mark.parametrize(("format", "message"), FINAL_MESSAGES + NONFINAL_MESSAGES)
def test_exactly_one_format_matches(format, message):
    assert [name for name, recognizer in RECOGNIZERS.items() if recognizer.matches(get_fields(message))] == [format]


@pytest.mark.parametrize(("format", "message"), FINAL_MESSAGES)
def test_a_final_result_is_read_as_recognizer_output(format, message):
    for value in list_input_forms(message):
        assert [hypothesis.text for hypothesis in extract_hypotheses(value)] == [TEXT]
    [record] = iter_records([message])
    assert (record.nbest[0].text, record.text, record.is_labeled) == (TEXT, None, False)


@pytest.mark.parametrize(("format", "message"), NONFINAL_MESSAGES)
def test_a_partial_result_or_control_message_has_no_hypotheses(format, message):
    for value in list_input_forms(message):
        assert extract_hypotheses(value) == ()
    assert list(iter_records([message])) == []
    assert [record.nbest for record in iter_records([{"hypotheses": message}])] == [[]]


@pytest.mark.parametrize("is_declared", [False, True])
def test_a_file_of_partial_results_has_no_records(tmp_path, caplog, is_declared):
    (path := tmp_path / "log.jsonl").write_text(json.dumps(AZURE_PARTIAL))
    assert list(mondegreen.read(path, format="azure-rest" if is_declared else None)) == []
    assert "no final result" in caplog.text


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"error": {"type": "invalid_request_error", "message": "quota", "code": "x"}}, "OpenAI reports.*quota"),
        ({"error": {"code": 403, "message": "denied", "status": "PERMISSION_DENIED"}}, "Google reports.*denied"),
        ({"type": "Error", "error": "too long"}, "AssemblyAI reports"),
        ({"type": "Error", "code": "X", "description": "closed"}, "Deepgram reports"),
        ({"type": "error", "description": "invalid"}, "Twilio reports"),
        ({"message": "Error", "type": "quota_exceeded", "reason": "quota"}, "Speechmatics reports"),
        ({"message_type": "auth_error", "error": "key"}, "ElevenLabs reports"),
        ({"speech": {"error": "ERR1"}}, "Vonage reports"),
        (JAMBONZ_CALL | {"reason": "error"}, "jambonz reports"),
        (TWILIO_CALL | {"TranscriptionEvent": "transcription-error"}, "Twilio reports"),
        ({"request_id": "5e0c-41"}, "Deepgram message .* no transcript"),
        (ASSEMBLYAI_JOB | {"status": "queued", "text": None}, "AssemblyAI message .* no transcript"),
        ({"id": "j", "created": "2027", "status": "completed"}, "Watson message .* no transcript"),
        ({"text": TEXT, "segment": 0}, "sherpa-onnx"),
        ({"text": TEXT, "is_final": False}, "is_?final"),
        ({"text": TEXT, "type": "PARTIAL_TRANSCRIPTION"}, "type"),
        ({"text": TEXT, "segments": [], "partial": True}, "partial result"),
        ({"transcript": TEXT, "state": "listening on"}, "keys transcript, state"),
        ({"results": [{"alternatives": [{"words": TEXT}]}]}, "keys results"),
        ({"metadata": {"transcript": TEXT}}, "keys metadata"),
        (JAMBONZ_CALL | {"utterance": TEXT}, "keys call_sid"),
    ],
)
def test_a_failure_or_unknown_shape_is_an_error(message, cause):
    for value in (message, json.dumps(message)):
        with pytest.raises(MondegreenError, match=cause):
            extract_hypotheses(value)
    with pytest.raises(MondegreenError, match=cause):
        list(iter_records([message]))


def test_a_list_of_unknown_partial_results_is_an_error():
    with pytest.raises(MondegreenError, match="partial result"):
        extract_hypotheses([{"text": TEXT, "score": 0.5, "final": False}])


def test_hypotheses_and_records_keep_their_extra_keys():
    hypotheses = [{"text": text, "score": -1, "start": 0, "end": 1, "avg_logprob": -1} for text in ("tea", "tee")]
    assert extract_hypotheses(hypotheses) is hypotheses
    extra_keys = [{"offset": 0, "duration": 3}, {"created": "2027", "status": "completed"}, {"call_sid": "CA7"}]
    assert [record.text for record in iter_records([{"id": 1, "text": TEXT, **keys} for keys in extra_keys])] == 3 * [
        TEXT
    ]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (JAMBONZ_CALL | {"reason": "timeout"}, []),
        (JAMBONZ_CALL | {"reason": "dtmfDetected", "digits": "42"}, ["42"]),
        ({"speech": {"timeout_reason": "start_timeout"}}, []),
        ({"speech": {"results": []}, "dtmf": {"digits": "42", "timed_out": True}}, ["42"]),
        ({"type": "dtmf", "digit": "4"}, ["4"]),
        ({"requestId": "1234"}, []),
        ('data: {"type": "transcript.text.done", "text": "42"}', ["42"]),
    ],
)
def test_silence_key_presses_and_server_sent_events(message, expected):
    assert [hypothesis.text for hypothesis in extract_hypotheses(message)] == expected


@pytest.mark.parametrize(
    "messages",
    [
        [
            build_deepgram_result("open", is_final=True),
            build_deepgram_result("the garage", is_final=True),
            {"type": "UtteranceEnd", "channel": [0, 1]},
            build_deepgram_result("thanks", is_final=True),
            {"type": "Metadata", "request_id": "r", "channels": 1},
        ],
        [
            build_speechmatics_message("open"),
            build_speechmatics_message("the garage"),
            {"message": "EndOfUtterance"},
            build_speechmatics_message("thanks", is_eos=True),
            {"message": "EndOfTranscript"},
        ],
        [
            build_assemblyai_turn(TEXT),
            build_assemblyai_turn("Open the garage.", is_formatted=True),
            build_assemblyai_turn("thanks", is_formatted=True, index=1),
        ],
        [
            {"message_type": "committed_transcript", "text": TEXT},
            {"message_type": "committed_transcript_with_timestamps", "text": TEXT},
            {"message_type": "committed_transcript_with_timestamps", "text": "thanks"},
        ],
        [
            {"recognitionResult": {"messageType": "TRANSCRIPT", "transcript": "open the", "isFinal": True}},
            {"queryResult": {"queryText": TEXT}},
            {"queryResult": {"queryText": "thanks"}},
        ],
    ],
    ids=["deepgram", "speechmatics", "assemblyai", "elevenlabs", "dialogflow"],
)
def test_each_turn_of_a_stream_is_read_once(messages):
    assert read_texts(messages) == [TEXT, "thanks"]
    with pytest.raises(MondegreenError, match="several channels, turns"):
        extract_hypotheses(messages)


def test_channels_do_not_merge():
    results = [build_amazon_result(IsPartial=False, ChannelId=channel) for channel in ("ch_0", "ch_1")]
    event = {"Transcript": {"Results": results}}
    assert [record.id for record in iter_records([event])] == ["r channel ch_0", "r channel ch_1"]
    for value in (event, [build_twilio_event("true"), build_twilio_event("true", "outbound_track")]):
        with pytest.raises(MondegreenError, match="several channels"):
            extract_hypotheses(value)
    messages = [build_deepgram_result(text, (index, 2), is_final=True) for index, text in enumerate(("hello", TEXT))]
    assert read_texts([*messages, {"type": "UtteranceEnd", "channel": [1, 2]}]) == [TEXT]


SENTENCES = [f"This is sentence {number}." for number in range(150)]
TRANSCRIPTS = [{"transcript": sentence} for sentence in SENTENCES]
LONG_RECORDINGS = {
    "google": {"results": [{"alternatives": [transcript]} for transcript in TRANSCRIPTS]},
    "watson": {"results": [{"final": True, "alternatives": [transcript]} for transcript in TRANSCRIPTS]},
    "azure": {"recognizedPhrases": [{"nBest": [{"lexical": sentence}]} for sentence in SENTENCES]},
    "deepgram": {"results": {"channels": [{"alternatives": [{"transcript": 3000 * "x"}]}], "utterances": TRANSCRIPTS}},
    "whisper": {"text": 3000 * "x", "segments": [{"text": sentence} for sentence in SENTENCES]},
    "no segments": ELEVENLABS_TRANSCRIPT | {"text": " ".join(SENTENCES)},
}


@pytest.mark.parametrize("response", LONG_RECORDINGS.values(), ids=LONG_RECORDINGS)
def test_a_long_recording_gives_one_record_per_segment(response):
    records = list(iter_records([response | {"id": "call"}]))
    assert [record.nbest[0].text for record in records] == SENTENCES
    assert records[1].id == "call segment 2"
    with pytest.raises(MondegreenError, match="parse_many"):
        extract_hypotheses(response)


def test_the_label_of_a_long_recording_is_not_copied_to_its_segments():
    with pytest.raises(MondegreenError, match="over the limit"):
        list(iter_records([LONG_RECORDINGS["google"] | {"intent": "complain"}]))


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(st.sampled_from(["text", "results"]), values),
    max_leaves=3,
)
JSON_MESSAGES = [message for _, message in FINAL_MESSAGES + NONFINAL_MESSAGES if isinstance(message, dict)]


@given(st.data())
def test_a_corrupt_message_is_read_or_raises_the_package_error(data):
    message = data.draw(st.sampled_from(JSON_MESSAGES))
    message = message | {data.draw(st.sampled_from(sorted(message))): data.draw(JSON_VALUES)}
    with contextlib.suppress(MondegreenError):
        assert all(
            isinstance(hypothesis.text, str) for record in iter_records([message]) for hypothesis in record.nbest
        )
