"""What a parse returns."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

type Match = Literal["exact", "synonym", "sound", "type"]
type Reason = Literal["silence", "out_of_scope", "negated", "ambiguous", "low_confidence"]


class Intent(Struct, gc=False, frozen=True):
    name: str
    confidence: float


class Alternative(Struct, gc=False, frozen=True):
    """A lower-ranked value for a slot."""

    value: str
    confidence: float


class Slot(Struct, gc=False, frozen=True):
    """A slot's value beside the words that were heard. A value with no words has `None` for those."""

    name: str
    value: str | None
    """`None` when a closed or typed slot was mentioned and no value matches."""
    confidence: float
    match: Match | None
    """How the value was reached; `None` for an unlisted value, which comes back as heard."""
    heard: str | None
    hypothesis: int | None
    """The index, in the caller's list, of the string that `start` and `end` index."""
    start: int | None
    end: int | None
    alternatives: tuple[Alternative, ...]


class Command(Struct, gc=False, frozen=True):
    """One thing to carry out. Intents that hold together share a command."""

    intent: str | None
    """The first of `intents`."""
    intents: tuple[Intent, ...]
    slots: tuple[Slot, ...]
    confidence: float


class Result(Struct, gc=False, frozen=True):
    id: str | int | None
    rejected: bool
    """Nothing was understood: no intents and no slots."""
    domain: str | None
    intent: str | None
    """The first of `intents`."""
    confidence: float
    """The probability that the whole answer is right."""
    intents: tuple[Intent, ...]
    ranking: tuple[Intent, ...]
    """The likeliest intents, accepted or not."""
    slots: tuple[Slot, ...]
    reason: Reason | None = None
    """Why the result is rejected."""
    commands: tuple[Command, ...] = ()
    """What to carry out, in spoken order. `intents` and `slots` are their union."""

    def to_dict(self) -> dict[str, Any]:
        """Return the result as dicts, lists and scalars."""
        return _to_json(self)


def _to_json(value: Any) -> Any:
    if isinstance(value, Struct):
        return {key: _to_json(field) for key, field in msgspec.structs.asdict(value).items()}
    return [_to_json(item) for item in value] if isinstance(value, tuple) else value
