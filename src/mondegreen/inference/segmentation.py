"""Proposal of segments: clauses at cue words and punctuation, and their rewrites. The ranker judges them."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, pairwise, product

from msgspec import Struct
from msgspec.structs import replace

from mondegreen.inference.boundaries import Boundary, BoundaryFinder, find_punctuation
from mondegreen.inference.manifest import Labels
from mondegreen.inference.nbest import NBestList, build_nbest
from mondegreen.inference.prediction import Candidate, NetworkPrediction
from mondegreen.inference.probability import ACCEPTED, CONFIDENT, softmax
from mondegreen.inference.ranker import Parse
from mondegreen.inference.reading_features import ActionFeatures, SegmentFeatures
from mondegreen.inference.rewriting import (
    MAX_PHRASE_LENGTH,
    Indices,
    Rewrite,
    find_splices,
    has_repetition,
    iter_range_removals,
    resolve_pronoun,
)
from mondegreen.inference.slot_schema import SlotValues
from mondegreen.inference.statistics import KEYWORD_RATE, CarrierModel
from mondegreen.inference.substitution import find_keyword_rewrites, find_synonym_rewrites
from mondegreen.inference.utterance_analysis import UtteranceAnalysis
from mondegreen.text.alignment import STRIDE
from mondegreen.text.cues import EDIT_KINDS, Cue, CueLexicon
from mondegreen.text.tokenization import Words, split_words

MAX_SEGMENT_COUNT = 64
MAX_WORD_COUNT = 120
"""Longer input, after removing repetitions, is not segmented."""
MAX_BRANCH_COUNT = 4
"""The most clauses in one command, and the most hypotheses or rewrites of one kind that are read separately."""


class Proposal(Struct, gc=False):
    """A segment that the network has yet to read. `Segment` describes the fields."""

    nbest: NBestList
    start: int
    end: int
    features: SegmentFeatures
    word_indices: list[list[int]] | None = None
    is_whole: bool = True
    is_at_conjunction: bool = False
    replaced_slots: frozenset[SlotValues] = frozenset()
    intents: frozenset[str] | None = None
    may_lack_action: bool = True


def needs_segmentation(
    prediction: NetworkPrediction, best: Parse, cues: list[Cue], lexicon: CueLexicon, has_one_intent: bool
) -> bool:
    """Return whether anything suggests another reading than `best`. Plain requests stop at this check."""
    words = prediction.nbest.words[0]
    kinds = {cue.kind for cue in cues}
    is_repeated = len(set(words)) < len(words) and has_repetition(words, lexicon.filled_pauses)
    if is_repeated or not kinds.isdisjoint(EDIT_KINDS):
        return True
    if not has_one_intent:
        return False
    if not best.is_settled or "conjunction" in kinds:
        return True
    text = prediction.record.get_hypothesis_text(prediction.nbest.ranks[0]).rstrip(".!? ")
    return "- " in text or bool(find_punctuation(text))


class Segmenter:
    """The proposals for one utterance, whose unsegmented `parses` are known."""

    def __init__(self, parses: list[Parse], carriers: CarrierModel, labels: Labels) -> None:
        best = next((parse for parse in parses if parse.is_action), parses[0])
        self.utterance, self._nbest = UtteranceAnalysis(best, carriers), best.segment.prediction.nbest
        self._is_refused, self._is_doubtful = not parses[0].is_action, _is_intent_doubtful(best, parses)
        self._has_one_intent, self._labels = labels.has_one_intent, labels

    def propose_segments(self) -> list[Proposal]:
        """Return up to `MAX_SEGMENT_COUNT` segments other than the unchanged utterance."""
        if not self.utterance.kept or len(self.utterance.kept) > MAX_WORD_COUNT:
            return []
        proposals = list(islice(self._iter_clause_proposals(), MAX_SEGMENT_COUNT))
        if self._has_one_intent:
            proposals += self._iter_hypothesis_proposals()
        return proposals

    def _iter_clause_proposals(self) -> Iterator[Proposal]:
        utterance = self.utterance
        kept, word_count = utterance.kept, len(utterance.words)
        inner = BoundaryFinder(self.utterance).find_boundaries() if self._has_one_intent else []
        boundaries = [Boundary(0, 0, SegmentFeatures()), *inner, Boundary(len(kept), len(kept), SegmentFeatures())]
        nodes = [0, *(kept[boundary.start] for boundary in inner), word_count]
        clauses = [kept[left.end : right.start] for left, right in pairwise(boundaries)]
        ranges = [(0, len(clauses))] + [
            (first, first + length)
            for length in range(1, min(len(clauses) - 1, MAX_BRANCH_COUNT) + 1)
            for first in range(len(clauses) - length + 1)
        ]
        for first, last in ranges:
            left, right, is_whole = boundaries[first], boundaries[last], last - first == len(clauses)
            rewrites = self._apply_corrections(left.end, right.start, left.features)
            rewrites += self._iter_completions(rewrites[0], clauses[:first])
            if is_whole and utterance.repetition_ratio > 1:
                removed = filter(None, map(utterance.values.get, set(range(word_count)).difference(kept)))
                rewrites[0].features.deduplicated = 1.0
                rewrites[0].features.deduplicated_open_value = any(map(_is_open_value, removed))
            if is_whole and self._is_doubtful and self._has_one_intent:
                rewrites += self._iter_unframed(rewrites[0])
            if is_whole or last == first + 1:
                rewrites += [other for rewrite in rewrites for other in self._find_substitutions(rewrite, is_whole)]
            for rewrite in rewrites[is_whole and utterance.repetition_ratio == 1 :]:
                rewrite.features.short_segment = 0.0 if is_whole else 1 / len(rewrite.indices)
                replaced_values = filter(None, map(utterance.values.get, rewrite.replaced))
                nbest, word_indices = self._project_rewrite(rewrite)
                yield Proposal(
                    nbest,
                    nodes[first],
                    nodes[last],
                    rewrite.features,
                    word_indices,
                    is_whole,
                    bool(left.features.after_conjunction or right.features.after_conjunction),
                    frozenset(value.slot for value in replaced_values),
                    rewrite.intents,
                    may_lack_action=rewrite.intents is None
                    and (is_whole or (last == first + 1 and rewrite is rewrites[0])),
                )

    def _apply_corrections(self, start: int, end: int, features: SegmentFeatures) -> list[Rewrite]:
        """Return the deduplicated words `start` to `end` unchanged, followed by their corrected variants."""
        utterance = self.utterance
        kept, edits = utterance.kept, list[tuple[int, int]]()
        for cue in utterance.kept_cues:
            if cue.kind in EDIT_KINDS and start < cue.start and cue.end <= end:
                edits.append((edits.pop()[0] if edits and edits[-1][1] == cue.start else cue.start, cue.end))
        unchanged = Rewrite(kept[start:end], replace(features))
        rewrites = [Rewrite(kept[start : edits[0][0]], features)] if edits else []
        for (edit_start, edit_end), (next_start, _) in pairwise([*edits, (end, end)]):
            right = kept[edit_end:next_start]
            if not utterance.has_content(right):  # a final "never mind" is a cue against the unchanged words
                return [unchanged]
            if (value := utterance.values.get(kept[edit_start])) and value.match:
                features = replace(features, splits_value=1.0)
            corrected = [Rewrite(right, replace(features, restart=1.0), rewrites[0].indices)]
            for left in rewrites:
                for splice in (
                    find_splices(left.indices, right, utterance.classes) if len(right) < MAX_PHRASE_LENGTH else ()
                ):
                    is_value = any(utterance.classes[i] in self._get_value_classes(right) for i in splice.replaced)
                    spliced = replace(
                        features, splice=1.0, splice_similarity=splice.similarity, splice_of_value=is_value
                    )
                    if splice.indices != right:
                        corrected.append(Rewrite(splice.indices, spliced, left.indices))
                    else:
                        corrected[0] = Rewrite(right, replace(spliced, splice=0.0, restart=1.0), left.indices)
            rewrites = corrected[:MAX_BRANCH_COUNT]
        if not utterance.cues.range_starts.isdisjoint(utterance.words):
            numbers = {index for index, name in enumerate(utterance.classes) if name == "<number>"}
            removals = iter_range_removals(unchanged.indices, utterance.words, numbers, utterance.cues)
            rewrites += [Rewrite(indices, replace(features, range_start_removed=1.0)) for indices in removals]
        return [unchanged, *rewrites]

    def _get_value_classes(self, indices: Indices) -> set[str]:
        classes = {self.utterance.classes[index] for index in indices}
        return {name for name in classes if name.startswith("<")} - {"<verb>", "<determiner>"}

    def _iter_completions(self, clause: Rewrite, previous: list[Indices]) -> Iterator[Rewrite]:
        """Yield `clause` completed with the noun phrase or the verb of the `previous` clauses."""
        utterance = self.utterance
        if not previous:
            return
        words, indices = utterance.words, clause.indices
        values = {index for index in previous[-1] if self._get_value_classes((index,)) - {"<particle>", "<number>"}}
        values = values & utterance.listed_values.keys() or values
        if resolved := resolve_pronoun(indices, previous[-1], words, values, utterance.cues):
            yield Rewrite(resolved, replace(clause.features, anaphoric=1.0))
        # A single value continues a list instead: "the hall and the study".
        if len(self._get_value_classes(indices)) > 1 and utterance.classes[indices[0]] != "<verb>":
            full_clauses = [c for c in previous if 2 * utterance.carriers.get_opener_rate(words[i] for i in c) > 1]
            splice = find_splices((full_clauses or previous[:1])[-1], indices, utterance.classes)[0]
            if splice.indices != indices:
                features = replace(clause.features, elliptical=1.0, splice_similarity=splice.similarity)
                yield Rewrite(splice.indices, features)

    def _project_rewrite(self, rewrite: Rewrite) -> tuple[NBestList, list[list[int]]]:
        """Return the n-best list of the words aligned with `rewrite`, and each word's index in its hypothesis."""
        nbest, entries = self._nbest, dict[Words, tuple[int, list[int]]]()
        weights: dict[Words, float] = {}
        for hypothesis, groups in enumerate(self._aligned_words):
            pairs: list[tuple[int, str]] = []
            for index in rewrite.indices:
                if index in rewrite.substitutes:
                    pairs += product(groups[index][:1], rewrite.substitutes[index])
                else:
                    pairs += [(word_index, nbest.words[hypothesis][word_index]) for word_index in groups[index]]
            if words := tuple([word for _, word in pairs]):
                entries.setdefault(words, (nbest.ranks[hypothesis], [word_index for word_index, _ in pairs]))
                weights[words] = weights.get(words, 0.0) + nbest.weights[hypothesis]
        total, ranks = sum(weights.values()), [rank for rank, _ in entries.values()]
        projected = build_nbest(list(entries), [weight / total for weight in weights.values()], ranks)
        return projected, [word_indices for _, word_indices in entries.values()]

    @cached_property
    def _aligned_words(self) -> list[list[list[int]]]:
        """For each hypothesis and each word of the first, the indices of the words aligned with it."""
        aligned: list[list[list[int]]] = [[[] for _ in self.utterance.words] for _ in self._nbest.words]
        for groups, columns in zip(aligned, self._nbest.columns, strict=True):
            for word_index, column in enumerate(columns):
                groups[min((column - 1) // STRIDE, len(groups) - 1)].append(word_index)
        return aligned

    def _find_substitutions(self, clause: Rewrite, is_whole: bool) -> list[Rewrite]:
        """Return `clause` with a misheard keyword restored, or with a verb replaced by one that the examples have.

        No substitution touches a known value, or a cue other than a verb such as "stop".
        """
        utterance = self.utterance
        best, words, carriers = utterance.best, utterance.words, utterance.carriers
        if not (self._has_one_intent and self._labels.slots) or (is_whole and not self._is_doubtful):
            return []
        values = {index: value for index in clause.indices if (value := utterance.values.get(index)) and value.match}
        cues = [cue for cue in utterance.kept_cues if cue.kind != "reversal"]
        fixed = {utterance.kept[position] for cue in cues for position in range(cue.start, cue.end)}.union(values)
        slots = {value.slot for value in values.values()}
        rewrites = find_synonym_rewrites(clause, words, fixed, slots, self._labels.intents, carriers)
        is_plausible = is_whole and best.in_scope > ACCEPTED
        if is_plausible and isinstance(best.features, ActionFeatures) and not best.features.matches_example:
            suspects = [
                index
                for index, word in enumerate(words)
                if index not in fixed
                and word not in carriers.cues.determiners
                and (index in best.unexplained or not carriers.get_word_info(word).max_rate)
            ]
            gap = max(best.features.missing_keyword, best.features.competing_intent) * best.closed_fraction
            rewrites += find_keyword_rewrites(clause, words, suspects, gap, carriers)
        return rewrites

    def _iter_unframed(self, clause: Rewrite) -> Iterator[Rewrite]:
        """Yield `clause` without its neutral phrases, whose words may mislead the network: "why not, go ahead".

        The last one stays if nothing else would.
        """
        utterance = self.utterance
        frames = [utterance.kept[cue.start : cue.end] for cue in utterance.kept_cues if cue.kind == "neutral"]
        for count in (len(frames), len(frames) - 1):
            removed = set(chain.from_iterable(frames[:count])).difference(utterance.values)
            if removed and utterance.has_content(indices := tuple([i for i in clause.indices if i not in removed])):
                yield clause._replace(indices=indices, features=replace(clause.features, frame_removed=1.0))
                return

    def _iter_hypothesis_proposals(self) -> Iterator[Proposal]:
        """Yield the best hypotheses one by one, if their confusion network gives no intent or a contradicted one."""
        nbest, features = self._nbest, self.utterance.best.features
        is_contradicted = isinstance(features, ActionFeatures) and features.competing_keywords > KEYWORD_RATE
        if len(nbest.words) > 1 and (self._is_refused or is_contradicted):
            for words, weight, rank in islice(
                zip(nbest.words, nbest.weights, nbest.ranks, strict=True), MAX_BRANCH_COUNT
            ):
                single = SegmentFeatures(
                    single_hypothesis=1.0, hypothesis_log_weight=math.log(weight / nbest.weights[0])
                )
                if words:
                    yield Proposal(build_nbest([words], [1.0], [rank]), 0, len(self.utterance.words), single)

    def propose_respelling(self) -> NBestList | None:
        """Return the utterance with its closest catalog value spelled as listed, if the intent is in doubt."""
        if not (self._is_doubtful and self._has_one_intent):
            return None
        written = {index for index, value in self.utterance.values.items() if value.match in ("exact", "synonym")}
        candidates = [c for c in self.utterance.prediction.candidates if c.match == "sound" and c.slot.catalog_index]
        if not (matches := [c for c in candidates if c.phonetic and written.isdisjoint(c.word_range)]):
            return None
        value = max(matches, key=_get_match_length)
        if not value.span or _get_match_length(value) < 0:
            return None
        words, span = self._nbest.words[value.span.hypothesis], value.span
        respelled = (*words[: span.first], *split_words(value.key), *words[span.last + 1 :])
        return build_nbest([respelled], [1.0], [self._nbest.ranks[span.hypothesis]])


def _is_intent_doubtful(best: Parse, parses: list[Parse]) -> bool:
    """Return whether the ranker, or the lack of a word that decides it, leaves the intent of `best` in doubt."""
    if not isinstance(best.features, ActionFeatures) or 2 * best.features.competing_intent > 1:
        return True
    pairs = zip(softmax([parse.score for parse in parses]), parses, strict=True)
    return sum([posterior for posterior, p in pairs if p.is_action and p.intents == best.intents]) < CONFIDENT


def _is_open_value(value: Candidate) -> bool:
    return not (value.match or value.slot.catalog_index or value.slot.value_parser)


def _get_match_length(value: Candidate) -> float:
    """Return the length of the match of `value` in phonemes, less a penalty that is larger for a chance match."""
    return value.phonetic.length / 2 - 2 * value.phonetic.distance - 1 if value.phonetic else -1.0
