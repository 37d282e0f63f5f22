"""The webhooks of jambonz's `gather` and `transcribe` verbs."""

from mondegreen.formats.asr.fields import Fields, get_fields, get_optional_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_alternatives,
    build_hypothesis,
    build_vendor_error,
)

_REASONS = ("speechDetected", "dtmfDetected", "timeout", "stt-low-confidence", "error")


def _matches_webhook(webhook: Fields) -> bool:
    has_speech = "alternatives" in get_optional_fields(webhook.get("speech"))
    return has_speech or ("callsid" in webhook and webhook.get("reason") in _REASONS)


def _read_webhook(webhook: Fields) -> list[Utterance]:
    reason = webhook.get("reason")
    if reason == "error":
        raise build_vendor_error("jambonz", webhook.get("details", reason))
    if "speech" not in webhook:
        return [Utterance([[build_hypothesis(webhook.get("digits", ""))]])]
    speech = get_fields(webhook["speech"])
    if not speech.get("isfinal", reason == "speechDetected"):
        return []
    # Only `transcribe`, which gives no reason, listens to both parties.
    channel = None if reason else speech.get("channeltag")
    segment = build_alternatives(speech["alternatives"], zero_is_unset=True)
    return [Utterance([segment], channel=channel, is_streamed=True)]


JAMBONZ = Recognizer(_matches_webhook, _read_webhook)
