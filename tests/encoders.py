"""A tiny randomly initialized checkpoint, which stands in for a pretrained encoder without a download."""

import tokenizers
import torch

from corpus import build_command_records
from mondegreen.records import to_record
from mondegreen.text.language import count_words


def save_tiny_encoder(directory, model_type):
    """Save a checkpoint and a tokenizer in `directory`, and return the `transformers` model."""
    import transformers  # slow to import, and few tests need it

    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(unk_token="[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    words = sorted(count_words(to_record(fields, "test") for fields in build_command_records()))
    letters = sorted(set("".join(words)))
    tokens = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *words[::2]])
    tokenizer.model = tokenizers.models.WordPiece({token: n for n, token in enumerate(tokens)}, unk_token="[UNK]")
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(model_type, vocab_size=len(tokens), initializer_range=0.2, **sizes)
    model = transformers.AutoModel.from_config(config).eval()
    model.save_pretrained(directory)
    tokenizer.save(str(directory / "tokenizer.json"))
    return model
