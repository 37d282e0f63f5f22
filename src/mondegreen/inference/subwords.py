"""Split words into the tokens of a subword vocabulary: a learned BPE, or that of a pretrained encoder."""

from functools import lru_cache

from msgspec import Struct

# A longer run is gibberish or a code, and would cost the encoder as much as a sentence.
_MAX_TOKENS_PER_WORD = 8


class Subwords(Struct, frozen=True):
    tokenizer: str
    """As the `tokenizers` library saves it."""
    start: int
    end: int


class SubwordTokenizer:
    def __init__(self, subwords: Subwords) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_str(subwords.tokenizer)
        self._tokenizer.no_padding()
        self._bare_space = self._tokenizer.token_to_id("▁")
        self.start, self.end = subwords.start, subwords.end
        self.size = self._tokenizer.get_vocab_size()
        self.encode_word = lru_cache(maxsize=1 << 15)(self._encode_word)

    def _encode_word(self, word: str) -> list[int]:
        tokens = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids
        # Each character of an unspaced script is a word here, and would gain a leading space token.
        return [token for token in tokens if token != self._bare_space][:_MAX_TOKENS_PER_WORD] or [self.end]
