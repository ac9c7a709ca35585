"""Scores and themes of sentences."""
