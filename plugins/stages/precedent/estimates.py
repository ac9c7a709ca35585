"""What the model is asked, and what it answers. Apart from it, as numpy is slow to import."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pledgetool.stages import Record, Voter


class Situation(NamedTuple):
    """What is known about a vote that is to be predicted."""

    titles: Sequence[str]
    date: str | None
    question: str
    rejected: bool
    divided: bool  # someone is known to have dissented, if not who
    dissented: Mapping[Voter, bool]  # those whose side is known
    usual: float  # the chance that anyone at all dissents on a divided vote


class Estimate(NamedTuple):
    """The chance of a dissent, and the voter's dissents where the known voters did as now."""

    chance: float
    record: Record
