"""Turns text into what a model reads."""

#: The most tokens that a model reads at once. Longer text is read in pieces.
MAX_TOKENS = 128
LEAD_IN_WORDS = 24


def with_lead_in(text: str, lead_in: str | None) -> str:
    """A bullet after the end of its lead-in, with single spaces."""
    return " ".join((lead_in or "").split()[-LEAD_IN_WORDS:] + text.split())
