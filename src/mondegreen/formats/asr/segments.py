"""An utterance is a sequence of segments in time order, and each segment is an n-best list."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from mondegreen.formats.asr.fields import Fields, get_field_list
from mondegreen.records import MAX_HYPOTHESES, Hypothesis

type Segment = list[Hypothesis]


class Completion(Enum):
    """How a final result relates to the later messages of its channel."""

    COMPLETE = auto()
    """It ends the utterance."""
    OPEN = auto()
    """Later results may continue it. The end of the input ends it."""
    INCOMPLETE = auto()
    """The vendor says that speech continues, so it is partial until a later message ends it."""
    END_MARKER = auto()
    """It has no words, and ends the pending utterance if there is one."""


class Utterance(Struct):
    segments: list[Segment]
    id: str | None = None
    channel: str | int | None = None
    text: str | None = None
    """The reference transcript."""
    is_streamed: bool = False
    completion: Completion = Completion.COMPLETE
    ends_turn: bool = False
    """Whether the vendor's turn detection ended it."""
    starts_recording: bool = False
    """Whether the pending segments belong to an earlier recording."""
    replaces_pending: bool = False
    """Whether it includes the words of the pending segments."""
    repeated_segment_count: int = 0
    """The number of leading segments that the previous message may have contained."""
    turn_index: int = 0
    """Set by the assembler."""

    def build_hypotheses(self) -> tuple[Hypothesis, ...]:
        """Return the n-best list. Hypothesis k joins each segment's k-th alternative, or its first if it has fewer."""
        segments = [segment for segment in self.segments if any(alternative.text for alternative in segment)]
        if len(segments) == 1:
            return tuple(segments[0])
        # One hypothesis over the limit is enough for validation to reject the record.
        depth = min(max(map(len, segments), default=0), MAX_HYPOTHESES + 1)
        rows = ([segment[rank if rank < len(segment) else 0].text for segment in segments] for rank in range(depth))
        return tuple(Hypothesis(" ".join(filter(None, texts))) for texts in rows)


class Recognizer(NamedTuple):
    """The reader of one message format."""

    matches: Callable[[Fields], object]
    """Whether a message has keys or values that are specific to this format."""
    read: Callable[[Fields], Iterable[Utterance]]
    """Returns nothing for a partial result or a control message, and raises `ValueError` for a failure."""
    is_redundant: Callable[[Fields, Fields], object] | None = None
    """Whether a message adds nothing to the previous final result, which is the second argument."""
    reserved_keys: tuple[str, ...] = ()
    """Record keys that have another meaning in this format."""


def build_hypothesis(text: Any, score: Any = None) -> Hypothesis:
    """Return a hypothesis with `text` stripped. An empty or non-finite `score` becomes `None`."""
    if not isinstance(text, str):
        raise ValueError(f"a transcript is `{type(text).__name__}`; it must be a string")
    try:
        number = None if score is None or score == "" else float(score)
    except TypeError, ValueError:
        raise ValueError(f'the score "{str(score)[:40]}" is not a number; correct it or leave it out') from None
    return Hypothesis(text.strip(), number if number is None or math.isfinite(number) else None)


def build_alternatives(values: Any, key: str = "transcript", *, zero_is_unset: bool = False) -> Segment:
    """Return a segment from `values`, objects with their text under `key` and an optional `confidence`."""
    segment = [build_hypothesis(entry.get(key, ""), entry.get("confidence")) for entry in get_field_list(values)]
    return [Hypothesis(entry.text) if zero_is_unset and not entry.score else entry for entry in segment]


def build_turn(text: Any, channel: Any = None) -> Utterance:
    """Return a streamed utterance with the one hypothesis `text`, which ends the speaker's turn."""
    return Utterance([[build_hypothesis(text)]], channel=channel, is_streamed=True, ends_turn=True)


def build_end_marker(channel: Any = None) -> Utterance:
    """Return the marker that ends the turn on `channel`."""
    return Utterance([], channel=channel, is_streamed=True, completion=Completion.END_MARKER, ends_turn=True)


def group_by_channel(segments: Iterable[tuple[Any, Segment]], id: str | None = None) -> list[Utterance]:
    """Return one utterance per channel of the (channel, segment) pairs, or a silent one if there are none."""
    segments_by_channel = defaultdict(list)
    for channel, segment in segments:
        segments_by_channel[channel].append(segment)
    if len(segments_by_channel) < 2:
        return [Utterance(next(iter(segments_by_channel.values()), []), id)]
    return [Utterance(segments_by_channel[channel], id, channel) for channel in sorted(segments_by_channel, key=str)]


def build_vendor_error(vendor: str, detail: object) -> ValueError:
    return ValueError(f"{vendor} reports a failure, which is not silence ({str(detail)[:200]}); retry the recognition")


def build_missing_transcript_error(vendor: str) -> ValueError:
    return ValueError(f"this {vendor} message reports on a job and has no transcript; pass the finished job's result")
