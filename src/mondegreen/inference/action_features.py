"""Computation of `ActionFeatures`: how well an intent and its slots account for the words of one segment."""

import math
from collections.abc import Collection
from functools import cached_property
from itertools import combinations
from operator import attrgetter, itemgetter

from mondegreen.inference.prediction import Candidate, NetworkPrediction
from mondegreen.inference.reading_features import ActionFeatures
from mondegreen.inference.statistics import (
    DECLARATIVE,
    KEYWORD_RATE,
    QUANTITY,
    CarrierModel,
    IntentProfile,
    get_cue_group,
    hash_pattern,
)
from mondegreen.text.cues import BLOCKING_KINDS, MODIFIER_KINDS, NEGATION_KINDS, Cue

type _Owners = dict[int, Candidate]
"""By word index, the accepted value that covers the word."""

_get_restrictions = attrgetter("prohibition", "retraction", "report", "bare_statement", *MODIFIER_KINDS, QUANTITY)


class ActionDescriber:
    """Sets the features of each interpretation of one segment. A word counts with the weight of its hypotheses."""

    def __init__(self, prediction: NetworkPrediction, cues: list[Cue], carriers: CarrierModel) -> None:
        self._prediction, self._cues, self._carriers = prediction, cues, carriers
        self._nbest, self._words = prediction.nbest, prediction.nbest.words[0]

    def add_slot_features(self, features: ActionFeatures, slots: list[Candidate], intent: str) -> None:
        """Set the `features` that describe the accepted `slots` of a reading with `intent`."""
        for candidate in slots:
            schema = candidate.slot.schema
            is_foreign = bool(intent and schema.intents) and intent not in schema.intents
            features.foreign_slots += is_foreign
            if not candidate.match:
                if candidate.is_null and not (candidate.phonetic or candidate.is_converted):
                    features.null_values += 1
                    features.stray_nulls += is_foreign or any(c.slot is candidate.slot and c.match for c in slots)
                features.unlisted_values += not candidate.phonetic and candidate.slot.catalog_index is not None
            elif not candidate.slot.catalog_index and (
                counts := self._carriers.statistics.digit_counts.get(schema.name)
            ):
                length = len(candidate.key.partition(".")[0])
                count = counts[length] if length < len(counts) else 0
                features.value_length_surprisal += math.log((max(counts) + 1) / (count + 1))
        if len(slots) > 1 and len({candidate.slot for candidate in slots}) < len(slots):
            self._add_repetition_features(features, slots)

    def add_word_features(self, features: ActionFeatures, slots: list[Candidate], intent: str) -> list[int]:
        """Set the `features` of the first hypothesis's words outside `slots`, and return the unexplained indices."""
        if not (self._cues or intent):
            return []
        profile, owners = self._carriers.get_profile(intent), {index: c for c in slots for index in c.word_range}
        cue_indices = self._add_cue_features(features, owners, profile) if self._cues else ()
        if not (profile.words and intent):
            return []
        indices = [index for index in range(len(self._words)) if index not in owners]
        if hash_pattern(*map(self._words.__getitem__, indices)) in profile.patterns:
            features.matches_example = min(map(self._get_word_weight, indices), default=1.0)
        unexplained = self._add_content_features(features, owners, cue_indices, intent)
        features.no_known_word = not (features.keyword_rate or features.matches_example or cue_indices)
        self._add_mood_features(features, owners, intent)
        if self._prediction.closed_fraction or features.unlisted_values or features.null_values:
            self._add_keyword_features(features, slots, intent)
        if unexplained:
            total = sum(unexplained.values())
            weight = min(total, 1.0)
            features.unexplained_words = math.log1p(total)
            features.replaced_keyword = weight * features.missing_keyword
            features.unexplained_unrequested = weight * (not self._is_request)
            features.unexplained_novelty = features.unexplained_words * self._carriers.novel_word_rate
        return list(unexplained)

    def _add_content_features(
        self, features: ActionFeatures, owners: _Owners, cue_indices: Collection[int], intent: str
    ) -> dict[int, float]:
        """Set the `features` of the content words and numbers, and return each unexplained word's weight by index."""
        carriers, unexplained = self._carriers, dict[int, float]()
        rates, infos = carriers.get_word_rates(intent), map(carriers.get_word_info, self._words)
        for index, (key, is_content, is_number, max_rate, is_inflected) in enumerate(infos):
            if index in owners:
                continue
            if is_number:
                self._add_cue(features, QUANTITY, self._get_word_weight(index), carriers.get_profile(intent))
            elif is_content:
                rate = rates.get(key, 0.0)
                features.keyword_rate = max(features.keyword_rate, rate)
                if index in cue_indices:
                    continue
                if rate and is_inflected and not self._is_request:
                    features.inflected_keywords += self._get_word_weight(index)
                if max_rate >= 2 * rate:
                    weight = self._get_word_weight(index)
                    features.competing_keywords += weight * (max_rate - rate)
                    if not rate:
                        unexplained[index] = weight
                        features.unknown_words = max(features.unknown_words, weight * (not max_rate))
                        self._add_role_features(features, index, weight, owners)
        return unexplained

    def _add_repetition_features(self, features: ActionFeatures, slots: list[Candidate]) -> None:
        repeats = {id(later): (first, later) for first, later in combinations(slots, 2) if first.slot is later.slot}
        conjunctions = [cue.start for cue in self._cues if cue.kind == "conjunction"]
        has_conjunctions = "conjunction" in self._carriers.cues.phrases
        for previous, candidate in repeats.values():
            features.repeated_slots += 1
            features.repeated_values += previous.key == candidate.key
            features.repeated_single_slots += candidate.slot.schema.is_single
            end = max(other.word_range.start for other in slots if other.slot is candidate.slot)
            is_joined = any(previous.word_range.start < index < end for index in conjunctions)
            features.unjoined_values += has_conjunctions and not is_joined
        features.several_repeated_slots = len({candidate.slot for _, candidate in repeats.values()}) > 1

    def _add_role_features(self, features: ActionFeatures, index: int, weight: float, owners: _Owners) -> None:
        """Set the `features` for the grammatical role of the unexplained word at `index`."""
        words, lexicon = self._words, self._carriers.cues
        if index and words[index - 1] in lexicon.determiners:
            features.unexplained_noun = max(features.unexplained_noun, weight)
        elif index - 1 in owners:
            features.unexplained_head = max(features.unexplained_head, weight)

    def _add_mood_features(self, features: ActionFeatures, owners: _Owners, intent: str) -> None:
        words, lexicon, profile = self._words, self._carriers.cues, self._carriers.get_profile(intent)
        if 0 not in owners and lexicon.is_declarative(words):
            features.declarative = self._get_word_weight(0) / (1 + profile.cues.get(DECLARATIVE, 0)) ** 2
        if self._prediction.has_question_mark and not (features.question or "question" in profile.cues):
            features.question_mark = len(owners) < len(words) and not self._is_request
        statement = features.statement or self._get_rare_statement_weight(features, owners, profile)
        evidence = max(statement, features.declarative, features.inflected_keywords, features.question_mark)
        if evidence and not (self._is_request or features.matches_example or self._has_imperative(owners, profile)):
            features.bare_statement = min(evidence, 1.0)
            # An "is" in the odd example does not make every statement a request.
            features.statement, features.unseen_cues = statement, max(features.unseen_cues, statement)
        if features.unseen_cues:
            rate = self._carriers.novel_word_rate
            features.cue_novelty = features.unseen_cues * rate * (not any(_get_restrictions(features)))
            terse_command_rate = (1 - rate**2) * self._carriers.get_imperative_rate(intent)
            features.cue_on_topic = features.unseen_cues * (1 - terse_command_rate) * (not features.retraction)

    def _get_rare_statement_weight(self, features: ActionFeatures, owners: _Owners, profile: IntentProfile) -> float:
        """Return the weight of a statement's cue that few examples of `profile` have, if values are listed."""
        if not (features.rare_cues and self._prediction.closed_fraction):
            return 0.0
        if sum(profile.cues.get(kind, 0) for kind in ("statement", "question")) >= KEYWORD_RATE * profile.example_count:
            return 0.0
        starts = [cue.start for cue in self._cues if cue.kind == "statement" and cue.start not in owners]
        return max(map(self._get_word_weight, starts), default=0.0)

    def _has_imperative(self, owners: _Owners, profile: IntentProfile) -> bool:
        """Return whether a verb with which examples of `profile` start stands where no subject or copula governs it."""
        carriers, words = self._carriers, self._words
        governed = {cue.end for cue in self._cues if cue.kind in ("statement", "report")}
        first = 2 if carriers.cues.is_declarative(words) else 0
        return any(
            info.key in profile.words and not info.is_inflected and 2 * carriers.statistics.openers.get(info.key, 0) > 1
            for index, info in enumerate(map(carriers.get_word_info, words[first:]), first)
            if index not in owners and index not in governed and self._has_object(index, owners)
        )

    def _has_object(self, index: int, owners: _Owners) -> bool:
        following = self._words[index + 1 : index + 2]
        return index + 1 in owners or not self._carriers.cues.object_starts.isdisjoint(following)

    def _add_keyword_features(self, features: ActionFeatures, slots: list[Candidate], intent: str) -> None:
        carriers, weights = self._carriers, self._key_weights
        missing_rates = [rate * (1 - weights.get(key, 0.0)) for rate, key in carriers.get_keyword_rates(intent)]
        features.missing_keyword = max(missing_rates, default=0.0)
        if features.unlisted_values or features.null_values:
            features.unlisted_for_keyword = features.missing_keyword**2
            features.unlisted_in_new_context = sum(map(self._has_new_context, slots))
        if not features.matches_example:
            features.competing_intent = self._compute_competitor_fit(slots, intent)

    def _compute_competitor_fit(self, slots: list[Candidate], intent: str) -> float:
        """Return 1 if no word favors `intent` over another that takes `slots`, and near 0 if a keyword does."""
        carriers, rates, fit = self._carriers, self._carriers.get_word_rates(intent), 0.0
        evidence = [(key, weight, rates[key]) for key, weight in self._key_weights.items() if key in rates]
        if not (slots or evidence):
            return fit
        smoothing = 1 / (carriers.get_profile(intent).example_count + 1)
        for other in (
            slots[0].slot.schema.intents if slots else carriers.find_intents(max(evidence, key=itemgetter(2))[0])
        ):
            if other != intent and all(other in candidate.slot.schema.intents for candidate in slots):
                other_rates, margin = carriers.get_word_rates(other), 0.0
                for key, weight, rate in evidence:
                    other_rate = other_rates.get(key, 0.0)
                    margin = max(margin, weight * (rate - other_rate) / (rate + other_rate + smoothing))
                fit = max(fit, (1 - margin) ** 2)
        return fit

    def _add_cue_features(self, features: ActionFeatures, owners: _Owners, profile: IntentProfile) -> Collection[int]:
        """Set the `features` of the cues, and return the indices of the words that they explain."""
        words, cue_indices = self._words, set[int]()
        for cue in self._cues:
            if (owner := owners.get(cue.start) or owners.get(cue.end - 1)) is not None:
                features.cues_in_open_values += not owner.is_exact and cue.kind != "neutral"
                is_unlisted = not owner.match and (owner.slot.catalog_index is not None or owner.is_null)
                if owner.is_exact or (cue.start in owners and cue.end - 1 in owners and not is_unlisted):
                    continue
            cue_indices.update(range(cue.start, cue.end))
            if cue.kind not in BLOCKING_KINDS:
                continue
            self._add_cue(features, cue.kind, self._get_word_weight(cue.start), profile)
            if cue.kind in (*NEGATION_KINDS, "question") and not self._carriers.find_content_word(words[: cue.start]):
                features.initial_cue = max(features.initial_cue, getattr(features, cue.kind))
            if cue.kind in NEGATION_KINDS:
                cue_indices.update(self._add_negation_features(features, cue, owners, profile))
        return cue_indices

    def _add_negation_features(
        self, features: ActionFeatures, cue: Cue, owners: _Owners, profile: IntentProfile
    ) -> list[int]:
        """Set the `features` of the word that `cue` negates, and return its index if the negation explains it."""
        words, carriers = self._words, self._carriers
        negated = carriers.find_content_word(words[cue.end :])
        if not negated or hash_pattern("<not>", negated) in profile.patterns:
            return []
        index, info = words.index(negated, cue.end), carriers.get_word_info(negated)
        if index in owners:
            return []
        if rate := profile.words.get(info.key, 0) / (profile.example_count + 1):
            features.negated_keyword = max(features.negated_keyword, math.sqrt(rate))
            if cue.kind == "prohibition" and rate >= KEYWORD_RATE:  # whatever else the examples negate
                features.prohibition = features.unseen_cues = self._get_word_weight(cue.start)
        elif info.max_rate and "negation" in profile.cues and self._is_only_content_word(index, cue):
            features.negated_other_keyword = 1.0
            return [index]
        return []

    def _is_only_content_word(self, index: int, cue: Cue) -> bool:
        words = self._words
        return not self._carriers.find_content_word(words[: cue.start] + words[index + 1 :])

    def _add_cue(self, features: ActionFeatures, kind: str, weight: float, profile: IntentProfile) -> None:
        group, pooled = get_cue_group(kind), self._carriers.pooled
        if count := profile.cues.get(group):
            features.rare_cues = max(features.rare_cues, weight * (1 - count / profile.example_count))
        elif weight > getattr(features, kind):
            setattr(features, kind, weight)
            prevalence = math.sqrt(pooled.cues.get(group, 0) / (pooled.example_count + 1))
            features.cue_prevalence = max(features.cue_prevalence, weight * prevalence)
            features.unseen_cues = max(features.unseen_cues, weight)

    def _has_new_context(self, candidate: Candidate) -> bool:
        """Return whether `candidate` is an unlisted value after a word that precedes its slot in no example."""
        if candidate.match or candidate.phonetic or not (candidate.slot.catalog_index and candidate.span):
            return False
        previous = ("", *self._nbest.words[candidate.span.hypothesis])[candidate.span.first]
        return hash_pattern(previous, f"<{candidate.slot.schema.name}>") not in self._carriers.pooled.patterns

    @cached_property
    def _is_request(self) -> bool:
        return self._carriers.cues.has_request(self._words)

    @cached_property
    def _key_weights(self) -> dict[int, float]:
        """By the key of each word of the list that some example has, the weight of the hypotheses with the word."""
        weights: dict[int, float] = {}
        for weight, words in zip(self._nbest.weights, self._nbest.words, strict=True):
            for key in {info.key for info in map(self._carriers.get_word_info, words) if info.max_rate}:
                weights[key] = weights.get(key, 0.0) + weight
        return weights

    def _get_word_weight(self, index: int) -> float:
        """Return the weight of the hypotheses that contain the first hypothesis's word at `index`."""
        nbest, word = self._nbest, self._words[index]
        if len(nbest.words) == 1:
            return 1.0
        return sum([weight for weight, words in zip(nbest.weights, nbest.words, strict=True) if word in words])
