"""Loads `common.toml` and one language's TOML file into a grammar. `common.toml` documents the format."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from anyascii import anyascii

from mondegreen.errors import UsageError
from mondegreen.text.tokenization import Words, split_words

_DIRECTORY = Path(__file__).parent
_COMMON = "common"
_ELEMENT = re.compile(r"([!&^$]?)(?:(\w+):)?(\w*)(?:=(\S+)|(\?))?")
# Shorter words are often distinguished only by an accent: Portuguese "às" (at) and "as" (the).
_MIN_UNACCENTED_LENGTH = 4


class Element(NamedTuple):
    """One element of a production."""

    operator: str
    """"" to consume `symbol`, "=" for a constant, "&" or "!" for a lookahead, "^" or "$" for a span marker."""
    symbol: str
    field: str
    """The field that receives the element's value. If empty, the fields of a nonterminal are merged."""
    is_optional: bool = False


class Production(NamedTuple):
    elements: tuple[Element, ...]
    first_terminals: frozenset[str]
    requirements: tuple[frozenset[str], ...]
    """A parse contains a terminal of each set, so a phrase without one is skipped."""


class SymbolSummary(NamedTuple):
    """Each parse of the symbol starts with one of `first_terminals`, and has a terminal of both other sets."""

    first_terminals: frozenset[str]
    rare_terminals: frozenset[str]
    """Avoids function words and numbers."""
    cue_terminals: frozenset[str]
    """Avoids function words."""


class Grammar:
    """The lexicon and the productions of one language."""

    def __init__(self, common: dict[str, Any], language: dict[str, Any]) -> None:
        self.region: str = language["region"]
        self.regional_currencies: dict[str, dict[str, str]] = common["regional_currencies"]
        self.templates: dict[str, list[str]] = language["templates"]
        self.number_patterns = {name: re.compile(pattern) for name, pattern in common["numbers"].items()}
        self.digit_patterns = {name: re.compile(pattern) for name, pattern in common["digit_strings"].items()}
        self.phrases: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        """The phrases of each category by meaning, as written. A function word has the meaning ""."""
        self.lexicon: defaultdict[Words, dict[str, str]] = defaultdict(dict)
        """The meaning of each tokenized phrase by category."""
        for source in (language, common):
            for category, entry in source["words"].items():
                self._add_category(category, entry)
        self.phrase_prefixes = {words[:length] for words in self.lexicon for length in range(1, len(words) + 1)}
        self.vocabulary = {word for words in self.lexicon for word in words}
        self._rules = {name: [*language["rules"].get(name, ()), *rules] for name, rules in common["rules"].items()}
        self._rules = language["rules"] | self._rules
        self.nonterminals = frozenset(self._rules)
        self.number_terminals = {*self.number_patterns, *self.digit_patterns, "spoken", "written", "oh"}
        self._function_words = {"start", "end", *(name for name, phrases in self.phrases.items() if "" in phrases)}
        # Productions are compiled on first use, as a slot needs only those of its type.
        self.get_productions = cache(self._compile_productions)
        self.get_summary = cache(self._summarize_symbol)
        self.select_productions = cache(self._select_productions)

    def _add_category(self, category: str, entry: str | list[str] | dict[str, str]) -> None:
        if isinstance(entry, list):
            entry = {str(number): phrases for number, phrases in enumerate(entry, 1)}
        for meaning, phrases in ({"": entry} if isinstance(entry, str) else entry).items():
            for phrase in (item.replace("_", " ") for item in phrases.split()):
                self.phrases[category].setdefault(meaning, []).append(phrase)
                self.lexicon[split_words(phrase)].setdefault(category, meaning)
                if not phrase.isascii() and len(phrase) >= _MIN_UNACCENTED_LENGTH:
                    self.lexicon[split_words(anyascii(phrase))].setdefault(category, meaning)

    def _compile_productions(self, symbol: str) -> list[Production]:
        productions = []
        for rule in self._rules[symbol]:
            elements = tuple(map(self._compile_element, rule.split()))
            first_terminals: set[str] = set()
            requirements: list[frozenset[str]] = []
            for operator, child, _, is_optional in elements:
                if operator in ("", "&") and child != symbol:
                    summary = self.get_summary(child)
                    first_terminals.update(() if requirements else summary.first_terminals)
                    requirements += () if is_optional else (summary.rare_terminals, summary.cue_terminals)
            productions.append(Production(elements, frozenset(first_terminals), tuple(dict.fromkeys(requirements))))
        return productions

    def _compile_element(self, text: str) -> Element:
        match = _ELEMENT.fullmatch(text)
        assert match, f"malformed grammar element {text!r}"
        operator, field, symbol, constant, question_mark = match.groups("")
        if constant:
            return Element("=", constant.replace("_", " "), symbol)
        has_meanings = symbol in self.phrases and "" not in self.phrases[symbol]
        return Element(operator, symbol, field or (symbol if has_meanings else ""), bool(question_mark))

    def _summarize_symbol(self, symbol: str) -> SymbolSummary:
        if symbol not in self.nonterminals:
            return SymbolSummary(*[frozenset({symbol})] * 3)
        productions = self.get_productions(symbol)
        return SymbolSummary(
            frozenset().union(*(item.first_terminals for item in productions)),
            *(
                frozenset().union(*(_select_rarest(item.requirements, avoided) for item in productions))
                for avoided in (self._function_words | self.number_terminals, self._function_words)
            ),
        )

    def _select_productions(self, symbol: str, terminals: frozenset[str]) -> list[Production]:
        """Return the productions of `symbol` that can start with one of `terminals`."""
        return [item for item in self.get_productions(symbol) if not terminals.isdisjoint(item.first_terminals)]


def _select_rarest(requirements: Iterable[frozenset[str]], avoided: set[str]) -> frozenset[str]:
    return min(requirements, key=lambda terminals: (len(terminals & avoided), len(terminals)))


def list_grammar_languages() -> list[str]:
    """Return the codes of the languages that have a grammar file."""
    return sorted(path.stem for path in _DIRECTORY.glob("*.toml") if path.stem != _COMMON)


@cache
def load_grammar(language: str) -> Grammar:
    """Return the grammar of the language code `language`. Raise UsageError if it has none."""
    if language not in (supported := list_grammar_languages()):
        raise UsageError(f"it is supported only in {', '.join(supported)}. Set the language, or remove the type.")
    paths = (_DIRECTORY / f"{name}.toml" for name in (_COMMON, language))
    return Grammar(*(tomllib.loads(path.read_text(encoding="utf-8")) for path in paths))
