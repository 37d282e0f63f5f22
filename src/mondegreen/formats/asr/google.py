"""Google Speech-to-Text, v1 and v2."""

from collections.abc import Iterator, Mapping

from mondegreen.formats.asr.fields import (
    Fields,
    get_field_list,
    get_fields,
    get_first_fields,
    get_optional_fields,
    has_only_keys,
)
from mondegreen.formats.asr.segments import (
    Recognizer,
    Utterance,
    build_alternatives,
    build_missing_transcript_error,
    build_vendor_error,
    group_by_channel,
)

_BILLING_KEYS = frozenset({"totalbilledtime", "totalbilledduration"})
_END_TIME_KEYS = frozenset({"resultendtime", "resultendoffset"})
_RESPONSE_KEYS = _BILLING_KEYS | {"speecheventtype", "speechadaptationinfo"}
_RESULT_KEYS = frozenset({"alternatives", "channeltag", "languagecode", "stability"})


def _is_result(result: Fields) -> bool:
    if not _END_TIME_KEYS.isdisjoint(result):
        return True
    alternative = get_first_fields(result.get("alternatives"))
    has_transcript = "alternatives" in result and ("transcript" in alternative or not alternative)
    return has_transcript and ("isfinal" in result or has_only_keys(result, _RESULT_KEYS))


def _is_operation(response: Fields) -> bool:
    payload = get_optional_fields(response.get("response", response.get("metadata")))
    return "google.cloud.speech" in str(payload.get("@type")) or (
        "text" not in response
        and ({"name", "done"} <= response.keys() or ("response" in response and "results" in payload))
    )


def _is_silence(response: Fields) -> bool:
    """REST omits empty fields, so a response to silence has request metadata at most."""
    return (
        not response.get("results")
        and response.keys() <= {"results", "requestid", "metadata"}
        and (response.keys() != {"requestid"} or str(response["requestid"]).isdigit())
        and get_optional_fields(response.get("metadata")).keys() <= {"requestid"}
    )


def _has_billing(response: Fields) -> bool:
    return not _BILLING_KEYS.isdisjoint({*response, *get_optional_fields(response.get("metadata"))})


def _matches_response(response: Fields) -> bool:
    results = response.get("results")
    if isinstance(results, Mapping):
        return any("://" in str(uri) for uri in results)
    error = get_optional_fields(response.get("error"))
    return (
        not _RESPONSE_KEYS.isdisjoint(response)
        or _has_billing(response)
        or _is_result(get_first_fields(results))
        or _is_result(response)
        or _is_silence(response)
        or _is_operation(response)
        or (isinstance(error.get("code"), int) and "type" not in error)
    )


def _read_response(response: Fields, id: str | None = None, *, is_batch: bool = False) -> Iterator[Utterance]:
    if "error" in response and (error := get_fields(response["error"])).get("code"):
        raise build_vendor_error("Google", error.get("message", error["code"]))
    if "response" in response:
        yield from _read_response(get_fields(response["response"]), is_batch=True)
    elif "results" not in response and _is_operation(response) and not is_batch:
        raise build_missing_transcript_error("Google")
    elif isinstance(response.get("results"), Mapping):
        for uri, file_result in response["results"].items():
            yield from _read_response(_get_file_response(uri, get_fields(file_result)), uri, is_batch=True)
    else:
        yield from _read_results(response, id, is_batch=is_batch)


def _get_file_response(uri: str, file_result: Fields) -> Fields:
    transcript = get_fields(file_result.get("inlineresult", {})).get("transcript", file_result.get("transcript"))
    if transcript is None and (file_result.get("cloudstorageresult") or file_result.get("uri")):
        raise ValueError(f"the transcript of {uri} was written to Cloud Storage; download that file and read it")
    return file_result if transcript is None else get_fields(transcript)


def _read_results(response: Fields, id: str | None, *, is_batch: bool) -> Iterator[Utterance]:
    results = [response] if "alternatives" in response else get_field_list(response.get("results"))
    # JSON omits `isFinal: false` and `stability: 0`, which leaves an interim result shaped like a non-streaming one.
    # It differs in having no confidence, and its response no billed duration. A result with no end time was not
    # serialized by the API.
    is_non_streaming = (
        is_batch
        or _has_billing(response)
        or any("confidence" in get_first_fields(result.get("alternatives")) for result in results)
        or all(_END_TIME_KEYS.isdisjoint(result) for result in results)
    ) and not any("isfinal" in result or "stability" in result for result in results)
    final_results = [result for result in results if result.get("isfinal", is_non_streaming)]
    if not final_results and (results or "speecheventtype" in response):
        return
    segments = [
        (result.get("channeltag", 0), build_alternatives(result.get("alternatives"), zero_is_unset=True))
        for result in final_results
    ]
    for utterance in group_by_channel(segments, id):
        utterance.is_streamed = not is_non_streaming
        yield utterance


def _is_stream_trailer(response: Fields, previous: Fields) -> bool:
    """A stream ends with its billed duration, which has the shape of a response to silence."""
    has_speech = any(response.get(key) for key in ("results", "alternatives", "response"))
    return not has_speech and "isfinal" in get_first_fields(previous.get("results"))


GOOGLE = Recognizer(_matches_response, _read_response, _is_stream_trailer)
