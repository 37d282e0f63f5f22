"""Everything in a model but its graph."""

from typing import Any

from msgspec import Struct

from mondegreen.catalog.lexicon import SlotLexicon
from mondegreen.inference.features import InputLayout
from mondegreen.inference.statistics import ExampleStatistics
from mondegreen.text.language import UNKNOWN

type RankerWeights = dict[str, dict[str, float]]
"""By feature group and feature name."""

STORED_KEYS = {
    "is_multilabel": "several_intents",
    "allows_no_intent": "may_lack_intent",
    "max_span_length": "longest_span",
    "domains_by_intent": "domains_of_intent",
    "input_layout": "arrangement",
    "max_hypotheses": "most_hypotheses",
    "sampling_seed": "draw_seed",
    "use_repair": "repairs",
    "is_quantized": "is_quantised",
    "hallucination_phrases": "inventions",
    "filled_pauses": "fillers",
    "intent_inverse_temperature": "intent_scale",
    "confidence_weights": "answer",
    "ood_weights": "familiar",
}
"""The JSON key that model files use for each field whose name differs."""


class SlotSchema(Struct, frozen=True):
    """Statistics of one slot in the training data."""

    name: str
    lexicon: SlotLexicon
    is_single: bool
    """The slot almost never has two values in one utterance."""
    intents: list[str]
    """The intents that co-occur with it."""
    is_number: bool = False
    """All its values are digits."""


class Labels(Struct, frozen=True, rename=STORED_KEYS):
    """The meaning of the network's outputs, in their order, and the combinations that training showed."""

    domains: list[str | None]
    intents: list[str]
    slots: list[SlotSchema]
    values: list[tuple[int, str]]
    """(slot index, value) for each value that has a classifier logit, and so needs no span."""
    max_span_length: int
    is_multilabel: bool
    """Each intent is a binary decision. Otherwise they share a softmax, with "none" last if `allows_no_intent`."""
    allows_no_intent: bool
    slots_need_intent: bool
    domains_by_intent: dict[str, list[int]]
    has_crf: bool = False
    """The span scores are those of a semi-Markov CRF, and not independent logits."""

    def __post_init__(self) -> None:
        domains = {index for indices in self.domains_by_intent.values() for index in indices}
        if domains.difference(range(len(self.domains))) or {p for p, _ in self.values} - set(range(len(self.slots))):
            raise ValueError("a label refers to one that is missing")

    @property
    def has_one_intent(self) -> bool:
        """Whether there are intents, and a command has at most one."""
        return bool(self.intents) and not self.is_multilabel

    @property
    def intent_width(self) -> int:
        return len(self.intents) + (bool(self.intents) and self.allows_no_intent and not self.is_multilabel)


class Calibration(Struct, frozen=True, rename=STORED_KEYS):
    """Weights that turn evidence into probabilities. The defaults are the prior that held-out data moves."""

    intent_inverse_temperature: float = 1.0
    ranker_weights: RankerWeights = {}
    """A weight that is absent has its default from `ranker_weights.json`."""
    confidence_weights: tuple[float, ...] = (0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    """For `ConfidenceEstimator.build_features`. The defaults give the ranker's posterior."""
    ood_weights: tuple[float, ...] = ()
    """For the `novelty` output of a graph from format 3."""
    scope_weights: tuple[float, ...] = ()
    """For `confidence.build_scope_features`. A request whose probability is below 0.5 is out of scope."""
    threshold: float = 0.0
    """By default, an answer with less confidence is rejected."""


class Manifest(Struct, frozen=True, rename=STORED_KEYS):
    input_layout: InputLayout
    labels: Labels
    calibration: Calibration = Calibration()
    training: dict[str, Any] = {}
    """Training metadata, for `info`. Parsing does not read it."""
    max_hypotheses: int | None = None
    sampling_seed: int | None = None
    """If set, one hypothesis is drawn at random, and the rest are not read."""
    language: str = UNKNOWN
    use_repair: bool = False
    """The ranker segments, rewrites and refuses, and matches training values phonetically. Paper recipes do not."""
    is_quantized: bool = False
    """The graph holds a transformer in 8 bits."""
    hallucination_phrases: list[str] = []
    """ASR hallucinations that no example resembles."""
    filled_pauses: list[str] = []
    """An utterance of only these words is out of scope."""
    statistics: ExampleStatistics = ExampleStatistics()
