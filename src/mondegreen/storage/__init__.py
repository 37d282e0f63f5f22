"""Atomic file writes, and a list that spills to disk."""
