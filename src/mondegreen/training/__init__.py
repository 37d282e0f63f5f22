"""Train a model from records."""
