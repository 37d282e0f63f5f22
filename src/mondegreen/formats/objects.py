"""Records from JSON values and Python objects, whose format is detected value by value."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from mondegreen.errors import DataError
from mondegreen.formats.asr import nemo, twilio
from mondegreen.formats.asr.assembler import UtteranceAssembler, is_too_long, split_recording
from mondegreen.formats.asr.fields import RECORD_KEYS, Fields, get_fields, is_object
from mondegreen.formats.asr.responses import RECOGNIZERS, detect_recognizer, extract_hypotheses, wrap_bare_list
from mondegreen.formats.asr.segments import Utterance
from mondegreen.formats.datasets import alexa, dialogue_acts, massive, snips
from mondegreen.formats.json_files import LocatedValue, iter_json_values
from mondegreen.formats.native import LABEL_KEYS, normalize_key_case, normalize_record_keys
from mondegreen.formats.source import Source, locate_errors
from mondegreen.formats.text_files import iter_lines
from mondegreen.records import Record

# A record's "domain" is not among them, because AssemblyAI's responses have that key too.
_NATIVE_KEYS = frozenset({"intent", "slots"})
_RECOGNIZER_KEYS = frozenset({"audio_filepath", "pred_text", "segments"})
_BARE_TEXT_FORMATS = ("vosk", "whisper")
_MAX_LOOKAHEAD = 1_000


class Dataset(NamedTuple):
    matches: Callable[[Mapping[str, Any]], bool]
    read: Callable[[Mapping[str, Any], str, Source], Iterator[Record]]


DATASETS = {
    "massive": Dataset(lambda row: "annot_utt" in row, massive.read_massive),
    "slurp": Dataset(massive.is_slurp, massive.read_slurp),
    "catslu": Dataset(dialogue_acts.is_catslu, dialogue_acts.read_catslu),
    "alexa": Dataset(alexa.is_interaction_model, alexa.read),
    "snips-json": Dataset(snips.is_json, snips.read_json),
}


def detect_object_format(value: Any) -> str | None:
    """Return the name of the format of `value`, an object or a list, or `None` if it is unknown."""
    if isinstance(value, list):
        if response := wrap_bare_list(value):
            return detect_recognizer(response)
        return detect_object_format(value[0]) if value else None
    if not is_object(value):
        return None
    message = get_fields(value)
    # The extra keys of a labeled record may resemble a recognizer's.
    is_labeled = "text" in message and not _NATIVE_KEYS.isdisjoint(normalize_key_case(value))
    has_prediction = nemo.get_prediction_keys(message) or {"segments", "language"} <= message.keys()
    if "hypotheses" in message or (is_labeled and not has_prediction):
        return "native"
    datasets = (name for name, dataset in DATASETS.items() if isinstance(value, dict) and dataset.matches(value))
    return next(datasets, None) or detect_recognizer(message) or ("native" if "text" in message else None)


def read_json(source: Source) -> Iterator[Record]:
    values = iter_json_values(source.path, source.report_error)
    reader = ObjectReader(source, is_json=True)
    if source.format is None and source.path != "-":
        values = reader.resolve_bare_text_format(values)
    return reader.iter_records(values)


def read_forms(source: Source) -> Iterator[Record]:
    """Yield the records of a file with one Twilio form per line."""

    def iter_forms() -> Iterator[LocatedValue]:
        for line_number, line in enumerate(map(str.strip, iter_lines(source.path)), 1):
            location = f"{source.name}, line {line_number}"
            if form := twilio.parse_form(line):
                yield location, form
            elif line:
                source.report_error(DataError(f"{location}: not a request from Twilio; put one on a line"))

    source.format = "twilio"
    return ObjectReader(source, is_json=True).iter_records(iter_forms())


class ObjectReader:
    """Reads the values of one source in order. `is_json` says that they hold only JSON's types."""

    def __init__(self, source: Source, *, is_json: bool) -> None:
        self._source, self._is_json = source, is_json
        self._assembler = UtteranceAssembler()
        self._recognizer_name = source.format if source.format in RECOGNIZERS else None
        """The format of the previous value, which a bare {"text": ...} is taken to share."""
        self._has_recognizer_record = False

    def resolve_bare_text_format(self, values: Iterator[LocatedValue]) -> Iterator[LocatedValue]:
        """Look ahead to decide whether a bare {"text": ...} is a transcript or ASR output. Return `values` whole."""
        lookahead, format = [], None
        for location, value in values:
            lookahead.append((location, value))
            if not _is_bare_text(value):
                with locate_errors(location):
                    format = "native" if type(value) is not dict else detect_object_format(value) or "native"
                break
            if len(lookahead) == _MAX_LOOKAHEAD:
                break
        is_for_training = self._source.metadata.is_for_training
        if format in _BARE_TEXT_FORMATS:
            self._recognizer_name = format
        elif lookahead and not format and (is_for_training or _is_vosk_layout(self._source.path)):
            self._recognizer_name = "vosk"
            if is_for_training:
                self._source.add_note(
                    'a bare "text" is read as recognizer output; if it was typed, use --format native'
                )
        return chain(lookahead, values)

    def iter_records(self, values: Iterable[LocatedValue]) -> Iterator[Record]:
        """Yield the records of `values`, which are (location, value) pairs."""
        source, location = self._source, ""
        allows_native = source.format in (None, "native")
        for location, value in values:
            try:
                if isinstance(value, Record):
                    yield source.build_record(value, location)
                elif allows_native and type(value) is dict and _is_native(value):
                    self._recognizer_name = None
                    yield self._read_native(value, location)
                else:
                    with locate_errors(location):
                        yield from self._read_value(value, location)
            except DataError as error:
                source.report_error(error)
        for utterance in self._assembler.close():
            with source.wrap_entry(location):
                yield from self._build_records(utterance, {}, location)
        if self._assembler.has_incomplete_speech:
            source.add_note("the stream ends inside an utterance, which is not read")
        elif not self._has_recognizer_record and not RECOGNIZERS.keys().isdisjoint(source.detected_formats):
            source.add_note("there is no final result; partial results are not read")

    def _read_value(self, value: Any, location: str) -> Iterator[Record]:
        if value == [] and self._source.format in RECOGNIZERS:  # No segments, which is silence.
            yield from self._build_records(Utterance([]), {}, location)
            return
        if isinstance(value, list) and value and not isinstance(value[0], str | int | float):
            if response := wrap_bare_list(value):
                yield from self._read_response(self._resolve_format(value), response, {}, location)
                return
            for item_number, item in enumerate(value, 1):
                with self._source.wrap_entry(item_location := f"{location}, entry {item_number}"):
                    yield from self._read_value(item, item_location)
            return
        format = self._resolve_format(value)
        if format in DATASETS:
            self._source.detected_formats[format] = None
            yield from DATASETS[format].read(value, location, self._source)
        elif format in RECOGNIZERS:
            keys = RECORD_KEYS.difference(RECOGNIZERS[format].reserved_keys)
            record_fields = {key: item for key, item in normalize_key_case(value).items() if key in keys}
            yield from self._read_response(format, get_fields(value), record_fields, location)
        else:
            yield self._read_native(value, location)

    def _resolve_format(self, value: Any) -> str:
        """Return the format to read `value` in. Raise `ValueError` if it contradicts the declared format."""
        declared = self._source.format
        if declared == "native" or declared in DATASETS:
            return declared
        if self._recognizer_name in _BARE_TEXT_FORMATS and _is_bare_text(value):
            return self._recognizer_name
        detected = detect_object_format(value)
        if declared is None or (
            detected == "native" and {"hypotheses", *LABEL_KEYS} & normalize_key_case(value).keys()
        ):
            return detected or "native"
        message = wrap_bare_list(value) if isinstance(value, list) else get_fields(value)
        if (
            RECOGNIZERS[declared].matches(message or get_fields({}))
            or (detected == "native" and declared in _BARE_TEXT_FORMATS)
            or {detected, declared} <= {"google", "web-speech"}  # They can have the same shape.
        ):
            return declared
        problem = f"the format {detected}, not {declared}" if detected else f"not the format {declared}"
        raise ValueError(f"this is {problem}; correct --format or leave it out")

    def _read_response(self, format: str, message: Fields, record_fields: Any, location: str) -> Iterator[Record]:
        """Yield the records that `message` completes, each with the user's `record_fields`."""
        self._recognizer_name = format
        self._source.detected_formats[format] = None
        if format == "whisper" and "seek" in message:
            record_fields = {}  # The "id" is the segment's number.
        for utterance in self._assembler.add_message(RECOGNIZERS[format], message):
            yield from self._build_records(utterance, record_fields, location)

    def _build_records(self, utterance: Utterance, record_fields: dict[str, Any], location: str) -> Iterator[Record]:
        """Yield one record for `utterance`, or one per segment if it is over the length limit."""
        self._has_recognizer_record = True
        # In a directory, only the location distinguishes one response from the next.
        record_id = record_fields.get("id", utterance.id or (location if self._source.is_in_directory else None))
        if utterance.channel is not None:
            record_id = f"{record_id or ''} channel {utterance.channel}".lstrip()
        record = {"text": utterance.text, **record_fields, "id": record_id, "hypotheses": utterance.build_hypotheses()}
        # A reference transcript or a label describes the whole recording, so such a record cannot be split.
        if not is_too_long(record["hypotheses"]) or record["text"] is not None or not LABEL_KEYS.isdisjoint(record):
            yield self._source.build_record(record, location)
            return
        for segment_number, segment in enumerate(split_recording(utterance), 1):
            segment_id = f"{record_id or ''} segment {segment_number}".lstrip()
            with self._source.wrap_entry(segment_location := f"{location}, segment {segment_number}"):
                yield self._source.build_record(record | {"id": segment_id, "hypotheses": segment}, segment_location)

    def _read_native(self, raw: Any, location: str) -> Record:
        source = self._source
        source.detected_formats["native"] = None
        if type(raw) is not dict or not raw.keys() <= RECORD_KEYS:
            with locate_errors(location):
                raw = normalize_record_keys(raw, is_for_training=source.metadata.is_for_training)
        response = raw.get("hypotheses") if isinstance(raw, dict) else None
        if response is None or (hypotheses := extract_hypotheses(response, location)) is response:
            return source.build_record(raw, location, is_json=self._is_json)
        return source.build_record({**raw, "hypotheses": hypotheses}, location)


def _is_native(value: dict[str, Any]) -> bool:
    """A fast check that spares most records the full format detection."""
    if "hypotheses" in value:
        return True
    if "text" not in value or len(value) == 1:
        return False
    return value.keys() <= RECORD_KEYS or (not _NATIVE_KEYS.isdisjoint(value) and _RECOGNIZER_KEYS.isdisjoint(value))


def _is_bare_text(value: Any) -> bool:
    return type(value) is dict and value.keys() == {"text"}


def _is_vosk_layout(path: str) -> bool:
    """Return whether the file at `path` has its opening brace on a separate line, as Vosk prints it."""
    return Path(path).is_file() and next((line for line in iter_lines(path) if line.strip()), "").strip() == "{"
