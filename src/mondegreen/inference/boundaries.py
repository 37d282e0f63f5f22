"""Proposal of clause boundaries, at conjunctions, punctuation, negations and verbs."""

import re
from functools import cached_property
from typing import NamedTuple

from mondegreen.inference.reading_features import ActionFeatures, SegmentFeatures
from mondegreen.inference.rewriting import (
    Indices,
)
from mondegreen.inference.statistics import KEYWORD_RATE
from mondegreen.inference.utterance_analysis import UtteranceAnalysis
from mondegreen.text.cues import EDIT_KINDS, NEGATION_KINDS, Cue

find_punctuation = re.compile(r"[,;:.!?，；：。！？、—]").search
_find_sentence_end = re.compile(r"[;.!?；。！？]").search


class Boundary(NamedTuple):
    """The words `start` to `end` of the deduplicated utterance connect two clauses. The range may be empty."""

    start: int
    end: int
    features: SegmentFeatures


class BoundaryFinder:
    def __init__(self, utterance: UtteranceAnalysis) -> None:
        self._utterance, self._has_punctuation = utterance, bool(find_punctuation(utterance.text))

    def find_boundaries(self) -> list[Boundary]:
        utterance = self._utterance
        kept, words, best = utterance.kept, utterance.words, utterance.best
        positions = {
            cue.start: Boundary(
                cue.start,
                cue.end,
                SegmentFeatures(after_conjunction=1.0, after_sequence_word=self._is_sequence_word(cue)),
            )
            for cue in utterance.kept_cues
            if cue.kind == "conjunction"
        }
        blocked = {p for cue in utterance.kept_cues if cue.kind in EDIT_KINDS for p in range(cue.start, cue.end + 1)}
        blocked.update(
            p for cue in utterance.kept_cues for p in range(cue.start + 1, cue.end + (cue.start in positions))
        )
        for position in range(1, len(kept)):
            index = kept[position]
            is_inside = (
                utterance.is_inside_known_value(index)
                and utterance.values.get(kept[position - 1]) is utterance.values[index]
            )
            is_free = not (is_inside or position in positions or position in blocked)
            if is_free and (features := self._describe_gap(position)):
                positions[position] = Boundary(position, position, features)
        boundaries, clause_start = [], 0
        for _, boundary in sorted(positions.items()):
            if self._is_clause(kept[clause_start : boundary.start]) and utterance.has_content(kept[boundary.end :]):
                following, value = kept[boundary.end :], utterance.values.get(kept[boundary.start - 1])
                boundary.features.opener_rate = utterance.carriers.get_opener_rate(words[index] for index in following)
                boundary.features.splits_value = value is not None and value is utterance.values.get(following[0])
                boundaries.append(boundary)
                clause_start = boundary.end
        if best.is_settled and utterance.carriers.pooled.words and not any(b.features.opener_rate for b in boundaries):
            return []
        return boundaries

    def _describe_gap(self, position: int) -> SegmentFeatures | None:
        """Return the features of a boundary before the kept word at `position`, or `None` if nothing suggests one."""
        utterance = self._utterance
        index, previous = utterance.kept[position], utterance.kept[position - 1]
        if self._has_punctuation:
            gap, word = "".join(utterance.gaps[previous:index]), utterance.words[previous]
            is_abbreviation = word.isascii() and (len(word) == 1 or word in utterance.cues.honorifics)
            if _find_sentence_end(gap) and not is_abbreviation:
                return SegmentFeatures(after_sentence_end=1.0)
            if find_punctuation(gap):
                return SegmentFeatures(after_comma=1.0)
        if self._is_mixed and position > 1 and utterance.classes[index] == "<verb>":
            return SegmentFeatures(after_no_cue=1.0)
        if not utterance.kept_cues:
            return None
        for cue in utterance.kept_cues:
            following = [utterance.words[index] for index in utterance.kept[cue.end : cue.end + 1]]
            is_contrast = cue.kind == "prohibition" and not utterance.cues.determiners.isdisjoint(
                following
            )  # "nicht den"
            if cue.start == position and (is_contrast or cue.kind in ("negation", "hallucination")):
                return SegmentFeatures(before_negation=1.0)
        return SegmentFeatures(after_remark=1.0) if self._follows_remark(position) else None

    @cached_property
    def _is_mixed(self) -> bool:
        """Whether the unsplit reading has the words or the slots of several commands."""
        features = self._utterance.best.features
        if not isinstance(features, ActionFeatures) or features.declarative or features.unseen_cues > features.reversal:
            return False
        if any(cue.kind in (*NEGATION_KINDS, "question", "report") for cue in self._utterance.kept_cues):
            return False  # it governs the verbs that follow
        return bool(
            features.repeated_slots or max(features.competing_keywords, features.foreign_mention) > 2 * KEYWORD_RATE
        )

    def _follows_remark(self, position: int) -> bool:
        """Return whether a verb at `position` follows a complete statement or prohibition: "it is jammed | stop it"."""
        utterance = self._utterance
        cues = [cue for cue in utterance.kept_cues if cue.kind in ("statement", "prohibition") and cue.end < position]
        if not cues or utterance.classes[utterance.kept[position]] != "<verb>":
            return False
        between = [
            i for i in utterance.kept[cues[-1].end : position] if utterance.words[i] not in utterance.cues.lead_ins
        ]
        if cues[-1].kind == "prohibition" and not (len(between) > 1 and utterance.classes[between[0]] == "<verb>"):
            return False  # "don't let Noor open the door"
        return utterance.has_content(tuple(between[-1:]))

    def _is_sequence_word(self, cue: Cue) -> bool:
        """Return whether `cue` is another conjunction than the language's first, which also joins values."""
        utterance = self._utterance
        words = tuple(utterance.words[index] for index in utterance.kept[cue.start : cue.end])
        return words != utterance.cues.phrases["conjunction"][0]

    def _is_clause(self, indices: Indices) -> bool:
        """Return whether `indices` have more than cues. A bare "don't" or "did you" must stay with what follows."""
        utterance = self._utterance
        cue_indices = {
            utterance.kept[position] for cue in utterance.kept_cues for position in range(cue.start, cue.end)
        }
        return utterance.has_content(tuple(index for index in indices if index not in cue_indices))
