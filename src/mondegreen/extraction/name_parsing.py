"""Resolve what a caller adds to a name: spelling after it, hints such as "with an e", corrections and denials."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from mondegreen.extraction.corrections import find_corrections, find_negations
from mondegreen.extraction.lattice import (
    Lattice,
    LatticeBuilder,
    Position,
    add_overlap_reading,
    apply_corrections,
    sort_readings,
)
from mondegreen.extraction.phonetics import PhoneticEncoder
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization.grammars.answers import get_answer_vocabulary, get_phrase_table
from mondegreen.normalization.name_model import NameModel
from mondegreen.normalization.spelling import Segment
from mondegreen.text.non_speech import get_filled_pauses

WORD_BOUNDARY = " "
MAX_NAME_WORDS = 5
# A boundary may lie outside the name at no cost, but unlike a spoken word it has an outside weight below 1.
_BOUNDARY_WEIGHT = 0.99
# No name has this many words, so each stands for its initial.
_MIN_ACROSTIC_LENGTH = 8
_MAX_HINT_LENGTH = 2
_MAX_HINTED_WORD_LENGTH = 30
_MIN_SPELLED_LENGTH = 3
# A spelled run repeats a spoken word if it is this similar. After a cue such as "that's", less is enough.
_MIN_RESPELLING_SIMILARITY, _MIN_CUED_RESPELLING_SIMILARITY = 0.7, 0.35


class Token(NamedTuple):
    text: str
    """Normalized."""
    written: str
    """With the hypothesis's case and apostrophes, and a hyphen before it if it has one."""
    first: int
    last: int
    kind: Literal["name", "function", "carrier"]


class SpokenName(NamedTuple):
    tokens: list[Token]
    introduced: set[int]
    """The indices of the words that follow a phrase such as "my name is"."""


class SpelledName(NamedTuple):
    lattice: Lattice
    """Its readings may be `WORD_BOUNDARY`."""


class NameParser:
    def __init__(self, builder: LatticeBuilder, encoder: PhoneticEncoder, model: NameModel) -> None:
        self._builder, self._encoder, self._model = builder, encoder, model
        vocabulary = get_answer_vocabulary(builder.language)
        self._hint_links = get_phrase_table(vocabulary.hint_links)
        self._function_words = frozenset(vocabulary.function_words.split())
        self._filled_pauses = get_filled_pauses(builder.language)

    def parse_name(self, transcript: Transcript) -> SpokenName | SpelledName:
        """Return the words of the name in `transcript`, or its lattice if any of it is spelled."""
        words, language = transcript.words, self._builder.language
        carriers = self._builder.carriers.find_spans(words)
        cues = find_corrections(transcript, language)
        segments = self._builder.parser.split_segments(words)
        for negation in find_negations(words, language):
            end = min((span.start for span in carriers + cues if span.start > negation.stop), default=len(words))
            segments = [segment for segment in segments if not negation.start <= segment.first < end]
        segments, hinted = self._apply_hints(segments, transcript)
        carrier_lengths = {index: len(span) for span in carriers + cues for index in span}
        if self._is_spelled([s for s in segments if carrier_lengths.get(s.first, 0) < 2], transcript):
            return SpelledName(self._build_lattice(transcript, segments, hinted, carrier_lengths, cues))
        if not (carriers or cues) and self._is_acrostic(transcript):
            return SpelledName(tuple(Position(((word[0], 1.0),), index, index) for index, word in enumerate(words)))
        tokens = []
        is_title = len(words) > 1 and all(len(word) > 1 and word.istitle() for word in transcript.raw_words)
        for index in sorted({index for segment in segments for index in range(segment.first, segment.last + 1)}):
            word, length = words[index], carrier_lengths.get(index, 0)
            if length < 2 and word not in self._filled_pauses:
                written = "-" * (transcript.gaps[index] == "-") + hinted.get(index, transcript.raw_words[index])
                is_function_word = (word in self._function_words and not is_title) or not word.isalpha()
                kind: Literal["name", "function", "carrier"] = "function" if is_function_word else "name"
                tokens.append(Token(hinted.get(index, word), written, index, index, "carrier" if length else kind))
        for cue in cues:
            tokens = self._correct_words(tokens, cue)
        return SpokenName(tokens, {span.stop for span in carriers if len(span) > 1})

    def _is_spelled(self, segments: list[Segment], transcript: Transcript) -> bool:
        """Two initials, or two code words ("Mike Lima"), are still a spoken name."""
        lengths = [len(transcript.words[segment.first]) for segment in segments]
        letter_count = sum(
            s.form == "letter" or (s.form == "homophone" and n < 3) for s, n in zip(segments, lengths, strict=True)
        )
        is_chunked = max(lengths, default=9) <= 3 and 2 * sum(length <= 2 for length in lengths) > len(lengths)
        is_chunked &= not all(word.istitle() or word.upper() == word.lower() for word in transcript.raw_words)
        has_letter = any(segment.form == "letter" for segment in segments)
        return (
            any(segment.form == "explicit" for segment in segments)
            or (has_letter and letter_count >= _MIN_SPELLED_LENGTH)
            or (has_letter and sum(length <= 2 for length in lengths) > _MIN_SPELLED_LENGTH)
            or (is_chunked and len(lengths) >= _MIN_SPELLED_LENGTH and not self._function_words >= {*transcript.words})
        )

    def _is_acrostic(self, transcript: Transcript) -> bool:
        """Return whether `transcript` spells with improvised code words: "Anna Dorota Anna Marek ..."."""
        words = transcript.words
        return (
            len(words) >= _MIN_ACROSTIC_LENGTH
            and all(word.isalpha() and len(word) > 2 and word not in self._function_words for word in words)
            and 4 * sum(word.istitle() for word in transcript.raw_words) >= 3 * len(words)
        )

    def _apply_hints(self, segments: list[Segment], transcript: Transcript) -> tuple[list[Segment], dict[int, str]]:
        """Return `segments` without the hints, and the spelling that they give to each word index."""
        hinted: dict[int, str] = {}
        words = transcript.words
        for link in self._hint_links.find_spans(words):
            letters, end = _read_hint([s for s in segments if s.first >= link.stop], words)
            if not letters and len(link) > 1 and words[link.stop - 1] == "a":  # "with a" for "with an a"
                letters, end = "a", link.stop
            targets = [s.first for s in segments if s.last < link.start and len(words[s.first]) > 2]
            targets = [index for index in targets if words[index] not in self._function_words][-2:]
            if letters and targets:
                options = [
                    (cost + 3 * (index != targets[-1]), index, spelling)
                    for index in targets
                    for cost, spelling in self._iter_hinted_spellings(hinted.get(index, words[index]), letters)
                ]
                _, index, spelling = min(options)
                hinted |= {} if spelling == words[index] else {index: spelling}
                segments = [segment for segment in segments if not link.start <= segment.first < end]
        return segments, hinted

    def _iter_hinted_spellings(self, word: str, letters: str) -> Iterator[tuple[float, str]]:
        """Yield the spellings of `word` that hold `letters`. The cost rises with the change in sound and rarity."""
        is_single = len(letters) == 1
        if letters in word or len(word) > _MAX_HINTED_WORD_LENGTH:
            yield 0.0, word
            return
        key, score = self._encoder.encode_words((word,)), self._model.score_name((word,))
        for start in range(len(word) + 1):
            for end in range(start, min(start + 1 + is_single, len(word)) + 1):
                spelling = word[:start] + letters + word[end:]
                distance = Levenshtein.distance(key, self._encoder.encode_words((spelling,)))
                yield distance + max(score - self._model.score_name((spelling,)), -2) / 2 + 1, spelling

    def _correct_words(self, tokens: list[Token], cue: range) -> list[Token]:
        """Return `tokens` with the words after `cue` in place of those that they correct."""
        original = [token for token in tokens if token.last < cue.start and token.kind == "name"]
        rest = [token for token in tokens if token.first >= cue.stop]
        repair = [token for token in rest if token.kind == "name"]
        if not (original and repair):
            return tokens
        if len(repair) >= min(len(original), 2):
            return rest
        similarities = [self._measure_similarity(token.text, repair[0].text) for token in original]
        index = max(range(len(original)), key=lambda index: (similarities[index], index))
        original[index] = repair[0]
        return original

    def _build_lattice(
        self,
        transcript: Transcript,
        segments: list[Segment],
        hinted: dict[int, str],
        carrier_lengths: dict[int, int],
        cues: list[range],
    ) -> Lattice:
        words = transcript.words
        has_code_words = sum(word in self._builder.parser.code_words for word in words) > 1
        # Whisper writes "J-O-N S-M-I-T-H", where a gap without a hyphen divides two words.
        has_hyphens = 2 * transcript.gaps.count("-") > len(words)
        positions: list[Position] = []
        for segment, position in zip(segments, self._builder.build_positions(transcript, segments), strict=True):
            word = hinted.get(segment.first, words[segment.first])
            previous = positions[-1] if positions and positions[-1].outside_weight < _BOUNDARY_WEIGHT else None
            is_chunk = len(word) <= 2 and (previous is not None or word not in self._function_words)
            is_carrier_chunk = is_chunk and (previous is not None or carrier_lengths.get(segment.first) == 1)
            is_code_word = word in self._builder.parser.code_words and segment.form != "explicit"
            if has_hyphens and transcript.gaps[segment.first] != "-":
                positions.append(_build_boundary(segment.first))
            if segment.form == "separator" or (segment.first in carrier_lengths and not is_carrier_chunk):
                position = _build_boundary(segment.first)
                if len(word) <= 2:  # "I am e l i a"
                    position = position._replace(readings=(*position.readings, (word, 0.3)))
            elif is_code_word and not has_code_words:
                position = Position(((word, 1.0), (segment.text, 0.2)), segment.first, segment.last, 1.0)
            elif word.isalpha() and (segment.form == "word" or segment.first in carrier_lengths):
                position = self._read_word(position, word, is_chunk)
            elif len(word) == 1:  # "a" and "i" are letters here
                position = position._replace(
                    readings=tuple(reading for reading in position.readings if reading[0]) or position.readings
                )
            positions.append(add_overlap_reading(position, previous) if previous else position)
        positions = self._merge_respellings(positions)
        cues = [cue for cue in cues if not (len(words[cue.start]) == 2 and _is_within_chunks(cue, words))]
        lattice = apply_corrections(tuple(positions), cues, transcript)[0][0]
        # Every spoken word that remains is a part of the name, and two in a row are two words of it.
        parts: list[Position] = []
        for previous, position in zip((None, *lattice), lattice, strict=False):
            if previous and previous.outside_weight == position.outside_weight == 1:
                parts.append(_build_boundary(position.first)._replace(readings=((WORD_BOUNDARY, 1.0), ("", 0.5))))
            parts.append(position._replace(outside_weight=0.0) if position.outside_weight == 1 else position)
        return tuple(parts)

    def _read_word(self, position: Position, word: str, is_chunk: bool) -> Position:
        """Return `position` with the readings that `word` has within a name: letters in a chunk, or a spoken word."""
        readings = dict(position.readings)
        if word in self._filled_pauses:
            return position._replace(
                outside_weight=0.0, readings=sort_readings(readings | {word: 1.0 * is_chunk or 0.1})
            )
        is_letter_alias = len(position.text) == 1 and position.readings[0][1] >= 0.5
        is_function_word = word in self._function_words and not is_chunk
        readings |= {word: 0.3} if is_letter_alias or is_function_word else {word: 1.0, "": 0.005}
        is_spoken = len(word) > 2 and not is_letter_alias and not is_function_word
        outside_weight = 1.0 if is_spoken else 0.5 if is_function_word else 0.0
        if is_spoken:
            del readings[""]
        return Position(sort_readings(readings), position.first, position.last, outside_weight)

    def _merge_respellings(self, positions: list[Position]) -> list[Position]:
        """Return `positions` with each spelled run in place of the spoken words that it repeats.

        A spoken word has the outside weight 1.
        """
        units: list[list[Position]] = []
        for _, group in groupby(positions, lambda p: p.first + 2 if p.outside_weight == 1 else p.text == WORD_BOUNDARY):
            units.append(list(group))
        spoken = [index for index, unit in enumerate(units) if unit[0].outside_weight == 1]
        for index, run in enumerate(units):
            text = "".join(position.text for position in run)
            if len(run) < 2 or index in spoken or text.isspace():
                continue
            before = [other for other in spoken if other < index][-MAX_NAME_WORDS:]
            choices = [before[start:end] for end in range(len(before), 0, -1) for start in reversed(range(end))]
            choices += [[other] for other in spoken if other > index][:1]
            similarities = [self._measure_similarity("".join(units[i][0].text for i in c), text) for c in choices]
            is_cued = (
                bool(before) and before[-1] < index - 1 and any(p.text == WORD_BOUNDARY for p in units[index - 1][-1:])
            )
            threshold = _MIN_CUED_RESPELLING_SIMILARITY if is_cued else _MIN_RESPELLING_SIMILARITY
            best = choices[similarities.index(max(similarities))] if choices else []
            words = [units[other][0].text for other in best]
            if any(units[other][0].text[:-2].startswith(text) for other in before):
                units[index] = []  # only the start of the word was spelled
            elif best and max(similarities) >= threshold:
                for other in best:
                    units[other] = []
                    spoken.remove(other)
                units[index], units[min(best[0], index)] = [], _insert_boundaries(run, words)
        return [position for unit in units for position in unit]

    def _measure_similarity(self, spoken: str, spelled: str) -> float:
        keys = self._encoder.encode_words((spoken,)), self._encoder.encode_words((spelled,))
        return max(Indel.normalized_similarity(spoken, spelled), Levenshtein.normalized_similarity(*keys) - 0.1)


def _build_boundary(word_index: int) -> Position:
    return Position(((WORD_BOUNDARY, 1.0),), word_index, word_index, _BOUNDARY_WEIGHT)


def _read_hint(segments: list[Segment], words: Sequence[str]) -> tuple[str, int]:
    """Return the letters of the hint that `segments` start with, and the index of the word after it."""
    letters, end = "", 0
    if len(segments) > 1 and segments[0].text in ("1", "2"):  # "with two l's"
        letter = segments[1].text.removesuffix("s") or "s"
        return (letter * int(segments[0].text), segments[1].last + 1) if len(letter) == 1 else ("", 0)
    for segment in segments:
        is_letter = segment.form in ("letter", "explicit", "homophone") and len(words[segment.first]) != 4
        is_chunk = not letters and segment.form == "word" and len(segment.text) == _MAX_HINT_LENGTH
        if not (is_letter or is_chunk) or len(letters + segment.text) > _MAX_HINT_LENGTH:
            break
        letters, end = letters + segment.text, segment.last + 1
    return letters, end


def _is_within_chunks(cue: range, words: Sequence[str]) -> bool:
    """Return whether a two-letter `cue` is probably letters, since other letters are written in pairs too."""
    return len(cue) == 1 and any(len(word) == 2 for index, word in enumerate(words) if index != cue.start)


def _insert_boundaries(run: list[Position], words: list[str]) -> list[Position]:
    """Return `run`, which spells `words`, with a word boundary at each edge and where each of `words` ends."""

    def measure_distance(cut: int) -> int:
        head, tail = ("".join(position.text for position in part) for part in (run[:cut], run[cut:]))
        return Levenshtein.distance(head, words[0]) + Levenshtein.distance(tail, "".join(words[1:]))

    boundary = _build_boundary(run[0].first)
    if len(words) == 1 or len(run) == 1:
        return [boundary, *run, _build_boundary(run[-1].last)]
    cut = min(range(1, len(run)), key=measure_distance)
    return [boundary, *run[:cut], *_insert_boundaries(run[cut:], words[1:])]
