"""Lattices of spelled characters: each word of a hypothesis with the strings that it may stand for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from mondegreen.extraction.corrections import find_corrections, find_negations, splice_correction
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization import verbalize_number_words
from mondegreen.normalization.grammars.answers import get_answer_vocabulary, get_phrase_table
from mondegreen.normalization.grammars.number_conventions import parse_pairs
from mondegreen.normalization.spelling import Segment, get_spelling_parser
from mondegreen.text.g2p import GraphemeToPhoneme
from mondegreen.text.locales import Locale
from mondegreen.text.non_speech import get_filled_pauses
from mondegreen.text.tokenization import Words

# Reading weights, relative to the reading of a letter as itself.
_LIKELY, _POSSIBLE, _UNLIKELY = 0.5, 0.1, 0.01
# The weight of leaving out other letters and digits that an ordinary word separates from the value.
_SEPARATE_MENTION = 0.3
_EDGE_HOMOPHONE = 0.25
_MAX_CHUNK_LENGTH = 3
_MIN_WRITTEN_CODE_LENGTH = 5
_MAX_CODE_WORD_DISTANCE = 0.34
_MAX_SOUND_DISTANCE, _SOUND_DISTANCE_DECAY, _MAX_SOUND_ALIKES = 4, 0.55, 3
_MAX_CORRECTED_VARIANTS = 8
_MAX_VOTING_DISTANCE = 0.5


class Position(NamedTuple):
    readings: tuple[tuple[str, float], ...]
    """Characters and their weight, best first. The empty string skips the position."""
    first: int
    last: int
    """Word indices, both inclusive."""
    outside_weight: float = 0.0
    """The weight of lying before or after the value: 1 for an ordinary word, 0 for a letter or a digit."""
    is_delimited: bool = False
    """Whether a value may start here whatever comes before."""
    is_explicit: bool = False
    """Whether a code word or an example gives the letter, which is then not confused with letters that rhyme."""

    @property
    def text(self) -> str:
        return self.readings[0][0]


type Lattice = tuple[Position, ...]


class LatticeBuilder:
    def __init__(self, locale: Locale, aliases: Mapping[str, Mapping[str, float]], chunk_weight: float) -> None:
        """`aliases` holds the characters that a word was seen to stand for, with their weights.

        `chunk_weight` is the weight of reading an ordinary word as its own letters.
        """
        self.parser, self.language = get_spelling_parser(locale), locale.language
        vocabulary = get_answer_vocabulary(locale.language)
        self.carriers = get_phrase_table(vocabulary.carriers)
        self._symbols = get_phrase_table(vocabulary.symbols)
        self._aliases, self._chunk_weight = aliases, chunk_weight
        self._stop_words = frozenset(f"{self.parser.alphabet.stop_words} {vocabulary.function_words}".split())
        self._filled_pauses = get_filled_pauses(locale.language)
        self._number_homophones = parse_pairs(self.parser.scanner.numerals.conventions.homophones)
        self._g2p = GraphemeToPhoneme(locale.language)
        self._code_word_keys = {word: self._g2p.encode_word(word) for word in self.parser.code_words}
        self._read_word = lru_cache(maxsize=1 << 12)(self._compute_word_readings)
        self._find_sound_alikes = lru_cache(maxsize=1 << 12)(self._compute_sound_alikes)

    def build_lattices(self, transcript: Transcript) -> list[tuple[Lattice, float]]:
        """Return the lattices of `transcript` with their weights. There are several only after a correction."""
        positions = self.build_positions(transcript, self.parser.split_segments(transcript.words))
        positions = (
            *positions[:1],
            *(add_overlap_reading(b, a) if a.last < b.first else b for a, b in pairwise(positions)),
        )
        for span in find_negations(transcript.words, self.language):
            positions = _remove_denied_value(positions, span)
        return apply_corrections(positions, find_corrections(transcript, self.language), transcript)

    def build_positions(self, transcript: Transcript, segments: list[Segment]) -> Lattice:
        """Return one position for each of `segments`, which are of `transcript`."""
        words = transcript.words
        carriers = {index for span in self.carriers.find_spans(words) if len(span) > 1 for index in span}
        has_code_words = any(word in self.parser.code_words for word in words)
        has_case = not transcript.text.isupper() or sum(word.isalpha() and len(word) > 1 for word in words) < 2
        positions: list[Position] = []
        for segment, following in zip(segments, [*segments[1:], None], strict=False):
            word = words[segment.first]
            if segment.first in carriers and segment.form != "explicit":
                readings, outside_weight = {"": _POSSIBLE}, 1.0
            elif segment.form in ("digits", "explicit", "letter") or segment.text[:-1].isdecimal():
                readings, outside_weight = _read_characters(segment, following, word), 0.0
            elif not word.isalnum() or not word.isalpha() or segment.first < segment.last:
                readings, outside_weight = self._read_fragment(segment), 0.0
            else:
                is_upper = has_case and len(word) > 1 and transcript.raw_words[segment.first].isupper()
                readings, outside_weight = self._read_word(word, segment.text, segment.form, is_upper, has_code_words)
                if outside_weight == 1 and positions and positions[-1].outside_weight == 1:
                    # Within a phrase such as "my code is", a word is much less often a misheard letter.
                    readings = {text: weight * _POSSIBLE if text else weight for text, weight in readings.items()}
            is_new_word = not positions or positions[-1].last < segment.first
            neighbors = words[max(segment.first - 1, 0) : segment.first + 1]
            is_delimited = is_new_word and any(map(_is_written_code, neighbors))
            ordered = sort_readings(readings)
            is_explicit = segment.text.isalpha() and (segment.form == "explicit" or word in self.parser.code_words)
            positions.append(Position(ordered, segment.first, segment.last, outside_weight, is_delimited, is_explicit))
        return tuple(self._add_sound_readings(positions, index, words) for index in range(len(positions)))

    def _add_sound_readings(self, positions: list[Position], index: int, words: Words) -> Position:
        """Return `positions[index]` with the characters whose names its word sounds like: "Katie" for K T."""
        position, neighbors = positions[index], positions[max(index - 1, 0) : index] + positions[index + 1 : index + 2]
        spelled_count = sum(neighbor.outside_weight <= _LIKELY for neighbor in neighbors)
        word = words[position.first]
        if not (spelled_count and position.outside_weight and word.isalpha()) or len(word) < 2:
            return position
        if position.outside_weight == _LIKELY and any(neighbor.outside_weight == 1 for neighbor in neighbors):
            # The "to" of "1 2 3 4 to confirm" belongs to the words beside it.
            return position._replace(
                readings=tuple((text, weight * _EDGE_HOMOPHONE) for text, weight in position.readings)
            )
        # At the edge of a value, a word is far more often what it seems.
        scale = _LIKELY if spelled_count == 2 else _UNLIKELY if word in self._stop_words else _POSSIBLE
        readings = {text: scale * weight for text, weight in self._find_sound_alikes(word)}
        readings |= {text: max(weight, readings.get(text, 0)) for text, weight in position.readings}
        return position._replace(readings=sort_readings(readings))

    @cached_property
    def _character_keys(self) -> tuple[list[str], list[str]]:
        """The strings of one or two characters, and the phonetic keys of their spoken names."""
        alphabet = self.parser.alphabet
        names = {vowel: vowel for vowel in "aeiou"}
        names |= {
            letter: name
            for name, letter in reversed(parse_pairs(f"{alphabet.letter_names} {alphabet.homophones}").items())
        }
        names |= {digit: "".join(verbalize_number_words(digit, self.language)) for digit in "0123456789"}
        keys = {character: self._g2p.encode_word(name) for character, name in names.items()}
        keys |= {first + second: keys[first] + keys[second] for first in names for second in names}
        return list(keys), list(keys.values())

    def _compute_sound_alikes(self, word: str) -> list[tuple[str, float]]:
        texts, keys = self._character_keys
        key = self._g2p.encode_word(word)
        cutoff = min(len(key) // 2, _MAX_SOUND_DISTANCE)
        matches = process.extract(key, keys, scorer=Levenshtein.distance, score_cutoff=cutoff, limit=_MAX_SOUND_ALIKES)
        return [(texts[index], _SOUND_DISTANCE_DECAY**distance) for _, distance, index in matches]

    def _read_fragment(self, segment: Segment) -> dict[str, float]:
        """Return the readings of a sign, or of letters that are attached to digits."""
        if segment.text.isalnum():
            return {segment.text: 1.0, **({"0": 1.0} if segment.text == "o" else {})}
        return {"": _POSSIBLE, **self._aliases.get(segment.text, {}), segment.text: 1.0}

    def _compute_word_readings(
        self, word: str, letter: str, form: str, is_upper: bool, has_code_words: bool
    ) -> tuple[dict[str, float], float]:
        """Return the readings of an alphabetic `word` and its outside weight. `letter` and `form` are its segment's."""
        is_carrier = bool(self.carriers.match_phrase((word,), 0)[0])
        is_stop_word = is_carrier or word in self._stop_words
        aliases = {text: w * _POSSIBLE if is_carrier else w for text, w in self._aliases.get(word, {}).items()}
        is_chunk = len(word) <= _MAX_CHUNK_LENGTH or set(word).isdisjoint("aeiouy")
        readings = {"": _POSSIBLE, word: self._chunk_weight, **aliases}
        outside_weight = 1.0
        if form == "separator" or word in self._filled_pauses:
            readings |= {"": 1.0, word: _LIKELY if is_upper else max(self._chunk_weight, _UNLIKELY)}
            outside_weight = 0.99
        elif form == "homophone":
            readings |= {letter: 1.0, **({"0": 1.0} if letter == "o" else {})}
            outside_weight = _POSSIBLE if len(word) == 1 else _LIKELY
        elif word in self._number_homophones:
            digits = self.parser.split_segments((self._number_homophones[word],))[0].text
            readings["".join(filter(str.isdecimal, digits))] = 1.0
            outside_weight = _LIKELY
        elif is_upper or (is_chunk and not is_stop_word):
            readings[word], outside_weight = 1.0, _POSSIBLE
        elif has_code_words and not is_stop_word:
            readings.setdefault(word[0], _UNLIKELY)
            key = self._g2p.encode_word(word)
            scorer = Levenshtein.normalized_distance
            if match := process.extractOne(
                key, self._code_word_keys, scorer=scorer, score_cutoff=_MAX_CODE_WORD_DISTANCE
            ):
                readings[self.parser.code_words[match[2]]] = _LIKELY
        if self._symbols.match_phrase((word,), 0)[1] == "+":
            readings["+"] = 1.0
        return readings, outside_weight


def sort_readings(readings: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    return tuple(sorted(readings.items(), key=lambda reading: -reading[1]))


def add_overlap_reading(position: Position, previous: Position) -> Position:
    """Return `position` with a reading that lacks a letter which it shares with `previous`, as in "b e ER t".

    A recognizer that groups letters into chunks often repeats one at the seam.
    """
    if (
        position.is_explicit
        or not position.text.isalpha()
        or position.text[:1] != previous.text[-1:]
        or len(position.text + previous.text) < 3
    ):
        return position
    return position._replace(readings=sort_readings(dict(position.readings) | {position.text[1:]: 0.5}))


def _is_written_code(word: str) -> bool:
    return len(word) >= _MIN_WRITTEN_CODE_LENGTH and not word.isalpha() and any(map(str.isalpha, word))


def _read_characters(segment: Segment, following: Segment | None, word: str) -> dict[str, float]:
    """Return the readings of letters or digits. Spoken numbers can be divided in more than one way."""
    text = segment.text if segment.text.isascii() or segment.form != "word" else segment.text[:-1]
    readings = {text: 1.0}
    if text == "w" and segment.form == "letter" and segment.first < segment.last:
        readings["uu"] = _POSSIBLE
    elif text == "o" and len(word) == 1:
        readings["0"] = _LIKELY
    elif text.isdecimal() and segment.form != "explicit" and text[0] != "0":
        if segment.first < segment.last:  # "eight hundred five" is 805, or 800 and 5
            for cut in reversed(range(1, len(text))):
                if remainder := text[cut:].lstrip("0"):
                    readings[text[:cut].ljust(len(text), "0") + remainder] = 0.6 if len(text) - cut > 1 else _POSSIBLE
        if following and following.text[:1] in "123456789" and text.endswith("0" * len(following.text)):
            readings[text[: -len(following.text)]] = _LIKELY  # "160 8" is how "a hundred sixty eight" may be written
    return readings


def _remove_denied_value(positions: Lattice, negation: range) -> Lattice:
    start = next((index for index, position in enumerate(positions) if position.first >= negation.stop), len(positions))
    end = next((index for index in range(start, len(positions)) if positions[index].outside_weight == 1), None)
    return positions[:start] + (positions[end:] if end is not None else ())


def apply_corrections(positions: Lattice, cues: list[range], transcript: Transcript) -> list[tuple[Lattice, float]]:
    """Return the lattices that the corrections at `cues` may have been meant to give, with weights of at most 1."""
    variants = [(positions, 1.0)]
    for cue in cues[:_MAX_CORRECTED_VARIANTS]:
        next_start = next((other.start for other in cues if other.start > cue.start), len(transcript.words))
        corrected = [
            (lattice, weight * relative_weight)
            for original, weight in variants
            for lattice, relative_weight in _splice_lattice(original, cue, next_start, transcript.words[cue.start])
        ]
        variants = sorted(corrected, key=lambda variant: -variant[1])[:_MAX_CORRECTED_VARIANTS]
    return variants


def _splice_lattice(lattice: Lattice, cue: range, repair_end: int, cue_word: str) -> Iterator[tuple[Lattice, float]]:
    before = [position for position in lattice if position.last < cue.start]
    after = [position for position in lattice if position.first >= cue.stop]
    while before and before[-1].outside_weight > _LIKELY:
        before.pop()
    while after and after[0].outside_weight > _LIKELY and after[0].first < repair_end:
        del after[0]
    start = next((index + 1 for index in reversed(range(len(before))) if before[index].outside_weight == 1), 0)
    end = next((i for i, p in enumerate(after) if p.outside_weight == 1 or p.first >= repair_end), len(after))
    original, repair = _split_characters(before[start:]), _split_characters(after[:end])
    if not (original and repair):
        yield lattice, 1.0
        return
    for spliced, weight in splice_correction(original, repair, lambda position: position.text):
        yield (*before[:start], *spliced, *after[end:]), weight
    if len(cue) == 1 and len(cue_word) == 2:
        yield (*before, Position(((cue_word, 1.0),), cue.start, cue.start), *after), _UNLIKELY


def _split_characters(positions: Sequence[Position]) -> list[Position]:
    characters = []
    for position in positions:
        if len(position.text) == 1:
            characters.append(position._replace(is_delimited=False))
        else:
            characters += [Position(((character, 1.0),), position.first, position.last) for character in position.text]
    return characters


def compute_edge_weights(lattice: Lattice) -> tuple[list[float], list[float]]:
    """Return the weights with which a value starts, and ends, at each of the `len(lattice) + 1` boundaries."""

    def extend_outside(weight: float, position: Position) -> float:
        return max(weight, _SEPARATE_MENTION) if position.outside_weight == 1 else weight * position.outside_weight

    starts = list(accumulate(lattice, extend_outside, initial=1.0))
    ends = list(accumulate(reversed(lattice), extend_outside, initial=1.0))[::-1]
    for index, position in enumerate(lattice):
        if position.is_delimited:
            starts[index], ends[index] = max(starts[index], _POSSIBLE), max(ends[index], _POSSIBLE)
    return starts, ends


def trim_lattice(lattice: Lattice) -> Lattice:
    """Return `lattice` without the ordinary words at its edges."""
    indices = [index for index, position in enumerate(lattice) if position.outside_weight <= _LIKELY]
    return lattice[indices[0] : indices[-1] + 1] if indices else ()


def get_best_text(lattice: Lattice) -> str:
    """Return the most probable characters of `lattice`, without the ordinary words at its edges."""
    return "".join(position.text for position in trim_lattice(lattice))


def build_confusion_network(lattices: Sequence[tuple[Lattice, float]]) -> Lattice:
    """Return a lattice in which the weighted `lattices` vote on each character of the first; empty if all agree."""
    reference = trim_lattice(lattices[0][0])
    pivot = get_best_text(reference)
    # Odd columns are the pivot's characters, and even columns the gaps around them.
    columns: list[Counter[str]] = [Counter() for _ in range(2 * len(pivot) + 1)]
    texts = [(get_best_text(lattice), weight) for lattice, weight in lattices]
    texts = [(text, w) for text, w in texts if Levenshtein.normalized_distance(pivot, text) <= _MAX_VOTING_DISTANCE]
    if not pivot or len({text for text, _ in texts}) < 2:
        return ()
    total = sum(weight for _, weight in texts)
    for text, weight in texts:
        votes = [character for letter in pivot for character in ("", letter)] + [""]
        for edit in Levenshtein.editops(pivot, text):
            if edit.tag == "insert":
                votes[2 * edit.src_pos] += text[edit.dest_pos]
            else:
                votes[2 * edit.src_pos + 1] = text[edit.dest_pos] if edit.tag == "replace" else ""
        for column, vote in zip(columns, votes, strict=True):
            column[vote] += weight / total  # type: ignore[assignment]
    first, last = reference[0].first, reference[-1].last
    template = Position((), first, last, is_explicit=any(position.is_explicit for position in reference))
    return tuple(template._replace(readings=tuple(column.most_common())) for column in columns if set(column) != {""})
