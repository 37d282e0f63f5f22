"""The shared-private encoder of Zhu et al. and its unsupervised losses: three reconstructions and the adversary.

The source domain is transcripts and the target domain is ASR hypotheses. `iob` has the paper's tagger.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.errors import UsageError
from mondegreen.inference.vocabulary import START_ID
from mondegreen.network.layers import (
    Dropout,
    Encoded,
    Encoder,
    EncoderSpec,
    Objective,
    ObjectiveSpec,
    Tensors,
    TokenEmbedding,
)
from mondegreen.network.recurrent import BidirectionalLstm, get_sequence_lengths

_TASK_COUNT = 3  # tagging, and the reconstruction of each domain


class SharedPrivateEncoder(Encoder):
    """Concatenates the tagging and the shared encoder's states. The other private encoders belong to the losses."""

    def __init__(self, spec: EncoderSpec) -> None:
        super().__init__()
        config = spec.config
        self.width = 4 * config.hidden
        self.embedding = TokenEmbedding(spec)
        self.dropout = Dropout(config.dropout)
        self.tagging, self.shared = (
            BidirectionalLstm(config.embedding, config.hidden, config.layers) for _ in range(2)
        )

    def embed_tokens(self, ids: Tensor) -> Tensor:
        """Return [T, S, X] for `ids` [S, T]."""
        return self.dropout(self.embedding(ids.transpose(0, 1)))

    def forward(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        embeddings = self.embed_tokens(self.embedding.select_ids(token_ids))
        lengths = get_sequence_lengths(posterior_features[..., 0])
        return torch.cat([self.tagging(embeddings, lengths), self.shared(embeddings, lengths)], -1).transpose(0, 1)


class UnsupervisedLoss(Objective):
    def __init__(self, spec: ObjectiveSpec) -> None:
        super().__init__()
        if not isinstance(spec.encoder, SharedPrivateEncoder):
            raise UsageError("the reconstruction and adversary objectives require encoder=shared-private")
        self.encoder = spec.encoder
        self.hidden_size = spec.config.hidden
        self.dropout = Dropout(spec.config.dropout)


class ReconstructionLoss(UnsupervisedLoss):
    """Reconstructs each sentence from the shared encoder and the private encoder of its domain."""

    decoder_count: ClassVar[int] = 1
    """2 gives each domain a separate decoder."""
    private_domains: ClassVar[tuple[str, ...]] = ("transcript", "hypothesis")
    """Any other domain uses the tagging encoder as its private encoder."""

    def __init__(self, spec: ObjectiveSpec) -> None:
        super().__init__(spec)
        sizes = spec.config.embedding, self.hidden_size, spec.config.layers
        self.private = nn.ModuleDict({domain: BidirectionalLstm(*sizes) for domain in self.private_domains})
        vocabulary_size = self.encoder.embedding.num_embeddings
        self.decoders = nn.ModuleList(self.build_decoder(vocabulary_size) for _ in range(self.decoder_count))

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        is_asr = (targets["is_heard"] > 0).unsqueeze(1)
        total = encoded.states.new_zeros(())
        for index, (domain, in_domain) in enumerate({"transcript": ~is_asr, "hypothesis": is_asr}.items()):
            if (rows := in_domain & (encoded.row_weights > 0)).any():
                ids = self.encoder.embedding.select_ids(targets["pieces"][rows])
                mask = encoded.token_weights[rows].squeeze(2) > 0
                private, shared = encoded.states[rows].chunk(2, -1)
                if domain in self.private:
                    lengths = get_sequence_lengths(mask)
                    private = self.private[domain](self.encoder.embed_tokens(ids), lengths).transpose(0, 1)
                decoder = self.decoders[index % self.decoder_count]
                total = total + self.compute_loss(decoder, self.dropout(private), self.dropout(shared), ids, mask)
        return total

    def build_decoder(self, vocabulary_size: int) -> nn.Module:
        raise NotImplementedError

    def compute_loss(self, decoder: nn.Module, private: Tensor, shared: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        """Return the loss summed over `mask` for the sentences `ids` [S, T], which begin with the start token."""
        raise NotImplementedError


class WordToWordLoss(ReconstructionLoss):
    def build_decoder(self, vocabulary_size: int) -> nn.Module:
        return nn.Linear(4 * self.hidden_size, vocabulary_size)

    def compute_loss(self, decoder: nn.Module, private: Tensor, shared: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        return _compute_cross_entropy(decoder, torch.cat([private, shared], -1)[:, 1:], ids[:, 1:], mask[:, 1:])


class LanguageModelLoss(ReconstructionLoss):
    """Forward states predict the next token, and backward states the previous one."""

    def build_decoder(self, vocabulary_size: int) -> nn.Module:
        return nn.ModuleList(nn.Linear(2 * self.hidden_size, vocabulary_size) for _ in range(2))

    def compute_loss(self, decoder: nn.Module, private: Tensor, shared: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        forward_output, backward_output = decoder.children()
        forward_states, backward_states = split_directions(private[:, 1:], shared[:, 1:])
        loss = _compute_cross_entropy(forward_output, forward_states, _get_next_ids(ids, mask)[:, 1:], mask[:, 1:])
        return loss + _compute_cross_entropy(backward_output, backward_states, ids[:, :-1], mask[:, 1:])


class SeparateLanguageModelLoss(LanguageModelLoss):
    decoder_count = 2


class SequenceToSequenceLoss(ReconstructionLoss):
    def build_decoder(self, vocabulary_size: int) -> nn.Module:
        return _AttentionDecoder(self.encoder.embedding.embedding_dim, self.hidden_size, vocabulary_size)

    def compute_loss(self, decoder: nn.Module, private: Tensor, shared: Tensor, ids: Tensor, mask: Tensor) -> Tensor:
        assert isinstance(decoder, _AttentionDecoder)
        states = decoder(self.encoder.embed_tokens(ids), torch.cat([private, shared], -1), mask)
        return _compute_cross_entropy(decoder.output, self.dropout(states), _get_next_ids(ids, mask), mask)


class TiedSequenceToSequenceLoss(SequenceToSequenceLoss):
    """The domain adaptation baseline, in which the tagging encoder is also the transcripts' private encoder."""

    private_domains = ("hypothesis",)


class _AttentionDecoder(nn.Module):
    def __init__(self, embedding_size: int, hidden_size: int, vocabulary_size: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(embedding_size, hidden_size)
        self.keys = nn.Linear(4 * hidden_size, hidden_size, bias=False)
        self.attention_output = nn.Linear(5 * hidden_size, hidden_size)
        self.output = nn.Linear(hidden_size, vocabulary_size)

    def forward(self, previous_embeddings: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        states = self.lstm(previous_embeddings)[0].transpose(0, 1)
        scores = (states @ self.keys(memory).transpose(1, 2)).masked_fill(~mask.unsqueeze(1), -torch.inf)
        return torch.tanh(self.attention_output(torch.cat([states, scores.softmax(2) @ memory], -1)))


class AdversarialLoss(UnsupervisedLoss):
    """Random prediction training: each shared state must predict a random task, which makes it task-invariant."""

    def __init__(self, spec: ObjectiveSpec) -> None:
        super().__init__(spec)
        self.classifier = nn.Linear(2 * self.hidden_size, _TASK_COUNT)

    def forward(self, encoded: Encoded, outputs: Tensors, targets: Tensors) -> Tensor:
        shared = self.dropout(encoded.states[:, :, 1:].chunk(2, -1)[1])
        mask = encoded.token_weights[:, :, 1:, 0] > 0
        # A transcript is in two of the paper's three data sources, tagging and reconstruction.
        masks = torch.stack([mask, mask & (targets["is_heard"] == 0)[:, None, None]])
        random_tasks = torch.randint(_TASK_COUNT, masks.shape, device=shared.device)
        return _compute_cross_entropy(self.classifier, shared.expand(2, *shared.shape), random_tasks, masks)


def split_directions(private: Tensor, shared: Tensor) -> list[Tensor]:
    """Return the forward halves of `private` and `shared` concatenated, and then the backward halves."""
    return [torch.cat(pair, -1) for pair in zip(private.chunk(2, -1), shared.chunk(2, -1), strict=True)]


def _get_next_ids(ids: Tensor, mask: Tensor) -> Tensor:
    """Return `ids` shifted left by one. The start token also marks the end of a sentence."""
    return functional.pad(torch.where(mask, ids, START_ID)[:, 1:], (0, 1), value=START_ID)


def _compute_cross_entropy(output_layer: nn.Module, states: Tensor, target: Tensor, mask: Tensor) -> Tensor:
    return functional.cross_entropy(output_layer(states[mask]), target[mask].long(), reduction="sum")
