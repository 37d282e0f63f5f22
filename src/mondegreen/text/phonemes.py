"""The phoneme inventory, and an encoding in which edit distance approximates acoustic distance."""

import re

# A phoneme is encoded as its manner, its class and itself, so "p" is one edit from "b", two from "t" and three
# from "m". "|" separates the classes. Capitals: Thin, THis, SHip, meaSure, CHip, Jam, siNG; bAt, bIt, bAIt, bIte,
# bOUt, bOAt, bOY, bOOk. c, j, q, x and ʒ are the pinyin initials c, j, q, x and z.
_MANNERS = ("pb|td|kg", "fvTD|szSZx|CJcʒjq", "mnN|lr", "iI|eEA|aYW|oOQ|uU")
# Phonemes that recognizers often delete or insert have a shorter encoding, and so a lower edit cost.
_WEAK_PHONEMES = {"@": "a", "h": "f", "y": "i", "w": "u"}
PHONEME_EDIT_COST = 3
"""The edit distance of deleting one phoneme."""

FROM_ARPABET = {
    **{name: name.lower() for name in "P B T D K G F V S Z M N L R W Y".split()},  # noqa: SIM905
    **{"TH": "T", "DH": "D", "SH": "S", "ZH": "Z", "CH": "C", "JH": "J", "NG": "N", "HH": "h"},
    **{"AA": "a", "AE": "A", "AH": "@", "AO": "o", "AW": "W", "AY": "Y", "EH": "e", "ER": "@r"},
    **{"EY": "E", "IH": "I", "IY": "i", "OW": "O", "OY": "Q", "UH": "U", "UW": "u"},
}


_MANNER_MARKS, _CLASS_MARKS = range(0xC0, 0xD0), range(0xD0, 0xEF)  # one byte each: rapidfuzz's fast case


def _build_encoding_table() -> dict[int, str]:
    marks = map(chr, _CLASS_MARKS)
    encodings: dict[str, str] = {}
    for manner, manner_mark in zip(_MANNERS, map(chr, _MANNER_MARKS), strict=False):
        for phoneme_class in manner.split("|"):
            mark = next(marks)
            encodings |= {phoneme: manner_mark + mark + phoneme.replace("ʒ", "#") for phoneme in phoneme_class}
    encodings |= {phoneme: encodings[similar][similar in "iu"] + phoneme for phoneme, similar in _WEAK_PHONEMES.items()}
    return str.maketrans(encodings)


_ENCODING_TABLE = _build_encoding_table()
_DOUBLED = re.compile(r"(\D)(?=\1)")
_R_AFTER_VOWEL = re.compile(r"(?<=[@aeiouAEIOUYWQ])r(?![@aeiouAEIOUYWQ])")
_CLASS_TABLE = bytes.maketrans(bytes([10, *_CLASS_MARKS]), bytes(range(1 + len(_CLASS_MARKS))))
_NON_CLASS_BYTES = bytes(set(range(256)) - {10, *_CLASS_MARKS})


def encode_phonemes(phonemes: str) -> str:
    """Return the phonetic key of `phonemes`. Doubled phonemes count once."""
    # Non-rhotic accents drop an r that no vowel follows, so it costs a third of a phoneme.
    return _R_AFTER_VOWEL.sub("R", _DOUBLED.sub("", phonemes)).translate(_ENCODING_TABLE)


def encode_phoneme_classes(keys: str) -> bytes:
    """Return the class id (1 to 31) of each phoneme in the phonetic `keys`, and 0 for each newline."""
    return keys.encode("latin-1", errors="ignore").translate(_CLASS_TABLE, _NON_CLASS_BYTES)
