"""One spelling for each intent, domain and slot name that the data writes in several letter cases."""

import logging
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from mondegreen.formats.catalogs import merge_catalogs
from mondegreen.formats.value_lists import RawCatalog
from mondegreen.records import Record, map_labels

log = logging.getLogger(__name__)


class LabelSpellings:
    """Maps each label to its most frequent spelling in the training records."""

    def __init__(self, records: Iterable[Record]) -> None:
        counts = Counter[tuple[str, str]]()
        for record in records:
            counts.update(("intent", intent) for intent in record.intents)
            counts.update(("slot", slot.name) for slot in record.slots or ())
            counts.update([("domain", record.domain)] if record.domain else ())
        self._spellings: dict[tuple[str, str], str] = {}
        for (field, label), _ in counts.most_common():
            if (spelling := self._spellings.setdefault((field, label.casefold()), label)) != label:
                log.warning('The %s "%s" is read as "%s".', field, label, spelling)
        self.has_variants = len(self._spellings) < len(counts)

    def get_spelling(self, field: str, label: str) -> str:
        """Return the canonical spelling of `label`. `field` is "intent", "domain" or "slot"."""
        return self._spellings.get((field, label.strip().casefold()), label)

    def normalize_record(self, record: Record) -> Record:
        """Return `record` with canonical spellings in its labels and its catalog."""
        catalog = record.catalog and self.normalize_catalog(record.catalog)
        return replace(map_labels(record, self.get_spelling), catalog=catalog)

    def normalize_catalog(self, catalog: RawCatalog) -> dict[str, Any]:
        """Return `catalog` with its slot names spelled as in the training records."""
        normalized: dict[str, Any] = {}
        for slot, entry in catalog.items():
            value = self.get_spelling("slot", entry) if isinstance(entry, str) else entry
            normalized = merge_catalogs(normalized, {self.get_spelling("slot", slot): value})
        return normalized
