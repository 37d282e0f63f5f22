"""The names that `--format` takes, and the reader of each."""

from collections.abc import Callable, Iterator

from mondegreen.errors import UsageError
from mondegreen.formats import objects
from mondegreen.formats.asr import kaldi
from mondegreen.formats.asr.responses import RECOGNIZERS
from mondegreen.formats.datasets import dialogflow, dialogue_acts, home_assistant, rasa, snips, tables, tagged
from mondegreen.formats.source import Source
from mondegreen.records import Record

FILE_READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "twilio-form": objects.read_forms,
    "kaldi-text": kaldi.read_text,
    "kaldi-nbest": kaldi.read_nbest,
    "espnet": kaldi.read_espnet,
    "rasa": rasa.read,
    "snips-yaml": snips.read_yaml,
    "hassil": home_assistant.read,
    "dialogflow-es": dialogflow.read,
    "conll": tagged.read_conll,
    "seq-folder": tagged.read_seq_directory,
    "csv": tables.read,
    "dstc2": dialogue_acts.read_dstc2,
}
"""Every other format is JSON, which `objects` reads one value at a time."""

_FORMAT_ALIASES = {
    "google-v1": "google",
    "google-v2": "google",
    "faster-whisper": "whisper",
    "openai-verbose-json": "whisper",
    "whisper-cpp": "whisper",
    "tsv": "csv",
}
FORMATS = sorted({"native", *RECOGNIZERS, *objects.DATASETS, *FILE_READERS, *_FORMAT_ALIASES})


def resolve_format_name(format: str) -> str:
    """Return the canonical name of `format`, or raise `UsageError`."""
    name = format.strip().lower()
    if name not in FORMATS:
        raise UsageError(f'there is no format "{format}"; --format takes {", ".join(FORMATS)}')
    return _FORMAT_ALIASES.get(name, name)


def read_source(source: Source) -> Iterator[Record]:
    """Yield the records of `source`, then log its warnings."""
    yield from FILE_READERS.get(source.format or "", objects.read_json)(source)
    source.log_notes()
