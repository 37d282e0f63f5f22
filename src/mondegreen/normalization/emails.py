"""Email addresses, written or dictated: "jo dot reed at example dot com"."""

import re
from collections.abc import Sequence
from datetime import datetime
from random import Random

from anyascii import anyascii

from mondegreen.normalization.grammars.answers import get_answer_vocabulary, get_phrase_table
from mondegreen.normalization.name_model import load_name_model
from mondegreen.normalization.spelling import Segment, get_spelling_parser
from mondegreen.normalization.value_types import ParsedValue, ValueType
from mondegreen.text.locales import Locale
from mondegreen.text.non_speech import get_filled_pauses
from mondegreen.text.tokenization import Words

EMAIL_ADDRESS = re.compile(
    r"(?<![\w.+'-])[\w+'-]{1,64}+(?:\.[\w+'-]{1,64}+){0,8}@(?:\w[\w-]{0,62}+\.){1,8}[a-z]{2,24}(?![\w@-])",
    re.IGNORECASE,
)
_SYMBOLS = frozenset("@._-+")
_SAMPLE_DOMAINS = ("example.com", "mail.example.org", "example.co.uk", "post.example.net")


class EmailFinder:
    def __init__(self, value_type: ValueType, locale: Locale) -> None:
        self._language = locale.language
        self._parser = get_spelling_parser(locale)
        vocabulary = get_answer_vocabulary(locale.language)
        self._symbol_entries = vocabulary.symbols or get_answer_vocabulary("en").symbols
        self._symbols, self._carriers = get_phrase_table(self._symbol_entries), get_phrase_table(vocabulary.carriers)
        self._function_words = frozenset(vocabulary.function_words.split())
        self._filled_pauses = get_filled_pauses(locale.language)

    def find_values(self, words: Words, now: datetime, lenient: bool) -> list[ParsedValue]:
        return self.find_addresses(self.split_parts(words, [""] * len(words)), words)

    def split_parts(self, words: Words, gaps: Sequence[str]) -> list[Segment]:
        """Return the symbols, letters, digits and words of `words`. `gaps` holds the raw text before each word."""
        parts: list[Segment] = []
        segments = self._parser.split_segments(words)
        end = 0
        for index, segment in enumerate(segments):
            first, last = segment.first, segment.last
            if first < end or words[first] in self._filled_pauses:
                continue
            gap = gaps[first].strip() if "@" in gaps[first] else gaps[first]
            # Hyphens between single letters are how a recognizer writes spelling: "J-O-E".
            is_spelling_hyphen = gap == "-" and len(words[first]) == len(words[first - 1]) == 1
            if first and gap in _SYMBOLS and not is_spelling_hyphen and segments[index - 1].last < first:
                parts.append(Segment(first, first, gap, "separator"))
            length, symbol = self._symbols.match_phrase(words, first)
            if length:
                end = first + length
                parts.append(Segment(first, end - 1, symbol, "separator"))
            elif first == last and words[first].isalpha() and not _is_spelled(segments, index):
                parts.append(Segment(first, last, words[first], "word"))  # "mike" is no m in "mike dot hotel"
            else:
                parts.append(segment)
        return parts

    def find_addresses(self, parts: list[Segment], words: Words) -> list[ParsedValue]:
        """Return the addresses in `parts`, the result of `split_parts(words)`."""
        carriers = {index for span in self._carriers.find_spans(words) for index in span}
        mentions = []
        for position in [index for index, part in enumerate(parts) if part.text == "@"]:
            start, end = self._find_local_start(parts, position, carriers), _find_domain_end(parts, position)
            address = anyascii("".join(part.text for part in parts[start:end]))
            if EMAIL_ADDRESS.fullmatch(address):
                mentions.append(ParsedValue(parts[start].first, parts[end - 1].last, address))
        return mentions

    def sample_phrase(self, rng: Random, now: datetime) -> tuple[str, str]:
        model = load_name_model(self._language)
        local_part = model.sample_word("given", rng) + rng.choice("._") + model.sample_word("family", rng)
        address = f"{local_part}@{rng.choice(_SAMPLE_DOMAINS)}"
        names = {entry[-1]: entry[:-2].replace("_", " ") for entry in reversed(self._symbol_entries.split())}
        return "".join(f" {names[character]} " if character in names else character for character in address), address

    def _find_local_start(self, parts: list[Segment], position: int, carriers: set[int]) -> int:
        """Return the index in `parts` at which the local part before the "@" at `position` starts."""
        start = position
        while start and parts[start - 1].text != "@":
            part = parts[start - 1]
            is_filler = part.form == "word" and (part.first in carriers or part.text in self._function_words)
            # A word that a symbol follows belongs to the address whatever it is: "hello at example dot com".
            if is_filler and parts[start].text not in _SYMBOLS:
                break
            start -= 1
        return start


def _is_spelled(segments: list[Segment], index: int) -> bool:
    """Return whether `segments[index]` is a number, or a letter next to another letter."""
    neighbors = segments[max(index - 1, 0) : index] + segments[index + 1 : index + 2]
    has_letter_neighbor = any(neighbor.form in ("letter", "explicit") for neighbor in neighbors)
    return segments[index].form == "digits" or (segments[index].form != "word" and has_letter_neighbor)


def _find_domain_end(parts: list[Segment], position: int) -> int:
    """Return the index in `parts` after the top-level domain that follows the "@" at `position`."""
    end, has_dot = position + 1, False
    while end < len(parts) and parts[end].text != "@":
        previous, part = parts[end - 1], parts[end]
        is_letter_run = len(previous.text) == len(part.text) == 1
        if has_dot and not (previous.text in _SYMBOLS or part.text in _SYMBOLS or is_letter_run):
            break
        has_dot |= part.text == "."
        end += 1
    return end
