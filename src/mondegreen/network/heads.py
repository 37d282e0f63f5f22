"""The heads, which map the token states and the pooled vector to the graph's outputs."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from mondegreen.inference.manifest import Labels
from mondegreen.network.layers import Dropout, Encoded, Tensors, pool_max, select_rows
from mondegreen.network.papers.iob import IobTagger

# Nearly every binary label is negative. Initializing the bias to that prior saves the first epoch.
_INITIAL_BINARY_LOGIT = -4.0
_UNSEEN_SLOT_PROBABILITY = 0.03
# The CRF fits its training set, and its marginals would hide the second-best spans from the ranker.
_CRF_TEMPERATURE = 1.5


class HeadSpec(NamedTuple):
    labels: Labels
    state_size: int
    pooled_size: int
    dropout: float
    value_word_ids: list[list[int]]
    """The word ids of each of `labels.values`."""
    vocabulary_size: int
    tagger: str


class Classifier(nn.Module):
    """A linear classifier over mutually exclusive classes."""

    def __init__(self, spec: HeadSpec, class_count: int) -> None:
        super().__init__()
        self.dropout = Dropout(spec.dropout)
        self.output = nn.Linear(spec.pooled_size, class_count)

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        return self.output(self.dropout(pooled))


class MultilabelClassifier(Classifier):
    """A few words express each label, so the maximum of its token logits is added to its logit."""

    def __init__(self, spec: HeadSpec, class_count: int) -> None:
        super().__init__(spec, class_count)
        nn.init.constant_(self.output.bias, _INITIAL_BINARY_LOGIT)
        self.token_output = nn.Linear(spec.state_size, class_count)

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        return super().forward(encoded, pooled, previous_outputs) + encoded.average_rows(self.score_rows(encoded))

    def score_rows(self, encoded: Encoded) -> Tensor:
        return pool_max(self.token_output(self.dropout(encoded.states)), encoded.token_weights)


class ValueDetector(MultilabelClassifier):
    """A logit for each of `labels.values`, raised where the n-best list contains the value's words.

    The gate on such a word is learned per slot, so a rare value benefits from the examples of all others.
    """

    def __init__(self, spec: HeadSpec) -> None:
        value_count = len(spec.labels.values)
        super().__init__(spec, value_count)
        word_ids = sorted({0}.union(*spec.value_word_ids))
        word_rows = torch.zeros(spec.vocabulary_size, dtype=torch.long)
        word_rows[word_ids] = torch.arange(len(word_ids))
        word_weights = torch.zeros(len(word_ids), value_count)
        slot_mask = torch.zeros(len(spec.labels.slots), value_count)
        for value_index, (ids, (slot, _)) in enumerate(zip(spec.value_word_ids, spec.labels.values, strict=True)):
            word_weights[word_rows[ids], value_index] = 3 / max(len(ids), 1)
            slot_mask[slot, value_index] = 1
        word_weights[0] = 0
        self.word_rows, self.word_weights = nn.Buffer(word_rows.unsqueeze(1)), nn.Buffer(word_weights)
        self.slot_mask = nn.Buffer(slot_mask)
        self.gate = nn.Linear(spec.state_size, len(spec.labels.slots))

    def score_rows(self, encoded: Encoded) -> Tensor:
        gates = nn.functional.softplus(self.gate(encoded.states)) * encoded.token_weights
        matches = select_rows(self.word_weights, select_rows(self.word_rows, encoded.word_ids).squeeze(3))
        match_logits = ((gates @ self.slot_mask) * matches).sum(2)
        return super().score_rows(encoded) + match_logits


class SpanTagger(nn.Module):
    """Scores every span of every hypothesis for every slot, as start score + end score + each word's inside score.

    A cumulative sum folds the inside scores into the other two, so the output [B, N, L, 2, slots] is linear in L.
    In training it is [H, L, 2, slots], without the hypotheses that pad a batch to its longest list.
    """

    def __init__(self, spec: HeadSpec) -> None:
        super().__init__()
        labels = spec.labels
        self.dropout = Dropout(spec.dropout)
        self.slot_count = len(labels.slots)
        self.token_output = nn.Linear(spec.state_size, 3 * self.slot_count)
        self.utterance_output = nn.Linear(spec.pooled_size, self.slot_count)
        nn.init.constant_(self.utterance_output.bias, _INITIAL_BINARY_LOGIT)
        self.is_multilabel = labels.is_multilabel
        self.intent_embedding = nn.Linear(labels.intent_width, spec.state_size, bias=False) if labels.intents else None

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        states = encoded.states
        if self.intent_embedding and "intent" in previous_outputs:  # condition the slots on the predicted intent
            logits = previous_outputs["intent"].detach()
            probabilities = logits.sigmoid() if self.is_multilabel else logits.softmax(1)
            states = states + self.intent_embedding(probabilities).view(-1, 1, 1, states.shape[3])
        token_scores, word_indices = self.token_output(self.dropout(states)), encoded.word_indices
        bias = self.utterance_output(self.dropout(pooled)).view(-1, 1, 1, self.slot_count)
        if self.training:
            scores = select_rows(token_scores.flatten(0, 2), encoded.select_hypotheses(encoded.compute_token_indices()))
            word_indices, bias = encoded.select_hypotheses(word_indices), encoded.repeat_for_hypotheses(bias)
        else:
            scores = encoded.gather_words(token_scores)
        start, end, inside = scores.split(self.slot_count, -1)
        cumulative = inside.cumsum(-2)
        end = torch.where(word_indices > 0, end + cumulative + bias, -1e6)
        return torch.stack([start + inside - cumulative, end], -2)


class CrfTagger(SpanTagger):
    """The span scores of a semi-Markov CRF, lowered for the slots that the predicted intent never has."""

    def __init__(self, spec: HeadSpec) -> None:
        super().__init__(spec)
        labels = spec.labels
        allowed = torch.ones(labels.intent_width, len(labels.slots))
        for index, intent in enumerate(labels.intents):
            allowed[index] = torch.tensor([intent in slot.intents or not slot.intents for slot in labels.slots])
        self.allowed_slots = nn.Buffer(allowed.clamp(min=_UNSEEN_SLOT_PROBABILITY))

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        scores = super().forward(encoded, pooled, previous_outputs)
        if "intent" in previous_outputs and not self.is_multilabel:
            log_prior = (previous_outputs["intent"].detach().softmax(1) @ self.allowed_slots).log()
            bias = (log_prior / 2).view(-1, 1, 1, 1, self.slot_count)  # half at each end of a span
            scores = scores + (encoded.repeat_for_hypotheses(bias) if self.training else bias)
        return scores if self.training else scores / _CRF_TEMPERATURE


class WordConfidenceHead(nn.Module):
    """Returns [B, N, L], the logit that each word of each hypothesis was recognized correctly."""

    def __init__(self, spec: HeadSpec) -> None:
        super().__init__()
        self.dropout = Dropout(spec.dropout)
        self.output = nn.Linear(spec.state_size, 1)

    def forward(self, encoded: Encoded, pooled: Tensor, previous_outputs: Tensors) -> Tensor:
        return encoded.gather_words(self.output(self.dropout(encoded.states))).squeeze(3)


def _build_intent_head(spec: HeadSpec) -> nn.Module | None:
    head_class = MultilabelClassifier if spec.labels.is_multilabel else Classifier
    return head_class(spec, spec.labels.intent_width) if spec.labels.intents else None


def _build_span_head(spec: HeadSpec) -> nn.Module | None:
    if not spec.labels.max_span_length:
        return None
    if spec.tagger != "iob":
        return (CrfTagger if spec.tagger == "crf" else SpanTagger)(spec)
    return IobTagger(len(spec.labels.slots), spec.state_size, spec.dropout)


HEADS: dict[str, Callable[[HeadSpec], nn.Module | None]] = {
    "domain": lambda spec: Classifier(spec, len(spec.labels.domains)) if spec.labels.domains else None,
    "intent": _build_intent_head,
    "scope": lambda spec: Classifier(spec, 1),
    "value": lambda spec: ValueDetector(spec) if spec.labels.values else None,
    "span": _build_span_head,
    "proof": lambda spec: WordConfidenceHead(spec) if spec.labels.max_span_length else None,
}
"""Each key is also the name of a graph output, and so part of the model format."""
