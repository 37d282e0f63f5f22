"""The encoders, which compute a state for every token of every row."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from mondegreen.errors import UsageError
from mondegreen.inference.features import POSTERIOR_FEATURE_COUNT
from mondegreen.inference.vocabulary import IDS_PER_WORD
from mondegreen.network.config import NetworkConfig
from mondegreen.network.layers import (
    Dropout,
    EmbeddingBag,
    Encoder,
    EncoderSpec,
    TokenEmbedding,
    normalize_mask,
    sample_keep_mask,
)
from mondegreen.network.papers.asr_adaptation import SharedPrivateEncoder
from mondegreen.network.recurrent import BidirectionalLstm, get_sequence_lengths
from mondegreen.network.state_cache import StateCache
from mondegreen.network.transformer import Transformer, WordSubsetEmbedding


class WordEmbedding(nn.Module):
    """A word's embedding plus those of its character n-grams, which also represent out-of-vocabulary words."""

    def __init__(self, config: NetworkConfig, word_counts: Tensor) -> None:
        super().__init__()
        self.bag = EmbeddingBag(len(word_counts) - 1, config.embedding, std=0.2)
        # Rare words are dropped most often, so that the network learns to handle unknown ones.
        self.drop_rates = nn.Buffer(config.word_dropout + 0.5 / (1 + word_counts), persistent=False)
        self.is_shape_feature = nn.Buffer(torch.arange(IDS_PER_WORD - 1) == 0, persistent=False)

    def forward(self, token_ids: Tensor) -> Tensor:
        kept_ids = token_ids
        if self.training:  # imitate an unknown word: drop its embedding and a random fraction of its n-grams
            word_ids, ngram_ids = token_ids[..., :1], token_ids[..., 1:]
            keep_word = sample_keep_mask(word_ids, self.drop_rates[word_ids])
            keep_ngram = sample_keep_mask(ngram_ids, 1.5 * torch.rand(word_ids.shape, device=word_ids.device))
            keep_ngram |= keep_word | self.is_shape_feature
            kept_ids = torch.cat([word_ids * keep_word, ngram_ids * keep_ngram], -1)
        word_mask, ngram_mask = kept_ids.sign().float().split([1, IDS_PER_WORD - 1], -1)
        return self.bag(token_ids, torch.cat([word_mask, normalize_mask(ngram_mask)], -1))


class _StackedLstm(Encoder):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.width = 2 * config.hidden
        self.dropout = Dropout(config.dropout)
        input_sizes = [config.embedding] + [self.width] * (config.layers - 1)
        self.layers = nn.ModuleList(BidirectionalLstm(size, config.hidden) for size in input_sizes)

    def run_layers(self, embeddings: Tensor, posterior_features: Tensor) -> Tensor:
        states, lengths = embeddings.transpose(0, 1), get_sequence_lengths(posterior_features[..., 0])
        for layer in self.layers:
            states = layer(self.dropout(states), lengths)
        return states.transpose(0, 1)


class BiLstm(_StackedLstm):
    """Encodes words with their character n-grams and their posteriors."""

    def __init__(self, spec: EncoderSpec) -> None:
        super().__init__(spec.config)
        if spec.subword_tokenizer:
            raise UsageError("encoder=bilstm takes words; for subword tokens, set encoder=token-bilstm")
        self.embedding = WordEmbedding(spec.config, spec.word_counts)
        self.posterior_projection = nn.Linear(POSTERIOR_FEATURE_COUNT, spec.config.embedding)

    def forward(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        embeddings = self.embedding(token_ids) + self.posterior_projection(posterior_features)
        return self.run_layers(embeddings, posterior_features)


class TokenBiLstm(_StackedLstm):
    """Encodes subwords or whole words, without their posteriors."""

    def __init__(self, spec: EncoderSpec) -> None:
        super().__init__(spec.config)
        self.embedding = TokenEmbedding(spec)

    def forward(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        return self.run_layers(self.embedding(self.embedding.select_ids(token_ids)), posterior_features)


class TransformerBiLstm(_StackedLstm):
    """An LSTM over a pretrained transformer's states. It learns the task even if the transformer is frozen."""

    def __init__(self, spec: EncoderSpec) -> None:
        super().__init__(config := spec.config)
        if not spec.checkpoint:
            raise UsageError("encoder=transformer requires tokens=pretrained; set it, or train the recipe accurate")
        self.transformer = Transformer(spec.checkpoint, config.frozen, spec.is_non_latin)
        self.cache: StateCache | None = None
        """Set only while training with a frozen transformer."""
        self.dropout_rate = config.dropout
        self.projection = nn.Linear(3 * self.transformer.width, config.embedding)
        self.posterior_projection = nn.Linear(POSTERIOR_FEATURE_COUNT, config.embedding, bias=False)
        self.non_latin_embedding = WordSubsetEmbedding(spec.is_non_latin, config.embedding, std=1)
        # Words that share the unknown token get fixed random offsets, by which the kernel classifier tells them apart.
        offsets = WordSubsetEmbedding(spec.is_unknown, 3 * self.transformer.width, std=0.7).requires_grad_(False)
        self.unknown_word_offsets = offsets if spec.is_unknown.any() else None

    def get_pretrained_parameters(self) -> list[nn.Parameter]:
        return list(self.transformer.layers.parameters())

    def run_transformer(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        if self.cache:
            states = self.cache.get_states(token_ids, posterior_features, self.transformer)
        else:
            states = self.transformer(token_ids, posterior_features)
        return states + self.unknown_word_offsets(token_ids) if self.unknown_word_offsets else states

    def forward(self, token_ids: Tensor, posterior_features: Tensor, pretrained_states: Tensor) -> Tensor:
        width = self.transformer.width  # checkpoints and layers differ in scale, and the heads have one learning rate
        states = nn.functional.layer_norm(pretrained_states.unflatten(2, (3, width)), (width,)).flatten(2)
        if self.training:  # one mask for all tokens of a sequence
            states = states * (sample_keep_mask(states[:, :1], self.dropout_rate) / (1 - self.dropout_rate))
        embeddings = self.projection(states) + self.posterior_projection(posterior_features)
        return self.run_layers(embeddings + self.non_latin_embedding(token_ids), posterior_features)


ENCODERS: dict[str, Callable[[EncoderSpec], Encoder]] = {
    "bilstm": BiLstm,
    "transformer": TransformerBiLstm,
    "token-bilstm": TokenBiLstm,
    "shared-private": SharedPrivateEncoder,
}
