"""Values that a grammar parses from each hypothesis: numbers, money, dates, times, durations and email addresses."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime

import numpy as np

from mondegreen.extraction.corrections import find_corrections, is_negated, splice_correction
from mondegreen.extraction.decoder import Decoder, Evidence, Form, WordSpan
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization import ParsedValue, ValueParser
from mondegreen.normalization.emails import EMAIL_ADDRESS, EmailFinder
from mondegreen.normalization.tokens import get_scanner
from mondegreen.results import Match
from mondegreen.text.locales import get_locale
from mondegreen.text.tokenization import split_words

_CANONICAL_FORMS = {
    "date": re.compile(r"\d{4}-\d\d(-\d\d)?"),
    "time": re.compile(r"\d\d:\d\d"),
    "duration": re.compile(r"PT?\d[\dYMWDTHS.]*"),
    "money": re.compile(r"-?\d+\.\d\d( [A-Z]{3})?|-?\d+ [A-Z]{3}"),
    "number": re.compile(r"-?\d+(\.\d*[1-9])?"),
}
_MAX_FALSE_START_LENGTH = 4


class ParsedValueDecoder(Decoder):
    model_name = "parsed"
    verification_threshold = 0.8
    min_open_odds, min_listed_odds = 0.25, 0.5
    min_listed_runner_up_odds = 2.5

    def __init__(self, parser: ValueParser, language: str, forms: Sequence[Form], is_closed: bool) -> None:
        super().__init__(forms, is_closed)
        self._parser, self._locale = parser, get_locale(language)
        self._value_by_key = {self._normalize_value(value): value for form, value in forms if form == value}
        self._synonyms = {split_words(form): value for form, value in forms if form != value}
        if canonical_form := _CANONICAL_FORMS.get(parser.value_type.type):  # a list may hold phrases: "the minimum"
            phrases = (value for key, value in self._value_by_key.items() if not canonical_form.fullmatch(key))
            self._synonyms |= {split_words(phrase): phrase for phrase in phrases}
        self._synonym_lengths = sorted({len(words) for words in self._synonyms} - {0}, reverse=True)

    def collect_evidence(self, transcripts: list[Transcript], now: datetime, claim: str | None) -> Evidence:
        claim_key = claim and self._normalize_value(claim)
        rows: dict[str | None, Match] = {}
        mentions: list[tuple[WordSpan, ParsedValue]] = []
        has_adjacent_number = []
        for transcript in transcripts:
            parsed = list(self._parse_transcript(transcript, now))
            synonyms = [] if any(self._find_listed(m.value) for m in parsed) else list(self._find_synonyms(transcript))
            for mention in synonyms or parsed:
                if is_negated(transcript.words, mention.first, self._locale.language):
                    continue
                value = mention.value if synonyms else self._find_listed(mention.value) or mention.value
                value = claim if value and claim_key in (mention.value, self._normalize_value(value)) else value
                neighbors = transcript.words[: mention.first][-1:] + transcript.words[mention.last + 1 :][:1]
                has_adjacent_number.append(any(map(get_scanner(self._locale).can_start_number, neighbors)))
                rows.setdefault(value, "synonym" if synonyms else "type")
                mentions.append(
                    (WordSpan(transcript.index, mention.first, mention.last), mention._replace(value=value))
                )
        support = np.array([[mention.value == value for _, mention in mentions] for value in rows], bool)
        features = {
            "repair_count": np.array([mention.repair_count for _, mention in mentions]),
            # Digits beside the mention may be a part of the value that the grammar could not place.
            "has_adjacent_number": np.array(has_adjacent_number, float),
            "is_invalid": np.array([mention.value is None for _, mention in mentions], float),
        }
        return Evidence(list(rows), list(rows.values()), [span for span, _ in mentions], support, features)

    def _parse_transcript(self, transcript: Transcript, now: datetime) -> Iterator[ParsedValue]:
        mention = self._parser.parse_span(transcript.words, now)
        if self._parser.value_type.type == "date" and not (mention and mention.value):
            mention = self._parse_restarted_date(transcript, now) or mention
        if mention:
            yield mention

    def _parse_restarted_date(self, transcript: Transcript, now: datetime) -> ParsedValue | None:
        """Return the date that follows a false start with no correction cue: "2nd of May 2nd of June 1978".

        Words are a false start only if they also form a date when they replace as many words of the restart.
        """
        words, can_start_number = transcript.words, get_scanner(self._locale).can_start_number
        start = next((index for index, word in enumerate(words) if can_start_number(word)), len(words))
        for length in range(2, min(_MAX_FALSE_START_LENGTH, (len(words) - start - 1) // 2) + 1):
            restart = start + length
            if not transcript.gaps[restart].isspace():  # "3 May - 5 May 1990" is a range
                continue
            repair = self._parser.parse_span(words[restart:], now)
            if not (repair and repair.value and repair.first == 0 and repair.last >= length):
                continue
            original = self._parser.parse_span(words[start:restart] + words[restart + length :], now)
            if original and original.value and original == ParsedValue(0, repair.last, original.value):
                return ParsedValue(start, restart + repair.last, repair.value, 1)
        return None

    def _find_listed(self, key: str | None) -> str | None:
        """Return the listed value that a parsed value stands for. An amount need not repeat its currency."""
        if key is None:
            return None
        return self._value_by_key.get(key) or self._value_by_key.get(key.partition(" ")[0])

    def _find_synonyms(self, transcript: Transcript) -> Iterator[ParsedValue]:
        words, start = transcript.words, 0
        while self._synonyms and start < len(words):
            length = next((n for n in self._synonym_lengths if words[start : start + n] in self._synonyms), 0)
            if length:
                yield ParsedValue(start, min(start + length, len(words)) - 1, self._synonyms[words[start:][:length]])
            start += length or 1

    def _normalize_value(self, value: str) -> str:
        """Return a listed or claimed `value` as the parser writes it: "3 June 1974" gives "1974-06-03"."""
        if _CANONICAL_FORMS[self._parser.value_type.type].fullmatch(value):
            return value
        words = split_words(value)
        # A value that depends on the reference time ("tomorrow") equals no parsed value.
        first, second = (self._parser.parse_span(words, datetime.combine(day, datetime.min.time())) for day in _DAYS)
        return first.value if first and first.value and first == second else value


_DAYS = date(2030, 1, 1), date(2031, 6, 15)


class EmailDecoder(ParsedValueDecoder):
    def __init__(self, parser: ValueParser, language: str, forms: Sequence[Form], is_closed: bool) -> None:
        super().__init__(parser, language, forms, is_closed)
        self._finder = EmailFinder(parser.value_type, self._locale)

    def _parse_transcript(self, transcript: Transcript, now: datetime) -> Iterator[ParsedValue]:
        words = transcript.words
        parts = self._finder.split_parts(words, transcript.gaps)
        written = list(_find_written_addresses(transcript))
        mentions = written or self._finder.find_addresses(parts, words)
        cues = find_corrections(transcript, self._locale.language)
        cues = [cue for cue in cues if not any(m.first <= cue.start <= m.last and written for m in mentions)]
        # "No" within "j no at example dot com" is a cue only if a whole address comes before it.
        for cue in reversed(cues):
            before = self._finder.find_addresses([part for part in parts if part.last < cue.start], words)
            repair = [part for part in parts if part.first >= cue.stop]
            if not (before and any(part.form != "word" for part in repair)):
                continue
            if any(part.text == "@" for part in repair[1:]):
                mentions = [m for m in written if m.first >= cue.stop] or self._finder.find_addresses(repair, words)
                break
            address = [part for part in parts if before[-1].first <= part.first and part.last <= before[-1].last]
            spliced = splice_correction(address, repair, lambda part: part.text)[0][0]
            mentions = [mention._replace(repair_count=1) for mention in self._finder.find_addresses(spliced, words)]
            break
        yield from mentions

    def _normalize_value(self, value: str) -> str:
        return value.lower()


def _find_written_addresses(transcript: Transcript) -> Iterator[ParsedValue]:
    for match in EMAIL_ADDRESS.finditer(transcript.text):
        indices = [
            i for i, (start, end) in enumerate(transcript.offsets) if match.start() < end and start < match.end()
        ]
        first = indices[0]
        # In "jo dot reed@example.com" the recognizer has joined only the end of the address.
        if not (first and transcript.words[first - 1] in ("dot", "underscore", "dash", "hyphen")):
            yield ParsedValue(first, indices[-1], match[0].lower())
