"""Amazon Transcribe, batch and streaming, and Lex V2."""

from collections.abc import Iterator

from mondegreen.formats.asr.fields import Fields, get_field_list, get_fields, get_first_fields, get_optional_fields
from mondegreen.formats.asr.segments import (
    Recognizer,
    Segment,
    Utterance,
    build_alternatives,
    build_hypothesis,
    build_missing_transcript_error,
    build_vendor_error,
    group_by_channel,
)


def _is_batch_job(job: Fields) -> bool:
    return "transcripts" in get_optional_fields(job.get("results")) or {"jobname", "status"} <= job.keys()


def _read_batch_job(job: Fields) -> list[Utterance]:
    if job.get("status") == "FAILED":
        raise build_vendor_error("Amazon Transcribe", job.get("failurereason", "FAILED"))
    if "results" not in job:
        raise build_missing_transcript_error("Amazon Transcribe")
    results, job_name = get_fields(job["results"]), job.get("jobname")
    channels = get_field_list(get_fields(results.get("channellabels", {})).get("channels"))
    if len(channels) > 1:
        segments_by_label = [(channel["channellabel"], _join_items(channel.get("items"))) for channel in channels]
        return group_by_channel(segments_by_label, job_name)
    segments = [build_alternatives(segment.get("alternatives")) for segment in get_field_list(results.get("segments"))]
    transcripts = results.get("audiosegments") or results["transcripts"]
    return [Utterance(segments or [build_alternatives([transcript]) for transcript in transcripts], job_name)]


def _join_items(items: object) -> Segment:
    """Return a channel's transcript, which the job gives only as word and punctuation `items`."""
    words = (
        ("" if item.get("type") == "punctuation" else " ") + get_field_list(item["alternatives"])[0]["content"]
        for item in get_field_list(items)
    )
    return [build_hypothesis("".join(words))]


def _is_stream_event(event: Fields) -> bool:
    return (
        "transcriptevent" in event
        or "results" in get_optional_fields(event.get("transcript"))
        or {"ispartial", "alternatives"} <= event.keys()
        or "ispartial" in get_first_fields(event.get("results"))
    )


def _read_stream_event(event: Fields) -> Iterator[Utterance]:
    """Yield the final results of an event, of the transcript inside it, or of one result."""
    event = get_fields(event.get("transcriptevent", event))
    transcript = get_fields(event.get("transcript", event))
    for result in [transcript] if "ispartial" in transcript else get_field_list(transcript.get("results")):
        if not result.get("ispartial"):
            segment = build_alternatives(result.get("alternatives"))
            yield Utterance([segment], result.get("resultid"), result.get("channelid"), is_streamed=True)


def _is_lex_event(event: Fields) -> bool:
    return (
        "inputtranscript" in event
        or "invocationsource" in event
        or "transcription" in get_first_fields(event.get("transcriptions"))
    )


def _read_lex_event(event: Fields) -> list[Utterance]:
    segment = []
    for entry in get_field_list(event.get("transcriptions")):
        confidence = entry.get("transcriptionconfidence")
        score = confidence.get("score") if isinstance(confidence, dict) else confidence
        segment.append(build_hypothesis(entry.get("transcription", ""), score))
    return [Utterance([segment or [build_hypothesis(event.get("inputtranscript", ""))]])]


TRANSCRIBE_BATCH = Recognizer(_is_batch_job, _read_batch_job)
TRANSCRIBE_STREAM = Recognizer(_is_stream_event, _read_stream_event)
LEX = Recognizer(_is_lex_event, _read_lex_event)
