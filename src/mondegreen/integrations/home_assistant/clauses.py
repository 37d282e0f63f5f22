"""An utterance as clauses, and the ways to complete a clause that borrows words from its neighbor."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from mondegreen.inference.rewriting import remove_repetitions
from mondegreen.text.cues import CueLexicon
from mondegreen.text.tokenization import get_word_offsets, split_words

type Tokens = list[str]
"""Words as the caller wrote them, without the punctuation between them."""
type Link = Literal["punctuation", "conjunction", "correction"]

_PUNCTUATION = re.compile(r"[,.;:!?…—–，。、]|\s-|-\s")
_LINKS: dict[str, Link] = {"conjunction": "conjunction", "correction": "correction", "retraction": "correction"}


class Clause(NamedTuple):
    link: Link | None
    """What separates it from the previous clause."""
    tokens: Tokens
    follows_punctuation: bool = False


def split_clauses(text: str, cues: CueLexicon) -> list[Clause]:
    """Return the clauses of `text`, without filled pauses, courtesies and repetitions.

    A final correction with nothing after it, as in "never mind", gives a clause with no tokens.
    """
    offsets, words = get_word_offsets(text), split_words(text)
    if len(offsets) != len(words):
        return [Clause(None, text.split())]
    kinds = {index: cue.kind for cue in cues.find_cues(words) for index in range(cue.start, cue.end)}
    clauses = [Clause(None, [])]
    link: Link | None = None
    is_punctuated, previous_end = False, 0
    for index, (start, end) in enumerate(offsets):
        is_punctuated |= bool(_PUNCTUATION.search(text, previous_end, start))
        previous_end, kind = end, kinds.get(index, "")
        if words[index] in cues.filled_pauses:
            is_punctuated = False
            previous_end = offsets[index + 1][0] if index + 1 < len(offsets) else end
        elif kind in _LINKS:
            link = link if link == "correction" else _LINKS[kind]
        # A leading "no" or "wait" is a courtesy only if a pause follows it.
        elif kind != "neutral" or _is_bare_lead_in(text, offsets, words, index, cues):
            # A second imperative starts a clause, even where the recognizer wrote no punctuation.
            is_restart = words[index] not in cues.function_words and split_words(" ".join(clauses[-1].tokens[:1])) == (
                words[index],
            )
            if clauses[-1].tokens and (link or is_punctuated or is_restart):
                clauses.append(Clause(link or "punctuation", [], is_punctuated))
            clauses[-1].tokens.append(text[start:end])
            link, is_punctuated = None, False
    if link == "correction":
        clauses.append(Clause(link, [], is_punctuated))
    return [clause._replace(tokens=remove_repeats(clause.tokens)) for clause in clauses]


def _is_bare_lead_in(
    text: str, offsets: list[tuple[int, int]], words: tuple[str, ...], index: int, cues: CueLexicon
) -> bool:
    next_start = offsets[index + 1][0] if index + 1 < len(offsets) else len(text)
    is_correction = (words[index],) in cues.phrases.get("correction", ())
    return is_correction and not _PUNCTUATION.search(text, offsets[index][1], next_start)


def remove_repeats(tokens: Tokens) -> Tokens:
    """Return `tokens` with each immediately repeated run kept once."""
    words = tuple(token.casefold() for token in tokens)
    return [tokens[index] for index in remove_repetitions(words, frozenset(), lambda _: False, lambda _: True)]


def iter_substitutions(sentence: Tokens, fragment: Tokens, cues: CueLexicon) -> Iterator[list[Tokens]]:
    """Yield the sentences in which `fragment` replaces a span of `sentence`, grouped by span length, shortest first.

    If `fragment` starts with a determiner, so do the spans of the first groups.
    """
    is_noun_phrase = bool(fragment) and fragment[0].lower() in cues.determiners
    for is_parallel, length in product((True, False), range(1, len(sentence))):
        yield [
            sentence[:start] + fragment + sentence[start + length :]
            for start in range(len(sentence) - length + 1)
            if is_parallel == (is_noun_phrase and sentence[start].lower() in cues.determiners)
        ]


def iter_continuations(fragment: Tokens, sentence: Tokens) -> Iterator[list[Tokens]]:
    """Yield `fragment` followed by each proper suffix of `sentence`, shortest first."""
    return ([fragment + sentence[start:]] for start in range(len(sentence) - 1, 0, -1))
