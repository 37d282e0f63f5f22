"""`Model` and `load`."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from mondegreen.catalog.schema import Catalog, CatalogEntry, resolve_entry_owner, to_catalog
from mondegreen.errors import DataError, UsageError
from mondegreen.formats.asr.responses import extract_hypotheses
from mondegreen.formats.catalogs import CatalogSource, read_catalog
from mondegreen.formats.overwrite import check_overwrite
from mondegreen.formats.reading import Data, PathLike, iter_records
from mondegreen.inference.model_file import (
    ModelFile,
    build_corrupt_model_error,
    read_model_file,
    write_model_file,
)
from mondegreen.inference.pipeline import Pipeline
from mondegreen.inference.session import Session
from mondegreen.inference.slot_schema import CompiledCatalogEntry, SlotRegistry, build_g2p
from mondegreen.inference.vocabulary import Tokenizer
from mondegreen.records import NBestInput, Record, to_record
from mondegreen.results import Result
from mondegreen.text.tokenization import split_words

_CHUNK_SIZE = 512


class Model:
    """A trained parser, from `train` or `load`. It never changes, so threads may share it."""

    def __init__(self, file: ModelFile, threshold: float | None = None, catalog: Catalog | None = None) -> None:
        self._file, self._catalog = file, catalog
        self._threshold = file.manifest.calibration.threshold if threshold is None else threshold
        slots = SlotRegistry(file.manifest, file.catalog, build_g2p(file.manifest.language, file.dictionary))
        self._slots = slots.with_catalog(catalog) if catalog else slots
        self._pipeline = Pipeline(file.manifest, Tokenizer(file.vocabulary), Session(file.graph), self._slots)
        self._pipeline.validate_outputs()

    def __reduce__(self) -> tuple[type[Model], tuple[ModelFile, float, Catalog | None]]:
        """Lets `multiprocessing` hand a model to its workers."""
        return Model, (self._file, self._threshold, self._catalog)

    def parse(
        self,
        hypotheses: NBestInput | Mapping[str, Any],
        *,
        context: str | None = None,
        catalog: Mapping[str, Any] | None = None,
        expect: str | Sequence[str] | None = None,
        now: datetime | str | None = None,
        top: int | None = None,
    ) -> Result:
        """Return the result for one utterance: a string, a list of strings or {"text", "score"}, or an ASR response.

        `context` is the system's last prompt, and `expect` the slots that it asked for. `catalog` replaces the
        model's entries for this call. `now` is the time that "tomorrow" starts from. `top` limits the hypotheses.
        """
        _check_top(top)
        keys = {
            "hypotheses": extract_hypotheses(hypotheses),
            "context": context,
            "catalog": catalog,
            "expect": expect,
            "now": now,
        }
        record = to_record(keys, "cannot parse")
        return self._pipeline.parse([record], top, self._threshold)[0]

    def parse_many(self, records: Data, *, top: int | None = None) -> Iterator[Result]:
        """Yield a result for each record, in order. Lazy, and faster than one `parse` after another."""
        _check_top(top)
        for chunk in iter_chunks(iter_records(records, validate=self._validate_record)):
            yield from self._pipeline.parse(chunk, top, self._threshold)

    def _validate_record(self, record: Record) -> None:
        if record.catalog or record.expect:
            self._slots.get_call_registry(record.catalog).get_expected_slots(record.expect)

    def get_slot_registry(self, catalog: Mapping[str, Any] | None = None) -> SlotRegistry:
        """Return the slots' values and types and the model's `g2p`, with the entries of `catalog` replacing its own."""
        return self._slots.get_call_registry(catalog)

    def knows(self, slot: str, value: str) -> bool:
        """Return whether the model can produce `value` for `slot` from its catalog, examples or type."""
        values = self._slots.by_name.get(slot)
        return bool(values and (values.value_parser or values.find_entry(split_words(value))))

    def save(self, path: PathLike) -> None:
        """Write the model to `path` atomically, with the catalog and the threshold that it was loaded with.

        The values of an entry with `store: false` are left out, also when a bare list has replaced that entry.
        """
        check_overwrite(Path(path), "model")
        file, manifest = self._file, self._file.manifest
        manifest = replace(manifest, calibration=replace(manifest.calibration, threshold=self._threshold))
        catalog = self._slots.build_stored_catalog(self._get_private_names())
        write_model_file(replace(file, manifest=manifest, catalog=catalog), Path(path))

    def describe_slots(self, max_values: int) -> list[dict[str, Any]]:
        """Return each slot's name, type, intents and first `max_values` values. Private values are only counted."""
        stored_catalog = self._slots.build_stored_catalog(self._get_private_names())
        descriptions = []
        for name, slot in self._slots.by_name.items():
            values = [] if slot.type else [entry.value for entry in slot.schema.lexicon.get_value_entries().values()]
            values = list(dict.fromkeys(slot.catalog_index.forms.values)) if slot.catalog_index else values
            is_private = slot.catalog_index and not getattr(
                stored_catalog.get(resolve_entry_owner(name, stored_catalog)), "forms", None
            )
            descriptions.append(
                {
                    "name": name,
                    "type": slot.type and slot.type.type,
                    "intents": slot.schema.intents,
                    "value_count": len(values),
                    "values": [] if is_private else values[:max_values],
                }
            )
        return descriptions

    def _get_private_names(self) -> list[str]:
        entries = (self._catalog or {}).items()
        return [name for name, entry in entries if _is_private(entry, self._file.catalog.get(name))]

    def info(self) -> dict[str, Any]:
        """Return the labels, the recipe, counts of the training data and the held-out scores."""
        manifest = self._file.manifest
        return {
            "format_version": self._file.format_version,
            "domains": [domain for domain in manifest.labels.domains if domain],
            "intents": list(manifest.labels.intents),
            "slots": list(self._slots.by_name),
            "language": manifest.language,
            "catalog": {
                name: len(slot.catalog_index.forms.values)
                for name, slot in self._slots.by_name.items()
                if slot.catalog_index
            },
            "threshold": self._threshold,
            **copy.deepcopy(manifest.training),
        }


def load(path: PathLike, *, catalog: CatalogSource | None = None, threshold: float | None = None) -> Model:
    """Return the model in the file `path`. The entries of `catalog` replace the stored ones.

    A result whose confidence is below `threshold` is rejected. Training chose the default; 0 rejects none.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise UsageError(f"the threshold is {threshold}; give a probability from 0 to 1")
    file = read_model_file(Path(path))
    entries = to_catalog(read_catalog(catalog), "the catalog")
    try:
        return Model(file, threshold, entries)
    except DataError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise build_corrupt_model_error(Path(path), error) from None


def _is_private(entry: CatalogEntry | str, stored_entry: CompiledCatalogEntry | str | None) -> bool:
    """Return whether `entry` has `store: false`, or replaces a `stored_entry` that was saved without its values."""
    was_private = isinstance(stored_entry, CompiledCatalogEntry) and stored_entry.forms is None
    return isinstance(entry, CatalogEntry) and (was_private or entry.store is False)


def _check_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise UsageError(f"top is {top}; read at least 1 hypothesis")


def iter_chunks(records: Iterator[Record]) -> Iterator[list[Record]]:
    """Yield `records` in lists of at most `_CHUNK_SIZE`."""
    while True:
        chunk: list[Record] = []
        try:
            for record in islice(records, _CHUNK_SIZE):
                chunk.append(record)
        except DataError:
            yield chunk  # the records before a bad one still get their results
            raise
        if not chunk:
            return
        yield chunk
