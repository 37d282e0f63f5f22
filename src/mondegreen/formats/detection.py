"""Detect the format of a file or a directory from its content."""

import re
from itertools import islice
from pathlib import Path
from typing import Any

from mondegreen.errors import DataError
from mondegreen.formats.asr import kaldi, twilio
from mondegreen.formats.csv_files import MAX_HEADER_LINE
from mondegreen.formats.datasets import tables, tagged
from mondegreen.formats.json_files import iter_json_values
from mondegreen.formats.objects import detect_object_format
from mondegreen.formats.source import locate_errors
from mondegreen.formats.text_files import get_suffix, iter_lines
from mondegreen.formats.yaml_files import read_yaml_documents

JSON = "json"
"""JSON values whose formats are detected one by one as they are read."""

FORMATS_BY_SUFFIX = {
    ".jsonl": JSON,
    ".ndjson": JSON,
    ".zip": "dialogflow-es",
    ".flist": "dstc2",
    ".conll": "conll",
    ".iob": "conll",
    ".bio": "conll",
}
YAML_SUFFIXES = (".yml", ".yaml")
_YAML_START = re.compile(r"---|(?:version|nlu|language|intents|type):(?:\s|$)")
_RASA_KEYS = {"nlu", "pipeline", "recipe", "stories", "rules", "entities", "session_config", "policies"}


def detect_directory_format(directory: Path) -> str | None:
    """Return the format of a `directory` that is a single source, or `None` if it only contains files."""
    if (directory / "agent.json").is_file():
        return "dialogflow-es"
    if (directory / "seq.in").is_file():
        return "seq-folder"
    if (directory / "log.json").is_file() and (
        (directory / "label.json").is_file() or directory.name.startswith("voip-")
    ):
        return "dstc2"
    if any(
        kaldi.find_rank_directories(directory, subdirectory) for subdirectory in ("", "output.*/", "logdir/output.*/")
    ):
        return "espnet"
    return "kaldi-nbest" if (directory / "text").is_file() and kaldi.find_cost_files(directory) else None


def detect_file_format(path: str) -> str | None:
    """Return the format of the file at `path`, or `None` if it matches none."""
    suffix, name = get_suffix(path), Path(path).name
    if suffix in FORMATS_BY_SUFFIX or not Path(path).is_file():  # a pipe can be read only once
        return FORMATS_BY_SUFFIX.get(suffix, JSON)
    if name in ("seq.in", "log.json", "label.json") and (
        directory_format := detect_directory_format(Path(path).parent)
    ):
        return directory_format
    if suffix in YAML_SUFFIXES:
        return _detect_yaml_format(read_yaml_documents(path))
    lines = [line for line in islice(iter_lines(path), 5 * MAX_HEADER_LINE) if line.strip()]
    if suffix in (".csv", ".tsv"):
        return "csv" if tables.find_header(lines) else "conll" if _is_conll(lines) else None
    if suffix == ".json" or not lines or lines[0].lstrip().startswith(("{", "[")):
        return _detect_json_format(path)
    return _detect_text_format(path, lines)


def _detect_json_format(path: str) -> str | None:
    errors: list[DataError] = []
    for location, value in iter_json_values(path, errors.append):
        if isinstance(value, dict) and _is_hassil(value):
            return "hassil"
        with locate_errors(location):
            return JSON if errors or detect_object_format(value) else None
    return JSON


def _detect_text_format(path: str, lines: list[str]) -> str | None:
    if twilio.parse_form(lines[0]):
        return "twilio-form"
    if Path(path).name.removesuffix(".gz") == "text":
        if all(kaldi.RANKED_KEY.fullmatch(line.split()[0]) for line in lines):
            raise DataError(
                f"{path}: keys that end in a number may be ranks or plain ids; "
                "choose with --format kaldi-nbest or --format kaldi-text"
            )
        return "kaldi-text"
    if _is_conll(lines):
        return "conll"
    if _YAML_START.match(next((line for line in lines if not line.startswith("#")), "")):
        return _detect_yaml_format(read_yaml_documents(path))
    header = tables.find_header(lines)
    return "csv" if header and header.recognized_column_count > 1 else None


def _is_conll(lines: list[str]) -> bool:
    rows = [line.split() for line in lines if not tagged.is_comment(line) and not line.startswith("-DOCSTART-")]
    return 2 * sum(len(row) > 1 and bool(tagged.IOB_TAG.fullmatch(row[-1])) for row in rows) > len(rows)


def _detect_yaml_format(documents: list[Any]) -> str | None:
    document = documents[0] if documents and isinstance(documents[0], dict) else {}
    if str(document.get("type")).lower() in ("intent", "entity"):
        return "snips-yaml"
    if _is_hassil(document):
        return "hassil"
    is_rasa_domain = isinstance(document.get("intents"), list) or (
        "version" in document and not document.keys().isdisjoint(("slots", "responses", "forms"))
    )
    return "rasa" if is_rasa_domain or _RASA_KEYS & document.keys() else None


def _is_hassil(document: dict[str, Any]) -> bool:
    intents = document.get("intents")
    if isinstance(intents, dict) and any(isinstance(body, dict) and "data" in body for body in intents.values()):
        return True
    return isinstance(document.get("lists"), dict) or "expansion_rules" in document or "skip_words" in document
