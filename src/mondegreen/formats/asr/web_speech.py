"""The browser's Web Speech API. It has no JSON form, so these are the shapes that pages copy its events into."""

from collections.abc import Mapping
from typing import Any

from mondegreen.formats.asr.fields import Fields, get_fields, get_first_fields, has_only_keys
from mondegreen.formats.asr.segments import Recognizer, Utterance, build_alternatives, build_vendor_error

_ERROR_CODES = ("no-speech", "aborted", "audio-capture", "network", "not-allowed", "service-not-allowed")


def is_alternative(fields: Fields) -> bool:
    """Return whether `fields` is a `SpeechRecognitionAlternative`, with or without its result's `isFinal`."""
    return isinstance(fields.get("transcript"), str) and has_only_keys(fields, {"transcript", "confidence", "isfinal"})


def _matches_event(event: Fields) -> bool:
    results = event.get("results")
    first_result = get_first_fields(results)
    return (
        ("resultindex" in event and "isfinal" in first_result)
        or (isinstance(results, list) and any("transcript" in get_first_fields(result) for result in results))
        or is_alternative(first_result)
        or "0" in first_result
        or is_alternative(event)
        or event.get("error") in _ERROR_CODES
        or event.get("type") == "nomatch"
    )


def _read_event(event: Fields) -> list[Utterance]:
    if event.get("error", "no-speech") != "no-speech":
        raise build_vendor_error("The browser", event["error"])
    results = event.get("results", [event])
    first_result = get_first_fields(results)
    if "transcript" in first_result and "isfinal" not in first_result:  # The alternatives of one segment.
        results = [results]
    final_results = [entry for result in results if (entry := _get_final_alternatives(result)) is not None]
    if (results and not final_results) or not event.get("isfinal", True):
        return []
    segments = [build_alternatives(alternatives, zero_is_unset=True) for alternatives in final_results]
    return [Utterance(segments, repeated_segment_count=int(event.get("resultindex", 0)))]


def _get_final_alternatives(result: Any) -> Any:
    """Return the alternatives of `result`, or `None` if it is interim."""
    if not isinstance(result, Mapping):
        return result if get_first_fields(result).get("isfinal", True) else None
    result = get_fields(result)
    if not result.get("isfinal", True):
        return None
    indexed_alternatives = [value for key, value in result.items() if key.isdigit()]
    return result.get("alternatives", indexed_alternatives or [result])


WEB_SPEECH = Recognizer(_matches_event, _read_event)
