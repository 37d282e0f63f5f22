"""Tokenization into normalized words: case-folded, without punctuation or apostrophes."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain

import regex

type Words = tuple[str, ...]

# These scripts have no spaces, or (Hangul) attach particles to names, so each grapheme is a token.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ーｰ]"
_APOSTROPHE = r"['’‘ʼ`´＇]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}--{_APOSTROPHE}]"
# Apostrophes and invisible joiners never split a word. Inside a number, punctuation is significant: 1.5 is not 15.
# So is the "#" of "C#". The final period of "D.C." is dropped, but stays within the word's offsets.
_WORD = regex.compile(
    rf"""
    (?=[{_UNSPACED}&&[\p{{L}}\p{{N}}]])\X
    | (?:(?<!\S)[-−](?=\d))?
      {_LETTER} (?: [{_LETTER}\p{{M}}] | [{_APOSTROPHE}\u00ad\u200c\u200d]+(?={_LETTER}) | (?<=\d)[.,:/](?=\d) )*
      (?: (?<=\b\p{{L}})\# | (?<=\b\p{{L}}\.\s?\p{{L}})\. )?
    | [\p{{Sc}}+]
    """,
    regex.VERBOSE | regex.VERSION1,
)
# Fast path: most recognizer output matches this, and `_WORD` is ten times slower.
_is_simple_ascii = re.compile(r"[A-Za-z0-9 ]*+(?:(?<=[A-Za-z0-9])'[A-Za-z0-9][A-Za-z0-9 ]*+)*+").fullmatch
_SIMPLE_WORD = re.compile(r"[^ ]+")
_IGNORED_CHARACTERS = regex.compile(rf"[{_APOSTROPHE}\p{{Cf}}]|(?<=i)\u0307|\.$", regex.VERSION1)
_SPACE_IN_UNSPACED_SCRIPT = regex.compile(rf"(?<={_UNSPACED}) (?={_UNSPACED})")
_BETWEEN_NON_DIGITS = re.compile(r"(?<!\d) | (?!\d)")


def split_words(text: str) -> Words:
    """Return the normalized words of `text`. The result is part of the model format."""
    if _is_simple_ascii(text):
        return tuple(text.lower().replace("'", "").split())
    return tuple(chain.from_iterable(map(_split_chunk, text.split())))


def get_word_offsets(text: str) -> list[tuple[int, int]]:
    """Return the start and end offset in `text` of each word of `split_words(text)`."""
    return [match.span() for match in (_SIMPLE_WORD if _is_simple_ascii(text) else _WORD).finditer(text)]


def join_words(words: Words) -> str:
    """Return `words` joined by spaces, except within an unspaced script."""
    return _SPACE_IN_UNSPACED_SCRIPT.sub("", " ".join(words))


def collapse_spaces(words: Words) -> str:
    """Return `words` joined with spaces only between digits: "p m" becomes "pm", but "1 2" stays."""
    joined = "".join(words)
    return joined if joined.isalpha() else _BETWEEN_NON_DIGITS.sub("", " ".join(words))


# No word crosses a space, and the hypotheses of an n-best list share most chunks, so chunks are cached.
@lru_cache(maxsize=1 << 15)
def _split_chunk(chunk: str) -> Words:
    if _is_simple_ascii(chunk):
        return split_words(chunk)
    return tuple(map(_normalize_word, _WORD.findall(chunk)))


def _normalize_word(word: str) -> str:
    # Uppercasing first maps the Turkish dotless i and its capital to the same letter.
    folded = unicodedata.normalize("NFKC", word).upper().casefold()
    return unicodedata.normalize("NFC", _IGNORED_CHARACTERS.sub("", folded))
