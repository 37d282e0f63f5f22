"""Scoring results against labelled records."""
