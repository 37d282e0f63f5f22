"""What the unsegmented parse shows about each word of the first hypothesis: its value, its class and its cues."""

from functools import cached_property
from itertools import pairwise

from mondegreen.inference.prediction import Candidate
from mondegreen.inference.ranker import Parse
from mondegreen.inference.rewriting import (
    Indices,
    remove_repetitions,
)
from mondegreen.inference.statistics import CarrierModel
from mondegreen.text.cues import Cue
from mondegreen.text.tokenization import get_word_offsets

_SEQUENCE_TYPES = ("code", "phone", "email", "name")


class UtteranceAnalysis:
    def __init__(self, best: Parse, carriers: CarrierModel) -> None:
        self.best, self.prediction = best, best.segment.prediction
        self.carriers, self.cues = carriers, carriers.cues
        self.words = self.prediction.nbest.words[0]
        self.text = self.prediction.record.get_hypothesis_text(self.prediction.nbest.ranks[0])
        self.values = {index: candidate for candidate in best.slots.accepted for index in candidate.word_range}
        self.kept = remove_repetitions(self.words, self.cues.filled_pauses, self._is_cut_off, self._may_remove)
        """The indices of the words that are no filled pause and no repetition."""

    @property
    def repetition_ratio(self) -> float:
        spoken_count = sum(word not in self.cues.filled_pauses for word in self.words)
        return max(spoken_count / len(self.kept), 1.0) if self.kept else 1.0

    @cached_property
    def gaps(self) -> list[str]:
        """The text between each word and the next."""
        return [self.text[end:start] for (_, end), (start, _) in pairwise(get_word_offsets(self.text))]

    def _is_cut_off(self, index: int) -> bool:
        is_marked = "-" in self.text and self.gaps[index].startswith("- ")
        value, is_alphabetic = self.values.get(index), self.words[index].isalpha()
        return is_marked or (is_alphabetic and (index in self.best.unexplained or bool(value and not value.match)))

    def _may_remove(self, indices: Indices) -> bool:
        """Return false for a repetition that is part of a known value, a code or a year."""
        value, following = self.values.get(indices[0]), self.values.get(max(indices) + 1)
        if value and following and value.slot is not following.slot and value.match == "exact" and following.match:
            return False  # "a medium, medium roast"
        if not (value and value.match) or any(self.values.get(i) is not value for i in (*indices, max(indices) + 1)):
            return True
        if not value.slot.value_parser:
            return bool(value.phonetic and value.phonetic.distance)
        name, statistics = value.slot.schema.name, self.carriers.statistics
        counts, length = statistics.digit_counts.get(name, []), len(value.key)
        if counts and length >= len(counts) + 1:  # far longer than any example
            return True
        if self._is_sequence(value) or not value.key.isdecimal():
            return False
        is_single_digit = length <= len(value.word_range)
        if is_single_digit:
            return name in statistics.units and len(set(value.key)) == 1
        return bool(counts) and (length >= len(counts) or counts[length] < max(counts))

    def _is_sequence(self, value: Candidate) -> bool:
        """Return whether the type of `value` resolves corrections and repetitions itself."""
        slot = value.slot
        return slot.type is not None and (slot.type.type in _SEQUENCE_TYPES or slot in self.prediction.expected)

    def is_inside_known_value(self, index: int) -> bool:
        value = self.values.get(index)
        if value is None or not value.match or (value.slot.value_parser and not self._is_sequence(value)):
            return False
        return not (value.phonetic and value.phonetic.distance > 1)

    @cached_property
    def listed_values(self) -> dict[int, Candidate]:
        """The catalog values that match at distance 0, by word index, whether or not they were accepted."""
        candidates = self.prediction.candidates
        matches = [(c, c.phonetic) for c in candidates if c.match and c.phonetic and c.slot.catalog_index]
        listed = [candidate for candidate, match in matches if not (match.distance or match.partial_values)]
        return {index: candidate for candidate in listed for index in candidate.word_range}

    @cached_property
    def classes(self) -> list[str]:
        """For each word, what it may be exchanged with: a slot's value, a number, a particle, a verb or itself."""
        classes, values = [], self.listed_values
        for index, word in enumerate(self.words):
            info, value = self.carriers.get_word_info(word), values.get(index) or self.values.get(index)
            if info.is_number and not (value and value.slot.catalog_index):
                classes.append("<number>")
            elif value:
                classes.append(f"<{value.slot.schema.name}>")
            elif word in self.cues.particles:
                classes.append("<particle>")
            elif info.is_content and 2 * self.carriers.get_opener_rate([word]) > 1:
                classes.append("<verb>")
            else:
                classes.append("<determiner>" if word in self.cues.determiners else str(info.key))
        return classes

    @cached_property
    def kept_cues(self) -> list[Cue]:
        """The cues of the deduplicated words, outside known values."""
        cues = self.cues.find_cues(tuple(self.words[index] for index in self.kept))
        return [cue for cue in cues if not self.is_inside_known_value(self.kept[cue.start])]

    def has_content(self, indices: Indices) -> bool:
        function_words, particles = self.cues.function_words, self.cues.particles
        return any(self.words[i] not in function_words or self.words[i] in particles for i in indices)
