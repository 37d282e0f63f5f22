"""From a lattice of segments to a result: rank the readings, choose one outcome, and assess it."""

import math
from collections.abc import Hashable, Sequence
from itertools import pairwise

from mondegreen.inference.confidence import ConfidenceEstimator
from mondegreen.inference.manifest import Calibration, Manifest
from mondegreen.inference.phonetic_search import MAX_ALTERNATIVE_COUNT
from mondegreen.inference.prediction import Candidate
from mondegreen.inference.probability import LIKELY, round_probability, softmax
from mondegreen.inference.ranker import RANKING_LENGTH, Lattice, Parse, Ranker, Reading, Segment
from mondegreen.inference.reading_features import ActionFeatures
from mondegreen.inference.statistics import CarrierModel
from mondegreen.results import Alternative, Command, Intent, Reason, Result, Slot
from mondegreen.text.cues import Cue
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.tokenization import get_word_offsets

type _Group = list[tuple[float, Reading]]
"""Readings with the same outcome, each with its posterior, best first."""


class Decoder:
    def __init__(self, manifest: Manifest, g2p: GraphemeToPhoneme) -> None:
        self._manifest, self._labels = manifest, manifest.labels
        self.carriers = CarrierModel(manifest.statistics, g2p)
        self.confidence = ConfidenceEstimator(manifest, self.carriers)
        self._ranker = Ranker(manifest, manifest.calibration, self.carriers)

    def get_ranker(self, calibration: Calibration) -> Ranker:
        """Return the ranker with the weights of `calibration`. The latest is cached, as a fit uses one repeatedly."""
        if (ranker := self._ranker).calibration is not calibration:
            ranker = self._ranker = Ranker(self._manifest, calibration, self.carriers)
        return ranker

    def parse_segment(self, segment: Segment, calibration: Calibration, cues: list[Cue] | None = None) -> list[Parse]:
        """Return the interpretations of `segment`, best first. `cues` saves finding its cues again."""
        prediction = segment.prediction
        cues = self.carriers.cues.find_cues(prediction.nbest.words[0]) if cues is None else cues
        in_scope = self.confidence.compute_in_scope_probability(prediction, calibration)
        return self.get_ranker(calibration).parse_segment(segment, cues, in_scope)

    def parse_lattice(self, lattice: Lattice, calibration: Calibration) -> list[list[Parse]]:
        """Return the interpretations of the whole utterance, and then of each other segment of `lattice`."""
        whole = Segment(lattice, 0, len(lattice.nbest.words[0]))
        return [self.parse_segment(segment, calibration) for segment in (whole, *lattice.segments)]

    def decode_prediction(
        self,
        lattice: Lattice,
        calibration: Calibration,
        threshold: float | None = None,
        parses: list[list[Parse]] | None = None,
    ) -> Result:
        """Return the result for `lattice`, whose `parses` may be known already.

        A `threshold` of `None` rejects only what the ranker refuses, and 0 not even that.
        """
        record = lattice.record
        if not any(lattice.nbest.words):
            return Result(record.id, True, None, None, 1.0, (), (), (), "silence")
        parses = parses or self.parse_lattice(lattice, calibration)
        readings = self.get_ranker(calibration).rank_readings(lattice, parses)
        scored = list(zip(softmax([reading.score for reading in readings]), readings, strict=True))
        refusals = [pair for pair in scored if pair[1].features is None]
        actions = [pair for pair in scored if pair[1].features is not None]
        # Without rejection, only the network's own "none" competes with the actions.
        binding = [
            pair for pair in refusals if threshold != 0 or isinstance(pair[1].parses[0].features, ActionFeatures)
        ]
        by_intents = _group_readings(actions, with_slots=False)
        if not actions or _sum_posteriors(binding) > _compute_action_support(by_intents, threshold):
            parse = (refusals or actions)[0][1].parses[0]
            confidence = self.confidence.assess_no_action(_sum_posteriors(refusals) * parse.intent_mass, calibration)
            is_tie = _sum_posteriors(actions) > _sum_posteriors(refusals) or any(
                map(_lacks_deciding_word, parses[0][:2])
            )
            reason: Reason = "ambiguous" if is_tie else "out_of_scope"
            reason = "negated" if any(p.is_negated for p in (parse, parses[0][0])) else reason
            return Result(
                record.id, True, None, None, round_probability(confidence), (), self._rank_intents(parse), (), reason
            )
        return self._build_result(lattice, by_intents, calibration, threshold or 0.0)

    def _build_result(
        self, lattice: Lattice, by_intents: list[_Group], calibration: Calibration, threshold: float
    ) -> Result:
        """Return the result for the first of the groups `by_intents`, with its likeliest slots."""
        group = _group_readings(by_intents[0], with_slots=True)[0]
        parses, posterior = _remove_duplicates(group[0][1].actions), _sum_posteriors(group)
        commands, reasons, domains, ranking = [], [], [], self._rank_intents(parses[0])
        for parse in parses:
            prediction = parse.segment.prediction
            domain, domain_probability = self._select_domain(prediction.domain_logits, parse.intents)
            # The commands share the posterior of their segmentation.
            probability = posterior ** (1 / len(parses)) * parse.intent_mass * parse.slots.probability
            slots = tuple([_build_slot(candidate, parse, probability) for candidate in parse.slots.accepted])
            confidence, reason = self.confidence.assess_command(
                prediction, probability * domain_probability, parse.in_scope, slots, calibration, threshold
            )
            if self._labels.is_multilabel:
                intents = ranking[: len(parse.intents)]
            else:
                intent_posterior = round_probability(_sum_posteriors(by_intents[0]) * parse.intent_mass)
                intents = tuple([Intent(name, intent_posterior) for name in parse.intents])
            commands.append(
                Command(intents[0].name if intents else None, intents, slots, round_probability(confidence))
            )
            reasons += [reason] if reason else []
            domains.append(domain)
        first, record_id = commands[0], lattice.record.id
        confidence, intents, slots = first.confidence, first.intents, first.slots
        if len(commands) > 1:
            confidence = round_probability(math.prod([command.confidence for command in commands]))
            intents = tuple({i.name: i for command in commands for i in command.intents}.values())
            slots = tuple([slot for command in commands for slot in command.slots])
        if not self._labels.is_multilabel:
            ranking = self._merge_ranking(intents, ranking)
        if reasons:
            is_tie = len(by_intents) > 1 and 2 * _sum_posteriors(by_intents[1]) > _sum_posteriors(by_intents[0])
            reason = "ambiguous" if is_tie and reasons[0] == "low_confidence" else reasons[0]
            return Result(record_id, True, None, None, confidence, (), ranking, (), reason)
        return Result(
            record_id, False, domains[0], first.intent, confidence, intents, ranking, slots, None, tuple(commands)
        )

    def _rank_intents(self, parse: Parse) -> tuple[Intent, ...]:
        """Return the network's likeliest intents for the segment of `parse`."""
        names, probabilities = self._labels.intents, parse.intent_probabilities
        order = sorted(range(len(names)), key=probabilities.__getitem__, reverse=True)
        ranked = order[: max(len(parse.intents), RANKING_LENGTH)]
        return tuple([Intent(names[index], round_probability(probabilities[index])) for index in ranked])

    @staticmethod
    def _merge_ranking(accepted: tuple[Intent, ...], ranking: tuple[Intent, ...]) -> tuple[Intent, ...]:
        """Return the `accepted` intents, then the rest of `ranking` scaled to the probability that they leave."""
        names = [intent.name for intent in accepted]
        others = [intent for intent in ranking if intent.name not in names][: max(RANKING_LENGTH - len(names), 0)]
        remainder, total = 1 - accepted[0].confidence if accepted else 1.0, sum([i.confidence for i in others])
        if total > remainder:
            others = [Intent(i.name, round_probability(i.confidence * remainder / total)) for i in others]
        return (*accepted, *others)

    def _select_domain(self, logits: list[float], intents: Sequence[str]) -> tuple[str | None, float]:
        """Return the likeliest domain among those of the first of `intents`, and its probability."""
        if not logits:
            return None, 1.0
        allowed = (self._labels.domains_by_intent.get(intents[0]) if intents else None) or range(len(logits))
        probabilities = softmax([logits[index] for index in allowed])
        return self._labels.domains[allowed[probabilities.index(max(probabilities))]], max(probabilities)


def get_outcome(reading: Reading, *, with_slots: bool) -> tuple[Hashable, ...]:
    """Return the commands of `reading` as a key. Readings with equal keys add up."""
    parses = _remove_duplicates(reading.actions)
    return tuple([_get_command_key(parse) if with_slots else parse.intents for parse in parses])


def _compute_action_support(by_intents: list[_Group], threshold: float | None) -> float:
    """Return the posterior that speaks for carrying out the first of the groups `by_intents`.

    Where values are listed, a competing intent counts against it, as a wrong action is worse than a refusal. Where
    wording is open, close intents are common, and the threshold on the confidence judges them.
    """
    best, *others = map(_sum_posteriors, by_intents)
    closed_fraction = 0.0 if threshold == 0 else by_intents[0][0][1].actions[0].closed_fraction
    return best + (1 - 2 * closed_fraction) * sum(others) if others else best


def _lacks_deciding_word(parse: Parse) -> bool:
    """Return whether another intent fits as well as that of `parse`, which has no other flaw: "turn the lights"."""
    features = parse.features
    has_competitor = isinstance(features, ActionFeatures) and 2 * features.competing_intent > 1 > features.unseen_cues
    return has_competitor and not parse.unexplained


def _get_command_key(parse: Parse) -> Hashable:
    return parse.intents, frozenset([(candidate.slot, candidate.key) for candidate in parse.slots.accepted])


def _remove_duplicates(parses: list[Parse]) -> list[Parse]:
    """Return `parses` without each command that repeats the one before it."""
    return parses[:1] + [b for a, b in pairwise(parses) if _get_command_key(a) != _get_command_key(b)]


def _group_readings(readings: _Group, *, with_slots: bool) -> list[_Group]:
    """Return `readings` grouped by outcome, the likeliest group first."""
    if len(readings) == 1:
        return [readings]
    groups: dict[Hashable, _Group] = {}
    for pair in readings:
        groups.setdefault(get_outcome(pair[1], with_slots=with_slots), []).append(pair)
    return sorted(groups.values(), key=_sum_posteriors, reverse=True)


def _sum_posteriors(group: _Group) -> float:
    return sum([posterior for posterior, _ in group])


def _build_slot(candidate: Candidate, parse: Parse, command_probability: float) -> Slot:
    candidates, marginals = parse.segment.prediction.candidates, parse.slots.marginals
    marginal = next(marginal for other, marginal in zip(candidates, marginals, strict=True) if other is candidate)
    marginal = max(marginal, command_probability)  # the ranker may overrule the slot factor
    heard, rank, start, end = _locate_span(candidate, parse.segment) if candidate.span else (None, None, None, None)
    value = candidate.key if candidate.match else None if candidate.is_null else heard
    alternatives = {}
    if candidate.phonetic and len(values := candidate.phonetic.partial_values) > 1:
        alternatives = dict.fromkeys(values, marginal / len(values))
    if decoding := candidate.decoding:
        alternatives = {other.value: marginal * other.confidence for other in decoding.alternatives}
        marginal *= decoding.confidence
    competitors = [index for index in candidate.conflicts if marginals[index] >= LIKELY]
    for index in sorted(competitors, key=marginals.__getitem__, reverse=True):
        other = candidates[index]
        if other.slot is candidate.slot and not other.is_null and len(alternatives) < MAX_ALTERNATIVE_COUNT:
            alternatives.setdefault(
                other.key if other.match else _locate_span(other, parse.segment)[0], marginals[index]
            )
    others = tuple([Alternative(other, round_probability(p)) for other, p in alternatives.items() if other != value])
    name = candidate.slot.schema.name
    return Slot(name, value, round_probability(marginal), candidate.match, heard, rank, start, end, others)


def _locate_span(candidate: Candidate, segment: Segment) -> tuple[str, int, int, int]:
    """Return the words of `candidate` in the caller's string, that string's rank, and their offsets in it."""
    span = candidate.span
    assert span
    rank = segment.prediction.nbest.ranks[span.hypothesis]
    text, first, last = segment.prediction.record.get_hypothesis_text(rank), span.first, span.last
    if segment.word_indices:
        indices = segment.word_indices[span.hypothesis][first : last + 1]
        first, last = min(indices), max(indices)
    offsets = get_word_offsets(text)
    start, end = offsets[first][0], offsets[last][1]
    return text[start:end], rank, start, end
