"""The fusers of Liu et al. Each combines one vector per hypothesis, and ends in a hidden ReLU layer."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.network.config import NetworkConfig
from mondegreen.network.layers import Encoded, Fuser, compute_weighted_sum

_DEFAULT_HYPOTHESIS_COUNT = 5


class RankFuser(Fuser):
    def __init__(self, config: NetworkConfig, fused_size: int) -> None:
        super().__init__()
        self.width = config.hidden
        self.hidden = nn.Linear(fused_size, self.width)

    def forward(self, encoded: Encoded) -> Tensor:
        return torch.relu(self.hidden(self.fuse_hypotheses(_get_final_states(encoded), encoded.row_weights)))

    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        """Return [B, X] for `vectors` [B, N, D] and the recognizer's `posteriors` [B, N], which are 0 for padding."""
        raise NotImplementedError


class MeanPool(RankFuser):
    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        return _apply_attention(vectors, torch.zeros_like(posteriors), posteriors)


class WeightedPool(RankFuser):
    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        return compute_weighted_sum(vectors, posteriors)


class LocalAttention(RankFuser):
    """Scores each hypothesis independently."""

    def __init__(self, config: NetworkConfig, state_size: int) -> None:
        super().__init__(config, state_size)
        self.scorer = _build_scorer(state_size, config.hidden, 1)

    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        return _apply_attention(vectors, self.scorer(vectors).squeeze(2), posteriors)


class GlobalAttention(RankFuser):
    """Scores all ranks jointly, from the concatenated hypotheses."""

    def __init__(self, config: NetworkConfig, state_size: int) -> None:
        super().__init__(config, state_size)
        self.rank_count = config.hypotheses or _DEFAULT_HYPOTHESIS_COUNT
        self.scorer = _build_scorer(self.rank_count * state_size, config.hidden, self.rank_count)

    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        vectors, posteriors = _pad_nbest(vectors, posteriors, self.rank_count)
        return _apply_attention(vectors, self.scorer(vectors.flatten(1)), posteriors)


class Convolutions(RankFuser):
    """The paper's Fuser: convolutions over the ranks, each max-pooled over pairs, flattened and concatenated."""

    def __init__(self, config: NetworkConfig, state_size: int) -> None:
        rank_count = config.hypotheses or _DEFAULT_HYPOTHESIS_COUNT
        kernel_sizes = [min(size, rank_count) for size in config.kernels or range(2, max(rank_count, 3))]
        super().__init__(config, config.hidden * sum((rank_count - size) // 2 + 1 for size in kernel_sizes))
        self.rank_count = rank_count
        self.convolutions = nn.ModuleList(nn.Conv1d(state_size, config.hidden, size) for size in kernel_sizes)

    def fuse_hypotheses(self, vectors: Tensor, posteriors: Tensor) -> Tensor:
        channels = _pad_nbest(vectors, posteriors, self.rank_count)[0].transpose(1, 2)
        maps = [functional.pad(torch.relu(convolution(channels)), (0, 1)) for convolution in self.convolutions]
        return torch.cat([functional.max_pool1d(features, 2).flatten(1) for features in maps], 1)


def _get_final_states(encoded: Encoded) -> Tensor:
    """Return [B, R, D]: each row's forward state at its last token, and its backward state at its first."""
    forward_states, backward_states = encoded.states.chunk(2, 3)
    last_indices = ((encoded.token_weights > 0).sum(2, keepdim=True) - 1).clamp(min=0)
    last_states = forward_states.gather(2, last_indices.expand(-1, -1, -1, forward_states.shape[3]))
    return torch.cat([last_states.squeeze(2), backward_states.select(2, 0)], -1)


def _pad_nbest(vectors: Tensor, posteriors: Tensor, rank_count: int) -> tuple[Tensor, Tensor]:
    """Return both with exactly `rank_count` hypotheses. A missing one has the 1-best's vector and posterior 0."""
    posteriors = functional.pad(posteriors, (0, rank_count))[:, :rank_count]
    padded = functional.pad(vectors, (0, 0, 0, rank_count))[:, :rank_count]
    return torch.where(posteriors.unsqueeze(2) > 0, padded, vectors[:, :1]), posteriors


def _apply_attention(vectors: Tensor, scores: Tensor, posteriors: Tensor) -> Tensor:
    return compute_weighted_sum(vectors, torch.where(posteriors > 0, scores, -1e4).softmax(1))


def _build_scorer(input_size: int, hidden_size: int, score_count: int) -> nn.Module:
    return nn.Sequential(nn.Linear(input_size, hidden_size), nn.Tanh(), nn.Linear(hidden_size, score_count))
