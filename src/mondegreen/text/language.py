"""Language tags, and language detection for the choice of pronunciation and number rules."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

import regex

from mondegreen.errors import UsageError
from mondegreen.records import Record
from mondegreen.text.tokenization import split_words

UNKNOWN = "und"

_STOP_WORDS = {
    "en": "the to my is and of for what please it you with on at this that how can want i",
    "de": "der die das und ist ich bitte den ein eine im auf zu mit nicht wie für mir mach dem",
    "es": "el los las por favor qué una quiero del para con y es cómo está mi",
    "fr": "le les est et je une des du pour dans plaît vous moi au quel sil",
    "it": "il di che per della nel sono vorrei gli è puoi alle nella favore",
    "nl": "het een ik van naar niet zet wat aan uit mijn voor alsjeblieft",
    "pt": "não você uma os do da para quero com em meu por favor é",
}
_LANGUAGE_BY_SCRIPT = {"Hiragana": "ja", "Han": "zh", "Hangul": "ko", "Thai": "th", "Devanagari": "hi", "Greek": "el"}
_SCRIPT = regex.compile(
    "|".join(rf"(?P<{name}>\p{{{name}}})" for name in (*_LANGUAGE_BY_SCRIPT, "Latin")) + r"|(?P<other>\p{L})"
)
# Every Latin-script language borrows some English words, and many have an unrelated "to" or "is".
_MIN_STOP_WORD_FRACTION = 0.04
_TAG = regex.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}|\d{3}))?", regex.IGNORECASE)


def count_words(records: Iterable[Record]) -> Counter[str]:
    """Return the word counts of `records`, from each transcript or else the 1-best hypothesis."""
    texts = (record.nbest[0].text if record.text is None and record.nbest else record.text or "" for record in records)
    return Counter(word for text in texts for word in split_words(text))


def detect_language(word_counts: Mapping[str, int]) -> str:
    """Return the language code for the normalized `word_counts`, or `UNKNOWN`."""
    script_counts: Counter[str | None] = Counter()
    for word, count in word_counts.items():
        if match := _SCRIPT.match(word):
            # Weight by length, because a token of an unspaced script is a single character.
            script_counts[match.lastgroup] += count * min(len(word), 3)
    script = script_counts.most_common(1)[0][0] if script_counts else None
    if script == "Han" and 5 * script_counts["Hiragana"] > script_counts["Han"]:
        return "ja"
    if script != "Latin":
        return _LANGUAGE_BY_SCRIPT.get(script or "", UNKNOWN)
    hit_counts = {
        language: sum(word_counts.get(word, 0) for word in stop_words.split())
        for language, stop_words in _STOP_WORDS.items()
    }
    best = max(hit_counts, key=hit_counts.__getitem__)
    return best if 3 * hit_counts[best] >= _MIN_STOP_WORD_FRACTION * script_counts["Latin"] else UNKNOWN


def get_script(text: str) -> str:
    """Return the Unicode script name of the first character of `text`; "LATIN" for digits and symbols."""
    return unicodedata.name(text[0], "").partition(" ")[0] if text[0].isalpha() else "LATIN"


def normalize_language_tag(tag: str) -> str:
    """Return `tag` as language and region ("en_gb" becomes "en-GB"). Raise UsageError if it is malformed."""
    if not (match := _TAG.fullmatch(tag.strip())):
        raise UsageError(f'"{tag}" is not a language tag; give one such as en, en-GB or de')
    language, region = match.groups()
    return f"{language.lower()}-{region.upper()}" if region else language.lower()
