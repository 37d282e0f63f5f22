"""The character confusion model: a weighted edit transducer from a value's characters to a recognizer's."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from anyascii import anyascii

from mondegreen.extraction.decoder import Array, load_weights
from mondegreen.extraction.lattice import Lattice, Position, compute_edge_weights

ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789?"
"""The last symbol stands for every other character, and for the start of a value."""
# The weight of a letter recognized as itself with another accent.
_ACCENT_WEIGHT = 0.2
_MIN_PROPOSAL_WEIGHT = 0.01
_MAX_EXPLICIT_CONFUSION = 0.001
_MAX_DIGIT_INSERTION = 0.0003
_MAX_INSERTION_COUNT = 8
_CUTOFF_WEIGHT, _CUTOFF_DECAY = 0.1, 0.5


@lru_cache(maxsize=1 << 12)
def get_symbol_index(character: str) -> int:
    """Return the index in `ALPHABET` of `character` without its accent."""
    return ALPHABET.find(anyascii(character).lower()[:1] or "?") % len(ALPHABET)


class CharacterChannel:
    """Weights are probabilities relative to that of recognizing a character correctly."""

    def __init__(self, name: str) -> None:
        weights = load_weights(f"channel.{name}")
        self.aliases: dict[str, dict[str, float]] = weights["aliases"]
        # Both are indexed [spoken, recognized]. An insertion depends on the spoken character before it.
        self._substitution, self._insertion = (
            np.exp(-np.array([row.split() for row in weights[key]], float)) for key in ("substitution", "insertion")
        )
        self._explicit_substitution = np.minimum(self._substitution, _MAX_EXPLICIT_CONFUSION)
        for matrix in (self._substitution, self._explicit_substitution):
            np.fill_diagonal(matrix[:-1, :-1], _ACCENT_WEIGHT)
        # A digit too many is another number, however often the corpus's recognizer doubles one.
        digits = slice(ALPHABET.index("0"), -1)
        self._insertion[digits, digits] = np.minimum(self._insertion[digits, digits], _MAX_DIGIT_INSERTION)
        self._deletion = np.exp(-weights["deletion"])
        self.list_sources = lru_cache(maxsize=256)(self._list_sources)

    def get_insertion_weight(self, previous: str, recognized: str) -> float:
        """Return the weight of a spurious `recognized` after the spoken character `previous`, which may be empty."""
        return self._insertion[get_symbol_index(previous), get_symbol_index(recognized)]

    def score_keys(self, lattices: Sequence[Lattice], keys: Sequence[str], may_be_cut_off: bool = False) -> Array:
        """Return the likelihood of each of `lattices` (columns) if each of `keys` (rows) was spoken.

        This is the forward algorithm, for all keys at once. The state is the number of a key's characters consumed.
        With `may_be_cut_off`, either end of a key may be missing at a lower cost than that of deleting it.
        """
        lengths, width = np.fromiter(map(len, keys), int, len(keys)), max(map(len, keys)) + 1
        padded = "".join(f"?{key}".ljust(width, "?") for key in keys)
        code_points = np.frombuffer(padded.encode("utf-32-le"), np.uint32).reshape(len(keys), width).T
        symbols = np.fromiter(map(get_symbol_index, padded), int, len(padded)).reshape(len(keys), width).T
        steps = np.arange(width)
        deletions = np.tril(self._deletion ** np.abs(steps[:, None] - steps))
        missing = lengths - steps[:, None]
        final_weights = (missing == 0) + may_be_cut_off * (
            missing > 0
        ) * _CUTOFF_WEIGHT * _CUTOFF_DECAY ** missing.clip(0)
        initial_weights = np.maximum(deletions[:, 0], may_be_cut_off * _CUTOFF_WEIGHT * _CUTOFF_DECAY**steps)[:, None]

        @cache
        def get_edit_weights(character: str, is_explicit: bool) -> tuple[Array, Array]:
            column = get_symbol_index(character)
            confusions = self._explicit_substitution if is_explicit else self._substitution
            substitutions = np.where(code_points[1:] == ord(character), 1.0, confusions[symbols[1:], column])
            return substitutions, self._insertion[symbols, column]

        def consume_position(state: Array, position: Position) -> Array:
            total = None
            for text, weight in position.readings:
                path = state if weight == 1 else state * weight
                # Characters beyond twice the longest key change nothing: the likelihood is negligible by then.
                for character in text[: 2 * width + _MAX_INSERTION_COUNT]:
                    substitutions, insertions = get_edit_weights(character, position.is_explicit)
                    path = path * insertions + deletions[:, 1:] @ (path[:-1] * substitutions)
                total = path if total is None else total + path
            return state if total is None else total

        @cache
        def score_lattice(lattice: Lattice) -> Array:
            starts, ends = compute_edge_weights(lattice)
            state, total = np.zeros((width, len(keys))), np.zeros(len(keys))
            for position, start, end in zip(lattice, starts, ends[1:], strict=False):
                if start:
                    state = state + start * initial_weights
                state = consume_position(state, position)
                if end:
                    total = np.maximum(total, end * (state * final_weights).sum(axis=0))
            return total

        return np.column_stack([score_lattice(lattice) for lattice in lattices])

    def _list_sources(self, recognized: str) -> list[tuple[str, float]]:
        """Return `recognized` and the characters that are often recognized as it, with their weights."""
        weights = self._substitution[:-1, get_symbol_index(recognized)].tolist()
        sources = zip(ALPHABET, weights, strict=False)
        return [(recognized, 1.0), *((c, w) for c, w in sources if w >= _MIN_PROPOSAL_WEIGHT and c != recognized)]


@cache
def load_channel(language: str) -> CharacterChannel:
    """Return the channel fitted on `language`, or else the average of the fitted ones, which has no aliases."""
    return CharacterChannel(language if language in ("en", "pl") else "und")
