"""Whether the edits of a phonetic alignment look like recognition errors, or like a different request."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from mondegreen.integrations.home_assistant.alignment import Alignment, Segment, TemplateAligner
from mondegreen.integrations.home_assistant.targets import HomeCommand
from mondegreen.text.cues import BLOCKING_KINDS, NEGATION_KINDS, CueLexicon
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.phonemes import PHONEME_EDIT_COST
from mondegreen.text.tokenization import Words

# Edits are counted on phonetic keys, in which a phoneme has up to three symbols.
MAX_TARGET_ERROR_RATE = 0.4
"""Of a template word that selects the target or gives a value."""
MAX_WORD_ERRORS = 5
"""The same limit in edits, for long words: "computer" is not "compressor"."""
MAX_HEARD_WORD_ERRORS = 5
"""Of a heard word: "history" is not "study", nor "radiator" "radio"."""
MAX_CRITICAL_ERRORS = 1
"""For a command that unlocks or opens, and for the state in a question, where "un" inverts the answer."""
DROPPED_WORD_ERROR_RATE = 0.6
"""From this on, the alignment has dropped a word, and not corrected it."""
# Statements and questions also compete as templates, so a faint trace of their cues decides nothing.
_WEAK_CUE_KINDS = ("statement", "question", "reversal")


class EditReport(NamedTuple):
    penalty: int
    """Added to the alignment's cost, for edits to words that were probably spoken as they were heard."""
    error_rate: float
    """The edits and the penalty, over the key length of the template's sentence without its free text."""
    is_plausible: bool


class _Word(NamedTuple):
    text: str
    key_length: int
    error_count: int


class EditChecker:
    def __init__(
        self, aligner: TemplateAligner, g2p: GraphemeToPhoneme, cues: CueLexicon, room_names: Iterable[str]
    ) -> None:
        self._aligner, self._g2p, self._cues = aligner, g2p, cues
        self._room_names = frozenset(room_names)
        self._content_words = (aligner.content_words - cues.function_words) | cues.particles

    def check_edits(self, words: Words, alignment: Alignment, command: HomeCommand | None) -> EditReport:
        """Return the report on the edits from `words` to `alignment`, whose `command` is `None` if it has no target."""
        keys, template_keys = (list(map(self._g2p.encode_word, items)) for items in (words, alignment.words))
        edits = Levenshtein.editops("".join(keys), "".join(template_keys))
        heard = _count_errors(words, keys, (edit.src_pos for edit in edits if edit.tag != "insert"))
        dropped = _count_errors(words, keys, (edit.src_pos for edit in edits if edit.tag == "delete"))
        expected = _count_errors(alignment.words, template_keys, (e.dest_pos for e in edits if e.tag != "delete"))
        protected = dict(self._iter_protected_words(words))
        if command and command.is_read_only:
            protected = {index: kind for index, kind in protected.items() if kind in NEGATION_KINDS}
        penalty, is_plausible = 0, True
        for index, (word, deletions) in enumerate(zip(heard, dropped, strict=True)):
            if word.text in alignment.words or (word.key_length and not word.error_count):
                continue
            is_plausible &= word.text not in self._room_names
            # In "time is" for "timers", the cue was never spoken, and its sounds are kept.
            is_resegmented = 0 < word.error_count <= min(PHONEME_EDIT_COST, word.key_length / 2)
            is_plausible &= index not in protected or (is_resegmented and protected[index] in _WEAK_CUE_KINDS)
            is_plausible &= word.error_count <= MAX_HEARD_WORD_ERRORS or word.text in self._cues.function_words
            # A word of the templates or of the home's names was probably spoken. One that is dropped may name
            # something that the home lacks. Edits to either count double.
            if word.text in self._content_words:
                penalty += word.error_count
                is_plausible &= word.error_count < DROPPED_WORD_ERROR_RATE * word.key_length
            elif deletions.error_count >= DROPPED_WORD_ERROR_RATE * word.key_length:
                penalty += 0 if word.text in self._aligner.stop_words else word.error_count
        segments = [segment for segment in alignment.segments for _ in segment.words]
        pairs = list(zip(expected, segments, strict=True))
        is_plausible &= command is not None and self._has_key_words(pairs, words, alignment, command)
        key_length = sum(word.key_length for word, segment in pairs if not segment.is_free_text)
        return EditReport(penalty, (len(edits) + penalty) / max(key_length, 1), is_plausible)

    def _has_key_words(
        self, pairs: list[tuple[_Word, Segment]], words: Words, alignment: Alignment, command: HomeCommand
    ) -> bool:
        """Return whether the template's words that decide the outcome were heard well enough."""
        # Free text ends where the template's words start.
        for before, after in pairwise(pairs):
            boundary = after[0] if before[1].is_free_text else before[0]
            if before[1].is_free_text != after[1].is_free_text and boundary.error_count and boundary.text not in words:
                return False
            # A misheard name must not supply its own determiner: "mystery" is not "my study".
            if after[1].slot and after[1].cost and before[0].text in self._cues.determiners.difference(words):
                return False
        # Without a name, the template's own words select the target: "the sauna" is not "the fan".
        selects_by_words = command.is_action and bool(command.entities) and not alignment.interpretation.has_entity_name
        # Nor does a name alone say what to do with it.
        literals = [word for word, segment in pairs if not segment.slot and word.text in self._content_words]
        if literals and all(word.error_count >= PHONEME_EDIT_COST and word.text not in words for word in literals):
            return False
        for word, segment in pairs:
            is_literal = not segment.slot and word.text not in self._aligner.stop_words
            if command.is_opening and is_literal and word.text not in words:
                return False
            is_critical = command.is_opening or segment.slot == "state"
            limit = min(MAX_TARGET_ERROR_RATE * word.key_length, MAX_WORD_ERRORS)
            is_key_word = segment.slot or (is_literal and selects_by_words and word.text not in words)
            if is_key_word and word.error_count > (MAX_CRITICAL_ERRORS if is_critical else limit):
                return False
        return True

    def _iter_protected_words(self, words: Words) -> Iterator[tuple[int, str]]:
        """Yield the index and kind of each word that no edit may explain away: numbers, negations and other cues."""
        for cue in self._cues.find_cues(words):
            yield from ((index, cue.kind) for index in range(cue.start, cue.end) if cue.kind in BLOCKING_KINDS)
        for index, word in enumerate(words):
            if self._aligner.is_number(word):
                yield index, "number"


def _count_errors(words: Words, keys: list[str], positions: Iterable[int]) -> list[_Word]:
    """Return `words` with the number of `positions`, in their concatenated `keys`, that fall in each."""
    ends, counts = list(accumulate(map(len, keys))), [0] * len(keys)
    for position in positions:
        counts[bisect_right(ends, position)] += 1
    return list(map(_Word, words, map(len, keys), counts, strict=True))
