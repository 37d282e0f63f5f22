"""A Dialogflow ES agent, as the exported zip or unpacked."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from mondegreen.errors import DataError
from mondegreen.formats.datasets.built_ins import register_slot
from mondegreen.formats.datasets.examples import TextChunk, build_example, split_markup
from mondegreen.formats.datasets.slot_values import SlotValueProvider
from mondegreen.formats.datasets.templates import (
    Concatenation,
    Sentence,
    Template,
    TemplateExpander,
    compute_sample_count,
)
from mondegreen.formats.json_files import read_json_document
from mondegreen.formats.source import Source, locate_errors
from mondegreen.formats.text_files import MAX_DOCUMENT_LENGTH
from mondegreen.formats.value_lists import ValueList, join_patterns
from mondegreen.records import Record

_REFERENCE = re.compile(r"@([\w.-]+)(?::([\w-]+))?")
_COMPANION = re.compile(r"_(?:usersays|entries)_[\w-]+\.json$")


def read(source: Source) -> Iterator[Record]:
    """Yield the training phrases of the agent `source`, in one language."""
    files = _read_directory(Path(source.path)) if Path(source.path).is_dir() else _read_archive(source.path)
    if "agent.json" not in files:
        raise DataError(f"{source.name}: holds no agent.json, so it is no Dialogflow ES export; unpack any other zip")
    with locate_errors(f"{source.name}, agent.json"):
        languages = [files["agent.json"].get("language", "en"), *files["agent.json"].get("supportedLanguages", ())]
        source.add_language(language := source.choose_part(languages))
        for other_language in languages if source.part is None else ():
            if other_language != language:
                source.add_note("other languages, each read by adding this to the path", f"#{other_language}")
    lists: dict[str, ValueList] = {}
    for location, entity, entries in _iter_with_companions(files, "entities/", f"_entries_{language.lower()}", source):
        with source.wrap_entry(location):
            lists[entity["name"]] = _build_value_list(entity, entity.get("entries", entries), source)
    agent = _AgentReader(source, lists, SlotValueProvider(source, language))
    for location, intent, phrases in _iter_with_companions(files, "intents/", f"_usersays_{language.lower()}", source):
        with source.wrap_entry(location):
            yield from agent.iter_examples(intent, intent.get("userSays", phrases), location)


def _iter_with_companions(
    files: dict[str, Any], directory: str, suffix: str, source: Source
) -> Iterator[tuple[str, Any, Any]]:
    by_lower_name = {name.lower(): content for name, content in files.items()}
    for name in sorted(files):
        if name.startswith(directory) and not _COMPANION.search(name):
            companion = f"{name.removesuffix('.json')}{suffix}.json"
            yield f"{source.name}, {name}", files[name], files.get(companion, by_lower_name.get(companion.lower(), []))


def _build_value_list(entity: Mapping[str, Any], entries: list[Any], source: Source) -> ValueList:
    if entity.get("isRegexp") and entries:
        return ValueList(type_options={"type": "code", "pattern": join_patterns([entry["value"] for entry in entries])})
    if entity.get("isEnum") and any(_REFERENCE.search(entry["value"]) for entry in entries):
        source.add_note("composite entities, whose slots are learned from examples alone", entity["name"])
        return ValueList()
    values = ValueList(is_closed=bool(entries) and not entity.get("automatedExpansion"))
    for entry in entries:
        values.add_value(entry["value"], entry.get("synonyms") or ())
    return values


class _AgentReader:
    def __init__(self, source: Source, lists: dict[str, ValueList], value_provider: SlotValueProvider) -> None:
        self._source, self._lists, self._value_provider = source, lists, value_provider
        self._expander = TemplateExpander()

    def iter_examples(self, intent: Mapping[str, Any], phrases: list[Any], location: str) -> Iterator[Record]:
        if not phrases:
            self._source.add_note("intents with no examples", intent["name"])
        elif intent.get("contexts"):
            self._source.add_note("input contexts are not kept, so these intents always apply", intent["name"])
        # A fallback's phrases are examples of out-of-scope requests.
        name = None if intent.get("fallbackIntent") else intent["name"]
        for number, phrase in enumerate(phrases, 1):
            with self._source.wrap_entry(phrase_location := f"{location}, phrase {number}"):
                if phrase.get("isTemplate"):
                    sentences = self._expand_phrase("".join(chunk["text"] for chunk in phrase["data"]), len(phrases))
                else:
                    sentences = [tuple(map(self._convert_chunk, phrase["data"]))]
                yield from (build_example(sentence, phrase_location, intent=name) for sentence in sentences)

    def _convert_chunk(self, chunk: Mapping[str, Any]) -> TextChunk:
        words, entity_type = chunk.get("text", ""), (chunk.get("meta") or "").removeprefix("@")
        if entity_type in ("", "sys.ignore") or not words.strip():
            return TextChunk(words)
        slot = chunk.get("alias") or entity_type.removeprefix("sys.")
        return TextChunk(
            words, ((slot, register_slot(slot, entity_type, self._lists, self._source).resolve_value(words)),)
        )

    def _expand_phrase(self, text: str, phrase_count: int) -> list[Sentence]:
        parts: list[Template] = []
        for part in split_markup(_REFERENCE, text):
            if isinstance(part, TextChunk):
                parts.append(part.words)
                continue
            slot = part[2] or part[1].removeprefix("sys.")
            if (
                reference := self._value_provider.build_reference(
                    slot, register_slot(slot, part[1], self._lists, self._source)
                )
            ) is None:
                return []
            parts.append(reference)
        return self._expander.expand_template(Concatenation(parts), compute_sample_count(phrase_count))


def _read_directory(directory: Path) -> dict[str, Any]:
    files = [
        *directory.glob("agent.json"),
        *directory.glob("intents/[!.]*.json"),
        *directory.glob("entities/[!.]*.json"),
    ]
    return {file.relative_to(directory).as_posix(): read_json_document(file) for file in files}


def _read_archive(path: str) -> dict[str, Any]:
    """Return the archive's JSON members by name. They are read in memory, so no member name becomes a path."""
    files = {}
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if re.fullmatch(r"[^.].*\.json", _get_base_name(member))]
            if sum(member.file_size for member in members) > MAX_DOCUMENT_LENGTH:
                raise DataError(f"{path}: unpacks to over the limit of {MAX_DOCUMENT_LENGTH:,} bytes; export less")
            roots = [
                member.filename.removesuffix("agent.json")
                for member in members
                if _get_base_name(member) == "agent.json"
            ]
            root = min(roots, key=len, default="")  # a re-zipped export has a top-level directory
            for member in members:
                if member.filename.startswith(root):
                    with locate_errors(f"{path}, {member.filename}"):
                        files[member.filename.removeprefix(root)] = _read_member(archive, member)
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise DataError(f"{path}: cannot be read as a zip ({error}); export the agent again") from None
    return files


def _get_base_name(member: zipfile.ZipInfo) -> str:
    return PurePosixPath(member.filename).name


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Any:
    # Only with these methods, and a size to read, does zipfile stop inflating at the size that was declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("compressed in a way that Dialogflow never uses; unpack the zip and name the directory")
    with archive.open(member) as file:
        return msgspec.json.decode(file.read(member.file_size + 1).decode("utf-8-sig"))
