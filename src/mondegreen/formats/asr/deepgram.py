"""Deepgram: prerecorded, live (v1) and Flux (v2)."""

from typing import Any

from mondegreen.formats.asr.assembler import is_too_long
from mondegreen.formats.asr.fields import Fields, get_field_list, get_fields, get_optional_fields
from mondegreen.formats.asr.segments import (
    Completion,
    Recognizer,
    Utterance,
    build_alternatives,
    build_end_marker,
    build_missing_transcript_error,
    build_turn,
    build_vendor_error,
    group_by_channel,
)

# A key that each type of live message has. The type names alone are common to several vendors.
_REQUIRED_KEY_BY_TYPE = {
    "ConfigureFailure": "sequenceid",
    "ConfigureSuccess": "sequenceid",
    "Connected": "sequenceid",
    "Error": "description",
    "Metadata": "requestid",
    "Results": "channel",
    "SpeechStarted": "channel",
    "TurnInfo": "event",
    "UtteranceEnd": "type",
    "Warning": "description",
}


def _is_callback_acknowledgment(message: Fields) -> bool:
    # Google's response to silence can have the same key, with an integer.
    return message.keys() == {"requestid"} and not str(message["requestid"]).isdigit()


def _matches_message(message: Fields) -> bool:
    return (
        "channels" in get_optional_fields(message.get("results"))
        or _REQUIRED_KEY_BY_TYPE.get(str(message.get("type"))) in message
        or {"speechfinal", "channel"} <= message.keys()
        or "errcode" in message
        or _is_callback_acknowledgment(message)
    )


def _read_message(message: Fields) -> list[Utterance]:
    if "errcode" in message or message.get("type") == "Error":
        raise build_vendor_error("Deepgram", message.get("errmsg") or message.get("description") or message["errcode"])
    if _is_callback_acknowledgment(message):
        raise build_missing_transcript_error("Deepgram")
    if "results" in message:
        return _read_recording(get_fields(message["results"]))
    match message.get("type", "Results"):
        case "Results":
            return _read_live_result(message)
        case "TurnInfo" if message["event"] == "EndOfTurn":
            return [build_turn(message["transcript"])]
        case "UtteranceEnd":
            return [build_end_marker(_get_channel(message.get("channel")))]
        case "Metadata":  # The last message of a stream.
            return [build_end_marker(channel) for channel in (None, *range(min(int(message.get("channels", 0)), 64)))]
    return []


def _read_recording(results: Fields) -> list[Utterance]:
    segments = [build_alternatives(channel.get("alternatives")) for channel in get_field_list(results["channels"])]
    if any(map(is_too_long, segments)) and (utterances := get_field_list(results.get("utterances"))):
        return group_by_channel((entry.get("channel", 0), build_alternatives([entry])) for entry in utterances)
    return group_by_channel(enumerate(segments))


def _read_live_result(message: Fields) -> list[Utterance]:
    is_complete = message.get("speechfinal") or message.get("fromfinalize")
    if not message.get("isfinal", is_complete):
        return []
    segment = build_alternatives(get_fields(message["channel"]).get("alternatives"))
    completion = Completion.COMPLETE if is_complete else Completion.INCOMPLETE
    channel = _get_channel(message.get("channelindex"))
    return [Utterance([segment], channel=channel, is_streamed=True, completion=completion)]


def _get_channel(index_and_count: Any) -> int | None:
    """Return the channel's index, or `None` if the stream has one channel."""
    index, count = [*(index_and_count or [0]), 1][:2]
    return int(index) if int(count) > 1 else None


DEEPGRAM = Recognizer(_matches_message, _read_message)
