"""Past votes, and the habits that are learned from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pledgetool.assembly.history.names import NameHabits
from pledgetool.assembly.history.outcomes import (
    Estimate,
    Record,
    Situation,
    dissent_records,
    is_independent,
)
from pledgetool.assembly.history.votes import History, PastVote, voter_key
from pledgetool.assembly.packs import Pack

if TYPE_CHECKING:
    from pledgetool.assembly.history.precedents import Precedents

__all__ = [
    "Estimate",
    "History",
    "NameHabits",
    "PastVote",
    "Record",
    "Situation",
    "dissent_records",
    "is_independent",
    "learn_precedents",
    "voter_key",
]


def learn_precedents(history: History, kind: str, pack: Pack) -> Precedents:
    """The model of who follows whom, among the history's parties or among its members."""
    from pledgetool.assembly.history.precedents import Precedents  # numpy is slow to import

    return Precedents(history, kind, pack)
