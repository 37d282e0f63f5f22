"""Whisper, faster-whisper, WhisperX, whisper.cpp, the OpenAI API and the transformers pipeline: one hypothesis each."""

import re

from mondegreen.formats.asr.fields import Fields, get_field_list, get_first_fields, reject_unknown_partial
from mondegreen.formats.asr.segments import Completion, Recognizer, Utterance, build_hypothesis
from mondegreen.records import MAX_TEXT_LENGTH

SEGMENT_KEYS = frozenset({"avglogprob", "nospeechprob", "seek"})
_SILENCE_MARKER = re.compile(r"[\[(] ?(?:blank_audio|silence|no speech) ?[\])]", re.IGNORECASE)


def _matches_result(result: Fields) -> bool:
    if "type" in result or "messagetype" in result:  # No Whisper result is a typed event.
        return False
    if "text" not in result:
        return (
            isinstance(result.get("transcription"), list)
            or "text" in get_first_fields(result.get("segments"))
            or (result.get("segments") == [] and ("language" in result or "wordsegments" in result))
        )
    return (
        any(isinstance(result.get(key), list) for key in ("segments", "chunks", "logprobs"))
        or {"start", "word"} <= get_first_fields(result.get("words")).keys()
        or {"language", "duration"} <= result.keys()
        or result.keys() - {"languages"} == {"text", "usage"}
        or result.get("task") == "transcribe"
        or not SEGMENT_KEYS.isdisjoint(result)
    )


def _get_segment_texts(result: Fields) -> list[str]:
    segments = get_field_list(result.get("segments") or result.get("chunks") or result.get("transcription"))
    if "text" in result and (len(result["text"]) <= MAX_TEXT_LENGTH or not segments):
        return [result["text"]]
    texts = [segment["text"] for segment in segments]
    # A whisper.cpp segment can end inside a word, and carries its own leading space. WhisperX strips that space.
    return ["".join(texts)] if "transcription" in result and sum(map(len, texts)) <= MAX_TEXT_LENGTH else texts


def _read_result(result: Fields) -> list[Utterance]:
    last_segment = get_first_fields(result.get("segments", [])[-1:])
    if last_segment.get("completed") is False:  # A partial result of the WhisperLive server.
        return []
    reject_unknown_partial(result)
    reject_unknown_partial(last_segment)
    segments = [[build_hypothesis(_SILENCE_MARKER.sub("", text))] for text in _get_segment_texts(result)]
    if "seek" in result:  # One of faster-whisper's segments, which are numbered from 1 in each recording.
        return [Utterance(segments, completion=Completion.OPEN, starts_recording=result.get("id", 1) <= 1)]
    return [Utterance(segments)]


WHISPER = Recognizer(_matches_result, _read_result, reserved_keys=("text",))
