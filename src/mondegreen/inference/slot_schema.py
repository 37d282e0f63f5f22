"""Each slot's values and type for one call, from the training data, the model's catalog and the call's catalog."""

from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any, Self

import msgspec
from msgspec import Struct

from mondegreen.catalog.lexicon import LexiconEntry, SlotLexicon
from mondegreen.catalog.phonetic_index import PhoneticIndex, SurfaceForms
from mondegreen.catalog.schema import (
    Attributes,
    Catalog,
    CatalogEntry,
    Requirements,
    meets_requirements,
    resolve_entry_owner,
    to_catalog,
)
from mondegreen.errors import DataError, UsageError
from mondegreen.extraction.decoder import Decoder
from mondegreen.extraction.factory import build_decoder
from mondegreen.inference.manifest import Manifest, SlotSchema
from mondegreen.normalization import ValueParser, ValueType, verbalize_number_words
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import Words, split_words

_SPELLED_TYPES = ("code", "phone", "email", "name")
_CATALOG_CACHE_SIZE = 64
_LARGE_CATALOG_BYTES = 100_000  # compiled, it takes about 20 times as much memory


class CompiledCatalogEntry(Struct, frozen=True, dict=True, omit_defaults=True, rename={"value_type": "kind"}):
    """A catalog entry with the phonetic keys of its values."""

    forms: SurfaceForms | None = None
    closed: bool | None = None
    value_type: ValueType | None = None
    attributes: dict[str, Attributes] = {}
    requires: Requirements | None = None
    is_replacement: bool = False
    """The entry replaced the one used in training, so values that only the examples contain are not valid."""

    @classmethod
    def from_entry(cls, entry: CatalogEntry, g2p: GraphemeToPhoneme) -> Self:
        forms = None if entry.values is None else SurfaceForms.from_values(*entry.get_surface_forms(), g2p)
        return cls(forms, entry.closed, entry.value_type, entry.get_attributes(), entry.requires)

    @cached_property
    def phonetic_index(self) -> PhoneticIndex | None:
        return PhoneticIndex(self.forms) if self.forms else None

    @cached_property
    def has_numeric_values(self) -> bool:
        """Whether the list holds instances of a numeric type, and not phrases beside it such as "minimum balance"."""
        return self.forms is not None and all(any(map(str.isdigit, value)) for value in self.forms.values)

    def get_decoder(self, language: str) -> Decoder:
        """Return the decoder that `Extractor` would use for this entry. It is built on first use."""
        if language not in self._decoders:
            columns = self.forms or SurfaceForms([], [], [], 0)
            texts = columns.values[: columns.first_synonym] + columns.texts[columns.first_synonym :]
            forms, is_closed = list(zip(texts, columns.values, strict=True)), bool(self.closed)
            self._decoders[language] = build_decoder(self.value_type, language, forms, is_closed)
        return self._decoders[language]

    @cached_property
    def _decoders(self) -> dict[str, Decoder]:
        return {}

    def allows_intents(self, value: str, intents: Sequence[str]) -> bool:
        """Return whether the attributes of `value` meet the requirements of all of `intents`."""
        return all(meets_requirements(self.attributes.get(value, {}), self.requires, intent) for intent in intents)

    def find_forms_containing(self, words: Words, limit: int) -> list[int]:
        """Return up to `limit` longer forms that contain `words` in order. A letter may be the initial of a word."""
        text, line_ends = self._searchable_text
        key, forms, offset = f" {max(words, key=len)} ", list[int](), 0
        for _ in range(limit * limit):
            if len(forms) == limit or (offset := text.find(key, offset + 1)) < 0:
                break
            form = bisect_right(line_ends, offset)
            remaining = iter(listed := self.forms.texts[form].split(" ") if self.forms else [])
            if listed != list(words) and all(any(word in (w, w[0]) for w in remaining) for word in words):
                forms.append(form)
        return forms

    @cached_property
    def _searchable_text(self) -> tuple[str, list[int]]:
        """The forms' words in one string, each between spaces, and the offset at which each form ends."""
        lines = [f"\n {text} " for text in self.forms.texts] if self.forms else []
        return "".join(lines), list(accumulate(map(len, lines)))


type CompiledCatalog = dict[str, CompiledCatalogEntry | str]


def build_g2p(language: str, dictionary: bytes) -> GraphemeToPhoneme:
    return GraphemeToPhoneme(language, dictionary, partial(verbalize_number_words, language=language))


def build_value_parser(slot: str, value_type: ValueType, language: str) -> ValueParser:
    """Return the parser of `value_type`. Raises `DataError`, naming `slot`, if `language` lacks that type."""
    try:
        return ValueParser(value_type, language)
    except UsageError as error:
        raise DataError(f'the catalog\'s entry for "{slot}": {error}') from None


def compile_catalog(catalog: Catalog, g2p: GraphemeToPhoneme) -> CompiledCatalog:
    return {slot: e if isinstance(e, str) else CompiledCatalogEntry.from_entry(e, g2p) for slot, e in catalog.items()}


class SlotValues:
    def __init__(
        self, schema: SlotSchema, entry: CompiledCatalogEntry, is_replaced: bool, g2p: GraphemeToPhoneme
    ) -> None:
        self.schema = schema
        self.catalog_entry = entry
        self.catalog_index = entry.phonetic_index
        self.is_closed = bool(entry.closed)
        self._is_catalog_only = self.catalog_index is not None and (
            self.is_closed or is_replaced or entry.is_replacement
        )
        self._g2p = g2p
        self.type = entry.value_type or (ValueType("number") if schema.is_number and not self.catalog_index else None)
        self.value_parser = build_value_parser(schema.name, self.type, g2p.language) if self.type else None
        self.language = g2p.language
        self.is_decoded = bool(
            entry.value_type and (entry.value_type.type in _SPELLED_TYPES or entry.has_numeric_values)
        )
        """Whether `decoded_slots` reads its values, from all hypotheses at once."""

    @cached_property
    def is_strict(self) -> bool:
        """Whether a span that matches no value is returned as `None` instead of as heard."""
        parses_words = self.value_parser and (
            self.catalog_entry.value_type or verbalize_number_words("7", self._g2p.language) != ("7",)
        )
        return self.is_closed or bool(parses_words)

    @cached_property
    def training_index(self) -> PhoneticIndex:
        """The index of the values in the training data."""
        entries = self.schema.lexicon.entries
        values = dict.fromkeys(entry.value for entry in entries.values())
        synonyms = [(phrase, entry.value) for phrase, entry in entries.items() if entry.is_synonym]
        return PhoneticIndex(SurfaceForms.from_values(values, synonyms, self._g2p))

    def find_entry(self, words: Words) -> LexiconEntry | None:
        """Return the catalog or training value that is written as `words`, if any."""
        if self.catalog_index and (form := self.catalog_index.find_form(words)) is not None:
            return self.get_form_entry(self.catalog_index.forms, form)
        # "Tomorrow" is no synonym of the day after the examples were written.
        training_entry = None if self.catalog_entry.value_type else self.schema.lexicon.find_entry(words)
        return training_entry and self.get_allowed_entry(training_entry)

    def get_allowed_entry(self, training_entry: LexiconEntry) -> LexiconEntry | None:
        """Return `training_entry` in the catalog's spelling, or `None` if the catalog excludes it."""
        if self.catalog_index and (form := self.catalog_index.find_form(split_words(training_entry.value))) is not None:
            return LexiconEntry(self.catalog_index.forms.values[form], training_entry.count, training_entry.is_synonym)
        return None if self._is_catalog_only else training_entry

    def get_form_entry(self, forms: SurfaceForms, form: int) -> LexiconEntry:
        training_entry = self.schema.lexicon.entries.get(forms.texts[form])
        return LexiconEntry(
            forms.values[form], training_entry.count if training_entry else 0, form >= forms.first_synonym
        )


class SlotRegistry:
    """The slots that the network tags, in its order, and then the typed ones that occur in no example."""

    def __init__(
        self,
        manifest: Manifest,
        compiled_catalog: CompiledCatalog,
        g2p: GraphemeToPhoneme,
        replaced: frozenset[str] = frozenset(),
    ) -> None:
        self.g2p = g2p
        self._manifest, self._catalog, self._replaced = manifest, compiled_catalog, replaced
        self._get_cached_registry = lru_cache(maxsize=_CATALOG_CACHE_SIZE)(self._build_call_registry)
        self._get_large_registry = lru_cache(maxsize=2)(self._build_call_registry)
        self.tagged = [self._build_slot_values(schema) for schema in manifest.labels.slots]
        self.index_by_name = {slot.schema.name: index for index, slot in enumerate(self.tagged)}
        unseen = [
            self._build_slot_values(SlotSchema(name, SlotLexicon({}, 1.0), is_single=False, intents=[]))
            for name in compiled_catalog
            if name not in self.index_by_name and self._get_entry(name).value_type
        ]
        types = [slot.type.type for slot in self.tagged + unseen if slot.type]
        self.untagged = [slot for slot in unseen if slot.type and types.count(slot.type.type) == 1]
        self.all = self.tagged + self.untagged
        self.by_name = {slot.schema.name: slot for slot in self.all}
        self.decoded = [index for index, slot in enumerate(self.all) if slot.is_decoded]
        self.listed = frozenset(index for index, slot in enumerate(self.tagged) if slot.catalog_index)
        self.closed_fraction = sum(bool(s.catalog_index or s.type) for s in self.tagged) / max(len(self.tagged), 1)
        """The fraction of slots with a catalog or a type. The higher, the more an unknown word matters."""

    def with_catalog(self, catalog: Catalog) -> SlotRegistry:
        """Return a registry in which the entries of `catalog` replace those of the same name."""
        compiled_catalog = self._catalog | compile_catalog(catalog, self.g2p)
        for name in catalog:
            if isinstance(entry := compiled_catalog[name], CompiledCatalogEntry) and name in self._catalog:
                unset = [field for field in ("closed", "requires") if getattr(entry, field) is None]
                inherited = {field: getattr(self._get_entry(name), field) for field in unset}
                compiled_catalog[name] = msgspec.structs.replace(entry, **inherited)
        slots = SlotRegistry(self._manifest, compiled_catalog, self.g2p, self._replaced.union(catalog))
        shared = {resolve_entry_owner(name, compiled_catalog) for name in slots.by_name}
        if unknown := sorted(catalog.keys() - slots.by_name.keys() - shared - self._catalog.keys()):
            raise DataError(
                f'the model cannot fill the catalog\'s slot "{unknown[0]}"; it has {", ".join(self.by_name)}'
            )
        return slots

    def get_expected_slots(self, expect: str | Sequence[str] | None) -> list[SlotValues]:
        """Return the slots that a record's `expect` names. Raises `DataError` for an unknown name."""
        names = [expect] if isinstance(expect, str) else expect or ()
        if unknown := [name for name in names if name not in self.by_name]:
            raise DataError(
                f'"expect" names the slot "{unknown[0]}", which the model lacks; it has {", ".join(self.by_name)}'
            )
        return [self.by_name[name] for name in names]

    def build_stored_catalog(self, private_names: Collection[str]) -> CompiledCatalog:
        """Return the catalog to write to a model file, without the values of the entries in `private_names`."""
        catalog = dict(self._catalog)
        for name, entry in catalog.items():
            if isinstance(entry, CompiledCatalogEntry):
                if name in private_names:
                    catalog[name] = msgspec.structs.replace(entry, forms=None, attributes={}, is_replacement=False)
                elif name in self._replaced:
                    catalog[name] = msgspec.structs.replace(entry, is_replacement=True)
        return catalog

    def get_call_registry(self, catalog: Mapping[str, Any] | None) -> SlotRegistry:
        """Return the cached registry for a call's raw `catalog`."""
        if not catalog:
            return self
        encoded = msgspec.json.encode(catalog)
        return (self._get_cached_registry if len(encoded) < _LARGE_CATALOG_BYTES else self._get_large_registry)(encoded)

    def _build_call_registry(self, catalog: bytes) -> SlotRegistry:
        return self.with_catalog(to_catalog(msgspec.json.decode(catalog), "the call's catalog"))

    def _get_entry(self, name: str) -> CompiledCatalogEntry:
        entry = self._catalog.get(resolve_entry_owner(name, self._catalog))
        return entry if isinstance(entry, CompiledCatalogEntry) else CompiledCatalogEntry()

    def _build_slot_values(self, schema: SlotSchema) -> SlotValues:
        is_replaced = not self._replaced.isdisjoint((schema.name, resolve_entry_owner(schema.name, self._catalog)))
        return SlotValues(schema, self._get_entry(schema.name), is_replaced, self.g2p)
