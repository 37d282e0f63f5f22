"""Results built by hand, for tests that need no model."""

from msgspec.structs import replace

from mondegreen import Intent, Result, Slot
from mondegreen.results import Command


def build_result(intents=(), slots=(), domain=None, confidence=1.0, reason=None):
    slots = tuple(Slot(name, value, 1, None, None, None, None, None, ()) for name, value in slots)
    intents = tuple(Intent(name, 1) for name in intents)
    commands = (Command(None, intents, slots, confidence),) if intents or slots else ()
    return Result(None, bool(reason), domain, None, confidence, intents, (), slots, reason, commands)


def join_results(*results):
    """Return one result with the commands of all `results`."""
    unions = {key: sum((getattr(result, key) for result in results), ()) for key in ("intents", "slots", "commands")}
    return replace(results[0], **unions)
