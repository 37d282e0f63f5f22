"""Dialogflow ES and CX: `detectIntent` responses, streamed or not, and webhook requests."""

from mondegreen.formats.asr.fields import Fields, get_fields
from mondegreen.formats.asr.segments import (
    Completion,
    Recognizer,
    Utterance,
    build_alternatives,
    build_turn,
)

_ENVELOPE_KEYS = frozenset({"queryresult", "recognitionresult", "detectintentresponse", "detectintentresponseid"})
# The Python SDK writes the enumeration as an integer.
_MESSAGE_TYPES = ("TRANSCRIPT", "END_OF_SINGLE_UTTERANCE", 1, 2)


def _matches_message(message: Fields) -> bool:
    is_recognition_result = message.get("messagetype") in _MESSAGE_TYPES and "text" not in message
    return is_recognition_result or not _ENVELOPE_KEYS.isdisjoint(message)


def _read_message(message: Fields) -> list[Utterance]:
    message = get_fields(message.get("detectintentresponse", message))
    if message.get("queryresult") or "detectintentresponseid" in message:
        query = get_fields(message.get("queryresult", message))
        digits = query.get("dtmfdigits") or get_fields(query.get("dtmf", {})).get("digits")
        utterance = build_turn(query.get("transcript") or query.get("querytext") or query.get("text") or digits or "")
        utterance.replaces_pending = True
        return [utterance]
    result = get_fields(message.get("recognitionresult", message))
    if not result.get("isfinal"):
        return []
    # A final result is one part of the utterance; the query result that follows has all of it.
    return [Utterance([build_alternatives([result], zero_is_unset=True)], is_streamed=True, completion=Completion.OPEN)]


DIALOGFLOW = Recognizer(_matches_message, _read_message, reserved_keys=("text",))
