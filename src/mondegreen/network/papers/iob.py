"""The slot tagger of Zhu et al., which gives each word one of the tags O, B-slot and I-slot, and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.network.layers import Dropout, Encoded, Objective, Tensors

# Much larger than any span logit, and small enough for float32 to keep that logit after two thousand chunks.
_CHUNK_OFFSET = 32.0
_MASKED_SCORE = -1e6


class IobTagger(nn.Module):
    """Returns tag logits in training (O, each B, each I), and in eval mode its chunks as span scores."""

    def __init__(self, slot_count: int, state_size: int, dropout: float) -> None:
        super().__init__()
        self.slot_count = slot_count
        self.dropout = Dropout(dropout)
        self.output = nn.Linear(state_size, 1 + 2 * slot_count)

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        logits = encoded.gather_words(self.output(self.dropout(encoded.states)))
        return logits if self.training else compute_chunk_bounds(logits, encoded.is_word, self.slot_count)


class IobLoss(Objective):
    head = "span"

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        losses = functional.cross_entropy(outputs["span"].movedim(3, 1), targets["tags"].long(), reduction="none")
        return ((losses * encoded.is_word).sum(2) * encoded.weights).sum(1) @ targets["has_span"]


def compute_chunk_bounds(logits: Tensor, is_word: Tensor, slot_count: int) -> Tensor:
    """Return start and end scores [B, N, L, 2, slots] whose sum is positive for exactly the chunks of the argmax tags.

    As in the CoNLL script, an I tag that continues no chunk starts one.
    """
    tags = (logits.argmax(3) * is_word).unsqueeze(3)
    b_tags = torch.arange(1, slot_count + 1, device=logits.device)
    is_i_tag = (tags == b_tags + slot_count).float()
    in_chunk = (tags == b_tags).float() + is_i_tag
    continues = is_i_tag * functional.pad(in_chunk, (0, 0, 1, 0))[:, :, :-1]
    starts, ends = in_chunk - continues, in_chunk - functional.pad(continues, (0, 0, 0, 1))[:, :, 1:]
    # Each chunk has a larger offset than the previous one, so a start and a later chunk's end have a negative sum.
    offsets = _CHUNK_OFFSET * starts.cumsum(2)
    confidence = logits.softmax(3).amax(3, keepdim=True).clamp(max=0.999)
    end_scores = torch.log((1 + confidence) / (1 - confidence)) - offsets
    return torch.stack(
        [torch.where(starts > 0, offsets, _MASKED_SCORE), torch.where(ends > 0, end_scores, _MASKED_SCORE)], 3
    )
