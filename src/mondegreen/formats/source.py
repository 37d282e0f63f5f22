"""The input of a reader: the files to read, and a collector for everything in them that is not a record."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from mondegreen.catalog.schema import to_catalog
from mondegreen.errors import DataError
from mondegreen.formats.value_lists import ImportedCatalog, RawCatalog
from mondegreen.records import Record, to_record

log = logging.getLogger(__name__)

type OnBad = Callable[[DataError], None]
type RecordValidator = Callable[[Record], object]

_MAX_EXAMPLES_PER_NOTE = 12
# Raised by a reader whose input has the wrong structure. Readers also raise `ValueError` with a message of their own.
_MALFORMED_INPUT_ERRORS = (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


@dataclass
class DatasetMetadata:
    """The options of one read of several sources, and the catalog and languages that it collects."""

    on_bad: OnBad | None = None
    user_catalog: RawCatalog = field(default_factory=dict)
    """The user's catalog, which fills the templates whose values are in no file."""
    is_for_training: bool = False
    validate: RecordValidator | None = None
    """Raises `DataError` for a record whose `catalog` or `expect` the consumer cannot use."""
    catalog: ImportedCatalog = field(default_factory=ImportedCatalog)
    languages: dict[str, None] = field(default_factory=dict)
    model_info: dict[str, Any] = field(default_factory=dict)
    """JSON data that a reader wants `Model.info` to return."""
    threshold: float | None = None
    """The rejection threshold that the files configure."""


@dataclass
class Source:
    """A file, a directory, several files that are read together, or no path at all for Python objects."""

    paths: list[str]
    format: str | None
    """`None` is JSON whose values' formats are detected one by one."""
    metadata: DatasetMetadata
    part: str | None = None
    """The text after "#" in the path."""
    is_in_directory: bool = False
    detected_formats: dict[str, None] = field(default_factory=dict)
    _notes: dict[str, dict[str, None]] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.paths[0] if self.paths else "the data"

    @property
    def name(self) -> str:
        suffix = f" and {len(self.paths) - 1} more" if len(self.paths) > 1 else ""
        return get_display_name(self.path) + suffix

    def build_record(self, raw: object, location: str, *, is_json: bool = False) -> Record:
        """Return `to_record(raw)`, after also validating its `catalog` and `expect`. `location` prefixes any error."""
        record = to_record(raw, location, is_json=is_json)
        if self.metadata.validate and (record.catalog or record.expect):
            try:
                self.metadata.validate(record)
            except DataError as error:
                raise DataError(f"{location}: {error}") from None
        elif record.catalog:
            to_catalog(record.catalog, location)
        return record

    def choose_part(self, parts: list[str]) -> str:
        """Return the one of `parts` that follows "#" in the path, or else the first."""
        if self.part is not None and self.part not in parts:
            raise DataError(f"{self.name}: there is no part #{self.part}; name one of #{', #'.join(parts)}")
        return self.part or parts[0]

    def add_language(self, language: str | None) -> None:
        if language:
            self.metadata.languages[language.replace("_", "-")] = None

    def add_note(self, message: str, example: str = "") -> None:
        """Record a warning `message` about content that is not imported, with an `example` of it."""
        self._notes.setdefault(message, {})[str(example)] = None

    def log_notes(self) -> None:
        """Log each recorded warning once, with its examples."""
        for message, examples in self._notes.items():
            log.warning("%s: %s", self.name, format_examples(message, list(filter(None, examples))))

    def report_error(self, error: DataError) -> None:
        """Pass `error` to the `on_bad` callback, or raise it if there is none."""
        if self.metadata.on_bad is None:
            raise error from None
        self.metadata.on_bad(error)

    @contextlib.contextmanager
    def wrap_entry(self, location: str) -> Iterator[None]:
        """Wrap the reading of one entry, so that an error is prefixed with `location` and can be skipped."""
        try:
            with locate_errors(location):
                yield
        except DataError as error:
            self.report_error(error)


@contextlib.contextmanager
def locate_errors(location: str) -> Iterator[None]:
    """Convert any exception caused by malformed input into a `DataError` prefixed with `location`."""
    try:
        yield
    except KeyError as error:
        raise DataError(f"{location}: the key {error} is missing; add it, or name another --format") from None
    except ValueError as error:
        raise DataError(f"{location}: {error}") from None
    except _MALFORMED_INPUT_ERRORS as error:
        raise DataError(f"{location}: not laid out as its format says ({error}); correct it or name --format") from None


def get_display_name(path: str) -> str:
    return "standard input" if path == "-" else path


def format_examples(message: str, examples: list[str]) -> str:
    omitted_count = len(examples) - _MAX_EXAMPLES_PER_NOTE
    joined = ", ".join(examples[:_MAX_EXAMPLES_PER_NOTE]) + (
        f" and {omitted_count:,} more" if omitted_count > 0 else ""
    )
    return f"{message}: {joined}" if joined else message
