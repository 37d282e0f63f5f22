"""The losses that training sums. Each supervised loss masks out the records that lack its label."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

from mondegreen.inference.crf import compute_span_marginals
from mondegreen.network.layers import Encoded, Objective, ObjectiveSpec, Tensors, select_rows
from mondegreen.network.papers import asr_adaptation
from mondegreen.network.papers.iob import IobLoss


class CrossEntropyLoss(Objective):
    head: str

    def __init__(self, head: str, spec: ObjectiveSpec) -> None:
        super().__init__()
        self.smoothing, self.margin = spec.config.label_smoothing, spec.config.margin
        self.head = head

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        # Each ensemble member has a separate loss. Trained as a sum, the stronger would starve the other of gradient.
        member_logits = [outputs[name] for name in (self.head, f"ngram_{self.head}") if name in outputs]
        losses = torch.stack([self.compute_losses(logits, targets[self.head]) for logits in member_logits])
        return losses.sum(0) @ targets[f"has_{self.head}"]

    def compute_losses(self, logits: Tensor, target: Tensor) -> Tensor:
        """Return [B], the loss of each record."""
        logits = logits - self.margin * target
        return functional.cross_entropy(logits, target, reduction="none", label_smoothing=self.smoothing)


class BinaryCrossEntropyLoss(CrossEntropyLoss):
    def compute_losses(self, logits: Tensor, target: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, target, reduction="none").sum(1)


class SpanLoss(Objective):
    """Classifies every span as a slot or none. The target is [B, N, last word, length - 1]: the slot's index plus 1."""

    head = "span"

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        target, weights = _select_span_targets(encoded, targets)
        _, word_count, max_span_length = target.shape
        steps = torch.arange(word_count, device=target.device)
        is_labeled_word = encoded.select_hypotheses(encoded.is_word) & (weights > 0).unsqueeze(1)
        is_span = is_labeled_word.unsqueeze(2) & (steps[:, None] >= steps[:max_span_length])
        hypothesis, last_word, distance = is_span.nonzero(as_tuple=True)
        ends, scores = hypothesis * word_count + last_word, outputs["span"].flatten(0, 2)
        logits = select_rows(scores, 2 * (ends - distance)) + select_rows(scores, 2 * ends + 1)
        classes = target[hypothesis, last_word, distance].long()
        return functional.cross_entropy(functional.pad(logits, (1, 0)), classes, reduction="none") @ weights[hypothesis]


class CrfLoss(Objective):
    """Has the gradient of a semi-Markov CRF's negative log-likelihood: expected minus observed span counts.

    The marginals come from the decoder's own forward-backward pass, through which no gradient has to flow.
    """

    head = "span"

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        scores, (target, weights) = outputs["span"], _select_span_targets(encoded, targets)
        starts, ends = torch.from_numpy(compute_span_marginals(scores.detach().cpu().numpy())).to(scores).unbind(2)
        start_counts = (starts + ends.flip(1).logcumsumexp(1).flip(1)).exp()
        end_counts = (starts.logcumsumexp(1) + ends).exp()
        row, last_word, distance = target.nonzero(as_tuple=True)
        slot = target[row, last_word, distance].long() - 1
        start_counts[row, last_word - distance, slot] -= 1
        end_counts[row, last_word, slot] -= 1
        return (scores * torch.stack([start_counts, end_counts], 2)).sum((1, 2, 3)) @ weights


def _select_span_targets(encoded: Encoded, targets: Tensors) -> tuple[Tensor, Tensor]:
    """Return the targets [H, last word, length - 1] and the weight [H] of each hypothesis that is not padding."""
    weights = encoded.weights * targets["has_span"].unsqueeze(1)
    return encoded.select_hypotheses(targets["span"]), encoded.select_hypotheses(weights)


class WordConfidenceLoss(Objective):
    head = "proof"

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(outputs["proof"], targets["proof"], reduction="none")
        return ((losses * encoded.is_word).sum(2) * encoded.weights).sum(1) @ targets["has_proof"]


OBJECTIVES: dict[str, Callable[[ObjectiveSpec], Objective]] = {
    "domain": partial(CrossEntropyLoss, "domain"),
    "intent": lambda spec: (BinaryCrossEntropyLoss if spec.labels.is_multilabel else CrossEntropyLoss)("intent", spec),
    "scope": partial(BinaryCrossEntropyLoss, "scope"),
    "value": partial(BinaryCrossEntropyLoss, "value"),
    "span": lambda spec: {"spans": SpanLoss, "crf": CrfLoss, "iob": IobLoss}[spec.config.tagger](),
    "proof": lambda _: WordConfidenceLoss(),
    "w2w": asr_adaptation.WordToWordLoss,
    "s2s": asr_adaptation.SequenceToSequenceLoss,
    "tied-s2s": asr_adaptation.TiedSequenceToSequenceLoss,
    "blm": asr_adaptation.LanguageModelLoss,
    "blm-sep": asr_adaptation.SeparateLanguageModelLoss,
    "adversary": asr_adaptation.AdversarialLoss,
}
