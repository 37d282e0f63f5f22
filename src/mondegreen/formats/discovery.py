"""Resolve the paths that a user gives into sources."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from mondegreen.errors import DataError
from mondegreen.formats.detection import (
    FORMATS_BY_SUFFIX,
    JSON,
    YAML_SUFFIXES,
    detect_directory_format,
    detect_file_format,
)
from mondegreen.formats.registry import FILE_READERS, resolve_format_name
from mondegreen.formats.source import DatasetMetadata, Source, format_examples
from mondegreen.formats.text_files import get_suffix, split_part

log = logging.getLogger(__name__)

DATA_SUFFIXES = {*FORMATS_BY_SUFFIX, *YAML_SUFFIXES, ".json", ".csv", ".tsv", ".form", ".txt", ".log"} - {".flist"}
# Their lists, rules and synonyms apply across files.
_MULTI_FILE_FORMATS = ("rasa", "hassil", "snips-yaml")
_DIRECTORY_FORMATS = ("dialogflow-es", "seq-folder", "dstc2", "espnet")
_KALDI_FORMATS = ("kaldi-text", "kaldi-nbest")
_FORMATS_WITH_PARTS = (None, "massive", "dstc2", "dialogflow-es")


def discover_sources(paths: Sequence[str], format: str | None, metadata: DatasetMetadata) -> list[Source]:
    """Return the sources at `paths`, in order. `format` overrides detection, and `metadata` is shared by all."""
    requested_format = None if format is None else resolve_format_name(format)
    sources: list[Source] = []
    multi_file_sources: dict[str, Source] = {}
    for full_path in paths:
        path, part = split_part(full_path)
        try:
            is_directory = Path(path).is_dir()
            detected = (
                _find_directory_files(Path(path), requested_format)
                if is_directory
                else [(path, _resolve_file_format(path, requested_format, len(paths) == 1))]
            )
        except (OSError, ValueError) as error:
            raise DataError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
        for file, name in detected:
            if name in multi_file_sources:
                multi_file_sources[name].paths.append(file)
                continue
            source = Source([file], None if name == JSON else name, metadata, part, is_in_directory=is_directory)
            if part is not None and source.format not in _FORMATS_WITH_PARTS:
                raise DataError(f"{full_path}: the format {name} has no parts; leave out #{part}")
            sources.append(source)
            if name in _MULTI_FILE_FORMATS:
                multi_file_sources[name] = source
    return sources


def _resolve_file_format(path: str, requested_format: str | None, is_only_input: bool) -> str:
    if requested_format and is_only_input and requested_format != "twilio":
        return requested_format
    if detected := _select_format(path, requested_format) or requested_format:
        return detected
    if get_suffix(path) == ".json":
        return JSON  # its reader reports the missing keys
    if get_suffix(path) in (".csv", ".tsv"):
        return "csv"
    raise DataError(f"{path}: its format is not recognised; name it with --format")


def _select_format(path: str, requested_format: str | None) -> str | None:
    """Return the file's format. Among several files, `--format` applies only to those that could be in it."""
    if requested_format in _KALDI_FORMATS and get_suffix(path) not in DATA_SUFFIXES - {".txt", ".log"}:
        return requested_format
    detected = detect_file_format(path)
    return (
        requested_format if requested_format and detected == JSON and requested_format not in FILE_READERS else detected
    )


def _find_directory_files(directory: Path, requested_format: str | None) -> list[tuple[str, str]]:
    skipped: list[str] = []
    detected = list(_walk_directory(directory, requested_format, skipped))
    if not detected and requested_format in _DIRECTORY_FORMATS:
        return [(str(directory), requested_format)]
    if not detected:
        raise DataError(f"{directory}: the directory holds no file in a known format; name a file, and its --format")
    if skipped:
        log.warning("%s: %s", directory, format_examples("files in no known format, and not read", skipped))
    if len(splits := [Path(path).name for path, name in detected if name == "seq-folder"]) > 1:
        log.warning("%s: %s", directory, format_examples("every split is read; for one, name its directory", splits))
    return detected


def _walk_directory(directory: Path, requested_format: str | None, skipped: list[str]) -> Iterator[tuple[str, str]]:
    directory_format = (
        requested_format
        if requested_format in _KALDI_FORMATS and (directory / "text").is_file()
        else detect_directory_format(directory)
    )
    if directory_format:
        yield str(directory), directory_format
        return
    for entry in _list_entries(directory):
        if entry.is_dir():
            if not entry.is_symlink():  # it could form a cycle
                yield from _walk_directory(entry, requested_format, skipped)
        elif get_suffix(entry) in DATA_SUFFIXES or entry.name == "text":
            if detected := _detect_optional_format(str(entry), requested_format):
                yield str(entry), detected
            else:
                skipped.append(entry.name)


def _detect_optional_format(path: str, requested_format: str | None) -> str | None:
    """Return the format of a file found in a directory, or `None` for notes, archives and other unrelated files."""
    suffix = get_suffix(path)
    if suffix == ".zip":
        return "dialogflow-es" if requested_format == "dialogflow-es" else None
    try:
        detected = _select_format(path, requested_format)
    except DataError:
        if suffix not in (".txt", ".log"):
            raise
        return None
    return detected or (requested_format if requested_format in _KALDI_FORMATS and suffix in (".txt", ".log") else None)


def _list_entries(directory: Path) -> list[Path]:
    entries = sorted(entry for entry in directory.iterdir() if not entry.name.startswith("."))
    if (directory / "data").is_dir() and (directory / "config.yml").is_file():
        # A Rasa project. Its tests, results and credentials are not training data.
        return [entry for entry in entries if entry.name in ("config.yml", "data", "domain", "domain.yml")]
    return entries
