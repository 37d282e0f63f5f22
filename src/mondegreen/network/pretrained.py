"""Load a pretrained encoder, and prune a multilingual vocabulary to the scripts of the training data."""

import json
import logging
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import huggingface_hub
import msgspec
import safetensors.torch
import tokenizers

from mondegreen.errors import UsageError
from mondegreen.inference.subwords import Subwords, SubwordTokenizer
from mondegreen.network.config import PretrainedEncoder, TransformerConfig
from mondegreen.network.transformer import TOKEN_EMBEDDINGS_KEY
from mondegreen.text.language import get_script

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_FILE_NAMES = ("config.json", "tokenizer.json", "model.safetensors")
_MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert", "mpnet")
_MAX_VOCABULARY_SIZE = 40_000
_MODEL_PREFIX = re.compile(r"^(bert|roberta|mpnet)\.")
# BERT's name for each part of a parameter's name in an older checkpoint or in MPNet.
_BERT_NAMES = {
    ".gamma": ".weight",
    ".beta": ".bias",
    ".attn.q.": ".self.query.",
    ".attn.k.": ".self.key.",
    ".attn.v.": ".self.value.",
    ".attn.o.": ".output.dense.",
    ".attention.LayerNorm.": ".attention.output.LayerNorm.",
}

log = logging.getLogger(__name__)


def load_pretrained(name: str, words: Collection[str]) -> tuple[PretrainedEncoder, Subwords]:
    """Return the checkpoint and the tokenizer of `name`, a directory or a model on Hugging Face.

    `words` are those of the examples and the catalog; pruning a large vocabulary keeps their tokens.
    """
    config_path, tokenizer_path, weights_path = (_fetch_file(name, file_name) for file_name in _FILE_NAMES)
    try:
        config = msgspec.json.decode(config_path.read_bytes(), type=TransformerConfig)
        tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer_path))
        weights = {_to_bert_name(key): weight for key, weight in safetensors.torch.load_file(weights_path).items()}
    except Exception as error:  # the libraries' exceptions share no narrower base class
        raise UsageError(f"pretrained={name} is not a BERT, XLM-R or MPNet checkpoint ({error})") from None
    if config.model_type not in _MODEL_TYPES or config.hidden_act != "gelu":
        raise UsageError(
            f"pretrained={name} has model_type {config.model_type} and hidden_act {config.hidden_act}; "
            f"expected gelu and one of the types {', '.join(_MODEL_TYPES)}"
        )
    tokenizer.no_padding()
    subwords = Subwords(tokenizer.to_str(), *tokenizer.encode("").ids)
    if tokenizer.get_vocab_size() > _MAX_VOCABULARY_SIZE and not isinstance(tokenizer.model, tokenizers.models.BPE):
        subwords, kept_ids = _prune_vocabulary(subwords, words)
        weights[TOKEN_EMBEDDINGS_KEY] = weights[TOKEN_EMBEDDINGS_KEY][kept_ids]
    return PretrainedEncoder(config, weights), subwords


def _to_bert_name(key: str) -> str:
    for part, bert_part in _BERT_NAMES.items():
        key = key.replace(part, bert_part)
    return _MODEL_PREFIX.sub("", key)


def _fetch_file(name: str, file_name: str) -> Path:
    """Return the local path of the model's file `file_name`. A cached file is used without a request."""
    if (directory := Path(name).expanduser()).is_dir():
        return directory / file_name
    try:
        if isinstance(cached_path := huggingface_hub.try_to_load_from_cache(name, file_name), str):
            return Path(cached_path)
        size = huggingface_hub.get_hf_file_metadata(huggingface_hub.hf_hub_url(name, _FILE_NAMES[-1])).size or 0
        if file_name == _FILE_NAMES[-1]:
            log.warning("Downloading %s (%.0f MB) from Hugging Face. Later runs use that copy.", name, size / 1e6)
        return Path(huggingface_hub.hf_hub_download(name, file_name))
    except Exception as error:  # the hub's, its HTTP client's and the system's share no narrower base class
        raise UsageError(
            f"cannot download {name} ({type(error).__name__}); check the name and the network, give a directory with "
            "--set pretrained=DIRECTORY, or train with no download: --recipe compact"
        ) from None


def _prune_vocabulary(subwords: Subwords, words: Collection[str]) -> tuple[Subwords, list[int]]:
    """Return the pruned tokenizer and the original id of each of its tokens.

    It keeps the tokens of `words`, and the most frequent other tokens in their scripts, which have the lowest ids.
    """
    tokenizer, serialized = SubwordTokenizer(subwords), json.loads(subwords.tokenizer)
    model: dict[str, Any] = serialized["model"]
    is_unigram = model["type"] == "Unigram"
    tokens = [token for token, _ in model["vocab"]] if is_unigram else sorted(model["vocab"], key=model["vocab"].get)
    scripts = {"LATIN", *map(get_script, words)}
    texts = [token.lstrip("▁#") or "a" for token in tokens]
    usable_ids = [n for n, text in enumerate(texts) if get_script(text) in scripts and text == text.lower()]
    required_ids = {subwords.start, subwords.end, model["unk_id"] if is_unigram else tokens.index(model["unk_token"])}
    required_ids.update((token["id"] for token in serialized["added_tokens"]), *map(tokenizer.encode_word, words))
    character_ids = (n for n in usable_ids if len(texts[n]) == 1)
    kept_ids = sorted(required_ids.union(usable_ids[:_MAX_VOCABULARY_SIZE], character_ids))
    new_ids = {old_id: new_id for new_id, old_id in enumerate(kept_ids)}
    if is_unigram:
        model["vocab"], model["unk_id"] = [model["vocab"][old_id] for old_id in kept_ids], new_ids[model["unk_id"]]
    else:
        model["vocab"] = {tokens[old_id]: new_id for old_id, new_id in new_ids.items()}
    serialized |= {"added_tokens": [], "post_processor": None}
    pruned = Subwords(json.dumps(serialized, ensure_ascii=False), new_ids[subwords.start], new_ids[subwords.end])
    return pruned, kept_ids
