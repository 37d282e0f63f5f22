"""A chart parser over a lattice of lexicon phrases and numbers, and the selection of complete expressions."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from mondegreen.normalization.grammars.rules import Element, Grammar, load_grammar
from mondegreen.normalization.tokens import ORDINAL, Token, get_scanner
from mondegreen.text.locales import Locale
from mondegreen.text.tokenization import Words

type Fields = dict[str, Any]
"""The values that a parse has collected: a string for a terminal, nested fields for a labeled nonterminal."""
type Edge = tuple[int, Any]
"""The end position of a parse, and its value."""

_MAX_DIGIT_STRING_LENGTH = 16  # including the spaces between the tokens
# In lattice positions. This bounds the recursion of the parser and keeps its time linear in the input.
_MAX_EXPRESSION_LENGTH = 32
_MAX_CONTEXT_LENGTH = 6


class Expression(NamedTuple):
    first: int
    last: int
    """Word indices, both inclusive."""
    fields: Fields
    """Has the key "incomplete" if the words around the parse belong to it too. Shared by a cache: do not modify."""


class ExpressionParser:
    """Finds the expressions of one locale's grammar in a sentence."""

    def __init__(self, locale: Locale) -> None:
        self.grammar = load_grammar(locale.language)
        self.scanner = get_scanner(locale)
        self.match_number = lru_cache(maxsize=1 << 12)(self._match_number)
        self.match_digits = lru_cache(maxsize=1 << 12)(self._match_digits)
        self.split_compound = lru_cache(maxsize=1 << 13)(self._split_compound)
        self._is_known = lru_cache(maxsize=1 << 13)(self._is_known_uncached)
        self._get_cue_tests = cache(self._build_cue_tests)
        # The hypotheses of an n-best list mostly differ outside the phrase that holds the value.
        self._parse_phrase = lru_cache(maxsize=1 << 11)(self._parse_phrase_uncached)

    def find_expressions(self, words: Words, name: str, lenient: bool, use_ordinals: bool = True) -> list[Expression]:
        """Return the disjoint, longest parses of the rule `strict_<name>` or `lenient_<name>` in `words`, in order."""
        is_cue, is_second_cue = self._get_cue_tests(name, lenient)
        if not any(map(is_cue, words)):
            return []
        expressions, start = [], 0
        for is_known, group in groupby(words, self._is_known):
            phrase = tuple(group)
            end = start + len(phrase)
            if is_known and any(map(is_cue, phrase)) and any(map(is_second_cue, phrase)):
                parses = self._parse_phrase(phrase, name, lenient, use_ordinals, start == 0, end == len(words))
                expressions += [Expression(start + first, start + last, fields) for first, last, fields in parses]
            start = end
        return [item for item in expressions if "bare" not in item.fields] or expressions

    def _parse_phrase_uncached(
        self, words: Words, name: str, lenient: bool, use_ordinals: bool, is_first: bool, is_last: bool
    ) -> list[Expression]:
        return Chart(self, words, use_ordinals, is_first, is_last).select_expressions(name, lenient)

    def _build_cue_tests(self, name: str, lenient: bool) -> list[Callable[[str], bool]]:
        """Return two tests, the more selective first. In any parse of the type `name`, some word passes each."""
        _, rare, cues = self.grammar.get_summary(_get_root_symbol(name, lenient))
        ordered = (rare, cues) if rare.isdisjoint(self.grammar.number_terminals | {"start"}) else (cues, rare)
        return list(map(self._build_cue_test, ordered))

    def _build_cue_test(self, terminals: frozenset[str]) -> Callable[[str], bool]:
        """Return a test for whether a word can be part of one of `terminals`."""
        if not terminals.isdisjoint(("start", "end")):
            return bool
        entries = self.grammar.lexicon.items()
        cue_words = {max(words, key=len) for words, meanings in entries if not terminals.isdisjoint(meanings)}
        accepts_numbers = not terminals.isdisjoint(self.grammar.number_terminals)

        @lru_cache(maxsize=1 << 13)
        def is_cue(word: str) -> bool:
            if not cue_words.isdisjoint(self.split_compound(word)):
                return True
            return (accepts_numbers or not word.isalpha()) and self.scanner.can_start_number(word)  # "5min"

        return is_cue

    def _is_known_uncached(self, word: str) -> bool:
        is_compound = len(self.split_compound(word)) > 1
        return word in self.grammar.vocabulary or is_compound or self.scanner.can_affect_number(word)

    def _split_compound(self, word: str) -> Words:
        """Return `word`, or its two parts if it is a compound such as "freitagabend"."""
        for suffix in self.grammar.phrases.get("compound_suffix", {}).get("", ()):
            if word.endswith(suffix) and word not in self.grammar.vocabulary:
                head = word.removesuffix(suffix)
                if not self.grammar.lexicon.get((head,), {}).keys().isdisjoint(("weekday", "relative")):
                    return head, suffix
        return (word,)

    def _match_number(self, text: str) -> list[tuple[str, str]]:
        """Return the number terminals that match the token `text`, each with its value."""
        matches = ((name, pattern.fullmatch(text)) for name, pattern in self.grammar.number_patterns.items())
        return [(name, match[match.lastindex or 0]) for name, match in matches if match]

    def _match_digits(self, text: str) -> list[str]:
        return [name for name, pattern in self.grammar.digit_patterns.items() if pattern.fullmatch(text)]


class Chart:
    """The parses of one phrase. A position is a word, or a part of a word such as "7pm" or "freitagabend"."""

    def __init__(
        self, parser: ExpressionParser, words: Words, use_ordinals: bool, is_first: bool, is_last: bool
    ) -> None:
        """`is_first` and `is_last` tell whether the phrase `words` starts and ends its sentence."""
        self._grammar: Grammar = parser.grammar
        self._word_indices: list[int] = []
        self._numbers: dict[int, tuple[int, Token]] = {}
        """The end position and the token of the number at each start position."""
        self._numbers_by_end: dict[int, Token] = {}
        self._boundaries = {0}
        """The positions that are inside neither a word nor a number."""
        parts = self._split_positions(parser, words, parser.scanner.scan_words(words, use_ordinals))
        self._edges: list[dict[str, list[Edge]]] = [{} for _ in range(len(parts) + 1)]
        """The terminals at each position, and the nonterminals that have been parsed from it."""
        self._add_phrases(parts)
        self._add_numbers(parser)
        if is_first:
            self._edges[0]["start"] = [(0, "")]
        if is_last:
            self._edges[-1]["end"] = [(len(parts), "")]
        self._terminal_names = list(map(frozenset, self._edges))
        self._is_absent = frozenset().union(*self._terminal_names).isdisjoint
        self._limit = 0

    def select_expressions(self, name: str, lenient: bool) -> list[Expression]:
        """Return the disjoint parses of the type `name`, chosen by length and then by rule order."""
        root = _get_root_symbol(name, lenient)
        candidates = []
        for start in range(len(self._word_indices)):
            self._limit = start + _MAX_EXPRESSION_LENGTH
            candidates += [(start, end, fields) for end, fields in self.parse_symbol(root, start)]
        candidates.sort(key=lambda candidate: candidate[0] - candidate[1])
        taken: set[int] = set()
        selected = []
        for start, end, fields in candidates:
            span = fields.get("^", start), fields.get("$", end)
            if self._boundaries.issuperset(span) and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                if "ignored" not in fields:
                    selected.append((*span, fields))
        selected.sort(key=lambda item: "bare" in item[2])
        explained = {index for start, end, fields in selected if "bare" not in fields for index in range(start, end)}
        expressions = []
        covered_words: set[int] = set()
        for item in selected:
            expression = self._build_expression(name, *item, explained)
            if covered_words.isdisjoint(word_indices := range(expression.first, expression.last + 1)):
                covered_words.update(word_indices)
                expressions.append(expression)
        return sorted(expressions, key=lambda expression: expression.first)

    def parse_symbol(self, symbol: str, start: int) -> Sequence[Edge]:
        """Return every parse of `symbol` from the position `start`, in rule order."""
        edges = self._edges[start]
        if symbol in edges or symbol not in self._grammar.nonterminals or start > self._limit:
            return edges.get(symbol, ())
        parses: list[Edge] = []
        for elements, _, requirements in self._grammar.select_productions(symbol, self._terminal_names[start]):
            if not any(map(self._is_absent, requirements)):
                parses += self._parse_elements(elements, start)
        edges[symbol] = parses
        return parses

    def _parse_elements(self, elements: tuple[Element, ...], start: int) -> list[Edge]:
        states: list[Edge] = [(start, {})]
        for operator, symbol, field, is_optional in elements:
            if operator:
                states = self._apply_operator(states, operator, symbol, field)
            else:
                advanced = []
                for position, fields in states:
                    for end, value in self.parse_symbol(symbol, position):
                        added = {field: value} if field else value if isinstance(value, dict) else {}
                        if fields.keys().isdisjoint(added):
                            advanced.append((end, fields | added))
                states = advanced + states if is_optional else advanced
            if not states:
                break
        return states

    def _apply_operator(self, states: list[Edge], operator: str, symbol: str, field: str) -> list[Edge]:
        """Return the partial parses `states` after an element that consumes no input."""
        if operator == "=":
            return [(end, fields | {field: symbol}) for end, fields in states if fields.get(field, symbol) == symbol]
        if operator in ("^", "$"):
            return [(end, fields | {operator: end}) for end, fields in states]
        return [state for state in states if bool(self.parse_symbol(symbol, state[0])) == (operator == "&")]

    def _build_expression(self, name: str, start: int, end: int, fields: Fields, explained: set[int]) -> Expression:
        """Return the expression of a parse, extended and marked incomplete if its context continues it.

        `explained` holds the positions of all selected parses, which continue no other. It is updated.
        """
        while start - 1 not in explained and self._is_stutter(start):
            start -= 1
        fragments = [range(prefix_start, start) for prefix_start in self._iter_starts(f"{name}_prefix", start)]
        fragments += [range(end, suffix_end) for suffix_end, _ in self.parse_symbol(f"{name}_suffix", end)]
        # A number beside the parse's digits continues them, unless it is part of another kind of value.
        if self._is_inside_digit_run(start) and not list(self._iter_starts(f"{name}_neighbor", start)):
            fragments.append(range(start - 1, start))
        if self._is_inside_digit_run(end) and not self.parse_symbol(f"{name}_neighbor", end):
            fragments.append(range(end, end + 1))
        if positions := [position for item in fragments if explained.isdisjoint(item) for position in item]:
            fields = fields | {"incomplete": "1"}
            start, end = min(start, *positions), max(end, max(positions) + 1)
            explained.update(positions)
        return Expression(self._word_indices[start], self._word_indices[end - 1], fields)

    def _iter_starts(self, symbol: str, end: int) -> Iterator[int]:
        """Yield the start position of each parse of `symbol` that ends at `end`."""
        for start in range(max(end - _MAX_CONTEXT_LENGTH, 0), end):
            if any(parse_end == end for parse_end, _ in self.parse_symbol(symbol, start)):
                yield start

    def _is_stutter(self, position: int) -> bool:
        """Return whether the number at `position` repeats the one-word number before it."""
        before, after = self._numbers.get(position - 1), self._numbers.get(position)
        return bool(before and after and before[1].text == after[1].text)

    def _is_inside_digit_run(self, position: int) -> bool:
        """Return whether integers of one style, spoken or written, end and start at `position`."""
        if position not in self._numbers or position not in self._numbers_by_end:
            return False
        before, after = self._numbers_by_end[position], self._numbers[position][1]
        return before.form == after.form and all(item.text.removesuffix(ORDINAL).isdigit() for item in (before, after))

    def _split_positions(self, parser: ExpressionParser, words: Words, tokens: list[Token]) -> list[str]:
        """Return the text at each position, and record the numbers and boundaries."""
        parts: list[str] = []
        for index, token in enumerate(tokens):
            start = len(parts)
            ends_word = index + 1 == len(tokens) or tokens[index + 1].first > token.last
            if token.form == "word":
                parts += parser.split_compound(token.text)
                self._word_indices += [token.first] * (len(parts) - start)
            else:
                parts += [token.text] if token.form == "glued" else words[token.first : token.last + 1]
                self._word_indices += range(token.first, token.last + 1)
                self._numbers[start] = len(parts), token
                self._numbers_by_end[len(parts)] = token
            if ends_word:
                self._boundaries.add(len(parts))
        return parts

    def _add_phrases(self, parts: list[str]) -> None:
        for start, terminals in enumerate(self._edges):
            phrase: Words = ()
            for end in range(start, len(parts)):
                phrase += (parts[end],)
                if phrase not in self._grammar.phrase_prefixes:
                    break
                for category, meaning in self._grammar.lexicon.get(phrase, {}).items():
                    terminals.setdefault(category, []).append((end + 1, meaning))

    def _add_numbers(self, parser: ExpressionParser) -> None:
        for start, (end, token) in self._numbers.items():
            terminals = self._edges[start]
            for name, value in [*parser.match_number(token.text), (token.form, "")]:
                terminals[name] = [(end, value)]
            digits, position = "", start
            while position in self._numbers and len(digits) < _MAX_DIGIT_STRING_LENGTH:
                position, token = self._numbers[position]
                digits += " 0" if token.form == "oh" else f" {token.text}"
                for name in parser.match_digits(digits[1:]):
                    terminals.setdefault(name, []).append((position, digits.replace(" ", "")))


def _get_root_symbol(name: str, lenient: bool) -> str:
    return f"{'lenient' if lenient else 'strict'}_{name}"


@lru_cache(maxsize=64)
def get_expression_parser(locale: Locale) -> ExpressionParser:
    """Return the shared parser of `locale`. Raise UsageError if its language has no grammar."""
    return ExpressionParser(locale)
