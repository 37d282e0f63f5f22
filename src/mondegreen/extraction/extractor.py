"""`Extractor`: one catalog entry, decoded with no trained model."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any, Self

from mondegreen.catalog.schema import parse_entry
from mondegreen.errors import DataError, UsageError
from mondegreen.extraction.decoder import Decoder, Verification
from mondegreen.extraction.factory import build_decoder
from mondegreen.formats.asr.responses import extract_hypotheses
from mondegreen.records import MAX_TEXT_LENGTH, NBestInput, Record, to_record
from mondegreen.results import Slot
from mondegreen.text.language import normalize_language_tag
from mondegreen.text.posteriors import compute_hypothesis_weights
from mondegreen.text.tokenization import get_word_offsets


class Extractor:
    """Takes one value from a recognizer's n-best list, or verifies a claimed one. Threads may share it."""

    def __init__(self, entry: Mapping[str, Any] | Sequence[Any], language: str = "en") -> None:
        """`entry` is a catalog entry. `language` is a tag whose region sets date order, currency and dialing."""
        try:
            parsed = parse_entry(entry)
        except ValueError as error:
            raise DataError(f"the entry is not valid: {error}") from None
        if parsed.value_type is None and parsed.values is None:
            raise DataError('the entry is not valid: it needs a "type", "values" or both')
        if not isinstance(language, str):
            raise UsageError(f"language is {language!r}; give a tag such as en, en-GB or de")
        self._arguments: tuple[Any, str] | None = entry, language
        self._name: str = parsed.value_type.type if parsed.value_type else "value"
        values, synonyms = parsed.get_surface_forms()
        forms = [(value, value) for value in values] + synonyms
        is_closed = bool(parsed.closed) and parsed.values is not None
        self._decoder = build_decoder(parsed.value_type, normalize_language_tag(language), forms, is_closed)

    @classmethod
    def from_decoder(cls, name: str, decoder: Decoder) -> Self:
        """Return an extractor for the slot `name` that shares a model's `decoder`. It cannot be pickled."""
        extractor = cls.__new__(cls)
        extractor._arguments, extractor._name, extractor._decoder = None, name, decoder
        return extractor

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets `multiprocessing` send an extractor to its workers."""
        return Extractor, self._arguments

    def extract(self, hypotheses: NBestInput, now: datetime | str | None = None) -> Slot | None:
        """Return the value in `hypotheses`, which are whatever `Model.parse` reads, or `None` if no value fits.

        If several values fit about equally, the slot's `value` is `None` and they are its `alternatives`. `now` is the
        reference time of "tomorrow".
        """
        record = _build_record(hypotheses, now)
        texts, weights = _get_weighted_texts(record)
        if (decoding := self._decoder.decode(texts, weights, record.reference_time)) is None:
            return None
        hypothesis, first, last = decoding.span
        offsets = get_word_offsets(texts[hypothesis])
        start, end = offsets[first][0], offsets[last][1]
        value, confidence, match, _, alternatives = decoding
        heard = texts[hypothesis][start:end]
        return Slot(self._name, value, confidence, match, heard, hypothesis, start, end, alternatives)

    def verify(
        self, hypotheses: NBestInput, claimed: str | int | date, now: datetime | str | None = None
    ) -> Verification:
        """Return whether `hypotheses` say the value `claimed`, weighed against the other values that they could be."""
        if isinstance(claimed, bool) or not isinstance(claimed, str | int | date):
            raise DataError(f"cannot verify: the claimed value is of type {type(claimed).__name__}; give a string")
        claim = claimed.strftime("%Y-%m-%d") if isinstance(claimed, date) else str(claimed).strip()
        if len(claim) > MAX_TEXT_LENGTH:
            raise DataError(f"cannot verify: the claimed value is over the limit of {MAX_TEXT_LENGTH:,} characters")
        record = _build_record(hypotheses, now)
        if not claim:
            return Verification(False, 0.0)
        return self._decoder.verify(*_get_weighted_texts(record), record.reference_time, claim)


def _build_record(hypotheses: NBestInput, now: datetime | str | None) -> Record:
    return to_record({"hypotheses": extract_hypotheses(hypotheses, "cannot extract"), "now": now}, "cannot extract")


def _get_weighted_texts(record: Record) -> tuple[list[str], list[float]]:
    """Return the texts of `record` and their posteriors."""
    nbest = record.nbest
    return [hypothesis.text for hypothesis in nbest], compute_hypothesis_weights([h.score for h in nbest])
