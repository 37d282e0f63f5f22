"""What a model knows about slot values."""
