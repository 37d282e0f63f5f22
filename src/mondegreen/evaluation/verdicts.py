"""What a result means for a program that acts on it: the right action, a refusal, or a wrong action."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
from msgspec import UNSET, Struct

from mondegreen.errors import DataError
from mondegreen.records import Record, SlotLabel
from mondegreen.results import Result, Slot

type Verdict = Literal["right", "refused", "wrong"]
type SlotKey = tuple[str, str]

VERDICTS: tuple[Verdict, ...] = ("right", "refused", "wrong")


class Decision(Struct, frozen=True):
    verdict: Verdict
    verdict_if_rejected: Verdict
    """What a threshold above the result's confidence would make of it."""
    reason: str | None


def classify_result(record: Record, result: Result) -> Decision:
    """Return the verdict on `result`, comparing only the labels that `record` has."""
    # The domain names no action, so it decides only where nothing else is labeled.
    is_domain_only = record.intent is UNSET and record.slots is UNSET
    expects_action = bool(record.domain if is_domain_only else record.intents or record.slots)
    intents = {intent.name for intent in result.intents}
    has_action = bool(
        result.domain
        if is_domain_only
        else (record.intent is not UNSET and intents) or (record.slots is not UNSET and result.slots)
    )
    verdict: Verdict
    if not expects_action:
        accepted_intents = _convert_key(record, "accepted_intents", set[str])
        verdict = "right" if not has_action or (intents and intents <= accepted_intents) else "wrong"
    elif not has_action or (record.intents and not intents) or any(slot.value is None for slot in result.slots):
        verdict = "refused"
    else:
        is_right = record.domain == result.domain if is_domain_only else _has_expected_commands(record, result)
        verdict = "right" if is_right else "wrong"
    return Decision(verdict, "refused" if expects_action else "right", result.reason)


def get_slot_key(slot: SlotLabel | Slot) -> SlotKey:
    """Return the (name, normalized value) by which an expected and a predicted `slot` are compared."""
    return slot.name, (slot.value or "").strip().casefold()


def get_expected_commands(record: Record) -> Sequence[Record]:
    """Return the labels of each command in the `commands` key of `record`, which may be absent."""
    return _convert_key(record, "commands", list[Record])


def _has_expected_commands(record: Record, result: Result) -> bool:
    def build_key(intents: Iterable[str], slots: Iterable[SlotLabel | Slot]) -> tuple[set[str], list[SlotKey]]:
        return (
            set() if record.intent is UNSET else set(intents),
            [] if record.slots is UNSET else sorted(map(get_slot_key, slots)),
        )

    expected = get_expected_commands(record)
    # Several intents without `commands` do not say which slot belongs to which, so their union is compared.
    predicted = result.commands if expected or len(record.intents) < 2 else ()
    return [build_key(command.intents, command.slots or ()) for command in expected or [record]] == [
        build_key((intent.name for intent in command.intents), command.slots) for command in predicted or [result]
    ]


def _convert_key[T](record: Record, key: str, expected_type: type[T]) -> T:
    try:
        return msgspec.convert(getattr(record, key) or [], expected_type)
    except msgspec.ValidationError as error:
        raise DataError(f'"{key}" of the record {record.id or record.text!r} is not valid: {error}') from None
