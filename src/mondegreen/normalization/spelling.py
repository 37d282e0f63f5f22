"""Parse spelled letters and digits: "b for bravo", "double l", "triple seven"."""

from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from mondegreen.normalization.grammars.alphabets import ALPHABETS, NATO, Alphabet
from mondegreen.normalization.grammars.number_conventions import parse_pairs
from mondegreen.normalization.tokens import Token, get_scanner
from mondegreen.text.locales import Locale, get_locale
from mondegreen.text.tokenization import Words


class Segment(NamedTuple):
    """The characters that the words from `first` to `last`, inclusive, stand for."""

    first: int
    last: int
    text: str
    form: Literal["explicit", "letter", "homophone", "digits", "separator", "word"]
    """`explicit` can only be spelling ("b as in boy"); `homophone` is usually a word ("you")."""


class SpellingParser:
    def __init__(self, locale: Locale) -> None:
        self.alphabet = alphabet = ALPHABETS.get(locale.language, Alphabet())
        self.scanner = get_scanner(locale)
        self.code_words = {word: word[0] for word in f"{NATO} {alphabet.code_words}".split()}
        self._homophones = parse_pairs(alphabet.homophones)
        self._letters = self.code_words | parse_pairs(alphabet.letter_names) | self._homophones
        self._repeats = {
            word: int(count) for word, count in parse_pairs(self.scanner.numerals.conventions.repeats).items()
        }
        self._example_links = [entry.split("_") for entry in alphabet.example_links.split()]
        self._separators = frozenset(alphabet.separators.split())
        self._case_words = frozenset(alphabet.case_words.split())
        self._link_starts = frozenset(entry[0] for entry in self._example_links)
        self._is_cue = lru_cache(maxsize=1 << 13)(self._is_spelling_cue)
        self._is_part = lru_cache(maxsize=1 << 13)(self._can_be_spelling)

    def has_spelling_cue(self, words: Words) -> bool:
        """Return whether `words` may contain spelling. This is a fast filter that most sentences fail."""
        return any(map(self._is_cue, words)) or (
            not self._link_starts.isdisjoint(words)
            and any(word in self._homophones and link in self._link_starts for word, link in pairwise(words))
        )

    def has_spelled_run(self, words: Words) -> bool:
        """Return whether two adjacent `words` may be spelling. One letter among ordinary words is not."""
        return self.has_spelling_cue(words) and any(map(all, pairwise(map(self._is_part, words))))

    def split_segments(self, words: Words) -> list[Segment]:
        """Return `words` as consecutive segments: letters, digits, separators and other words."""
        tokens = self.scanner.scan_words(words)
        segments: list[Segment] = []
        index = 0
        while index < len(tokens):
            segment, index = self._parse_segment(tokens, index, words)
            segments.append(segment)
        return segments

    def _is_spelling_cue(self, word: str) -> bool:
        return word in self._repeats or (self._get_letter(word) is not None and word not in self._homophones)

    def _can_be_spelling(self, word: str) -> bool:
        groups = self._repeats, self._separators, self._case_words, self._link_starts, ("ray",)
        return bool(self._get_letter(word)) or any(word in g for g in groups) or self.scanner.can_affect_number(word)

    def _get_letter(self, word: str) -> str | None:
        # Only cased letters count: a Chinese character is a word of one character too.
        return word if len(word) == 1 and word.islower() else self._letters.get(word)

    def _parse_segment(self, tokens: list[Token], index: int, words: Words) -> tuple[Segment, int]:
        first, last, text, form = tokens[index]
        if form not in ("word", "oh"):
            digits = text.translate(_PUNCTUATION)
            digit_form: Literal["explicit", "digits"] = "explicit" if words[first] in self._repeats else "digits"
            return Segment(first, last, digits, digit_form if digits.isdigit() else "word"), index + 1
        if text in self._repeats or text in self._case_words:
            letter, end = self._parse_letter(tokens, index + 1)
            if letter is not None:
                count = self._repeats.get(text, 1)
                if text == "double" and letter.text == "u":
                    return Segment(first, letter.last, "w", "letter"), self._skip_example(tokens, end)
                if letter.form != "homophone" or len(tokens[index + 1].text) == 1:
                    return Segment(first, letter.last, letter.text * count, "explicit" if count > 1 else "letter"), end
                return Segment(first, letter.last, letter.text * count, "homophone"), end
        letter, end = self._parse_letter(tokens, index)
        return letter or Segment(first, last, text, "separator" if text in self._separators else "word"), end

    def _parse_letter(self, tokens: list[Token], index: int) -> tuple[Segment | None, int]:
        if len(pair := tokens[index : index + 2]) == 2 and (joined := pair[0].text + pair[1].text) in _SPLIT_CODE_WORDS:
            return Segment(pair[0].first, pair[1].last, joined[0], "letter"), index + 2
        letter = self._get_letter(tokens[index].text) if index < len(tokens) else None
        if letter is None:
            return None, index + 1
        first, last, text, _ = tokens[index]
        end = self._skip_example(tokens, index + 1)
        if end > index + 1:
            example = tokens[end - 1]
            is_homophone = text in self._homophones and (len(text) > 1 or tokens[index + 1].text == "like")
            if is_homophone and end - index == 3:  # "see for certain", "I like ice"
                is_example = self.code_words.get(example.text) == letter
            else:  # The example word is recognized more reliably than the letter, so it takes precedence.
                is_example = example.text[0] == letter or (
                    text not in self._homophones
                    and text not in self.code_words
                    and (end - index > 3 or example.text in self.code_words)
                )
            if is_example and example.form == "word":
                if example.text == "x" and end < len(tokens) and tokens[end].text == "ray":
                    end += 1
                return Segment(first, tokens[end - 1].last, example.text[0], "explicit"), end
        return Segment(first, last, letter, "homophone" if text in self._homophones else "letter"), index + 1

    def _skip_example(self, tokens: list[Token], index: int) -> int:
        if index < len(tokens) and tokens[index].text in self._link_starts:
            for link in self._example_links:
                end = index + len(link)
                if end < len(tokens) and [token.text for token in tokens[index:end]] == link:
                    return end + 1
        return index


_SPLIT_CODE_WORDS = ("xray", "foxtrot")
_PUNCTUATION = str.maketrans("", "", ".,:/-")


@lru_cache(maxsize=64)
def get_spelling_parser(locale: Locale) -> SpellingParser:
    return SpellingParser(locale)


def find_spelled_spans(words: Words, language: str) -> list[tuple[int, int, str]]:
    """Return (first index, last index, characters) for each spelled span of `words`."""
    parser = get_spelling_parser(get_locale(language))
    if not parser.has_spelled_run(words):
        return []
    spans = []
    for is_word, group in groupby(parser.split_segments(words), key=lambda segment: segment.form == "word"):
        run = [] if is_word else _trim_homophones([segment for segment in group if segment.form != "separator"], words)
        if is_spelling(run):
            spans.append((run[0].first, run[-1].last, "".join(resolve_characters(run))))
    return spans


def is_spelling(run: list[Segment]) -> bool:
    forms = [segment.form for segment in run]
    letters = forms.count("letter")
    return "explicit" in forms or letters > 1 or (letters == 1 and ("digits" in forms or len(run) > 2))


def _trim_homophones(run: list[Segment], words: Words) -> list[Segment]:
    """Return `run` without edge homophones, such as the "you" of "can you s m i t h", if letters are written singly."""
    if any(segment.form == "letter" and len(words[segment.first]) > 1 for segment in run):
        return run
    indices = [i for i, segment in enumerate(run) if segment.form != "homophone" or len(words[segment.last]) == 1]
    uses_letter_names = len(indices) < 3 or indices[-1] - indices[0] >= len(indices)
    return run if uses_letter_names else run[indices[0] : indices[-1] + 1]


def resolve_characters(run: list[Segment]) -> list[str]:
    """Return the characters of each segment of `run`. "Oh" is a zero next to a digit, and otherwise a letter."""
    characters = [segment.text for segment in run]
    for order in (range(len(run)), reversed(range(len(run)))):
        for index in order:
            neighbors = characters[max(index - 1, 0) : index + 2]
            if run[index].form == "homophone" and characters[index] == "o" and any(map(str.isdigit, neighbors)):
                characters[index] = "0"
    return characters
