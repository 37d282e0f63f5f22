"""Cache a frozen encoder's states, so that each distinct input is encoded once in a training run."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from mondegreen.inference.features import SUBWORD

MAX_CACHE_BYTES = 1 << 30


class StateCache:
    def __init__(self) -> None:
        self._states: dict[bytes, Tensor] = {}
        self._byte_count = 0

    def get_states(
        self, token_ids: Tensor, posterior_features: Tensor, encode: Callable[[Tensor, Tensor], Tensor]
    ) -> Tensor:
        """Return `encode(token_ids, posterior_features)` [S, T, X], rounded to float16 and with zeros as padding."""
        # Word ids are not in the key: they differ between cross-validation folds, and frozen layers do not read them.
        subwords, posteriors = token_ids[..., SUBWORD:].cpu().numpy(), posterior_features[..., 0].cpu().numpy()
        lengths = (posteriors > 0).sum(1).tolist()
        keys = [subwords[row, :n].tobytes() + posteriors[row, :n].tobytes() for row, n in enumerate(lengths)]
        new_states: dict[bytes, Tensor] = {}
        if rows := list({key: row for row, key in enumerate(keys) if key not in self._states}.values()):
            length = max(1, *(lengths[row] for row in rows))
            with torch.no_grad():
                states = encode(token_ids[rows, :length], posterior_features[rows, :length])
            new_states = {keys[row]: states[index, : lengths[row]].half() for index, row in enumerate(rows)}
        if self._byte_count < MAX_CACHE_BYTES:
            self._states |= new_states
            self._byte_count += sum(states.nbytes for states in new_states.values())
        return pad_sequence([new_states[key] if key in new_states else self._states[key] for key in keys], True).float()
