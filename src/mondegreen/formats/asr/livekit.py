"""LiveKit Agents' `SpeechEvent`."""

from mondegreen.formats.asr.fields import Fields
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_alternatives

_EVENT_TYPES = (
    "start_of_speech",
    "interim_transcript",
    "preflight_transcript",
    "final_transcript",
    "recognition_usage",
    "end_of_speech",
)


def _read_event(event: Fields) -> list[Utterance]:
    if event["type"] != "final_transcript":
        return []
    return [Utterance([build_alternatives(event["alternatives"], "text", zero_is_unset=True)], is_streamed=True)]


LIVEKIT = Recognizer(lambda event: event.get("type") in _EVENT_TYPES and "alternatives" in event, _read_event)
