"""ElevenLabs Scribe, batch and realtime."""

from mondegreen.formats.asr.fields import Fields, get_field_list, get_first_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_hypothesis,
    build_turn,
    build_vendor_error,
    group_by_channel,
)

_COMMITTED_TYPES = ("committed_transcript", "committed_transcript_with_timestamps")
# These precede a committed transcript, annotate one, or have no speech.
_IGNORED_TYPES = (
    "committed_transcript_entities",
    "diarized_transcript",
    "eager_end_of_turn",
    "edited_transcript",
    "final_transcript",
    "final_transcript_with_timestamps",
    "keyterms_update_rejected",
    "keyterms_updated",
    "partial_transcript",
    "redacted_transcript",
    "session_started",
    "speaker_names",
    "speakers_merged",
    "turn_resumed",
    "warning",
)


def _is_batch_transcript(transcript: Fields) -> bool:
    return {"languagecode", "languageprobability", "text"} <= transcript.keys()


def _matches_message(message: Fields) -> bool:
    if "messagetype" in message:
        return message["messagetype"] in _COMMITTED_TYPES + _IGNORED_TYPES or "error" in message
    return _is_batch_transcript(message) or _is_batch_transcript(get_first_fields(message.get("transcripts")))


def _read_message(message: Fields) -> list[Utterance]:
    if "messagetype" not in message:
        transcripts = get_field_list(message.get("transcripts", [message]))
        return group_by_channel((entry.get("channelindex"), [build_hypothesis(entry["text"])]) for entry in transcripts)
    if message["messagetype"] in _IGNORED_TYPES:
        return []
    if "error" in message:
        raise build_vendor_error("ElevenLabs", message["error"])
    return [build_turn(message["text"], message.get("channelindex"))]


def _is_timestamped_copy(message: Fields, previous: Fields) -> bool:
    """With `include_timestamps`, each transcript is committed twice: without timestamps, then with them."""
    types = previous.get("messagetype"), message.get("messagetype")
    return types == _COMMITTED_TYPES and message.get("text") == previous.get("text")


ELEVENLABS = Recognizer(_matches_message, _read_message, _is_timestamped_copy, reserved_keys=("text",))
