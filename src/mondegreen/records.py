"""The record type shared by all data formats, and its validation."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mondegreen.errors import DataError

MAX_HYPOTHESES = 200
MAX_TEXT_LENGTH = 2_000
MAX_CONTEXT_LENGTH = 10_000
# The cost of a parse is proportional to the hypothesis count times the maximum hypothesis length.
MAX_LIST_AREA = 100_000


class Hypothesis(Struct, gc=False, frozen=True, omit_defaults=True):
    """One entry of an n-best list. The score may be on any scale."""

    text: str
    score: float | None = None


class SlotLabel(Struct, gc=False, frozen=True, omit_defaults=True):
    """A slot's canonical value, and optionally its span of code points in `Record.text`."""

    name: str
    value: str
    start: int | None = None
    end: int | None = None


class Record(Struct, frozen=True, omit_defaults=True):
    """One utterance. An `UNSET` label is unlabeled, which differs from an empty label."""

    id: str | int | None = None
    text: str | None = None
    hypotheses: tuple[Hypothesis | str, ...] | None = None
    context: str | None = None
    domain: str | UnsetType | None = UNSET
    intent: str | tuple[str, ...] | UnsetType | None = UNSET
    slots: tuple[SlotLabel, ...] | UnsetType | None = UNSET
    catalog: dict[str, Any] | None = None
    """Entries for this one call. `catalog.schema` validates them."""
    expect: str | tuple[str, ...] | None = None
    """The slots that were just asked for."""
    now: str | None = None
    """The reference time, in ISO 8601."""
    commands: Any = None
    """The expected commands in order, each with intent and slots. Only evaluation reads and validates it."""
    accepted_intents: Any = None
    """Intents that also count as no action. Only evaluation reads it."""

    @property
    def nbest(self) -> list[Hypothesis]:
        """The parser's input: the hypotheses, or the text when the record has no `hypotheses` key."""
        if self.hypotheses is None:
            return [Hypothesis(self.text or "")]
        return [Hypothesis(entry) if isinstance(entry, str) else entry for entry in self.hypotheses]

    def get_hypothesis_text(self, rank: int) -> str:
        """Return the text of `nbest[rank]`."""
        entry = (self.text or "") if self.hypotheses is None else self.hypotheses[rank]
        return entry if isinstance(entry, str) else entry.text

    @property
    def intents(self) -> tuple[str, ...]:
        """The labelled intents, without repeats."""
        names = (self.intent,) if isinstance(self.intent, str) else self.intent or ()
        return tuple(dict.fromkeys(filter(None, names)))

    @property
    def reference_time(self) -> datetime:
        """`now`, or else the clock's time."""
        return datetime.fromisoformat(self.now) if self.now else datetime.now()

    @property
    def is_in_scope(self) -> bool:
        """Whether the record has an intent, a slot or a domain."""
        return bool(self.intents or self.slots or self.domain)

    @property
    def is_labeled(self) -> bool:
        return not (self.domain is UNSET and self.intent is UNSET and self.slots is UNSET)


type RecordLike = Record | Mapping[str, Any]
type NBestInput = str | Sequence[Any] | Mapping[str, Any]
"""One string, a list of hypotheses, or a recognizer response."""


def to_record(raw: object, where: str, *, is_json: bool = False) -> Record:
    """Return `raw`, a record or a mapping, as a validated record. `where` prefixes the message of any `DataError`.

    `is_json` says that `raw` was just decoded, which saves converting it to built-in types.
    """
    try:
        builtins = raw if is_json else msgspec.to_builtins(raw, enc_hook=_to_builtin, builtin_types=(bytes,))
        record = msgspec.convert(builtins, Record)
        _check_input(record)
        for slot in record.slots or ():
            _check_slot(slot, record.text)
    except (TypeError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise DataError(f"{where}: {error}") from None
    return map_labels(record, lambda _, label: label.strip()) if _has_padded_label(record) else record


def map_labels(record: Record, transform: Callable[[str, str], str]) -> Record:
    """Return `record` with each label replaced by `transform(field, label)`, for "domain", "intent" and "slot"."""
    intent = record.intent
    if isinstance(intent, str):
        intent = transform("intent", intent)
    elif intent:
        intent = tuple(transform("intent", name) for name in intent)
    slots = record.slots and tuple(replace(slot, name=transform("slot", slot.name)) for slot in record.slots)
    return replace(record, domain=record.domain and transform("domain", record.domain), intent=intent, slots=slots)


def _has_padded_label(record: Record) -> bool:
    if not record.is_labeled:
        return False
    labels = (record.domain or "", *record.intents, *(slot.name for slot in record.slots or ()))
    return any(label != label.strip() for label in labels)


def _to_builtin(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # scores are often numpy or torch scalars
        return value.tolist()
    raise TypeError(f"Expected strings, numbers, lists and mappings, got `{type(value).__name__}`")


def _check_input(record: Record) -> None:
    if record.text is None and record.hypotheses is None and record.is_labeled:
        raise ValueError('the record has labels but nothing to read; give it "text" or "hypotheses"')
    hypotheses = record.hypotheses or ()
    if len(hypotheses) > MAX_HYPOTHESES:
        raise ValueError(f"{len(hypotheses):,} hypotheses are over the limit of {MAX_HYPOTHESES}; keep the best")
    max_length = max([len(entry if isinstance(entry, str) else entry.text) for entry in hypotheses], default=0)
    if (length := max(max_length, len(record.text or ""))) > MAX_TEXT_LENGTH:
        raise ValueError(f"a text of {length:,} characters is over the limit of {MAX_TEXT_LENGTH:,}; split it")
    if len(hypotheses) * max_length > MAX_LIST_AREA:
        raise ValueError(
            f"hypotheses of {max_length:,} characters are limited to {MAX_LIST_AREA // max_length}; keep the best"
        )
    if len(record.context or "") > MAX_CONTEXT_LENGTH:
        raise ValueError(f"the context is over the limit of {MAX_CONTEXT_LENGTH:,} characters; keep its end")
    if record.now is not None:
        try:
            datetime.fromisoformat(record.now)
        except ValueError:
            raise ValueError('"now" is not a time in ISO 8601; write it as 2027-01-31T09:30') from None


def _check_slot(slot: SlotLabel, text: str | None) -> None:
    if not slot.name.strip() or not slot.value.strip():
        raise ValueError("a slot has an empty name or value; fill it in or remove the slot")
    if slot.start is None and slot.end is None:
        return
    if slot.start is None or slot.end is None:
        raise ValueError(f'slot "{slot.name}" has only one of "start" and "end"; give both or neither')
    if text is None:
        raise ValueError(f'slot "{slot.name}" has a span but the record has no "text"; add it or drop the span')
    if not 0 <= slot.start < slot.end <= len(text):
        raise ValueError(
            f'slot "{slot.name}" has the span {slot.start}-{slot.end}, which is out of range for a text of '
            f'{len(text)} characters; correct "start" and "end" or leave them out'
        )
