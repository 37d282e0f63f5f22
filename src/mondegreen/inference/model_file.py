"""The model file: a zip of the manifest, the vocabulary, the ONNX graph, the catalog and pronunciations. No pickle."""

import zipfile
import zlib
from pathlib import Path

import msgspec
from msgspec import Struct

from mondegreen.errors import ModelFileError
from mondegreen.inference.manifest import Manifest
from mondegreen.inference.migrations import migrate_members
from mondegreen.inference.slot_schema import CompiledCatalog
from mondegreen.inference.vocabulary import Vocabulary
from mondegreen.storage.atomic import open_atomic

FORMAT_VERSION = 5
_MAX_UNPACKED_BYTES = 2 << 30  # no ONNX graph is larger
_MAX_COMPRESSION_RATIO = 100
_MEMBERS = ("manifest.json", "vocabulary.json", "network.onnx", "catalog.json", "pronunciations.bin")


class ModelFile(Struct, frozen=True):
    manifest: Manifest
    vocabulary: Vocabulary
    graph: bytes
    catalog: CompiledCatalog = {}
    dictionary: bytes = b""
    format_version: int = FORMAT_VERSION
    """The version that was read. `write_model_file` always writes the current one."""


class _Version(Struct):
    format_version: int


def read_model_file(path: Path) -> ModelFile:
    """Return the model in `path`, migrated to the current format. Raises `ModelFileError`."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(archive.infolist(), path.stat().st_size)
            version = msgspec.json.decode(_read_member(archive, _MEMBERS[0]), type=_Version).format_version
            if not 1 <= version <= FORMAT_VERSION:
                raise ModelFileError(
                    f"{path}: the model has format version {version}, and this release reads versions up to "
                    f"{FORMAT_VERSION}; upgrade mondegreen"
                )
            members = {name: _read_member(archive, name) for name in _MEMBERS if name in archive.namelist()}
        if version < FORMAT_VERSION:
            members = migrate_members(members, version)
        manifest, vocabulary, graph, catalog, dictionary = (members[name] for name in _MEMBERS)
        return ModelFile(
            msgspec.json.decode(manifest, type=Manifest),
            msgspec.json.decode(vocabulary, type=Vocabulary),
            graph,
            msgspec.json.decode(catalog, type=CompiledCatalog),
            dictionary,
            version,
        )
    except OSError as error:
        raise ModelFileError(
            f"{path}: cannot read the model: {error.strerror}; give the file that `mondegreen train` wrote"
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RuntimeError) as error:
        raise build_corrupt_model_error(path, error) from None


def _read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # with no size, a member that understates its size is unpacked whole
        return member.read(archive.getinfo(name).file_size)


def _check_size(members: list[zipfile.ZipInfo], file_size: int) -> None:
    # The other methods unpack without regard to the size that a member declares.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise zipfile.BadZipFile("it is packed by an unknown method")
    if (unpacked_size := sum(member.file_size for member in members)) > min(
        _MAX_UNPACKED_BYTES, _MAX_COMPRESSION_RATIO * file_size
    ):
        raise zipfile.BadZipFile(f"it would unpack to {unpacked_size / 1e6:,.0f} MB")


def build_corrupt_model_error(path: Path, cause: Exception) -> ModelFileError:
    return ModelFileError(f"{path}: damaged, or not a mondegreen model ({cause}); copy it or train it again")


def write_model_file(model: ModelFile, path: Path) -> None:
    """Write `model` to `path` atomically, in the current format. Raises `ModelFileError`."""
    manifest = {"format_version": FORMAT_VERSION, **msgspec.to_builtins(model.manifest)}
    encode = msgspec.json.encode
    contents = encode(manifest), encode(model.vocabulary), model.graph, encode(model.catalog), model.dictionary
    try:
        with open_atomic(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, content in zip(_MEMBERS, contents, strict=True):
                # ZipInfo's fixed date keeps the bytes the same. Weights barely shrink, and load faster stored.
                method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
                archive.writestr(zipfile.ZipInfo(name), content, method)
    except OSError as error:
        raise ModelFileError(f"{path}: cannot write the model: {error.strerror}") from None
