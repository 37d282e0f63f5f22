"""Codes and phone numbers: a beam search under the value's format, rescored by the character confusion model."""

import heapq
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from operator import itemgetter
from time import perf_counter

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from mondegreen.extraction.channel import load_channel
from mondegreen.extraction.code_formats import CodeFormat
from mondegreen.extraction.decoder import (
    MAX_CLEAR_HYPOTHESES,
    Array,
    Decoder,
    Evidence,
    Form,
    WordSpan,
    build_empty_evidence,
)
from mondegreen.extraction.lattice import (
    Lattice,
    LatticeBuilder,
    build_confusion_network,
    compute_edge_weights,
    get_best_text,
    trim_lattice,
)
from mondegreen.extraction.transcript import Transcript
from mondegreen.normalization.code_pattern import MAX_CODE_LENGTH
from mondegreen.results import Match
from mondegreen.text.locales import get_locale

# In seconds. Far more than a pattern without catastrophic backtracking needs, even under load.
_SEARCH_TIMEOUT = 1.0
_BEAM_WIDTH = 10
_MIN_PATH_WEIGHT = 1e-4
_MAX_PROPOSAL_COUNT = 24
_SHORTLIST_SIZE = 24
_MAX_QUERY_COUNT = 6
_WORD_AS_CHUNK_WEIGHT = 0.001
_MIN_VERIFIED_LIKELIHOOD = 0.001
_MIN_CLEAR_LIKELIHOOD = 0.3
_MAX_TIE_COUNT = 8
# The start of a code is not taken for the only listed code that starts so.
_MIN_HEARD_SHARE = 0.6
_MIN_LIKELIHOOD = 1e-30

type _Beam = dict[str, tuple[float, int]]
"""For each prefix of a value, its weight and its first word."""


class CodeDecoder(Decoder):
    """A value's key is its letters and digits in lower case. A phone number has several keys."""

    model_name = "code"
    verification_threshold = 0.5
    min_open_odds, min_listed_odds = 0.3, 2.0
    max_hypotheses = 10

    def __init__(self, code_format: CodeFormat, language: str, forms: Sequence[Form], is_closed: bool) -> None:
        super().__init__(forms, is_closed)
        locale = get_locale(language)
        self._format, self._channel = code_format, load_channel(locale.language)
        self.builder = LatticeBuilder(locale, self._channel.aliases, _WORD_AS_CHUNK_WEIGHT)
        self._value_by_key = {key: value for form, value in reversed(forms) for key in code_format.list_keys(form)}
        self._keys = [key for key in self._value_by_key if len(key) <= MAX_CODE_LENGTH]
        if self._keys:  # In a dense list, an unlisted value is often one character from a listed one.
            log_value_count = sum(math.log(10 if character.isdigit() else 26) for character in self._keys[0])
            self._log_list_size = min(self._log_list_size, max(log_value_count - math.log(len(self._listed)), 0))

    def collect_evidence(self, transcripts: list[Transcript], now: datetime, claim: str | None) -> Evidence:
        columns = [
            (transcript, _remove_repetition(lattice), weight, False)
            for transcript in transcripts
            for lattice, weight in self.builder.build_lattices(transcript)
        ]
        if len(columns) == len(transcripts):
            network = build_confusion_network([(lattice, source.weight) for source, lattice, *_ in columns])
            columns += [(transcripts[0], network, 1.0, True)] if network else []
        lattices = [lattice for _, lattice, *_ in columns]
        deadline = perf_counter() + _SEARCH_TIMEOUT
        proposals: dict[str, float] = {}
        spans = []
        for transcript, lattice, weight, _ in columns:
            paths = self._search_lattice(lattice, deadline)
            for key, path_weight, *_ in paths:
                proposals[key] = proposals.get(key, 0) + transcript.weight * weight * path_weight
            extent = trim_lattice(lattice) or lattice
            first, last = paths[0][2:] if paths else (extent[0].first, extent[-1].last) if extent else (0, 0)
            spans.append(WordSpan(transcript.index, min(first, last), max(first, last)))
        proposed = heapq.nlargest(_MAX_PROPOSAL_COUNT, proposals, key=proposals.__getitem__)
        queries = list(dict.fromkeys([*proposed[:2], *filter(None, map(get_best_text, lattices))]))
        values = self._resolve_keys([*proposed, *self._build_shortlist(queries[:_MAX_QUERY_COUNT])], claim)
        if not values:
            return build_empty_evidence()
        column_weights = np.array([weight for _, _, weight, _ in columns])
        likelihoods = self._channel.score_keys(lattices, list(values)) * column_weights
        keys, rows = list(values), list(values.values())
        totals = likelihoods @ [transcript.weight for transcript, *_ in columns]
        expected = [
            index for index, value in enumerate(rows) if value == claim or (not claim and value in self._listed)
        ]
        # The near misses of the best value are its real competitors, and most of them are beyond the beam.
        best = max(expected or range(len(keys)), key=totals.__getitem__)
        if neighbors := [key for key in self._format.list_neighbors(keys[best]) if key not in values]:
            likelihoods = np.vstack([likelihoods, self._channel.score_keys(lattices, neighbors) * column_weights])
            rows += [None] * len(neighbors)
        min_likelihoods = _compute_min_likelihoods(likelihoods, len(transcripts) <= MAX_CLEAR_HYPOTHESES)
        distinct = list(dict.fromkeys(rows))
        likelihoods = np.array([[row == value for row in rows] for value in distinct], float) @ likelihoods
        features = {
            "log_likelihood": np.log(np.maximum(likelihoods, _MIN_LIKELIHOOD)),
            "is_confusion_network": np.array([is_network for *_, is_network in columns], float),
        }
        heard = {values.get(key) for key in queries if key in proposed[:1] or key not in proposed[1:2]}
        matches: list[Match | None] = ["sound" if v in self._listed and v not in heard else "type" for v in distinct]
        length_by_value = {value: len(key) for key, value in values.items()}
        lengths = np.array([length_by_value.get(value, 0) for value in distinct])[:, None]
        spelled_lengths = np.array([sum(len(p.text) for p in lattice if not p.outside_weight) for lattice in lattices])
        features["unspelled_length"] = (
            np.maximum(lengths - spelled_lengths, 0)
            * np.array([value is not None and (value == claim or value in self._listed) for value in distinct])[:, None]
        )
        heard_lengths = np.array([sum(len(p.text) or 1 for p in lattice) for lattice in lattices])
        support = (likelihoods > _MIN_LIKELIHOOD) & (heard_lengths >= _MIN_HEARD_SHARE * lengths)
        return Evidence(distinct, matches, spans, support, features, likelihoods < min_likelihoods)

    def _resolve_keys(self, keys: list[str], claim: str | None) -> dict[str, str | None]:
        """Return the value of each valid one of `keys`, and of each key of `claim`."""
        claim_keys = [key for key in self._format.list_keys(claim) if len(key) <= MAX_CODE_LENGTH] if claim else []
        values: dict[str, str | None] = {}
        for key in keys:
            if value := self._value_by_key.get(key) or self._format.format_key(key):
                values[key] = claim if claim_keys and claim_keys[0] in self._format.list_keys(value) else value
        return values | dict.fromkeys(claim_keys, claim)

    def _build_shortlist(self, queries: list[str]) -> list[str]:
        if len(self._keys) <= _SHORTLIST_SIZE or not queries:
            return self._keys[:_SHORTLIST_SIZE]
        similarities = process.cdist(queries, self._keys, scorer=Indel.normalized_similarity)
        scores = similarities.max(axis=0) + similarities.mean(axis=0) / 2
        return [self._keys[index] for index in np.argpartition(-scores, _SHORTLIST_SIZE)[:_SHORTLIST_SIZE].tolist()]

    def _search_lattice(self, lattice: Lattice, deadline: float) -> list[tuple[str, float, int, int]]:
        """Return (key, weight, first word, last word) for the probable complete keys in `lattice`, best first."""
        starts, ends = compute_edge_weights(lattice)
        paths = []
        beam: _Beam = {}
        with suppress(TimeoutError):
            for position, start, end in zip(lattice, starts, ends[1:], strict=False):
                if start:
                    beam[""] = start, position.first
                extended: _Beam = {}
                for text, weight in position.readings:
                    branch = {prefix: (w * weight, first) for prefix, (w, first) in beam.items()}
                    for character in text:
                        branch = _prune_beam(self._extend_beam(branch, character, position.is_explicit, deadline))
                    extended |= {prefix: path for prefix, path in branch.items() if path > extended.get(prefix, (0, 0))}
                beam = extended
                paths += [
                    (key, weight * end, first, position.last)
                    for key, (weight, first) in beam.items()
                    if weight * end >= _MIN_PATH_WEIGHT and self._format.is_complete(key, deadline)
                ]
        return sorted({path[0]: path for path in sorted(paths, key=itemgetter(1))}.values(), key=lambda p: -p[1])

    def _extend_beam(
        self, beam: _Beam, character: str, is_explicit: bool, deadline: float
    ) -> Iterator[tuple[float, int, str]]:
        sources = [(character, 1.0)] if is_explicit else self._channel.list_sources(character)
        for prefix, (weight, first) in beam.items():
            yield weight * self._channel.get_insertion_weight(prefix[-1:], character), first, prefix
            for source, source_weight in sources:
                if weight * source_weight >= _MIN_PATH_WEIGHT and self._format.is_prefix(prefix + source, deadline):
                    yield weight * source_weight, first, prefix + source


def _compute_min_likelihoods(likelihoods: Array, is_clear: bool) -> Array:
    """Return, for each column of `likelihoods`, the likelihood below which that lattice verifies no key.

    It must not clearly say another key, fit many equally because a character is missing, or need improbable edits.
    """
    ordered = -np.sort(-likelihoods, axis=0)
    below_clear = np.where(ordered[0] >= _MIN_CLEAR_LIKELIHOOD, ordered[0] / (4 if is_clear else 10), 0)
    below_ties = (
        1.2 * ordered[_MAX_TIE_COUNT] * (ordered[_MAX_TIE_COUNT] < _MIN_CLEAR_LIKELIHOOD)
        if len(ordered) > _MAX_TIE_COUNT
        else 0
    )
    return np.maximum(np.maximum(below_clear, below_ties), _MIN_VERIFIED_LIKELIHOOD)


def _prune_beam(paths: Iterator[tuple[float, int, str]]) -> _Beam:
    best = sorted(path for path in paths if path[0] >= _MIN_PATH_WEIGHT)[-_BEAM_WIDTH:]
    return {prefix: (weight, first) for weight, first, prefix in best}


def _remove_repetition(lattice: Lattice) -> Lattice:
    """Return `lattice`, in which a value that is said twice in a row may end, or start, between its two copies."""
    text, length = get_best_text(lattice), 0
    half = text[: len(text) // 2]
    if len(set(half)) > 2 and len(half) > 3 and text == half * 2:
        for index, position in enumerate(trimmed := trim_lattice(lattice)):
            if length == len(half):
                return (*trimmed[:index], position._replace(is_delimited=True), *trimmed[index + 1 :])
            length += len(position.text)
    return lattice
