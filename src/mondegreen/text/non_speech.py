"""Filled pauses, and the phrases that recognizers trained on subtitles hallucinate for silence and noise.

Some hallucinations resemble a request ("Thank you." a confirmation, "[Music]" a playback command), so they are rejected
by rule and not by the network.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import regex

from mondegreen.text.locales import get_locale
from mondegreen.text.tokenization import Words, split_words

# A language lists only forms that are not also its words, letter names or digits: "um" is German and Portuguese.
_FILLED_PAUSES_BY_LANGUAGE = {
    "en": "uh um er erm uhm ah hm hmm uhh umm",
    "de": "äh ähm öh öhm hm",
    "fr": "euh",
    "zh": "嗯 呃",
    "yue": "嗯 呃",
    "*": "eh mm oh 啊 えー",
}
FILLED_PAUSES = tuple(dict.fromkeys(split_words(" ".join(_FILLED_PAUSES_BY_LANGUAGE.values()))))
"""The filled pauses of all languages."""

_WHOLE_PHRASES = "you|so|the|thank you|thank you very much|thank you so much|vielen dank|merci|gracias"
_PREFIXES = (
    "thanks for watching|thank you for watching|thank you so much for watching|thanks for listening"
    "|thank you for listening|please subscribe|please like and subscribe|like and subscribe|dont forget to subscribe"
    "|dont forget to like|see you next time|see you in the next|subtitles by|subs by|captions by|captioning by"
    "|transcribed by|transcription by|transcript by|translated by|untertitel im auftrag|untertitel der|untertitel von"
    "|untertitelung|vielen dank fürs zuschauen|merci davoir regardé|sous titres réalisés|sous titrage"
    "|gracias por ver|subtítulos realizados|subtítulos por|谢谢观看|请不吝点赞|字幕由|ご視聴ありがとう"
)
HALLUCINATION_PREFIXES = tuple(map(split_words, _PREFIXES.split("|")))
"""The first words of subtitle credits and sign-offs. Any words may follow."""

_WILDCARD = "*"
_SOUND_TAGS = regex.compile(r"(?:\s*+[\[(<*♪][\p{L} _]*+[\])>*♪]\.?)++\s*")
_STEM_LENGTH = 5


@lru_cache(maxsize=64)
def get_filled_pauses(language: str) -> frozenset[str]:
    """Return the filled pauses that can be dropped from any utterance in `language`."""
    return frozenset(_FILLED_PAUSES_BY_LANGUAGE.get(get_locale(language).language, "").split())


def select_hallucination_phrases(examples: Iterable[Words]) -> list[str]:
    """Return the phrases that none of `examples` resembles, so that a bot with a `thanks` intent keeps "thank you"."""
    min_lengths: dict[str, int] = {}
    example_prefixes: set[Words] = set()
    for words in filter(None, examples):
        stem = words[0][:_STEM_LENGTH]
        min_lengths[stem] = min(len(words), min_lengths.get(stem, len(words)))
        example_prefixes.update((words[:1], words[:2]))
    phrases = map(split_words, _WHOLE_PHRASES.split("|"))
    return [
        *(" ".join(words) for words in phrases if min_lengths.get(words[0][:_STEM_LENGTH], 99) > 2 * len(words)),
        *(" ".join((*words, _WILDCARD)) for words in HALLUCINATION_PREFIXES if words[:2] not in example_prefixes),
    ]


def select_filled_pauses(examples: Iterable[Words]) -> list[str]:
    """Return the filled pauses except "oh" (a digit) and those that form one of `examples`, such as "mm hmm"."""
    filled_pauses = set(FILLED_PAUSES)
    return sorted(filled_pauses.difference(["oh"], *filter(filled_pauses.issuperset, examples)))


class HallucinationFilter:
    """Detects non-speech hypotheses. A phrase that ends in "*" matches as a prefix."""

    def __init__(self, phrases: Sequence[str], filled_pauses: Sequence[str] = ()) -> None:
        self._filled_pauses = frozenset(filled_pauses)
        self._whole_phrases = {phrase for phrase in phrases if not phrase.endswith(_WILDCARD)}
        self._prefixes = tuple(phrase.removesuffix(_WILDCARD) for phrase in phrases if phrase.endswith(_WILDCARD))

    def is_hallucination(self, text: str, words: Words) -> bool:
        """Return whether `text`, tokenized as `words`, is only filled pauses, a listed phrase or sound tags."""
        if words and self._filled_pauses.issuperset(words):
            return True
        normalized = " ".join(words)
        if normalized in self._whole_phrases or f"{normalized} ".startswith(self._prefixes):
            return True
        return not text[:1].isalnum() and bool(_SOUND_TAGS.fullmatch(text))
