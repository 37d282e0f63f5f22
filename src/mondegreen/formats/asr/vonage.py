"""The webhook of the Vonage Voice API's `input` action."""

from mondegreen.formats.asr.fields import Fields, get_fields, get_optional_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_alternatives,
    build_hypothesis,
    build_vendor_error,
)


def _matches_webhook(webhook: Fields) -> bool:
    has_speech = not {"results", "timeoutreason", "error"}.isdisjoint(get_optional_fields(webhook.get("speech")))
    return has_speech or "timedout" in get_optional_fields(webhook.get("dtmf"))


def _read_webhook(webhook: Fields) -> list[Utterance]:
    speech = get_fields(webhook.get("speech", {}))
    digits = get_fields(webhook.get("dtmf", {})).get("digits", "")
    if speech.get("error") and not digits:  # A key press is also reported as a speech error.
        raise build_vendor_error("Vonage", speech["error"])
    return [Utterance([build_alternatives(speech.get("results"), "text") or [build_hypothesis(digits)]])]


VONAGE = Recognizer(_matches_webhook, _read_webhook)
