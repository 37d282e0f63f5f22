"""Azure Speech: the REST API for short audio, the Speech SDK's results, batch and fast transcription."""

import msgspec

from mondegreen.formats.asr.fields import Fields, get_field_list, get_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Segment,
    Utterance,
    build_alternatives,
    build_hypothesis,
    build_vendor_error,
    group_by_channel,
)

_SILENCE_STATUSES = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout", "EndOfDictation")


def _is_partial_result(result: Fields) -> bool:
    # Only the letter case distinguishes these keys from a user's own.
    return {"Text", "Offset", "Duration"} <= result.original.keys() and "recognitionstatus" not in result


def _is_sdk_result(result: Fields) -> bool:
    return {"resultid", "reason", "json"} <= result.keys()


def _matches_result(result: Fields) -> bool:
    has_phrase = not {"recognitionstatus", "nbest", "displaytext"}.isdisjoint(result)
    return has_phrase or _is_partial_result(result) or _is_sdk_result(result)


def _read_result(result: Fields) -> list[Utterance]:
    if _is_sdk_result(result):
        if "cancellationdetails" in result:
            raise build_vendor_error("Azure", result["cancellationdetails"])
        result = get_fields(msgspec.json.decode(result["json"] or "{}"))
    return [] if _is_partial_result(result) else [Utterance([_read_phrase(result)])]


def _read_phrase(phrase: Fields) -> Segment:
    status = phrase.get("recognitionstatus", "Success")
    if status in _SILENCE_STATUSES:
        return []
    if status not in ("Success", 0):
        raise build_vendor_error("Azure", status)
    if nbest := get_field_list(phrase.get("nbest")):
        # The lexical form is the only one that every alternative formats in the same way.
        return build_alternatives(nbest, "lexical" if "lexical" in nbest[0] else "display")
    return [build_hypothesis(phrase.get("displaytext", phrase.get("text", "")))]


def _read_batch_job(job: Fields) -> list[Utterance]:
    phrases = get_field_list(job.get("recognizedphrases"))
    phrases.sort(key=lambda phrase: float(phrase.get("offsetinticks", 0)))
    silent_channels: list[tuple[int, Segment]] = [
        (combined.get("channel", 0), []) for combined in get_field_list(job.get("combinedrecognizedphrases"))
    ]
    return group_by_channel(silent_channels + [(phrase.get("channel", 0), _read_phrase(phrase)) for phrase in phrases])


def _read_fast_transcription(response: Fields) -> list[Utterance]:
    phrases = get_field_list(response.get("phrases") or response["combinedphrases"])
    phrases.sort(key=lambda phrase: float(phrase.get("offsetmilliseconds", 0)))
    return group_by_channel((phrase.get("channel", 0), build_alternatives([phrase], "text")) for phrase in phrases)


REST = Recognizer(_matches_result, _read_result, reserved_keys=("text",))
BATCH = Recognizer(lambda job: {"recognizedphrases", "combinedrecognizedphrases"} & job.keys(), _read_batch_job)
FAST = Recognizer(lambda response: "combinedphrases" in response, _read_fast_transcription)
