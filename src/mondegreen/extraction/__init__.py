"""Decode one catalog entry against a whole n-best list, with no trained network."""
