"""Network inputs for an n-best list.

`separate` gives each hypothesis a row of its own. `merged` gives their confusion network one row, in column
order. Both yield the same arrays, in which R is the number of rows and N that of hypotheses:

    pieces    [R, T, P]  embedding rows of each token
    evidence  [R, T, 5]  posterior features of each token; all zero for padding
    index     [N, L]     the token index of each word of each hypothesis, within its row; 0 (the start token) is padding
    weights   [N]
    context   [C]        embedding rows of the context's n-grams

With a subword vocabulary a word is several tokens, of which the index gives the first, and each row ends in an end
token. P is then 3: the word's own row (at its first token only), the subword, and its position in the sentence.
"""

import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, starmap
from operator import itemgetter
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mondegreen.inference.nbest import NBestList
from mondegreen.inference.vocabulary import START, START_ID, Tokenizer
from mondegreen.text.alignment import STRIDE, Column

type InputLayout = Literal["merged", "separate"]
type Arrays = dict[str, NDArray[Any]]

POSTERIOR_FEATURE_COUNT = 5
SUBWORD, POSITION = 1, 2
# Fifty hypotheses can put fifty words in one column, far more than the encoder saw in training. Alternatives past this
# count share the last one's token.
_MAX_COLUMN_ALTERNATIVES = 6
_pack_features, _FEATURE_DTYPE = (
    struct.Struct(f"={POSTERIOR_FEATURE_COUNT}f").pack,
    np.dtype((np.float32, POSTERIOR_FEATURE_COUNT)),
)
_get_column = itemgetter(0)


def build_features(nbest: NBestList, context: str | None, input_layout: InputLayout, tokenizer: Tokenizer) -> Arrays:
    """Return the graph's inputs for `nbest` and the prompt `context`, without a batch dimension."""
    rows, features, index = (_build_merged_layout if input_layout == "merged" else _build_separate_layout)(nbest)
    if tokenizer.subword_tokenizer:
        token_ids = []
        for row, words in enumerate(rows):
            tokens, features[row], first_indices = _split_subwords(words, features[row], tokenizer)
            token_ids.append(tokens)
            for hypothesis in range(len(index)) if len(rows) == 1 else [row]:
                index[hypothesis] = list(map(first_indices.__getitem__, index[hypothesis]))
    else:
        token_ids = list(map(tokenizer.encode_words, rows))
    max_length = max(map(len, index)) or 1
    for indices in index:
        indices += [0] * (max_length - len(indices))
    return {
        "pieces": pad_arrays(token_ids),
        "evidence": pad_arrays(
            [np.frombuffer(b"".join(starmap(_pack_features, row)), _FEATURE_DTYPE) for row in features]
        ),
        "index": np.array(index, np.int64),
        "weights": np.array(nbest.weights, np.float32),
        "context": tokenizer.encode_context(context or ""),
    }


def collate_batch(items: Sequence[Arrays]) -> Arrays:
    """Return the arrays of `items` stacked by name into one zero-padded batch."""
    if len(items) == 1:
        return {name: array[None] for name, array in items[0].items()}
    return {name: pad_arrays([item[name] for item in items]) for name in items[0]}


def pad_arrays(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    if len(arrays) == 1:
        return arrays[0][None]
    shapes = [array.shape for array in arrays]
    if shapes.count(shapes[0]) == len(shapes):
        return np.array(arrays)
    batch = np.zeros((len(arrays), *map(max, zip(*shapes, strict=True))), arrays[0].dtype)
    for row, (array, shape) in enumerate(zip(arrays, shapes, strict=True)):
        batch[(row, *map(slice, shape))] = array  # type: ignore[index]
    return batch


type _TokenFeatures = tuple[float, float, float, bool, bool]
type _Layout = tuple[Sequence[Sequence[str]], list[list[_TokenFeatures]], list[list[int]]]


def _build_merged_layout(nbest: NBestList) -> _Layout:
    node_index: defaultdict[tuple[Column, str], int] = defaultdict(count(1).__next__, {(0, START): 0})
    hypotheses = [
        list(map(node_index.__getitem__, tokens)) for tokens in map(zip, nbest.columns, nbest.words, strict=False)
    ]
    posterior = [1.0] + [0.0] * (len(node_index) - 1)
    for rank, weight in enumerate(nbest.weights):
        for node_id in hypotheses[rank]:
            posterior[node_id] += weight
    position = [0] * len(node_index)
    words: list[str] = []
    features: list[_TokenFeatures] = []
    previous = alternative_count = -1
    for token in sorted(
        node_index, key=_get_column
    ):  # a stable sort, so the alternatives in one column stay in rank order
        (column, word), node_id = token, node_index[token]
        alternative_count, previous = (alternative_count + 1 if column == previous else 0), column
        if alternative_count <= _MAX_COLUMN_ALTERNATIVES:
            words.append(word)
            # The first hypothesis has the first word of every column but those of insertions.
            features.append(
                _build_token_features(
                    posterior[node_id], not (alternative_count or column % STRIDE), alternative_count > 0
                )
            )
        position[node_id] = len(words) - 1
    return [words], [features], [list(map(position.__getitem__, node_ids)) for node_ids in hypotheses]


def _build_separate_layout(nbest: NBestList) -> _Layout:
    rows = [(START, *words) for words in nbest.words]
    return rows, [[CERTAIN_TOKEN_FEATURES] * len(row) for row in rows], [list(range(1, len(row))) for row in rows]


def _split_subwords(
    words: Sequence[str], features: list[_TokenFeatures], tokenizer: Tokenizer
) -> tuple[NDArray[np.int32], list[_TokenFeatures], list[int]]:
    """Return the subword tokens of `words`, their features, and the index of each word's first token.

    Alternatives in one column start at the same position id.
    """
    subword_tokenizer = tokenizer.subword_tokenizer
    assert subword_tokenizer
    tokens, token_features, first_indices = [START_ID, subword_tokenizer.start, 0], [CERTAIN_TOKEN_FEATURES], [0]
    start = next_position = 1
    for node_id in range(1, len(words)):
        subwords, word_id = subword_tokenizer.encode_word(words[node_id]), tokenizer.get_word_id(words[node_id])
        if not features[node_id][-1]:
            start, next_position = next_position, next_position + len(subwords)
        first_indices.append(len(token_features))
        for position, subword in enumerate(subwords, start):
            tokens += word_id if position == start else 0, subword, position
            token_features.append(features[node_id])
    return (
        np.array([*tokens, 0, subword_tokenizer.end, next_position], np.int32).reshape(-1, 3),
        [*token_features, CERTAIN_TOKEN_FEATURES],
        first_indices,
    )


def _build_token_features(posterior: float, in_first: bool, is_alternative: bool) -> _TokenFeatures:
    return math.sqrt(posterior), posterior, math.log(posterior) / 4, in_first, is_alternative


CERTAIN_TOKEN_FEATURES = _build_token_features(1.0, in_first=True, is_alternative=False)
"""The posterior features of a token that every hypothesis contains."""
