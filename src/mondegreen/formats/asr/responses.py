"""Detect a response's recognizer, and extract the n-best list of one utterance."""

from collections.abc import Iterator
from typing import Any

import msgspec

from mondegreen.formats.asr import (
    amazon,
    assemblyai,
    azure,
    deepgram,
    dialogflow,
    elevenlabs,
    google,
    jambonz,
    livekit,
    nemo,
    openai,
    sherpa,
    speechmatics,
    twilio,
    vonage,
    vosk,
    watson,
    web_speech,
    whisper,
)
from mondegreen.formats.asr.assembler import UtteranceAssembler, is_too_long
from mondegreen.formats.asr.fields import (
    RECORD_KEYS,
    Fields,
    get_field_list,
    get_fields,
    get_first_fields,
    get_optional_fields,
    is_object,
    reject_unknown_partial,
)
from mondegreen.formats.asr.segments import Recognizer, Utterance
from mondegreen.formats.source import locate_errors
from mondegreen.records import MAX_TEXT_LENGTH, Hypothesis

# The first match wins. Only the last three can overlap with another: the Whisper family and Web Speech have no fixed
# schema, and a Web Speech result can have the shape of Google's.
RECOGNIZERS: dict[str, Recognizer] = {
    "amazon-transcribe-batch": amazon.TRANSCRIBE_BATCH,
    "amazon-transcribe-streaming": amazon.TRANSCRIBE_STREAM,
    "assemblyai": assemblyai.ASSEMBLYAI,
    "azure-batch": azure.BATCH,
    "azure-fast": azure.FAST,
    "azure-rest": azure.REST,
    "deepgram": deepgram.DEEPGRAM,
    "dialogflow-response": dialogflow.DIALOGFLOW,
    "elevenlabs": elevenlabs.ELEVENLABS,
    "jambonz": jambonz.JAMBONZ,
    "lex-v2": amazon.LEX,
    "livekit": livekit.LIVEKIT,
    "nemo": nemo.NEMO,
    "openai-events": openai.OPENAI,
    "sherpa-onnx": sherpa.SHERPA_ONNX,
    "speechmatics": speechmatics.SPEECHMATICS,
    "twilio": twilio.TWILIO,
    "twilio-relay": twilio.RELAY,
    "vonage": vonage.VONAGE,
    "vosk": vosk.VOSK,
    "watson": watson.WATSON,
    "whisper": whisper.WHISPER,
    "web-speech": web_speech.WEB_SPEECH,
    "google": google.GOOGLE,
}
_HYPOTHESIS_KEYS = frozenset({"text", "score", "confidence"})
_BARE_TEXT_KEYS = _HYPOTHESIS_KEYS | {"id", "language", "languages"}


def detect_recognizer(message: Fields) -> str | None:
    """Return the key in `RECOGNIZERS` of the format of `message`, or `None` if it is unknown."""
    return next((name for name, recognizer in RECOGNIZERS.items() if recognizer.matches(message)), None)


def wrap_bare_list(items: Any) -> Fields | None:
    """Return `items` as one response if they are its segments, results or alternatives, or else `None`."""
    first_item = get_first_fields(items)
    if "text" in first_item:
        is_segment = not whisper.SEGMENT_KEYS.isdisjoint(first_item) or {"start", "end"} <= first_item.keys()
        return get_fields({"segments": items}) if is_segment and {"type", "score"}.isdisjoint(first_item) else None
    is_nested = items and isinstance(items[0], list) and any("transcript" in get_first_fields(item) for item in items)
    is_alternative = web_speech.is_alternative(first_item) and RECORD_KEYS.isdisjoint(first_item)
    if is_nested or is_alternative or "transcript" in get_first_fields(first_item.get("alternatives")):
        return get_fields({"results": items})
    return None


def extract_hypotheses(value: Any, where: str = "cannot parse") -> Any:
    """Return a record's `hypotheses` for `value`: a string, a list, a recognizer's response or a list of its messages.

    A plain list is returned unchanged, for `to_record` to validate. A partial result gives no hypotheses. A failure,
    an unknown format or several utterances raise `DataError`, whose message starts with `where`.
    """
    if isinstance(value, str):
        message = _deserialize_message(value)
        if message is None:
            return [value]
        value = message
    elif isinstance(value, list | tuple) and value and isinstance(value[0], str):
        if _deserialize_message(value[0]) is None:
            return value
        value = [(_deserialize_message(item) or item) if isinstance(item, str) else item for item in value]
    elif isinstance(value, list | tuple) and (not value or _is_hypothesis(value[0])):
        return value
    with locate_errors(where):
        return _read_response(value)


def extract_final_segment(response: Any) -> list[Hypothesis]:
    """Return the n-best list in one message, for a caller that detects the end of the turn itself.

    The list is empty if `response` is partial or in no known format. A failure raises `DataError`.
    """
    with locate_errors("the recognizer's result"):
        message = get_optional_fields(response)
        name = detect_recognizer(message)
        utterances = RECOGNIZERS[name].read(message) if name else ()
        return list(Utterance([segment for entry in utterances for segment in entry.segments]).build_hypotheses())


def _is_hypothesis(item: object) -> bool:
    if type(item) is dict:
        return "text" in item and item.keys() <= _HYPOTHESIS_KEYS
    return isinstance(item, msgspec.Struct)


def _deserialize_message(text: str) -> Any:
    """Return the message in `text` (JSON, a server-sent event or a Twilio form), or `None` if it is a transcript."""
    if "{" not in text and "=" not in text:
        return None
    try:
        message = msgspec.json.decode(text.strip().removeprefix("data:"))
    except ValueError, RecursionError:
        return twilio.parse_form(text)
    return message if message and isinstance(message, dict | list) else None


def _read_response(value: Any) -> Any:
    if isinstance(value, tuple) and isinstance(value[0], Iterator):  # faster-whisper's (segments, info)
        value = value[0]
    if isinstance(value, Iterator):
        value = list(value)
    if value is None:  # In a record, null hypotheses would mean "read the text".
        raise ValueError("Expected a string or a list, got None; give [] for silence")
    if not isinstance(value, list | tuple):
        return _read_single_utterance([get_fields(value)]) if is_object(value) else value
    if response := wrap_bare_list(value):
        return _read_single_utterance([response])
    messages = list(map(get_optional_fields, value))
    if any(
        message and "score" not in message and detect_recognizer(message) for message in messages[:1] + messages[-1:]
    ):
        return _read_single_utterance(get_field_list(value))
    for message in messages:  # Hypotheses with extra keys.
        reject_unknown_partial(message)
    return value


def _read_single_utterance(messages: list[Fields]) -> Any:
    assembler = UtteranceAssembler()
    utterances: list[Utterance] = []
    for message in messages:
        name = detect_recognizer(message)
        if name is None and not ("text" in message and message.keys() <= _BARE_TEXT_KEYS):
            raise ValueError(
                "Expected a string, a list or the response of a known recognizer, got the keys "
                f"{', '.join(map(str, message.original))[:200]}; pass the final transcripts as a list"
            )
        utterances += assembler.add_message(RECOGNIZERS[name or "whisper"], message)
    if assembler.has_incomplete_speech:
        return ()
    utterances = [utterance for utterance in utterances + assembler.close() if utterance.build_hypotheses()]
    hypotheses = Utterance([segment for utterance in utterances for segment in utterance.segments]).build_hypotheses()
    if len({(entry.channel, entry.turn_index if entry.is_streamed else entry.id) for entry in utterances}) > 1:
        problem = "holds speech from several channels, turns or files"
    elif is_too_long(hypotheses):
        problem = f"is over the limit of {MAX_TEXT_LENGTH:,} characters"
    else:
        return hypotheses
    raise ValueError(f"the response {problem}; pass it as a whole record to parse_many or --input, for a result each")
