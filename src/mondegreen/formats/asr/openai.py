"""OpenAI's streamed transcription events, Realtime API events and errors. `whisper` reads its whole transcripts."""

from mondegreen.formats.asr.fields import Fields, get_fields, get_optional_fields
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_turn, build_vendor_error

_REALTIME_PREFIXES = (
    "conversation.",
    "input_audio_buffer.",
    "output_audio_buffer.",
    "rate_limits.",
    "response.",
    "session.",
    "transcription_session.",
)


def _matches_event(event: Fields) -> bool:
    event_type = str(event.get("type"))
    return (
        event_type.startswith(("transcript.text.", "conversation.item.input_audio_transcription."))
        or ("eventid" in event and event_type.startswith(_REALTIME_PREFIXES))
        or {"type", "message"} <= get_optional_fields(event.get("error")).keys()
    )


def _read_event(event: Fields) -> list[Utterance]:
    if "error" in event:
        raise build_vendor_error("OpenAI", get_fields(event["error"]).get("message", event["error"]))
    match event["type"]:
        case "transcript.text.done":
            return [build_turn(event["text"])]
        case "conversation.item.input_audio_transcription.completed":
            return [build_turn(event["transcript"])]
    return []  # The transcripts in `response.` events are the model's own speech.


OPENAI = Recognizer(_matches_event, _read_event, reserved_keys=("text",))
