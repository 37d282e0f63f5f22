"""The network's outputs for one n-best list, with the slot candidates derived from them."""

from msgspec import Struct

from mondegreen.extraction.decoder import Decoding
from mondegreen.inference.nbest import NBestList
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.spans import Span
from mondegreen.records import Record
from mondegreen.results import Match
from mondegreen.text.alignment import STRIDE, Column
from mondegreen.text.tokenization import split_words


class PhoneticMatch(Struct, gc=False):
    """The match between a known value and its nearest span. Distances and lengths are in phonemes."""

    distance: float
    length: float
    character_error_rate: float
    catalog_size: int
    span_probability: float
    """The tagger's probability of exactly that span."""
    worst_word_error_rate: float = 0.0
    """The largest phoneme error rate of any word of the value."""
    has_one_other_word: bool = False
    """The span and the value differ in exactly one of several words."""
    has_more_words: bool = False
    nbest_coverage: float = 0.0
    """The weight of the hypotheses that contain the value about as well."""
    span_overlap: float = 0.0
    """The tagger's probability of overlapping spans, in proportion to their overlap."""
    span_remainder: float = 0.0
    """The same, in proportion to their words outside the matched span."""
    partial_values: tuple[str, ...] = ()
    """If the span is only part of a name: every value that contains it."""


class Candidate(Struct, gc=False):
    """A (slot, value) pair at one position, with its evidence pooled over the n-best list."""

    slot: SlotValues
    key: str
    """The value if there is a `match`, or else the words heard."""
    match: Match | None = None
    count: int = 0
    """The value's frequency in the training data."""
    span: Span | None = None
    """The mention that contributes most."""
    columns: tuple[Column, Column] = (0, 0)
    by_hypothesis: dict[int, float] = {}
    span_posterior: float = 0.0
    """The tagger's probability, averaged over the list."""
    nbest_coverage: float = 0.0
    """The weight of the hypotheses in which the tagger found it."""
    value_logit: float | None = None
    phonetic: PhoneticMatch | None = None
    word_error_nll: float = 0.0
    """The negative log probability that the words of `span` were recognized correctly."""
    is_converted: bool = False
    """The value was converted from another unit, or is null because that is impossible."""
    decoding: Decoding | None = None
    """The decoder's result, for a slot that `is_decoded`."""
    conflicts: list[int] = []
    """The indices of the candidates that cannot hold together with this one."""
    conflict_mask: int = 0
    """The same, as bits."""

    @property
    def is_null(self) -> bool:
        """Whether the slot is mentioned but no single value fits."""
        return not self.match and (self.slot.is_strict or self.phonetic is not None)

    @property
    def is_exact(self) -> bool:
        """Whether it is a known value at no phonetic distance."""
        return bool(self.match) and not (self.phonetic and self.phonetic.distance)

    @property
    def word_range(self) -> range:
        """The indices of the first hypothesis's words that it is aligned with."""
        return range((self.columns[0] - 1) // STRIDE, self.columns[1] // STRIDE) if self.span else range(0)


class NetworkPrediction(Struct):
    """The network's outputs for one record, or for one segment of it, before any decision."""

    record: Record
    nbest: NBestList
    domain_logits: list[float]
    intent_logits: list[float]
    in_scope: float
    candidates: list[Candidate]
    expected: list[SlotValues]
    ood_scores: list[float]
    """The distances from the examples, if the graph gives any."""
    closed_fraction: float = 0.0
    """See `SlotRegistry.closed_fraction`."""

    @property
    def has_question_mark(self) -> bool:
        """Whether the first hypothesis's last word is followed by a question mark in the caller's text."""
        text = self.record.get_hypothesis_text(self.nbest.ranks[0])
        return "?" in text and any(split_words(part)[-1:] == self.nbest.words[0][-1:] for part in text.split("?")[:-1])


def has_overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    """Return whether two inclusive ranges intersect."""
    return one[0] <= other[1] and other[0] <= one[1]
