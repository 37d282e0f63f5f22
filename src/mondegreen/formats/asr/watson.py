"""IBM Watson Speech to Text."""

from mondegreen.formats.asr.fields import Fields, get_field_list, get_first_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_alternatives,
    build_missing_transcript_error,
    build_vendor_error,
)

_JOB_STATUSES = ("waiting", "processing", "completed", "failed")


def _is_job(response: Fields) -> bool:
    return {"id", "created"} <= response.keys() and response.get("status") in _JOB_STATUSES and "text" not in response


def _matches_response(response: Fields) -> bool:
    results = response.get("results")
    return (
        not {"final", "resultindex"}.isdisjoint(get_first_fields(results))
        or {"final", "alternatives"} <= response.keys()
        or ("resultindex" in response and not results)
        or (bool(response) and response.keys() <= {"speakerlabels", "processingmetrics", "audiometrics"})
        or (response.get("state") == "listening" and "text" not in response)
        or _is_job(response)
    )


def _read_response(response: Fields) -> list[Utterance]:
    if "error" in response or response.get("status") == "failed":
        raise build_vendor_error("Watson", response.get("error") or response["status"])
    if "results" not in response and "alternatives" not in response:
        if _is_job(response):
            raise build_missing_transcript_error("Watson")
        return []
    # An asynchronous job nests its results one level deeper.
    groups = get_field_list(response.get("results", [response]))
    results = [result for group in groups for result in get_field_list(group.get("results", [group]))]
    segments = [build_alternatives(result.get("alternatives")) for result in results if result.get("final", True)]
    return [Utterance(segments, response.get("id"))] if segments or not results else []


WATSON = Recognizer(_matches_response, _read_response)
