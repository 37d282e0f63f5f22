"""A list of values with no type, searched by sound in every span of every hypothesis."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import override

import numpy as np

from mondegreen.extraction.corrections import find_corrections, find_negations, is_negated
from mondegreen.extraction.decoder import Array, Decoder, Decoding, Evidence, Form, WordSpan, build_empty_evidence
from mondegreen.extraction.phonetics import PhoneticEncoder, PhraseIndex
from mondegreen.extraction.transcript import Transcript, build_transcripts
from mondegreen.normalization import find_number_spans, find_spelled_spans
from mondegreen.normalization.grammars.answers import get_answer_vocabulary, get_phrase_table, list_base_forms
from mondegreen.results import Match
from mondegreen.text.locales import get_locale
from mondegreen.text.non_speech import get_filled_pauses
from mondegreen.text.tokenization import Words, split_words

# A recognizer may write one word as two.
_MAX_EXTRA_WORDS = 2
_MAX_SPAN_COUNT = 1_000
_MAX_RELATIVE_DISTANCE = 0.35
_MAX_REWARDED_LENGTH = 20
# Nothing shows whether words that match no listed value are a value at all.
_UNLISTED_PRIOR = 0.5
_DIGITS = re.compile(r"\d+")


class PhraseDecoder(Decoder):
    model_name = "phrase"
    verification_threshold = 0.9
    min_listed_odds = 1.6
    max_hypotheses = 10

    def __init__(self, language: str, forms: Sequence[Form], is_closed: bool) -> None:
        super().__init__(forms, is_closed)
        self._language, self._encoder = get_locale(language).language, PhoneticEncoder(language)
        self._index = PhraseIndex(forms, self._encoder)
        self._max_word_count = max(map(len, self._index.words), default=0)
        self._filled_pauses = get_filled_pauses(language)
        self._carriers = get_phrase_table(get_answer_vocabulary(self._language).carriers)

    def collect_evidence(self, transcripts: list[Transcript], now: datetime, claim: str | None) -> Evidence:
        index, claim_words = self._index, split_words(claim or "")
        max_length = max(self._max_word_count, len(claim_words)) + _MAX_EXTRA_WORDS
        columns = [column for transcript in transcripts for column in self._iter_spans(transcript, max_length)]
        if not (columns := columns[:_MAX_SPAN_COUNT]):
            return build_empty_evidence()
        heard, spans = [words for words, _ in columns], [span for _, span in columns]
        forms = index.search_forms(list(dict.fromkeys(heard)))
        forms = list(dict.fromkeys(forms + [form for words in heard if (form := index.find_form(words)) is not None]))
        rows = [(claim, claim_words, False)] if claim_words else []
        for form in forms:
            if index.words[form] != claim_words:
                value = claim if split_words(index.values[form]) == claim_words else index.values[form]
                rows.append((value, index.words[form], index.is_synonym[form]))
        if not rows:
            return build_empty_evidence()
        expected = [self._write_numbers(words) for _, words, _ in rows]
        features = self._encoder.compare_phrases(expected, heard := list(map(self._write_numbers, heard)))
        lengths = np.array([len(self._encoder.fold_words(words)) for words in expected])[:, None]
        # "Bedroom four" is most of "bedroom 1" by sound, and plainly another room.
        numbers = [[_DIGITS.findall(" ".join(words)) for words in side] for side in (expected, heard)]
        has_other_number = np.array([[bool(other) and one != other for other in numbers[1]] for one in numbers[0]])
        lacks_number = np.array([[bool(one) and not other for other in numbers[1]] for one in numbers[0]])
        distances = features["phoneme_distance"]
        support = (distances <= _MAX_RELATIVE_DISTANCE * lengths) & ~(
            (has_other_number | lacks_number) & (distances > 0)
        )
        features["log_length"] = np.log(np.clip(lengths, 1, _MAX_REWARDED_LENGTH))
        support = self._keep_best_spans(
            support, distances + features["letter_distance"] / 2, lengths, spans, transcripts
        )
        matches: list[Match | None] = [
            "synonym" if is_synonym else "exact" if (features["letter_distance"][row] == 0).any() else "sound"
            for row, (_, _, is_synonym) in enumerate(rows)
        ]
        return Evidence([value for value, *_ in rows], matches, spans, support, features)

    @override
    def decode(self, texts: Sequence[str], weights: Sequence[float], now: datetime) -> Decoding | None:
        """In an open list, an answer that matches no value comes back as heard, without its carrier phrases."""
        if (decoding := super().decode(texts, weights, now)) or self._is_closed:
            return decoding
        for transcript in build_transcripts(texts, weights):
            words = transcript.words
            carriers = {index for span in self._carriers.find_spans(words) for index in span}
            indices = [i for i, word in enumerate(words) if i not in carriers and word not in self._filled_pauses]
            if indices and not find_negations(words, self._language):
                value = transcript.slice_text(indices[0], indices[-1])
                span = WordSpan(transcript.index, indices[0], indices[-1])
                return Decoding(value, round(_UNLISTED_PRIOR * transcript.weight, 4), None, span, ())
        return None

    def _iter_spans(self, transcript: Transcript, max_length: int) -> Iterator[tuple[Words, WordSpan]]:
        words = transcript.words
        indices = [index for index, word in enumerate(words) if word not in self._filled_pauses]
        spelled = find_spelled_spans(words, self._language)
        for first, last, letters in spelled:
            for start, end in ((first, last), (first - 1, last), (first, last + 1)):
                if start >= 0 and end < len(words):
                    joined = (*words[start:first], letters, *words[last + 1 : end + 1])
                    yield joined, WordSpan(transcript.index, start, end)
        for start, first in enumerate(indices):
            if not is_negated(words, first, self._language):
                for end in range(start + 1, min(start + max_length, len(indices)) + 1):
                    window = tuple(words[index] for index in indices[start:end])
                    span = WordSpan(transcript.index, first, indices[end - 1])
                    yield window, span
                    base_forms = list_base_forms(window, self._language) if len(window) < 4 else ()
                    yield from ((form, span) for form in base_forms if self._index.find_form(form) is not None)

    def _write_numbers(self, words: Words) -> Words:
        """Return `words` with each number in digits."""
        for first, last, digits in reversed(find_number_spans(words, self._language)):
            words = (*words[:first], digits, *words[last + 1 :])
        return words

    def _keep_best_spans(
        self, support: Array, costs: Array, lengths: Array, spans: list[WordSpan], transcripts: list[Transcript]
    ) -> Array:
        """Return `support` with one span for each value and hypothesis, less those that another value displaces.

        A match displaces one that lies within it ("mocha" in "ice mocha"), and one before a correction cue.
        """
        kept = np.zeros_like(support)
        hypotheses = np.array([span.hypothesis for span in spans])
        for transcript in transcripts:
            masked = np.where(support & (hypotheses == transcript.index), costs, np.inf)
            matches = [(row, int(masked[row].argmin())) for row in np.isfinite(masked).any(axis=1).nonzero()[0]]
            close = [spans[column] for row, column in matches if costs[row, column] <= 0.2 * lengths[row, 0]]
            cues = find_corrections(transcript, self._language)
            for row, column in matches:
                _, first, last = spans[column]
                kept[row, column] = not any(
                    (other.first <= first and last <= other.last and other != spans[column])
                    or any(last < cue.start and cue.stop <= other.first for cue in cues)
                    for other in close
                )
        return kept
