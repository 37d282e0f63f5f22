"""Tokenization, alignment, language detection and pronunciation, in any script."""
