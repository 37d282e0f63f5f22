"""Synonyms of the verbs that commands use. Each line of a file in `verb_synonyms/` has phrases with one meaning."""

from functools import lru_cache
from importlib.resources import files

from mondegreen.text.tokenization import Words, split_words


@lru_cache(maxsize=16)
def get_verb_synonyms(language: str) -> dict[str, dict[Words, list[Words]]]:
    """Return, by first word, the phrases of the language tag `language`, longest first, each with its synonyms."""
    path = files(__package__) / "verb_synonyms" / f"{language.partition('-')[0]}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    groups = [list(map(split_words, line.split(","))) for line in lines]
    pairs = [(phrase, group) for group in groups for phrase in group]
    synonyms: dict[str, dict[Words, list[Words]]] = {}
    for phrase, group in sorted(pairs, key=lambda pair: -len(pair[0])):
        synonyms.setdefault(phrase[0], {}).setdefault(phrase, []).extend(other for other in group if other != phrase)
    return synonyms
