"""Past votes, and the habits that are learned from them."""

from pledgetool.assembly.history.names import NameHabits
from pledgetool.assembly.history.outcomes import Outcomes, Record, is_independent
from pledgetool.assembly.history.votes import History, PastVote, voter_key

__all__ = ["History", "NameHabits", "Outcomes", "PastVote", "Record", "is_independent", "voter_key"]
