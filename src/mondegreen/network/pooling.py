"""The fusers, which pool the token states of a whole n-best list into one vector."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from mondegreen.network.config import NetworkConfig
from mondegreen.network.layers import Encoded, Fuser, compute_weighted_sum, pool_max
from mondegreen.network.papers import nbest_fusion


class _MaxSumPool(Fuser):
    def __init__(self, _: NetworkConfig, state_size: int) -> None:
        super().__init__()
        self.width = 2 * state_size


class TokenPool(_MaxSumPool):
    """Pools the encoder's rows, so that a confusion network is never expanded into hypotheses."""

    def forward(self, encoded: Encoded) -> Tensor:
        return encoded.average_rows(_pool_tokens(encoded.states, encoded.token_weights))


class HypothesisPool(_MaxSumPool):
    """Pools each hypothesis's words, then averages the hypotheses by posterior."""

    def forward(self, encoded: Encoded) -> Tensor:
        mask = encoded.is_word.float()
        mask = torch.cat([torch.ones_like(mask[..., :1]), mask[..., 1:]], 2)  # an empty hypothesis: its start token
        pooled = _pool_tokens(encoded.gather_words(encoded.states), mask.unsqueeze(3))
        return compute_weighted_sum(pooled, encoded.weights)


class TokenMean(Fuser):
    """Mean pooling, with which sentence encoders are pretrained, weighted by each token's posterior."""

    def __init__(self, _: NetworkConfig, state_size: int) -> None:
        super().__init__()
        self.width = state_size

    def forward(self, encoded: Encoded) -> Tensor:
        return nn.functional.layer_norm(encoded.average_tokens(encoded.states), (self.width,))


def _pool_tokens(states: Tensor, token_weights: Tensor) -> Tensor:
    """Return the maximum of `states` concatenated with their sum, which is scaled by the root of the total weight."""
    scaled_sum = compute_weighted_sum(states, token_weights.squeeze(3)) / (token_weights.sum(2) + 1e-6).sqrt()
    return torch.cat([pool_max(states, token_weights), scaled_sum], -1)


FUSERS: dict[str, Callable[[NetworkConfig, int], Fuser]] = {
    "token-pool": TokenPool,
    "token-mean": TokenMean,
    "hypothesis-pool": HypothesisPool,
    "mean-pool": nbest_fusion.MeanPool,
    "weighted-pool": nbest_fusion.WeightedPool,
    "local-attention": nbest_fusion.LocalAttention,
    "global-attention": nbest_fusion.GlobalAttention,
    "convolutions": nbest_fusion.Convolutions,
}
