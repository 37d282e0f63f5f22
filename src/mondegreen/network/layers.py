"""The base class of each kind of component, and the small layers that components share.

Shapes use B for the batch, R for rows, S = B * R, T for tokens, N for hypotheses, L for words and D for the state size.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.inference.features import SUBWORD
from mondegreen.inference.manifest import Labels
from mondegreen.inference.subwords import SubwordTokenizer
from mondegreen.network.config import NetworkConfig, PretrainedEncoder

type Tensors = dict[str, Tensor]


class Encoded(NamedTuple):
    """A batch after the encoder. `inference.features` describes the input layouts."""

    states: Tensor
    """[B, R, T, D]"""
    word_ids: Tensor
    """[B, R, T]"""
    token_weights: Tensor
    """[B, R, T, 1], the square root of each token's posterior within its row; 0 for padding."""
    row_weights: Tensor
    """[B, R]"""
    word_indices: Tensor
    """[B, N, L, 1], the index in its row of each word of each hypothesis."""
    weights: Tensor
    """[B, N], the posterior of each hypothesis."""
    is_merged: bool
    pretrained_states: Tensor | None = None
    """[B, R, T, X], from the layers of a pretrained encoder."""

    @property
    def is_word(self) -> Tensor:
        """[B, N, L]. False for padding, which has the start token's index."""
        return self.word_indices.squeeze(3) > 0

    def select_hypotheses(self, values: Tensor) -> Tensor:
        """Return [H, ...], the `values` [B, N, ...] of the H hypotheses that are not padding."""
        return values[self.weights > 0]

    def repeat_for_hypotheses(self, values: Tensor) -> Tensor:
        """Return [H, ...], the `values` [B, 1, ...] of the list of each hypothesis that is not padding."""
        return values.squeeze(1).index_select(0, (self.weights > 0).nonzero()[:, 0])

    def compute_token_indices(self) -> Tensor:
        """Return [B, N, L], the index of each word among the B * R * T tokens of the batch."""
        batch_size, row_count, length = self.word_ids.shape
        offsets = length * torch.arange(batch_size * row_count, device=self.word_ids.device).view(-1, row_count, 1)
        return self.word_indices.squeeze(3) + offsets

    def gather_words(self, token_values: Tensor) -> Tensor:
        """Return [B, N, L, X], the `token_values` [B, R, T, X] of each hypothesis's words, under either layout."""
        if torch.onnx.is_in_onnx_export():  # one node in place of a dozen that compute offsets at every parse
            table, batch_dims = (token_values.squeeze(1), 1) if self.is_merged else (token_values, 2)
            inputs, shape = (table, self.word_indices), (*self.word_indices.shape[:3], token_values.shape[3])
            return torch.onnx.ops.symbolic(
                "GatherND", inputs, {"batch_dims": batch_dims}, dtype=table.dtype, shape=shape
            )
        return select_rows(token_values.flatten(0, 2), self.compute_token_indices())

    def average_rows(self, row_values: Tensor) -> Tensor:
        """Return [B, X], the weighted mean of `row_values` [B, R, X]."""
        if self.is_merged and torch.onnx.is_in_onnx_export():
            return row_values.squeeze(1)
        return compute_weighted_sum(row_values, self.row_weights)

    def average_tokens(self, token_values: Tensor) -> Tensor:
        """Return [B, X], the mean of `token_values` [B, R, T, X] weighted by each token's posterior."""
        posteriors = self.token_weights.squeeze(3).square()
        return self.average_rows(
            compute_weighted_sum(token_values, posteriors / (posteriors.sum(2, keepdim=True) + 1e-6))
        )

    def scale_by_row_weight(self, token_values: Tensor) -> Tensor:
        """Return [B, R * T], `token_values` [B, R, T, 1] times the weight of their row, which is 1 if merged."""
        if not (self.is_merged and torch.onnx.is_in_onnx_export()):
            token_values = token_values * self.row_weights[..., None, None]
        return token_values.flatten(1)


class EncoderSpec(NamedTuple):
    config: NetworkConfig
    word_counts: Tensor
    """For each word id, the number of records that contain the word."""
    is_non_latin: Tensor
    """For each word id, whether the word is in another script than Latin."""
    is_unknown: Tensor
    """For each word id, whether a pretrained encoder has only its unknown token for the word."""
    subword_tokenizer: SubwordTokenizer | None
    checkpoint: PretrainedEncoder | None


class Encoder(nn.Module):
    """Maps `token_ids` [S, T, P] and `posterior_features` [S, T, 5] to states [S, T, `width`].

    Padding must not affect the state of any other token.
    """

    width: int

    def get_pretrained_parameters(self) -> list[nn.Parameter]:
        """Return the parameters that train at `encoder_learning_rate`."""
        return []


class Fuser(nn.Module):
    """Pools an `Encoded` batch to [B, `width`]."""

    width: int


class ObjectiveSpec(NamedTuple):
    labels: Labels
    config: NetworkConfig
    encoder: Encoder


class Objective(nn.Module):
    """Maps (encoded batch, outputs, inputs and targets) to a loss summed over the batch.

    It may have parameters, which train with the network and are not exported.
    """

    head: str | None = None
    """The name of the head that it trains. `None` marks an unsupervised loss, which also uses unlabeled records."""


def select_rows(table: Tensor, indices: Tensor) -> Tensor:
    """Return `table[indices]`. An embedding lookup exports as one Gather, and has a much faster backward pass."""
    return functional.embedding(indices, table)


def compute_weighted_sum(vectors: Tensor, weights: Tensor) -> Tensor:
    """Return [..., D], the sum of `vectors` [..., X, D] weighted by `weights` [..., X]."""
    return (weights.unsqueeze(-2) @ vectors).squeeze(-2)


def pool_max(token_values: Tensor, token_weights: Tensor) -> Tensor:
    """Return the maximum of `token_values` [B, R, T, X] over the tokens whose weight is positive."""
    return torch.where(token_weights > 0, token_values, -1e4).amax(2)


class Dropout(nn.Module):
    """Standard dropout. On a CPU, `nn.Dropout` takes several times as long to sample its mask."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        # Each draw of 64 bits serves four elements.
        bits = torch.empty((values.numel() + 3) // 4, dtype=torch.int64, device=values.device).random_(-(1 << 63), None)
        draws = bits.view(torch.int16)[: values.numel()].view(values.shape).float()
        return values * draws.ge_((self.rate - 0.5) * (1 << 16)).div_(1 - self.rate).to(values.dtype)


class TokenEmbedding(nn.Embedding):
    """An embedding per subword or, without a subword tokenizer, per word. Unknown words share one."""

    def __init__(self, spec: EncoderSpec) -> None:
        tokenizer = spec.subword_tokenizer
        super().__init__(tokenizer.size if tokenizer else len(spec.word_counts), spec.config.embedding)
        nn.init.normal_(self.weight, std=0.1)
        self.column = SUBWORD if tokenizer else 0

    def select_ids(self, token_ids: Tensor) -> Tensor:
        """Return the column of `token_ids` [..., P] that this table embeds."""
        return token_ids[..., self.column]


class EmbeddingBag(nn.Module):
    """A weighted sum of embeddings over the last axis. Id 0 is padding."""

    def __init__(self, id_count: int, size: int, std: float) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.randn(id_count + 1, size) * std)
        self.table.data[0] = 0

    def forward(self, ids: Tensor, weights: Tensor) -> Tensor:
        if not self.training:  # embedding_bag would export as a loop
            return compute_weighted_sum(select_rows(self.table, ids), weights)
        mask = (ids > 0) & (weights > 0)
        counts = mask.sum(-1).flatten()
        offsets = counts.cumsum(0) - counts
        sums = functional.embedding_bag(
            ids[mask].long(), self.table, offsets, mode="sum", sparse=ids.is_cpu, per_sample_weights=weights[mask]
        )
        return sums.view(*ids.shape[:-1], -1)


def compute_unit_weights(ids: Tensor) -> Tensor:
    """Return equal weights for the non-zero `ids`, such that their weighted sum has the variance of one embedding."""
    return normalize_mask(ids.sign().float())


def normalize_mask(mask: Tensor) -> Tensor:
    """Return the binary `mask` scaled to unit L2 norm along its last axis. A zero vector stays zero."""
    return mask / (mask.sum(-1, keepdim=True) + 1e-6).sqrt()


def sample_keep_mask(reference: Tensor, drop_rate: float | Tensor) -> Tensor:
    """Return a Bernoulli mask in the shape of `reference` that is false with probability `drop_rate`."""
    return torch.rand(reference.shape, device=reference.device) >= drop_rate
