"""Twilio: the webhooks of `<Gather>` and of transcription, as forms or mappings, and ConversationRelay messages."""

import re
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from mondegreen.formats.asr.fields import Fields, get_fields, has_only_keys
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_alternatives,
    build_hypothesis,
    build_turn,
    build_vendor_error,
)

_FORM_PATTERN = re.compile(r"(?:^|[&?])(?:CallSid|SpeechResult)=")
_PARTIAL_KEYS = frozenset({"unstablespeechresult", "stablespeechresult"})
_SPEECH_KEYS = _PARTIAL_KEYS | {"speechresult", "transcriptionevent", "transcriptionsid"}
# A key that each type of ConversationRelay message has.
_REQUIRED_KEY_BY_TYPE = {
    "dtmf": "digit",
    "error": "description",
    "info": "name",
    "interrupt": "utteranceuntilinterrupt",
    "prompt": "voiceprompt",
    "setup": "sessionid",
}


def parse_form(text: str) -> dict[str, str] | None:
    """Return the fields of `text` if it is the POST body or URL query of a Twilio webhook, or else `None`."""
    if "=" not in text or " " in text.strip() or not _FORM_PATTERN.search(text):
        return None
    return dict(parse_qsl(re.sub(r"^[^?=]*\?", "", text.strip()), keep_blank_values=True))


def _get_parameter(form: Fields, key: str) -> Any:
    """Return the value under `key`, or `None`. Some form parsers wrap each value in a list."""
    value = form.get(key)
    return value[0] if isinstance(value, list) and value else value


def _matches_webhook(form: Fields) -> bool:
    if not _SPEECH_KEYS.isdisjoint(form):
        return True
    # <Gather> sends only the call's parameters on silence. Other vendors use the same names, but not Twilio's SIDs.
    is_call = str(_get_parameter(form, "callsid")).startswith("CA") and {"type", "text", "speech"}.isdisjoint(form)
    return is_call and ("callstatus" in form or has_only_keys(form, {"callsid", "accountsid", "digits"}))


def _read_webhook(form: Fields) -> list[Utterance]:
    if "transcriptionevent" in form:
        return _read_transcription_event(form)
    if _get_parameter(form, "transcriptionstatus") == "failed":
        raise build_vendor_error("Twilio", "TranscriptionStatus is failed")
    if not _PARTIAL_KEYS.isdisjoint(form):
        return []
    text = next(
        filter(None, (_get_parameter(form, key) for key in ("speechresult", "transcriptiontext", "digits"))), ""
    )
    return [Utterance([[build_hypothesis(text, _get_parameter(form, "confidence"))]])]


def _read_transcription_event(form: Fields) -> list[Utterance]:
    event = _get_parameter(form, "transcriptionevent")
    if event == "transcription-error":
        raise build_vendor_error("Twilio", _get_parameter(form, "transcriptionerror") or event)
    if event != "transcription-content" or str(_get_parameter(form, "final")).lower() != "true":
        return []
    data = _get_parameter(form, "transcriptiondata")
    segment = build_alternatives([get_fields(msgspec.json.decode(data) if isinstance(data, str) else data)])
    return [Utterance([segment], channel=_get_parameter(form, "track"), is_streamed=True)]


def _read_relay_message(message: Fields) -> list[Utterance]:
    match message["type"]:
        case "error":
            raise build_vendor_error("Twilio", message["description"])
        case "prompt" if message["last"]:
            return [build_turn(message["voiceprompt"])]
        case "dtmf":
            return [Utterance([[build_hypothesis(message["digit"])]], is_streamed=True)]
    return []


TWILIO = Recognizer(_matches_webhook, _read_webhook)
RELAY = Recognizer(lambda message: _REQUIRED_KEY_BY_TYPE.get(str(message.get("type"))) in message, _read_relay_message)
