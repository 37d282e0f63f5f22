"""The log-linear ranker over readings: a segmentation and, for each segment, an intent with its slots or no action.

A reading's score is the sum of its weighted features (`reading_features`). Its slots are chosen for each intent by the
slot factor (`slot_ranker`). Where they leave doubt, the next likeliest sets compete too, with their odds as a feature.
"""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from operator import attrgetter

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from mondegreen.inference.action_features import ActionDescriber
from mondegreen.inference.manifest import Calibration, Manifest, RankerWeights
from mondegreen.inference.prediction import Candidate, NetworkPrediction
from mondegreen.inference.probability import ACCEPTED, CONFIDENT, LOG_BEAM_WIDTH, compute_log, sigmoid, softmax
from mondegreen.inference.reading_features import (
    ActionFeatures,
    ClosedActionFeatures,
    NoActionFeatures,
    PathFeatures,
    SegmentFeatures,
)
from mondegreen.inference.slot_features import (
    ClassifierFeatures,
    LexiconFeatures,
    MatchFeatures,
    SpanFeatures,
    build_candidate_features,
)
from mondegreen.inference.slot_ranker import BEAM_SIZE, SlotSolution, find_variants, select_slots
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.statistics import KEYWORD_RATE, POOLED, CarrierModel
from mondegreen.text.cues import NEGATION_KINDS, Cue

SLOT_FEATURE_GROUPS: dict[str, type[Struct]] = {
    "span": SpanFeatures,
    "match": MatchFeatures,
    "lexicon": LexiconFeatures,
    "classifier": ClassifierFeatures,
}
READING_FEATURE_GROUPS: dict[str, type[Struct]] = {
    "action": ActionFeatures,
    "closed_action": ClosedActionFeatures,
    "no_action": NoActionFeatures,
    "segment": SegmentFeatures,
    "path": PathFeatures,
}
RANKING_LENGTH = 5
"""The number of intents that are scored jointly with their slots, and that a result lists."""

_BINDING_KINDS = ("exception", "retraction", "report")
"""A clause with such a cue changes the meaning of its neighbors."""
_NO_SLOTS = SlotSolution([], 1.0, [])
_get_score = attrgetter("score")


class Segment(Struct, gc=False):
    """One way to read the words `start` to `end` of the first hypothesis. Segments that adjoin form a segmentation."""

    prediction: NetworkPrediction
    start: int
    end: int
    features: SegmentFeatures | None = None
    """`None` for the unchanged utterance."""
    word_indices: list[list[int]] | None = None
    """For each hypothesis, each word's index in the caller's text. `None` if the words are unchanged."""
    is_whole: bool = True
    is_at_conjunction: bool = False
    replaced_slots: frozenset[SlotValues] = frozenset()
    """The slots in the words that a correction removed."""
    intents: frozenset[str] | None = None
    """If words were substituted, the intents whose examples have them. It may have no other."""
    may_lack_action: bool = True
    """It may be refused or dropped. A rewritten clause may not, nor several together: they could hide a command."""


class Parse(Struct, gc=False):
    """One interpretation of a segment."""

    segment: Segment
    features: ActionFeatures | NoActionFeatures
    score: float
    intents: tuple[str, ...]
    slots: SlotSolution
    intent_probabilities: list[float]
    intent_mass: float = 1.0
    """The network's probability of the intents that were scored. The posterior is conditional on them."""
    in_scope: float = 1.0
    is_action: bool = False
    unexplained: list[int] = []
    """The indices of the words that neither the intent nor a slot explains."""
    is_settled: bool = False
    """It is confident and explains every word, so alternatives need no search."""
    is_negated: bool = False
    closed_fraction: float = 0.0
    """The share of the weights of `ClosedActionFeatures` in its score."""


class Reading(Struct, gc=False):
    score: float
    parses: tuple[Parse, ...]
    features: PathFeatures | None = None
    """`None` for a reading without action."""

    @property
    def actions(self) -> list[Parse]:
        return [parse for parse in self.parses if parse.is_action]


class Lattice(NetworkPrediction):
    """The prediction for a whole utterance, with the other segments that were proposed for it."""

    segments: Sequence[Segment] = ()
    repetition_ratio: float = 1.0
    """The factor by which removing repetitions shortens the utterance."""


@cache
def load_default_weights() -> RankerWeights:
    """Return the weights that benchmarks/fit_ranker.py fitted."""
    return msgspec.json.decode((files(__package__) / "ranker_weights.json").read_bytes(), type=RankerWeights)


class Ranker:
    def __init__(self, manifest: Manifest, calibration: Calibration, carriers: CarrierModel) -> None:
        self.calibration, self.carriers, self._labels = calibration, carriers, manifest.labels
        self._use_repair, self._has_choice = manifest.use_repair, len(manifest.labels.intents) > 1
        self.weights: RankerWeights = {}
        self._vectors: dict[type[Struct], tuple[float, ...]] = {}
        for name, group in (SLOT_FEATURE_GROUPS | READING_FEATURE_GROUPS).items():
            defaults = load_default_weights().get(name, {})
            if not manifest.use_repair and name in ("span", "action"):  # the network's outputs stand as they are
                defaults = {"span_logit": 1.0, "intent_log_probability": 1.0, "expected_intent": 1.0}
            weights = defaults | calibration.ranker_weights.get(name, {})
            self.weights[name] = {field: weights.get(field, 0.0) for field in group.__struct_fields__}
            self._vectors[group] = tuple(self.weights[name].values())
        self.foreign_weights = {group: self.weights[name]["foreign"] for name, group in SLOT_FEATURE_GROUPS.items()}
        self._get_action_weights = cache(self._compute_action_weights)

    def compute_score(self, features: Struct) -> float:
        return math.sumprod(self._vectors[type(features)], astuple(features))

    def compute_intent_probabilities(self, prediction: NetworkPrediction) -> list[float]:
        """Return the probability of each of the network's intent outputs, at the calibrated temperature."""
        logits, scale = prediction.intent_logits, self.calibration.intent_inverse_temperature
        if self._labels.is_multilabel or not logits:
            return [sigmoid(logit * scale) for logit in logits]
        return softmax([logit * scale for logit in logits])

    def parse_segment(self, segment: Segment, cues: list[Cue], in_scope: float) -> list[Parse]:
        """Return the interpretations of `segment`, best first. `cues` are those of its first hypothesis."""
        prediction = segment.prediction
        probabilities = self.compute_intent_probabilities(prediction)
        options, mass = self._select_intent_options(probabilities)
        slot_factor = _SlotFactor(self, prediction, self._labels.slots_need_intent)
        describer = ActionDescriber(prediction, cues, self.carriers)
        offset = self.compute_score(segment.features) if segment.features else 0.0
        parses: list[Parse] = []
        for rank, (intents, probability) in enumerate(options):
            log_probability = compute_log(probability)
            if rank and log_probability < parses[0].score - offset + LOG_BEAM_WIDTH:
                mass = sum([probability for _, probability in options[:rank]])
                break
            slots, foreign_mention = slot_factor.select_slots(intents)
            features = ActionFeatures(intent_log_probability=log_probability, foreign_mention=foreign_mention)
            parses.append(parse := Parse(segment, features, offset, intents, slots, probabilities))
            self._score_action(parse, features, describer)
            if parse.is_settled and not rank and probability * in_scope > CONFIDENT:
                mass = probability if len(options) > 1 else mass
                break
            # A value that its `requires` rules out must not give way to a similar one.
            has_variants = self._use_repair and slots.scores and prediction.closed_fraction
            if has_variants and not (parse.is_settled or rank) and _meets_requirements(parse):
                (_, parse.slots), *variants = find_variants(slots, prediction.candidates)
                for log_odds, slots in variants:
                    features = ActionFeatures(1.0, log_probability, log_odds, foreign_mention=foreign_mention)
                    parses.append(variant := Parse(segment, features, offset, intents, slots, probabilities))
                    self._score_action(variant, features, describer)
                    variant.is_settled = False
            parse.is_settled = False
        parses.sort(key=_get_score, reverse=True)
        best = next((parse for parse in parses if parse.is_action), None)
        parses = list(filter(_is_admissible, parses))
        for parse in parses:
            parse.intent_mass, parse.in_scope = mass, in_scope
        if segment.may_lack_action and ((self._use_repair and best) or not parses):
            refusal = self._build_no_action(segment, cues, best, probabilities)
            refusal.score += offset
            parses.append(refusal)
            parses.sort(key=_get_score, reverse=True)
        return parses

    def rank_readings(
        self, lattice: Lattice, parses: Sequence[list[Parse]], beam_size: int = BEAM_SIZE
    ) -> list[Reading]:
        """Return the best readings of `lattice`, best first, from the `parses` of each of its segments."""
        if len(parses) == 1:
            return [Reading(p.score, (p,), PathFeatures() if p.is_action else None) for p in parses[0]]
        loop = math.log(lattice.repetition_ratio) ** 2
        beams: dict[int, list[Reading]] = {0: [Reading(0.0, ())]}
        for segment_parses in sorted(filter(None, parses), key=lambda segment_parses: segment_parses[0].segment.start):
            segment = segment_parses[0].segment
            if len(prefixes := beams.get(segment.start, [])) > beam_size:
                prefixes = beams[segment.start] = sorted(prefixes, key=_get_score, reverse=True)[:beam_size]
            beams.setdefault(segment.end, []).extend(
                [Reading(r.score + parse.score, (*r.parses, parse)) for r in prefixes for parse in segment_parses]
            )
        readings = []
        for reading in beams[len(lattice.nbest.words[0])]:
            if actions := reading.actions:
                reading.features = PathFeatures(repetition_loop=loop)
                _add_path_features(reading.features, reading.parses, actions)
                reading.score += self.compute_score(reading.features)
            if actions or len(reading.parses) == 1:
                readings.append(reading)
        return sorted(readings, key=_get_score, reverse=True)[: 2 * beam_size]

    def _select_intent_options(self, probabilities: list[float]) -> tuple[list[tuple[tuple[str, ...], float]], float]:
        """Return the intent sets to score, each with its probability, and the probability mass that they cover."""
        labels = self._labels
        if not labels.intents:
            return [((), 1.0)], 1.0
        order = sorted(range(len(probabilities)), key=probabilities.__getitem__, reverse=True)
        if labels.is_multilabel:
            accepted = [i for i in order if probabilities[i] > ACCEPTED] or order[: not labels.allows_no_intent]
            mass = math.prod(
                [probabilities[i] for i in accepted] + [1 - probabilities[i] for i in order[len(accepted) :]]
            )
            return [(tuple([labels.intents[index] for index in accepted]), 1.0)], mass
        options = [(tuple(labels.intents[index : index + 1]), probabilities[index]) for index in order[:RANKING_LENGTH]]
        return options, sum([probability for _, probability in options])

    def _score_action(self, parse: Parse, features: ActionFeatures, describer: ActionDescriber) -> None:
        """Complete the `features` of `parse`, and add their score to it."""
        prediction, slots, labels = parse.segment.prediction, parse.slots.accepted, self._labels
        parse.is_action = bool(parse.intents or slots or (prediction.domain_logits and not labels.intents))
        if not parse.is_action:
            features.empty = 1.0
            parse.score += self.compute_score(features)
            return
        intent = parse.intents[0] if parse.intents and not labels.is_multilabel else POOLED
        if prediction.expected:
            features.expected_intent = any(intent in slot.schema.intents for slot in prediction.expected)
            features.answers_prompt = any(c.slot in prediction.expected and not c.is_null for c in slots)
        if slots:
            describer.add_slot_features(features, slots, intent)
        if self._use_repair:
            parse.unexplained = describer.add_word_features(features, slots, intent)
            # Almost any utterance fits an example once it is cut, or once an unknown value absorbs the rest.
            if features.matches_example and (features.foreign_slots or not parse.segment.is_whole):
                features.matches_example = 0.0
            elif features.matches_example and not all(candidate.is_exact for candidate in slots):
                features.matches_example, features.matches_example_inexactly = 0.0, features.matches_example
            parse.closed_fraction = prediction.closed_fraction if self._has_choice and intent else 0.0
        parse.score += math.sumprod(self._get_action_weights(parse.closed_fraction), astuple(features))
        parse.is_negated = bool(
            features.prohibition or features.negation or features.retraction or features.negated_keyword
        )
        is_typical = max(features.competing_keywords, features.competing_intent) < KEYWORD_RATE
        parse.is_settled = bool(is_typical or features.matches_example) and not (
            parse.unexplained
            or parse.is_negated
            or features.foreign_mention > 1 - CONFIDENT
            or features.repeated_slots
            or features.null_values
            or features.unlisted_values
            or features.cues_in_open_values
            or features.unseen_cues
            or features.declarative
            or prediction.expected
        )

    def _compute_action_weights(self, closed_fraction: float) -> tuple[float, ...]:
        pairs = zip(self._vectors[ActionFeatures], self._vectors[ClosedActionFeatures], strict=True)
        return tuple([weight + closed_fraction * (closed_weight - weight) for weight, closed_weight in pairs])

    def _build_no_action(
        self,
        segment: Segment,
        cues: list[Cue],
        best: Parse | None,
        probabilities: list[float],
    ) -> Parse:
        """Return the parse that refuses or drops `segment`. `best` is its best action, whose cues give the reason."""
        action = best.features if best and isinstance(best.features, ActionFeatures) else ActionFeatures()
        modifier = max(action.exception, action.condition, action.time, action.quantity)
        negation = max(action.prohibition, action.negation, action.retraction, action.negated_keyword)
        slots = best.slots if best else _NO_SLOTS
        if segment.is_whole:
            closed, has_cue = best.closed_fraction if best else 0.0, max(modifier, negation, action.question)
            features = NoActionFeatures(1.0, closed, has_cue)
        else:
            kinds = {cue.kind for cue in cues}
            has_typed_value = kinds.isdisjoint(NEGATION_KINDS) and any(c.slot.type and c.match for c in slots.accepted)
            is_remark = "statement" in kinds or self.carriers.cues.is_declarative(segment.prediction.nbest.words[0])
            is_negated = "prohibition" in kinds or "negation" in kinds
            features = NoActionFeatures(
                dropped=1.0,
                dropped_log_length=math.log1p(len(segment.prediction.nbest.words[0])),
                dropped_negation=is_negated,
                dropped_statement=is_remark,
                dropped_question=action.question,
                dropped_modifier=max(modifier, has_typed_value, not kinds.isdisjoint(_BINDING_KINDS)),
                dropped_hallucination="hallucination" in kinds,
                dropped_at_conjunction=segment.is_at_conjunction,
                dropped_keyword_rate=0.0 if is_remark or is_negated else action.keyword_rate,
                dropped_command=bool(best and best.is_settled),
            )
        score = self.compute_score(features)
        return Parse(segment, features, score, (), slots, probabilities, is_negated=bool(best and best.is_negated))


class _SlotFactor:
    """The slot solutions for one segment. Intents that take the same slots share one."""

    def __init__(self, ranker: Ranker, prediction: NetworkPrediction, slots_need_intent: bool) -> None:
        self._ranker, self._prediction, self._slots_need_intent = ranker, prediction, slots_need_intent
        self._scores: list[tuple[float, float]] = []
        self._solutions: dict[tuple[bool, ...], SlotSolution] = {}

    def select_slots(self, intents: tuple[str, ...]) -> tuple[SlotSolution, float]:
        """Return the slots for `intents`, and the feature `foreign_mention`."""
        prediction, needs_intent = self._prediction, self._slots_need_intent and not intents
        if not (candidates := prediction.candidates) or (needs_intent and not prediction.expected):
            return _NO_SLOTS, 0.0
        foreign = tuple([is_foreign_slot(candidate, intents) for candidate in candidates])
        solution, foreign_mention = self._solve_slots(foreign), 0.0
        if mentions := [i for i, c in enumerate(candidates) if foreign[i] and c.match and c.slot.catalog_index]:
            foreign_mention = max(map(self._solve_slots((False,) * len(foreign)).marginals.__getitem__, mentions))
        if needs_intent:  # the answer to a prompt stands without an intent
            accepted = [candidate for candidate in solution.accepted if candidate.slot in prediction.expected]
            solution = SlotSolution(accepted, solution.probability, solution.marginals)
        return solution, foreign_mention

    def _solve_slots(self, foreign: tuple[bool, ...]) -> SlotSolution:
        if foreign not in self._solutions:
            ranker = self._ranker
            self._scores = self._scores or [
                (ranker.compute_score(features), ranker.foreign_weights[type(features)])
                for features in build_candidate_features(self._prediction, ranker.carriers)
            ]
            pairs = zip(self._scores, foreign, strict=True)
            scores = [score + weight * is_foreign for (score, weight), is_foreign in pairs]
            self._solutions[foreign] = select_slots(self._prediction.candidates, scores)
        return self._solutions[foreign]


def is_foreign_slot(candidate: Candidate, intents: Sequence[str]) -> bool:
    """Return whether the slot of `candidate` occurs in the examples of other intents than `intents` only."""
    usual_intents = candidate.slot.schema.intents
    return bool(intents and usual_intents) and not any(map(usual_intents.__contains__, intents))


def _is_admissible(parse: Parse) -> bool:
    segment = parse.segment
    if not parse.is_action:
        return segment.is_whole and segment.may_lack_action
    return (segment.intents is None or segment.intents.issuperset(parse.intents)) and _meets_requirements(parse)


def _meets_requirements(parse: Parse) -> bool:
    return all(
        candidate.slot.catalog_entry.allows_intents(candidate.key, parse.intents)
        for candidate in parse.slots.accepted
        if candidate.slot.catalog_entry.requires
    )


def _add_path_features(features: PathFeatures, parses: Sequence[Parse], actions: Sequence[Parse]) -> None:
    unused = [c.slot for parse in parses if not parse.is_action for c in parse.slots.accepted if c.match]
    for action in actions:
        segment, filled = action.segment, {candidate.slot for candidate in action.slots.accepted}
        lost = segment.replaced_slots.union(unused) - filled
        features.lost_slots += sum(not set(action.intents).isdisjoint(slot.schema.intents) for slot in lost)
        features.slotless_commands += (len(parses) > 1 and not filled) * (1 - action.closed_fraction)
        if segment.start and segment.features and not segment.features.elliptical:
            features.closed_weak_openers += (1 - segment.features.opener_rate) * action.closed_fraction
        features.closed_lost_slots = features.lost_slots * action.closed_fraction
        if isinstance(action.features, ActionFeatures) and (
            len(parses) > 1 or (segment.features and segment.features.restart)
        ):
            features.fragments += not action.features.keyword_rate
    features.same_intent_twice = sum(one.intents == other.intents for one, other in pairwise(actions))
