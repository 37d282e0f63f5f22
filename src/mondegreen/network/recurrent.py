"""A bidirectional LSTM over padded sequences, which on a CPU trains several times faster than over packed ones."""

import torch
from torch import Tensor, nn

from mondegreen.network.layers import select_rows


class BidirectionalLstm(nn.Module):
    """Maps [T, S, X] to [T, S, 2 * hidden_size], forward states first. No layer reads the other direction's states."""

    def __init__(self, input_size: int, hidden_size: int, layer_count: int = 1) -> None:
        super().__init__()
        self.forward_lstm, self.backward_lstm = (nn.LSTM(input_size, hidden_size, layer_count) for _ in range(2))

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            return self._emit_onnx_lstm(inputs, lengths)
        reversal = _compute_reversal_indices(lengths, len(inputs))
        backward_states = self.backward_lstm(select_rows(inputs.flatten(0, 1), reversal))[0]
        return torch.cat([self.forward_lstm(inputs)[0], select_rows(backward_states.flatten(0, 1), reversal)], -1)

    def _emit_onnx_lstm(self, states: Tensor, lengths: Tensor) -> Tensor:
        """Emit ONNX's LSTM with `lengths`, which the exporter never passes. Reversing by index costs twenty nodes."""
        size = self.forward_lstm.hidden_size
        for depth, layers in enumerate(zip(self.forward_lstm.all_weights, self.backward_lstm.all_weights, strict=True)):
            # torch orders the gates input, forget, cell, output; ONNX input, output, forget, cell.
            gates = (torch.stack(pair).split([size, 2 * size, size], 1) for pair in zip(*layers, strict=True))
            weights, recurrence, *biases = (torch.cat([first, last, middle], 1) for first, middle, last in gates)
            if depth:  # the operator gives each direction the states of both
                weights = torch.cat([weights * mask for mask in torch.eye(2).view(2, 2, 1, 1)], 2)
            inputs = states, weights, recurrence, torch.cat(biases, 1), lengths
            shape = states.shape[0], 2, states.shape[1], size
            states = torch.onnx.ops.symbolic(
                "LSTM", inputs, {"hidden_size": size, "direction": "bidirectional"}, dtype=states.dtype, shape=shape
            )
            states = states.transpose(1, 2).flatten(2)
        return states


def get_sequence_lengths(token_weights: Tensor) -> Tensor:
    """Return the token count of each sequence of `token_weights` [S, T]. An all-padding sequence has length 1."""
    return token_weights.sign().sum(1).int().clamp(min=1)


def _compute_reversal_indices(lengths: Tensor, max_length: int) -> Tensor:
    """Return the flat indices that reverse each sequence of a [T, S] batch and leave its padding at the end."""
    steps = torch.arange(max_length, device=lengths.device).unsqueeze(1)
    reversed_steps = torch.where(steps < lengths, lengths - 1 - steps, steps)
    return reversed_steps * len(lengths) + torch.arange(len(lengths), device=lengths.device)
