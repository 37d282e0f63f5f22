"""AssemblyAI, prerecorded and streaming (v3)."""

from mondegreen.formats.asr.fields import Fields, get_field_list
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_hypothesis,
    build_missing_transcript_error,
    build_turn,
    build_vendor_error,
    group_by_channel,
)

# A key that each type of streaming message has. The type names alone are common to several vendors.
_REQUIRED_KEY_BY_TYPE = {
    "Begin": "expiresat",
    "Error": "error",
    "Heartbeat": "totalaudioreceivedms",
    "LLMGatewayResponse": "turnorder",
    "Silence": "startms",
    "SpeakerRevision": "revisions",
    "SpeechStarted": "timestamp",
    "Termination": "type",
    "Turn": "endofturn",
    "Warning": "warningcode",
}
_JOB_STATUSES = ("queued", "processing", "completed", "error")


def _matches_message(message: Fields) -> bool:
    if "type" in message:  # Deepgram's SpeechStarted has a channel.
        return _REQUIRED_KEY_BY_TYPE.get(str(message["type"])) in message and "channel" not in message
    return message.get("status") in _JOB_STATUSES and (
        message.keys() == {"transcriptid", "status"}
        or ("audiourl" in message and ("words" in message or "audioduration" in message or "text" not in message))
    )


def _read_message(message: Fields) -> list[Utterance]:
    if "error" in message or message.get("status") == "error":
        raise build_vendor_error("AssemblyAI", message.get("error", "error"))
    if "type" in message:
        return [build_turn(message["transcript"])] if message["type"] == "Turn" and message["endofturn"] else []
    if message["status"] != "completed" or "audiourl" not in message:
        raise build_missing_transcript_error("AssemblyAI")
    utterances = get_field_list(message.get("utterances")) or [message]
    return group_by_channel((entry.get("channel"), [build_hypothesis(entry.get("text", ""))]) for entry in utterances)


def _is_formatted_copy(message: Fields, previous: Fields) -> object:
    """With `format_turns`, a turn ends twice: unformatted, then formatted."""
    return (
        message.get("turnisformatted")
        and previous.get("turnisformatted") is False
        and message.get("turnorder") == previous.get("turnorder")
    )


ASSEMBLYAI = Recognizer(_matches_message, _read_message, _is_formatted_copy, reserved_keys=("text", "domain"))
