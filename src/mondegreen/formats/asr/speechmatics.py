"""Speechmatics, batch and realtime."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from mondegreen.formats.asr.fields import Fields, get_field_list, get_fields, get_first_fields
from mondegreen.formats.asr.segments import (
    Completion,
    Recognizer,
    Segment,
    Utterance,
    build_end_marker,
    build_hypothesis,
    build_vendor_error,
    group_by_channel,
)

_MESSAGE_TYPES = (
    "AddPartialTranscript",
    "AddPartialTranslation",
    "AddTranscript",
    "AddTranslation",
    "AudioAdded",
    "AudioEventEnded",
    "AudioEventStarted",
    "ChannelAudioAdded",
    "EndOfTranscript",
    "EndOfUtterance",
    "LanguageInfo",
    "RecognitionStarted",
    "SpeakersResult",
)


def _matches_message(message: Fields) -> bool:
    return (
        message.get("message") in _MESSAGE_TYPES
        or (message.get("message") in ("Info", "Warning", "Error") and "reason" in message)
        or {"format", "job", "results"} <= message.keys()
        or "content" in get_first_fields(get_first_fields(message.get("results")).get("alternatives"))
    )


def _read_message(message: Fields) -> list[Utterance]:
    match message.get("message"):
        case None:
            return group_by_channel(_iter_sentences(message), get_fields(message.get("job", {})).get("id"))
        case "Error":
            raise build_vendor_error("Speechmatics", message["reason"])
        case "AddTranscript":
            # A message holds as little as one word.
            items = get_field_list(message.get("results"))
            completion = Completion.COMPLETE if items and items[-1].get("iseos") else Completion.OPEN
            segment = [build_hypothesis(get_fields(message["metadata"])["transcript"])]
            return [Utterance([segment], channel=message.get("channel"), is_streamed=True, completion=completion)]
        case "EndOfUtterance" | "EndOfTranscript":
            return [build_end_marker(message.get("channel"))]
    return []


def _iter_sentences(transcript: Fields) -> Iterator[tuple[Any, Segment]]:
    """Yield a (channel, segment) pair for each sentence of a batch `transcript`, which lists single words."""
    language_pack = get_fields(get_fields(transcript.get("metadata", {})).get("languagepackinfo", {}))
    delimiter = language_pack.get("worddelimiter", " ")
    words_by_channel = defaultdict(list)
    for item in get_field_list(transcript["results"]):
        channel, content = item.get("channel"), get_field_list(item["alternatives"])[0]["content"]
        is_attached = item.get("type") == "punctuation" and item.get("attachesto", "previous") in ("previous", "both")
        words_by_channel[channel].append(content if is_attached else delimiter + content)
        if item.get("iseos"):
            yield channel, [build_hypothesis("".join(words_by_channel.pop(channel)))]
    for channel, words in words_by_channel.items():
        yield channel, [build_hypothesis("".join(words))]


SPEECHMATICS = Recognizer(_matches_message, _read_message)
