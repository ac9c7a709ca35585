"""Past votes, and the habits that are learned from them."""

from pledgetool.history.votes import History, PastVote

__all__ = ["History", "PastVote"]
