"""The settings that select and size the components of a network."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

if TYPE_CHECKING:
    from torch import Tensor

type Count = Annotated[int, Meta(ge=1)]
type Rate = Annotated[float, Meta(ge=0, lt=1)]


class NetworkConfig(Struct, frozen=True, kw_only=True):
    encoder: str = "bilstm"
    frozen: Annotated[float, Meta(ge=0, le=1)] = 1.0
    """The fraction of a pretrained encoder's layers, from the bottom, that is not fine-tuned."""
    fuser: str = "token-pool"
    tagger: Literal["spans", "crf", "iob"] = "spans"
    """Independent spans; a semi-Markov CRF over spans; or a tag per word."""
    hypotheses: Count | None = None
    """The maximum length of an n-best list; `None` is unlimited."""
    kernels: tuple[Count, ...] = ()
    """The kernel sizes of the convolutions over ranks. The default is 2 to `hypotheses` - 1."""
    context: bool = True
    heads: tuple[str, ...] = ("domain", "intent", "scope", "value", "span")
    """A head is omitted if the data has no labels for it."""
    embedding: Count = 64
    hidden: Count = 96
    """The LSTM's hidden size per direction."""
    layers: Count = 1
    ngrams: Annotated[int, Meta(ge=0)] = 64
    """The embedding size of the bag-of-n-grams classifier that is ensembled with each head; 0 disables it."""
    min_ngram_examples: Annotated[int, Meta(ge=0)] = 0
    """With fewer examples that classifier is disabled too: beside a pretrained encoder it would only add noise."""
    ngram_logit_weight: Rate = 0.45
    """The weight of the n-gram classifier in each ensembled logit."""
    domain_logit_weight: Rate = 0.0
    """The weight of the domain's logit in an intent's logit. A domain has more training examples than an intent."""
    kernel_logit_weight: Annotated[float, Meta(ge=0, le=1)] = 0.7
    """The weight of a pretrained encoder's kernel classifier in each intent and domain logit."""
    dropout: Rate = 0.3
    word_dropout: Rate = 0.1
    context_dropout: Rate = 0.3
    label_smoothing: Rate = 0.1
    margin: Annotated[float, Meta(ge=0, le=20)] = 0.0
    """The additive logit margin of the target class. Without it the loss on a small set vanishes early."""


class TransformerConfig(Struct):
    """The fields of a Hugging Face config.json that the encoder reads."""

    model_type: str
    num_hidden_layers: int
    num_attention_heads: int
    hidden_dropout_prob: float = 0.1
    hidden_act: str = "gelu"
    layer_norm_eps: float = 1e-12
    pad_token_id: int = 0


class PretrainedEncoder(NamedTuple):
    config: TransformerConfig
    weights: Mapping[str, Tensor]
    """Under BERT's parameter names."""
