"""Join a stream's final results into utterances, and split recordings that exceed the length limit."""

import re
from collections.abc import Iterator

from mondegreen.formats.asr.fields import Fields
from mondegreen.formats.asr.segments import Completion, Recognizer, Segment, Utterance
from mondegreen.records import MAX_TEXT_LENGTH, Hypothesis

_SENTENCE_BOUNDARY = re.compile(r"(?<=[.!?।؟])\s+(?![a-z])|(?<=[。！？])")


class UtteranceAssembler:
    """Takes one stream's messages in order."""

    def __init__(self) -> None:
        self._pending_by_channel: dict[object, Utterance] = {}
        self._previous_message: Fields | None = None
        self._previous_segments: list[Segment] = []
        self._turn_index = 0

    @property
    def has_incomplete_speech(self) -> bool:
        """Whether there are words that the vendor has not marked as finished."""
        pending = self._pending_by_channel.values()
        return any(entry.completion is Completion.INCOMPLETE and entry.build_hypotheses() for entry in pending)

    def add_message(self, recognizer: Recognizer, message: Fields) -> Iterator[Utterance]:
        """Yield the utterances that `message`, which is in the format of `recognizer`, completes."""
        previous_message = self._previous_message
        is_redundant = (
            previous_message and recognizer.is_redundant and recognizer.is_redundant(message, previous_message)
        )
        for utterance in recognizer.read(message):
            self._previous_message = message
            if not is_redundant and self._drop_repeated_segments(utterance):
                yield from self._add_utterance(utterance)

    def close(self) -> list[Utterance]:
        """Return the utterances that the end of the input completes."""
        pending = self._pending_by_channel.values()
        return [entry for entry in pending if entry.completion is Completion.OPEN and entry.build_hypotheses()]

    def _drop_repeated_segments(self, utterance: Utterance) -> bool:
        """Remove the segments that repeat the previous message. Return false if `utterance` had no others."""
        previous_segments, self._previous_segments = self._previous_segments, utterance.segments
        count = utterance.repeated_segment_count
        if not count or previous_segments[:count] != utterance.segments[:count]:
            return True
        utterance.segments = utterance.segments[count:]
        return bool(utterance.segments)

    def _add_utterance(self, utterance: Utterance) -> Iterator[Utterance]:
        utterance.turn_index = self._turn_index
        self._turn_index += utterance.ends_turn
        pending = self._pending_by_channel.pop(utterance.channel, None)
        if pending and utterance.starts_recording:
            yield pending
        elif pending and not utterance.replaces_pending:
            pending.segments += utterance.segments
            utterance.segments = pending.segments
        if utterance.completion in (Completion.OPEN, Completion.INCOMPLETE):
            self._pending_by_channel[utterance.channel] = utterance
        elif utterance.completion is Completion.COMPLETE or utterance.build_hypotheses():
            yield utterance


def is_too_long(hypotheses: tuple[Hypothesis, ...] | Segment) -> bool:
    return any(len(hypothesis.text) > MAX_TEXT_LENGTH for hypothesis in hypotheses)


def split_recording(utterance: Utterance) -> Iterator[Segment]:
    """Yield each non-empty segment of `utterance`. A segment over the limit yields its best hypothesis's sentences."""
    for segment in utterance.segments:
        if is_too_long(segment):
            yield from ([Hypothesis(sentence)] for sentence in _SENTENCE_BOUNDARY.split(segment[0].text) if sentence)
        elif any(hypothesis.text for hypothesis in segment):
            yield segment
