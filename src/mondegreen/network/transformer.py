"""A pretrained encoder of the BERT family that encodes a whole confusion network in one pass.

The layers are defined here, and tested against `transformers`, whose import would add two seconds to each training run.
"""

import contextlib
import math
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.inference.features import CERTAIN_TOKEN_FEATURES, POSITION, POSTERIOR_FEATURE_COUNT, SUBWORD
from mondegreen.network.config import PretrainedEncoder
from mondegreen.network.layers import Dropout, select_rows
from mondegreen.network.quantization import QuantizedLinear, quantize_rows

TOKEN_EMBEDDINGS_KEY = "embeddings.word_embeddings.weight"
_MAX_RELATIVE_DISTANCE = 128


class WordSubsetEmbedding(nn.Module):
    """An embedding for the word ids that `mask` marks, and zeros for all others."""

    def __init__(self, mask: Tensor, size: int, std: float) -> None:
        super().__init__()
        self.ids = nn.Buffer((mask.cumsum(0) * mask).unsqueeze(1))
        self.table = nn.Embedding(int(mask.sum()) + 1, size, padding_idx=0)
        self.table.weight.data *= std

    def forward(self, token_ids: Tensor) -> Tensor:
        return self.table(select_rows(self.ids, token_ids[..., 0]).squeeze(2))


class Transformer(nn.Module):
    """Competing words share their position ids, and each token's log posterior is added to its attention logits."""

    def __init__(self, checkpoint: PretrainedEncoder, frozen_fraction: float, is_non_latin: Tensor) -> None:
        """`is_non_latin` marks the word ids that get a trained embedding, as pretraining may lack their script."""
        super().__init__()
        config, weights = checkpoint
        # The token embeddings are most of the encoder and are frozen, so they are quantized from the start.
        table, scales = quantize_rows(weights[TOKEN_EMBEDDINGS_KEY].float())
        self.table, self.scales, self.width = nn.Buffer(table), nn.Buffer(scales), table.shape[1]
        first_position = 0 if config.model_type == "bert" else config.pad_token_id + 1
        positions = weights["embeddings.position_embeddings.weight"][first_position:]
        segment_embedding = weights.get("embeddings.token_type_embeddings.weight", [0])[0]
        self.position_embeddings = nn.Buffer((positions + segment_embedding).float())
        self.embedding_norm = _load_layer_norm(checkpoint, "embeddings.LayerNorm").requires_grad_(False)
        bucket_bias = weights.get("encoder.relative_attention_bias.weight")
        self.relative_bias = None if bucket_bias is None else nn.Buffer(_expand_relative_bias(bucket_bias))
        self.frozen_layer_count = int(frozen_fraction * config.num_hidden_layers)
        self.is_frozen = frozen_fraction == 1
        self.dropout = nn.Identity() if self.is_frozen else Dropout(config.hidden_dropout_prob)
        self.layers = nn.ModuleList(
            _Layer(checkpoint, f"encoder.layer.{n}", self.dropout if n >= self.frozen_layer_count else nn.Identity())
            for n in range(config.num_hidden_layers)
        )
        self.layers[: self.frozen_layer_count].requires_grad_(False)
        self.quantize_layers(self.frozen_layer_count)  # all that is above them trains on the graph's own states
        if not self.is_frozen:
            self.certain_features = nn.Buffer(torch.tensor([CERTAIN_TOKEN_FEATURES]))
            self.posterior_projection = nn.Linear(POSTERIOR_FEATURE_COUNT, self.width, bias=False)
            nn.init.zeros_(self.posterior_projection.weight)  # training starts as exactly pretrained
            self.non_latin_embedding = WordSubsetEmbedding(is_non_latin, self.width, std=0)

    def quantize_layers(self, count: int | None = None) -> None:
        """Quantize the lowest `count` layers, or all. The heads stay in float32: they are small and sensitive."""
        for layer in list(self.layers)[:count]:
            for name, child in list(layer.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(layer, name, QuantizedLinear(child))

    def embed_tokens(self, token_ids: Tensor) -> Tensor:
        """Return [S, T, D], the input of the first layer for `token_ids` [S, T, 3]."""
        subword_ids = token_ids[..., SUBWORD]
        position_ids = token_ids[..., POSITION].clamp(max=len(self.position_embeddings) - 1)
        embeddings = select_rows(self.table, subword_ids).float() * select_rows(self.scales, subword_ids)
        return self.dropout(self.embedding_norm(embeddings + select_rows(self.position_embeddings, position_ids)))

    def compute_attention_bias(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        """Return the additive attention bias: [S, 1, 1, T], or [S, heads, T, T] with relative positions."""
        bias = torch.where(posterior_features[..., 0] > 0, 4 * posterior_features[..., 2], -1e4)[:, None, None]
        if self.relative_bias is None:
            return bias
        position_ids, limit = token_ids[..., POSITION], _MAX_RELATIVE_DISTANCE
        distances = (position_ids.unsqueeze(1) - position_ids.unsqueeze(2)).clamp(-limit, limit)
        return bias + select_rows(self.relative_bias, distances + limit).permute(0, 3, 1, 2)

    def run_layers(self, states: Tensor, bias: Tensor, start: int, stop: int | None = None) -> list[Tensor]:
        """Return `states` followed by the output of each layer in `layers[start:stop]`."""
        outputs = [states]
        use_autocast = self.training and start >= self.frozen_layer_count and _supports_bfloat16(states.device)
        with torch.autocast(states.device.type, torch.bfloat16) if use_autocast else contextlib.nullcontext():
            for layer in list(self.layers)[start:stop]:
                outputs.append(layer(outputs[-1], bias))
        return outputs

    def forward(self, token_ids: Tensor, posterior_features: Tensor) -> Tensor:
        """Return [S, T, 3 * D]: the states after the embeddings, the middle layer and the last layer."""
        bias = self.compute_attention_bias(token_ids, posterior_features)
        states = self.run_layers(self.embed_tokens(token_ids), bias, 0, self.frozen_layer_count)
        if not self.is_frozen:
            # The trained inputs enter above the frozen layers, so that no gradient has to pass through those.
            inputs = states[-1] + self.posterior_projection(posterior_features - self.certain_features)
            inputs = inputs + self.non_latin_embedding(token_ids)
            states += self.run_layers(inputs, bias, self.frozen_layer_count)[1:]
        return torch.cat([states[0], states[len(states) // 2], states[-1]], 2)


@cache
def _supports_bfloat16(device: torch.device) -> bool:
    """Return whether `device` has bfloat16 in hardware, which about halves a step's time. Emulation multiplies it."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def _expand_relative_bias(bucket_bias: Tensor) -> Tensor:
    """Return MPNet's `bucket_bias` [buckets, heads] for each key position minus query position, from -128 to 128."""
    offsets = torch.arange(-_MAX_RELATIVE_DISTANCE, _MAX_RELATIVE_DISTANCE + 1)
    # Each direction has half of the buckets. Half of those hold one distance each, and the rest are logarithmic.
    distances, exact_count = offsets.abs(), len(bucket_bias) // 4
    log_scale = torch.log(distances.clamp(min=1) / exact_count) / math.log(_MAX_RELATIVE_DISTANCE / exact_count)
    log_buckets = exact_count + (log_scale * exact_count).long().clamp(max=exact_count - 1)
    buckets = torch.where(distances < exact_count, distances, log_buckets) + (offsets > 0) * 2 * exact_count
    return bucket_bias[buckets].float()


class _Layer(nn.Module):
    def __init__(self, checkpoint: PretrainedEncoder, prefix: str, dropout: nn.Module) -> None:
        super().__init__()
        self.dropout = dropout
        self.head_count = checkpoint.config.num_attention_heads
        self.qkv = _load_linear(checkpoint, *(f"{prefix}.attention.self.{name}" for name in ("query", "key", "value")))
        self.attention_output = _load_linear(checkpoint, f"{prefix}.attention.output.dense")
        self.attention_norm = _load_layer_norm(checkpoint, f"{prefix}.attention.output.LayerNorm")
        self.intermediate = _load_linear(checkpoint, f"{prefix}.intermediate.dense")
        self.output = _load_linear(checkpoint, f"{prefix}.output.dense")
        self.output_norm = _load_layer_norm(checkpoint, f"{prefix}.output.LayerNorm")

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        context = self._apply_attention(self.qkv(states), bias)
        states = self.attention_norm(states + self.dropout(self.attention_output(context)))
        return self.output_norm(states + self.dropout(self.output(functional.gelu(self.intermediate(states)))))

    def _apply_attention(self, projected: Tensor, bias: Tensor) -> Tensor:
        width, head_count = projected.shape[2] // 3, self.head_count
        if torch.onnx.is_in_onnx_export():  # one node in place of ten: faster to run, and to export
            inputs = *projected.split(width, 2), bias.expand(-1, -1, projected.shape[1], -1)
            attributes: dict[str, Any] = {"q_num_heads": head_count, "kv_num_heads": head_count}
            return torch.onnx.ops.symbolic("Attention", inputs, attributes, dtype=bias.dtype, shape=inputs[0].shape)
        head_size = width // head_count
        queries, keys, values = projected.unflatten(2, (-1, head_size)).transpose(1, 2).split(head_count, 1)
        attention = (queries @ keys.transpose(2, 3) * head_size**-0.5 + bias).softmax(-1)
        return (attention @ values).transpose(1, 2).flatten(2)


def _load_linear(checkpoint: PretrainedEncoder, *names: str) -> nn.Linear:
    """Return one layer whose output concatenates those of the checkpoint's layers `names`."""
    state = {
        key: torch.cat([checkpoint.weights[f"{name}.{key}"] for name in names]).float() for key in ("weight", "bias")
    }
    layer = nn.Linear(state["weight"].shape[1], state["weight"].shape[0], device="meta")
    layer.load_state_dict(state, assign=True)
    return layer


def _load_layer_norm(checkpoint: PretrainedEncoder, name: str) -> nn.LayerNorm:
    state = {key: checkpoint.weights[f"{name}.{key}"] for key in ("weight", "bias")}
    norm = nn.LayerNorm(len(state["weight"]), checkpoint.config.layer_norm_eps)
    norm.load_state_dict(state)
    return norm
