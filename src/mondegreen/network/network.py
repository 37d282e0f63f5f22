"""The network of every recipe: an encoder, a fuser and the heads."""

from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor, nn

from mondegreen.inference.features import Arrays
from mondegreen.inference.manifest import Labels, Manifest
from mondegreen.inference.vocabulary import START, Tokenizer, Vocabulary
from mondegreen.network.config import NetworkConfig, PretrainedEncoder
from mondegreen.network.encoders import ENCODERS, TransformerBiLstm
from mondegreen.network.heads import HEADS, Classifier, HeadSpec
from mondegreen.network.layers import (
    EmbeddingBag,
    Encoded,
    EncoderSpec,
    Tensors,
    compute_unit_weights,
    sample_keep_mask,
)
from mondegreen.network.ngrams import NgramClassifier
from mondegreen.network.pooling import FUSERS
from mondegreen.network.similarity import KernelClassifier, compute_known_word_fraction
from mondegreen.text.language import get_script
from mondegreen.text.tokenization import split_words

# Converts the kernel classifier's scores, which are about 0 to 1, to logits.
KERNEL_LOGIT_SCALE = 12.0


class Network(nn.Module):
    """The keys of its inputs and outputs are the names in the exported graph, and so part of the model format."""

    def __init__(
        self,
        config: NetworkConfig,
        manifest: Manifest,
        vocabulary: Vocabulary,
        word_counts: Counter[str],
        checkpoint: PretrainedEncoder | None,
    ) -> None:
        super().__init__()
        tokenizer = Tokenizer(vocabulary)

        def get_word_ids(words: Iterable[str]) -> list[int]:
            return list(map(tokenizer.get_word_id, words))

        counts_by_id = torch.zeros(len(vocabulary.pieces) + 1)
        counts_by_id[get_word_ids((START, *word_counts))] = torch.tensor([1e9, *word_counts.values()])
        is_non_latin, is_unknown = torch.zeros(2, len(counts_by_id), dtype=torch.bool)
        non_latin_words = [word for word in word_counts if get_script(word) != "LATIN" and tokenizer.get_word_id(word)]
        is_non_latin[get_word_ids(non_latin_words)] = True
        if checkpoint and (subwords := tokenizer.subword_tokenizer):
            unknown = subwords.encode_word("\N{EGYPTIAN HIEROGLYPH A001}")
            is_unknown[get_word_ids(word for word in non_latin_words if subwords.encode_word(word) == unknown)] = True
        self.is_merged = manifest.input_layout == "merged"
        self.encoder = ENCODERS[config.encoder](
            EncoderSpec(config, counts_by_id, is_non_latin, is_unknown, tokenizer.subword_tokenizer, checkpoint)
        )
        self.fuser = FUSERS[config.fuser](config, self.encoder.width)
        self.context = ContextLayer(config, len(vocabulary.context), self.fuser.width) if vocabulary.context else None
        spec = HeadSpec(
            labels=manifest.labels,
            state_size=self.encoder.width,
            pooled_size=self.context.width if self.context else self.fuser.width,
            dropout=config.dropout,
            value_word_ids=[get_word_ids(split_words(value)) for _, value in manifest.labels.values],
            vocabulary_size=len(counts_by_id),
            tagger=config.tagger,
        )
        heads = {name: HEADS[name](spec) for name in config.heads}
        self.heads = nn.ModuleDict({name: head for name, head in heads.items() if head is not None})
        classifiers = {name: head.output for name, head in heads.items() if isinstance(head, Classifier)}
        self.ngrams = NgramClassifier(config, vocabulary, classifiers) if classifiers and config.ngrams else None
        self.kernel_classifier: KernelClassifier | None = None
        """Fitted after training, if there is a pretrained encoder."""
        self.kernel_logit_weight = config.kernel_logit_weight
        self.softmax_heads = [n for n in ("intent", "domain") if type(heads.get(n)) is Classifier]
        self.domain_logit_weight = config.domain_logit_weight if len(self.softmax_heads) == 2 else 0.0
        self.domain_matrix = nn.Buffer(_build_domain_matrix(manifest.labels)) if self.domain_logit_weight else None
        self.reads_words = tokenizer.subword_tokenizer is None

    def get_kernel_heads(self) -> list[str]:
        """Return the heads whose classes the kernel classifier scores, in the order of its columns."""
        return [name for name in ("intent", "domain") if name in self.heads]

    def encode(self, inputs: Tensors, *, only_pretrained: bool = False) -> Encoded:
        token_ids, posterior_features, weights = inputs["pieces"], inputs["evidence"], inputs["weights"]
        word_ids = token_ids[..., 0]

        def restore_rows(states: Tensor) -> Tensor:  # for one row, `unsqueeze` takes fewer graph nodes
            return states.unsqueeze(1) if self.is_merged else states.reshape(*word_ids.shape, states.shape[2])

        sequences = [x.squeeze(1) if self.is_merged else x.flatten(0, 1) for x in (token_ids, posterior_features)]
        pretrained = [self.encoder.run_transformer(*sequences)] if isinstance(self.encoder, TransformerBiLstm) else []
        return Encoded(
            states=restore_rows(pretrained[0] if only_pretrained else self.encoder(*sequences, *pretrained)),
            word_ids=word_ids,
            token_weights=posterior_features[..., :1],
            row_weights=weights.sum(1, keepdim=True) if self.is_merged else weights,
            word_indices=inputs["index"].unsqueeze(3),
            weights=weights,
            is_merged=self.is_merged,
            pretrained_states=restore_rows(pretrained[0]) if pretrained else None,
        )

    def compute_pretrained_means(self, inputs: Tensors) -> Tensor:
        """Return the kernel classifier's input for the batch `inputs`."""
        encoded = self.encode(inputs, only_pretrained=True)
        return encoded.average_tokens(encoded.states)

    def forward(self, inputs: Tensors) -> tuple[Encoded, Tensors]:
        encoded = self.encode(inputs)
        pooled = self.fuser(encoded)
        if self.context:
            pooled = self.context(pooled, inputs["context"])
        outputs: Tensors = {}
        for name in self.get_kernel_heads():
            outputs[name] = self.heads[name](encoded, pooled, outputs)
        if not self.training:
            self._add_kernel_scores(encoded, outputs)
            if self.domain_matrix is not None:
                weight = self.domain_logit_weight
                outputs["intent"] = outputs["intent"] * (1 - weight) + outputs["domain"] @ self.domain_matrix * weight
        for name, head in self.heads.items():
            if name not in outputs:
                outputs[name] = head(encoded, pooled, outputs)
        if self.ngrams:
            outputs = self.ngrams(encoded, inputs["context"], outputs)
        return encoded, outputs

    def _add_kernel_scores(self, encoded: Encoded, outputs: Tensors) -> None:
        """Ensemble the logits in `outputs` with the kernel classifier, and add the negated similarity as "novelty"."""
        if not self.kernel_classifier or encoded.pretrained_states is None:
            if self.reads_words and "scope" in self.heads:
                outputs["novelty"] = -compute_known_word_fraction(encoded)
            return
        scores, similarity = self.kernel_classifier(encoded.average_tokens(encoded.pretrained_states))
        names, weight = self.get_kernel_heads(), self.kernel_logit_weight
        for name, part in zip(names, scores.split([outputs[name].shape[1] for name in names], 1), strict=True):
            if name in self.softmax_heads:
                outputs[name] = outputs[name] * (1 - weight) + part * (weight * KERNEL_LOGIT_SCALE)
        outputs["novelty"] = -similarity

    def to_tensors(self, arrays: Arrays) -> Tensors:
        device = next(self.parameters()).device
        return {name: torch.tensor(array).to(device, non_blocking=True) for name, array in arrays.items()}

    @torch.no_grad()
    def run(self, arrays: Arrays) -> Arrays:
        """Return the outputs for the batch `arrays` in eval mode, as the exported graph would before quantization."""
        self.eval()
        return {name: output.cpu().numpy() for name, output in self(self.to_tensors(arrays))[1].items()}


def _build_domain_matrix(labels: Labels) -> Tensor:
    """Return [domains, intents], which averages each intent's domains, or all domains for an intent that has none."""
    membership = torch.zeros(len(labels.domains), labels.intent_width)
    for index, intent in enumerate([*labels.intents, ""][: labels.intent_width]):
        null_domain = [labels.domains.index(None)] if not intent and None in labels.domains else []
        membership[labels.domains_by_intent.get(intent) or null_domain or slice(None), index] = 1
    return membership / membership.sum(0)


class ContextLayer(nn.Module):
    """Appends a hidden layer over the system's prompt and the pooled vector, in which the two can interact."""

    def __init__(self, config: NetworkConfig, id_count: int, pooled_size: int) -> None:
        super().__init__()
        self.width = pooled_size + config.hidden
        self.bag = EmbeddingBag(id_count, config.hidden, std=0.1)
        self.projection = nn.Linear(pooled_size, config.hidden)
        self.dropout_rate = config.context_dropout
        # Beside a pretrained encoder a run has few steps, in which small embeddings would not catch up.
        self.gain = 4.0 if config.encoder == "transformer" else 1.0

    def forward(self, pooled: Tensor, ids: Tensor) -> Tensor:
        weights = compute_unit_weights(ids) * self.gain
        if self.training:  # prompts get reworded, and callers of `parse` may pass none
            weights = (
                weights * sample_keep_mask(ids, self.dropout_rate) * sample_keep_mask(ids[:, :1], self.dropout_rate)
            )
        return torch.cat([pooled, torch.relu(self.projection(pooled) + self.bag(ids, weights))], -1)
