"""A bag-of-n-grams classifier, ensembled with the heads because its errors differ from an encoder's."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.inference.vocabulary import START_ID, Vocabulary
from mondegreen.network.config import NetworkConfig
from mondegreen.network.layers import EmbeddingBag, Encoded, Tensors, compute_unit_weights, sample_keep_mask

_HASH_MULTIPLIER = 1_000_003
_MAX_BUCKET_COUNT = 1 << 14


class NgramClassifier(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, classifiers: dict[str, nn.Linear]) -> None:
        super().__init__()
        self.logit_weight = config.ngram_logit_weight
        self.dropout_rate = config.dropout
        bucket_count = min(_MAX_BUCKET_COUNT, 16 * len(vocabulary.pieces)) - 1
        # As a buffer it is not a constant of the exported graph, which can then be reused for another vocabulary.
        self.bucket_count = nn.Buffer(torch.tensor([bucket_count]), persistent=False)
        self.unigrams = EmbeddingBag(len(vocabulary.pieces), config.ngrams, std=0.01)
        self.bigrams = EmbeddingBag(bucket_count, config.ngrams, std=0.0)
        self.context = EmbeddingBag(len(vocabulary.context), config.ngrams, std=0.0) if vocabulary.context else None
        self.outputs = nn.ModuleDict()
        for name, classifier in classifiers.items():
            self.outputs[name] = output = nn.Linear(config.ngrams, classifier.out_features)
            output.bias.data.copy_(classifier.bias.data)

    def forward(self, encoded: Encoded, context_ids: Tensor, outputs: Tensors) -> Tensors:
        """Return `outputs` interpolated with this classifier's logits, or in training with them as `ngram_<head>`."""
        unigram_weights = encoded.scale_by_row_weight(encoded.token_weights)
        features = self._sum_embeddings(self.unigrams, encoded.word_ids.flatten(1), unigram_weights)
        # The start token precedes each hypothesis and, like the padding, also marks its end.
        word_ids = encoded.gather_words(encoded.word_ids.unsqueeze(3)).squeeze(3).long()
        word_ids = functional.pad(word_ids, (1, 1), value=START_ID)
        hashes = word_ids[..., :-1] * _HASH_MULTIPLIER + word_ids[..., 1:]
        weights = torch.where(hashes == START_ID * _HASH_MULTIPLIER + START_ID, 0.0, encoded.weights.unsqueeze(2))
        bigram_ids = hashes % self.bucket_count + 1
        features = features + self._sum_embeddings(self.bigrams, bigram_ids.flatten(1), weights.flatten(1))
        if self.context:
            features = features + self._sum_embeddings(self.context, context_ids, compute_unit_weights(context_ids))
        if self.training:
            return outputs | {f"ngram_{name}": layer(features) for name, layer in self.outputs.items()}
        weight = self.logit_weight
        return outputs | {
            name: outputs[name] * (1 - weight) + layer(features) * weight for name, layer in self.outputs.items()
        }

    def _sum_embeddings(self, bag: EmbeddingBag, ids: Tensor, weights: Tensor) -> Tensor:
        if self.training:
            weights = weights * sample_keep_mask(weights, self.dropout_rate) / (1 - self.dropout_rate)
        return bag(ids, weights)
