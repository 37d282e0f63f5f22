"""The numeral lexicon of a language, and the parser of integers over it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from mondegreen.normalization.grammars.number_conventions import NUMBER_CONVENTIONS, NumberConventions, parse_pairs
from mondegreen.normalization.spellout import get_spellout
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words, split_words

type Role = Literal[
    "count", "scale", "minus", "point", "joiner", "half", "half_of", "article", "oh", "repeat", "written"
]

_MAX_INTEGER = 10**15
_MAX_COMPOUND_LENGTH = 100
_REMOVE_ACCENTS = str.maketrans("áéíóúâêôãõ", "aeiouaeoao")
_SCALES = (100, 1000, 10**4, 10**5, 10**6, 10**7, 10**8, 10**9)


class Atom(NamedTuple):
    """A word, a part of a compound, or a multiword numeral ("quatre vingt dix")."""

    role: Role
    value: int = 0
    ordinal: bool = False


class Numerals:
    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self.conventions = conventions = NUMBER_CONVENTIONS.get(locale.language, NumberConventions())
        self.ambiguous_words = frozenset(split_words(conventions.ambiguous_words))
        self.spellout = get_spellout(locale)
        self.atoms: dict[str, Atom] = {}
        """Keyed by their words without spaces, because recognizers space compounds inconsistently."""
        self.prefixes: set[str] = set()
        """The leading words of multiword atoms, also without spaces."""
        self._suffixes: set[str] = set()
        self._add_conventions()
        self._add_small_numbers()
        for scale in _SCALES:
            for count in (2, 1, 5, 3, 4, 6, 7, 8, 9) if scale <= 1000 else (2, 1, 5):
                self._add_multiple(count, scale)

    def split_word(self, word: str) -> tuple[Atom, ...]:
        """Return the atoms that cover all of `word`, or an empty tuple."""
        if word in self.atoms:
            return (self.atoms[word],)
        if not (word[-1:] in self.atoms or word[-2:] in self._suffixes):  # fast rejection of most words
            return ()
        tails: dict[int, tuple[Atom, ...]] = {len(word): ()}
        for start in reversed(range(len(word) if len(word) <= _MAX_COMPOUND_LENGTH else 0)):
            for end in tails:
                if atom := self.atoms.get(word[start:end]):
                    tails[start] = (atom, *tails[end])
                    break
        return tails.get(0, ())

    def verbalize_ordinal(self, number: int) -> list[str]:
        """Return the most common forms of the ordinal `number`, which is below 100."""
        stems = {int(value): stem for stem, value in parse_pairs(self.conventions.ordinal_stems).items()}
        if not stems:
            return self.spellout.get_ordinals(number)[:2]
        ending = self.conventions.ordinal_endings.split()[0]
        parts = [number] if number in stems else [number - number % 10, number % 10]
        return [" ".join(stems[part] + ending for part in parts)]

    def parse_integer(self, atoms: Sequence[Atom], index: int, upper_bound: int = _MAX_INTEGER) -> tuple[int, int]:
        """Return the longest integer under `upper_bound` at `index`, and its end: `index` if there is none."""
        head = atoms[index] if index < len(atoms) else Atom("joiner")
        if head.role == "count" and head.value < upper_bound:
            value, end = head.value, index + 1
            if self.conventions.ordinal_stems and _is_compound_ordinal(head, atoms[end : end + 1]):
                value, end = value + atoms[end].value, end + 1
            elif value >= 100:  # "doscientos" is one word
                value, end = self._parse_remainder(atoms, value, end, 10 ** (len(str(value)) - 1))
        elif head.role == "scale":
            value, end = 1, index
        elif head.role in ("article", "written") and head.value < upper_bound:
            value, end = head.value, index + 1
        else:
            return 0, index
        while end < len(atoms) and atoms[end].role == "scale" and not (end > index and atoms[end - 1].ordinal):
            scale = atoms[end].value
            if not 0 < value < max(scale, 100) or value * scale >= upper_bound:
                break
            value, end = self._parse_remainder(atoms, value * scale, end + 1, scale)
        return (0, index) if end == index + (head.role == "article") else (value, end)

    def _parse_remainder(self, atoms: Sequence[Atom], value: int, end: int, scale: int) -> tuple[int, int]:
        if end == len(atoms) or atoms[end - 1].ordinal:
            return value, end
        is_chinese = self.locale.language in ("zh", "yue")
        start = end + (atoms[end].role == "joiner" or (is_chinese and atoms[end] == Atom("count", 0)))
        remainder, stop = self.parse_integer(atoms, start, scale)
        # In "one hundred two hundred", the two belongs to what follows.
        if not remainder or (stop < len(atoms) and atoms[stop] == Atom("scale", scale)):
            return value, end
        # 一百五 is 150; 105 needs the zero.
        return value + remainder * (scale // 10 if is_chinese and start == end and remainder < 10 else 1), stop

    def _add_atom(self, text: str, atom: Atom) -> None:
        words = _split_entry(text)
        if words and not any(map(str.isdigit, words)):
            for form in ("".join(words), "".join(words).translate(_REMOVE_ACCENTS)):  # "ventitré", but "ventitremila"
                self.atoms.setdefault(form, atom)
                self._suffixes.add(form[-2:])
            self.prefixes.update("".join(words[:length]) for length in range(1, len(words)))

    def _add_conventions(self) -> None:
        conventions = self.conventions
        unvalued: dict[Role, str] = {
            "minus": conventions.minus,
            "point": conventions.point,
            "joiner": conventions.joiner,
        }
        unvalued |= {"half": conventions.and_a_half, "oh": conventions.oh, "article": conventions.article}
        unvalued["half_of"] = conventions.half_of
        for role, entries in unvalued.items():
            for entry in entries.split():
                self._add_atom(entry, Atom(role, int(role == "article")))
        valued: dict[Role, str] = {
            "repeat": conventions.repeats,
            "count": conventions.counts,
            "scale": conventions.scales,
        }
        for role, entries in valued.items():
            for entry, value in parse_pairs(entries).items():
                self._add_atom(entry, Atom(role, int(value)))
        for stem, value in parse_pairs(conventions.ordinal_stems).items():
            for ending in conventions.ordinal_endings.split():
                self._add_atom(stem + ending, Atom("count", int(value), ordinal=True))

    def _add_small_numbers(self) -> None:
        for number in range(100):
            for form in self.spellout.get_cardinals(number):
                self._add_atom(form, Atom("count", number))
        for number in range(1, 100):
            for form in self.spellout.get_ordinals(number):
                # 第三 is left to be read as 三, or 第一百 would end after 第一.
                if not form.endswith(tuple(self.spellout.get_cardinals(number))):
                    self._add_atom(form, Atom("count", number, ordinal=True))

    def _add_multiple(self, count: int, scale: int) -> None:
        """Add the unknown atoms of `count * scale`: "two hundred", "two hundred and one", "one hundredth"."""
        number = count * scale
        for form in self.spellout.get_cardinals(number):
            self._add_round_number(form, count, scale)
        if scale == 100:  # "cien", but "ciento uno"
            for form in map(_join_entry, self.spellout.get_cardinals(number + 1)):
                one = next((one for one in self._get_forms(1) if form.endswith(one)), "")
                if one and not self._is_parsed_as(form, number + 1):
                    self._add_round_number(form.removesuffix(one).removesuffix(self.conventions.joiner), count, scale)
        if count == 1 and self.conventions.ordinal_suffixes:
            for form in self.spellout.get_ordinals(number):
                self._add_round_number(form, count, scale, ordinal=True)

    def _add_round_number(self, text: str, count: int, scale: int, ordinal: bool = False) -> None:
        form = _join_entry(text)
        if not form or self._is_parsed_as(form, count * scale):
            return
        multipliers = [prefix for prefix in self._get_forms(count) if form.startswith(prefix) and form != prefix]
        # "eine Million" begins with "eine", and only coincidentally with "einem".
        multiplier = _split_entry(text)[0] if _split_entry(text)[0] in multipliers else next(iter(multipliers), "")
        if multiplier or count == 1:
            self._add_atom(
                " ".join(_split_entry(text)).replace(" ".join(_split_entry(multiplier)), "", 1),
                Atom("scale", scale, ordinal),
            )
        else:
            self._add_atom(text, Atom("count", count * scale, ordinal))

    def _get_forms(self, number: int) -> list[str]:
        forms = [form for form, atom in self.atoms.items() if atom == Atom("count", number)]
        return sorted(forms, key=len, reverse=True)

    def _is_parsed_as(self, form: str, number: int) -> bool:
        atoms = self.split_word(form)
        return self.parse_integer(atoms, 0) == (number, len(atoms))


def _is_compound_ordinal(tens: Atom, following: Sequence[Atom]) -> bool:
    """Return whether `tens` and the next atom form one ordinal, as in Polish "dwudziestego piątego"."""
    return tens.value in range(20, 100, 10) and any(atom.ordinal and atom.value < 10 for atom in following)


def _split_entry(text: str) -> Words:
    return split_words(text.replace("_", " "))


def _join_entry(text: str) -> str:
    return "".join(_split_entry(text))


@lru_cache(maxsize=64)
def get_numerals(locale: Locale) -> Numerals:
    return Numerals(locale)
