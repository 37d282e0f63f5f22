"""Other tools' training data and published corpora, one module a format."""
