"""Results and button payloads in the shape of Rasa's parse data."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from mondegreen.formats.datasets.rasa_settings import RasaSettings
from mondegreen.formats.duckling import SLOT_TYPES, replace_periods
from mondegreen.inference.model import Model
from mondegreen.records import MAX_TEXT_LENGTH, Record
from mondegreen.results import Intent, Result, Slot
from mondegreen.serving.rasa_entities import Entity, build_entities, build_entity

type ParseData = dict[str, Any]

_FALLBACK = Intent("nlu_fallback", 1.0)
_BUILT_IN_INTENTS = ("back", "nlu_fallback", "out_of_scope", "restart", "session_start")
_COMPARED_HYPOTHESIS_COUNT = 3
_PAYLOAD = re.compile(r"/(?P<intent>[^{@]+)(?:@(?P<confidence>[0-9.]+))?(?P<entities>\{.+\})?")


class RasaAdapter:
    """Builds parse data for the bot that `model` was trained from, or for any bot if it was trained from other data."""

    def __init__(self, model: Model) -> None:
        info = model.info()
        settings = msgspec.convert(info.get("rasa", {}), RasaSettings)
        self._settings = replace(settings, locale=settings.locale or info["language"])
        self._timezone = ZoneInfo(settings.timezone) if settings.timezone else None
        retrieval_intents = [intent.partition("/")[0] for intent in info["intents"]]
        self._intents = {*info["intents"], *retrieval_intents, *settings.intents, *_BUILT_IN_INTENTS}

    def get_current_time(self) -> str:
        """Return the bot's local time in ISO 8601, as the `now` of a record."""
        return datetime.now(self._timezone).replace(tzinfo=None).isoformat()

    def simplify_periods(self, record: Record) -> Record | None:
        """Return `record` with each period of time replaced by one from the examples, or `None` if it has none.

        No slot can hold "between March 1st and March 15th", so the model may refuse a request for those words alone.
        """
        phrase, language = self._settings.period_phrase, self._settings.locale or "en"
        if not phrase:
            return None
        nbest = [replace(h, text=replace_periods(h.text, phrase, language)[:MAX_TEXT_LENGTH]) for h in record.nbest]
        return None if nbest == record.nbest else replace(record, hypotheses=tuple(nbest))

    def select_result(self, result: Result, simplified_result: Result) -> Result:
        """Return `simplified_result` without its substituted dates if its intent takes a period, or else `result`."""
        if simplified_result.intent not in self._settings.period_intents:
            return result
        commands = tuple(
            replace(command, slots=tuple(slot for slot in command.slots if slot.name not in SLOT_TYPES["time"]))
            for command in simplified_result.commands
        )
        return replace(simplified_result, commands=commands)

    def build_parse_data(self, record: Record, result: Result) -> ParseData:
        """Return the parse data for `result`. Its text is the hypothesis of `record` that holds the slots."""
        # A bot takes one intent a message. Beside a command with slots, the others are mostly greetings and thanks.
        commands = [command for command in result.commands if command.slots] or result.commands[:1]
        intents, slots = (commands[0].intents, commands[0].slots) if commands else (result.intents, result.slots)
        ranks = [slot.hypothesis for slot in sorted(slots, key=lambda slot: slot.match != "type")]
        rank = next((rank for rank in ranks if rank is not None), 0)
        text = record.nbest[rank].text if record.nbest else ""
        now = record.reference_time.replace(tzinfo=record.reference_time.tzinfo or self._timezone)
        ranking = list({intent.name: intent for intent in (*intents, *result.intents, *result.ranking)}.values())
        build = partial(build_entities, intent=ranking[0].name if ranking else "", settings=self._settings, now=now)
        entities, is_safe = build(text, _move_slots(slots, text))
        # A form fills its slots from entities whatever the intent. That lets a bare "next Tuesday" answer it with no
        # example, but the values of a negated request, of two commands or of a doubtful hypothesis must not.
        other_entities = (build(other.text, ())[0] for other in record.nbest[1:_COMPARED_HYPOTHESIS_COUNT])
        is_disputed = result.rejected and any(_get_values(other) != _get_values(entities) for other in other_entities)
        if is_disputed or len(commands) > 1 or result.reason in ("negated", "ambiguous"):
            entities = []
        if not intents or not is_safe or len(commands) > 1:
            ranking.insert(0, _FALLBACK)
        return _build_message(text, ranking, entities) | {"reason": result.reason, "commands": result.commands}

    def parse_payload(self, text: str) -> ParseData | None:
        """Return the parse data of `/intent@confidence{"entity": "value"}`, or `None` for any other `text`."""
        text = text.strip()
        if not (match := _PAYLOAD.match(text)):
            return None
        if (name := match["intent"].strip()) not in self._intents:
            return _build_message(text, [_FALLBACK], [])
        start, end = match.span("entities")
        entities = [
            build_entity(slot_name, value) | {"start": start, "end": end}
            for slot_name, values in _parse_entities(match["entities"] or "{}").items()
            for value in (values if isinstance(values, list) else [values])
        ]
        return _build_message(text, [Intent(name, _parse_confidence(match["confidence"] or "1"))], entities)


def _get_values(entities: list[Entity]) -> list[object]:
    return [entity["value"] for entity in entities]


def _move_slots(slots: Sequence[Slot], text: str) -> list[Slot]:
    """Return `slots` with offsets into `text`, or with none if it lacks their words."""
    moved = []
    for slot in slots:
        if slot.heard and text[slot.start : slot.end] != slot.heard:
            start, end = match.span() if (match := re.search(re.escape(slot.heard), text, re.I)) else (None, None)
            slot = replace(slot, start=start, end=end)
        moved.append(slot)
    return moved


def _build_message(text: str, ranking: Sequence[Intent], entities: list[Entity]) -> ParseData:
    # "faq/luggage" is the retrieval intent "faq" and the key of its response.
    intents = [{"name": intent.name.partition("/")[0], "confidence": intent.confidence} for intent in ranking]
    message = {"text": text, "intent": intents[0], "entities": entities, "intent_ranking": intents}
    name, is_retrieval, _ = (key := ranking[0].name).partition("/")
    if not is_retrieval:
        return message
    response = {"intent_response_key": key, "confidence": ranking[0].confidence}
    selection = {"response": response | {"utter_action": f"utter_{key}"}, "ranking": [response]}
    return message | {"response_selector": {"all_retrieval_intents": [name], name: selection}}


def _parse_confidence(text: str) -> float:
    try:
        return min(float(text), 1.0)
    except ValueError:
        return 0.0


def _parse_entities(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except msgspec.DecodeError, RecursionError:
        return {}
