"""The number scanner: it rewrites numerals as digits, so that "seven thirty" and "7 30" give the same tokens."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from mondegreen.normalization.numerals import Atom, get_numerals
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words

ORDINAL = "º"
_WRITTEN = re.compile(r"([-−]?\d+(?:[.,:/]\d+)*)")
_GROUP_MARKS = {".": ",", ",": "."}
_AMOUNT = {
    mark: re.compile(rf"(-?(?:[1-9]\d{{0,2}}(?:[{group}]\d\d)*(?:[{group}]\d{{3}})+|\d+))(?:[{mark}.](\d+))?")
    for mark, group in _GROUP_MARKS.items()
}
_EMPTY_ATOM = Atom("joiner")
_POINT_NOUN_DETERMINERS = ("this", "that", "the", "a", "some", "which", "bullet")


class Token(NamedTuple):
    first: int
    last: int
    text: str
    """The word, or a number as the locale writes it, with `ORDINAL` after an ordinal."""
    form: Literal["word", "spoken", "written", "glued", "oh"] = "word"
    """`glued` digits are part of a word, as in "7pm"."""


class Scanner:
    def __init__(self, locale: Locale) -> None:
        self.numerals = get_numerals(locale)
        self.decimal_mark = locale.decimal_mark
        self._get_atoms = lru_cache(maxsize=1 << 13)(self._split_atoms)
        self._is_ordinary_word = lru_cache(maxsize=1 << 13)(self._is_ordinary_word_uncached)
        self._all_atoms = " ".join([*self.numerals.atoms, *_POINT_NOUN_DETERMINERS])
        self.can_affect_number = lru_cache(maxsize=1 << 13)(self._can_affect_number_uncached)
        self.can_start_number = lru_cache(maxsize=1 << 13)(self._can_start_number_uncached)

    def parse_amount(self, text: str) -> str | None:
        """Return the written number `text` with a decimal point and no group separators, or None."""
        match = _AMOUNT[self.decimal_mark].fullmatch(text)
        if match is None:
            return None
        integer_part = match[1].replace(_GROUP_MARKS[self.decimal_mark], "")
        return f"{integer_part}.{match[2]}" if match[2] else integer_part

    def scan_words(self, words: Words, use_ordinals: bool = True) -> list[Token]:
        """Return the tokens of `words`. Without `use_ordinals`, ordinal words stay words."""
        tokens: list[Token] = []
        index = 0
        while index < len(words):
            if self._is_ordinary_word(words[index]):
                tokens.append(Token(index, index, words[index]))
                index += 1
                continue
            atoms, spans = self._collect_atoms(words, index, use_ordinals)
            tokens += (
                self._build_tokens(words, atoms, spans) if atoms else self._split_alphanumeric(words[index], index)
            )
            index = spans[-1][1] + 1 if atoms else index + 1
        return tokens

    def _is_ordinary_word_uncached(self, word: str) -> bool:
        return word.isalpha() and not (
            word in self.numerals.prefixes or word in self.numerals.atoms or self._get_atoms(word)
        )

    def _can_affect_number_uncached(self, word: str) -> bool:
        """Return whether `word` can be part of a number ("teen" in "six teen") or change an adjacent one."""
        return word in self._all_atoms or not self._is_ordinary_word(word)

    def _can_start_number_uncached(self, word: str) -> bool:
        atoms = self._get_atoms(word) or (_EMPTY_ATOM,)
        if word in self.numerals.prefixes and word not in self.numerals.atoms:
            return True
        return atoms[0].role in ("count", "scale") or _WRITTEN.search(word) is not None

    def _split_atoms(self, word: str) -> tuple[Atom, ...]:
        if _WRITTEN.fullmatch(word):
            # Only an integer of up to three digits can multiply a scale word.
            return (Atom("written", int(word) if word.isdecimal() and len(word) <= 3 else 0),)
        atoms = self.numerals.split_word(word)
        if len(atoms) > 1:  # "einsam" and "often" split into atoms but are not numbers
            _, end = self.numerals.parse_integer(atoms, 0)
            if not end or [atom.role for atom in atoms[end:]] not in ([], ["half"]):
                return ()
        return atoms

    def _collect_atoms(self, words: Words, index: int, use_ordinals: bool) -> tuple[list[Atom], list[tuple[int, int]]]:
        """Return the contiguous atoms from word `index`, and the word span of each."""
        lexicon, prefixes = self.numerals.atoms, self.numerals.prefixes
        atoms: list[Atom] = []
        spans: list[tuple[int, int]] = []
        while index < len(words):
            text, last, word_atoms = words[index], index, self._get_atoms(words[index])
            for end in range(index + 1, len(words)):
                if text not in prefixes and text not in lexicon:
                    break
                text += words[end]
                atom = lexicon.get(text)
                # A single letter starts a numeral only as a conjunction: "y medio".
                if (
                    atom
                    and (use_ordinals or not atom.ordinal)
                    and (atom.role == "half" or not _is_letter(words[index]))
                ):
                    last, word_atoms = end, (atom,)
                # German may be written "ein und zwanzig".
                if text not in prefixes and text not in lexicon and end + 1 < len(words):
                    if words[end] == self.numerals.conventions.joiner and text + words[end + 1] in lexicon:
                        last, word_atoms = end + 1, (lexicon[text + words[end + 1]],)
                    break
            if not word_atoms or (word_atoms[-1].ordinal and not use_ordinals):
                break
            atoms += word_atoms
            spans += [(index, last)] * len(word_atoms)
            index = last + 1
        return atoms, spans

    def _build_tokens(self, words: Words, atoms: list[Atom], spans: list[tuple[int, int]]) -> list[Token]:
        tokens = []
        index = 0
        while index < len(atoms):
            first, last = spans[index]
            text, end = self._parse_number(words, atoms, spans, index)
            if end > index:
                is_written = end == index + 1 and atoms[index].role == "written"
                tokens.append(Token(first, spans[end - 1][1], text, "written" if is_written else "spoken"))
            elif atoms[index].role == "oh":
                tokens.append(Token(first, last, words[first], "oh"))
            elif not tokens or tokens[-1].last < first:
                tokens += [Token(word_index, word_index, words[word_index]) for word_index in range(first, last + 1)]
            index = max(end, index + 1)
        return tokens

    def _parse_number(
        self, words: Words, atoms: list[Atom], spans: list[tuple[int, int]], index: int
    ) -> tuple[str, int]:
        role = atoms[index].role
        following = atoms[index + 1] if index + 1 < len(atoms) else _EMPTY_ATOM
        if role == "repeat":
            return (str(following.value) * atoms[index].value, index + 2) if _is_digit(following) else ("", index)
        match atoms[index : index + 3]:  # "half a million", "eine halbe Million"
            case [Atom("half_of"), Atom("scale", scale), *_]:
                return str(scale // 2), index + 2
            case [Atom(_, 1), Atom("half_of"), Atom("scale", scale)]:
                return str(scale // 2), index + 3
        if role == "minus":
            text, end = (
                self._parse_number(words, atoms, spans, index + 1)
                if following.role not in ("minus", "joiner")
                else ("", index)
            )
            return (f"-{text}", end) if text[:1].isdigit() else ("", index)
        value, end = self.numerals.parse_integer(atoms, index)
        text = str(value)
        if role == "written" and end == index + 1:
            text = _to_ascii_digits(words[spans[index][0]])
        elif end > index and atoms[end - 1].ordinal:
            return text + ORDINAL, end
        elif role == "oh" and following.role == "point":
            end = index + 1
        elif end == index and not (role == "point" and self._starts_fraction(words, spans[index][0])):
            return "", index
        text, end = self._append_fraction(text, atoms, end)
        return (text, end) if end > index else ("", index)

    def _starts_fraction(self, words: Words, index: int) -> bool:
        """Return whether "point" at `index` is a decimal mark ("point five"), not a noun ("at this point five")."""
        return self.numerals.locale.language == "en" and not (index and words[index - 1] in _POINT_NOUN_DETERMINERS)

    def _append_fraction(self, text: str, atoms: list[Atom], end: int) -> tuple[str, int]:
        if end < len(atoms) and text.isdigit():
            if atoms[end].role == "half" and end and atoms[end - 1].role == "scale":  # "a million and a half"
                text, end = str(int(text) + atoms[end - 1].value // 2), end + 1
            elif atoms[end].role == "half":
                text, end = f"{text}{self.decimal_mark}5", end + 1
            elif atoms[end].role == "point":
                decimals, decimals_end = self._parse_decimals(atoms, end + 1)
                text, end = (text + self.decimal_mark + decimals, decimals_end) if decimals else (text, end)
        amount = self.parse_amount(text) if end < len(atoms) and atoms[end].role == "scale" and len(text) < 15 else None
        if amount and "." in amount:  # "1.5 million"
            scaled = (Decimal(amount) * atoms[end].value).normalize()
            return f"{scaled:f}".replace(".", self.decimal_mark), end + 1
        return text, end

    def _parse_decimals(self, atoms: list[Atom], start: int) -> tuple[str, int]:
        """Return the digits after a decimal mark, and their end: single digits, or zeros and one integer."""
        value, end = self.numerals.parse_integer(atoms, start)
        # "One point five hundred twenty" is 1.520, but "one point five million" is 1500000.
        if end > start + 1 and atoms[end - 1].role == "count" and not atoms[end - 1].ordinal:
            return str(value), end
        end = start
        while end < len(atoms) and _is_digit(atoms[end]):
            end += 1
        digits = "".join(str(atom.value) for atom in atoms[start:end])
        if not digits.strip("0") and end < len(atoms) and atoms[end].role in ("count", "written"):
            value, integer_end = self.numerals.parse_integer(atoms, end, upper_bound=1000)
            if value and not atoms[integer_end - 1].ordinal:
                return digits + str(value), integer_end
        return digits, end

    def _split_alphanumeric(self, word: str, index: int) -> list[Token]:
        if word.isalpha():
            return [Token(index, index, word)]
        parts = [part for part in _WRITTEN.split(word) if part]
        if len(parts) == 2 and parts[0].isdecimal() and parts[1] in self.numerals.conventions.ordinal_suffixes.split():
            return [Token(index, index, _to_ascii_digits(parts[0]) + ORDINAL, "written")]
        return [
            Token(index, index, _to_ascii_digits(p), "glued") if _WRITTEN.fullmatch(p) else Token(index, index, p)
            for p in parts
        ]


def _is_digit(atom: Atom) -> bool:
    if atom.role == "written":
        return 0 < atom.value < 10
    return atom.role in ("count", "oh") and atom.value < 10 and not atom.ordinal


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isascii()


def _to_ascii_digits(digits: str) -> str:
    return digits if digits.isascii() else "".join(str(unicodedata.decimal(c, c)) for c in digits).replace("−", "-")


@lru_cache(maxsize=64)
def get_scanner(locale: Locale) -> Scanner:
    return Scanner(locale)
