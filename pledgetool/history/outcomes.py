"""Winners and dissenters. To dissent is to take the losing side, whether for or against."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pledgetool.history.votes import History, PastVote, voter_key
from pledgetool.packs import Pack
from pledgetool.parsing.facts import Voter


class Record(NamedTuple):
    """How often something happened, out of how many times that it could have."""

    times: int
    of: int

    @property
    def chance(self) -> float:
        """The chance that it happens next time, by Laplace's rule of succession."""
        return (self.times + 1) / (self.of + 2)

    def __str__(self) -> str:
        return f"{self.times} of {self.of}"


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


@lru_cache(maxsize=8192)
def is_independent(voter: Voter, pack: Pack) -> bool:
    """Whether a party's name is that of a member who sits alone."""
    return voter.kind == "party" and pack.search("independent-party", voter.name) is not None


def was_rejected(vote: PastVote, pack: Pack) -> bool:
    """The table's own result; else that of most members, the coalition, or most parties."""
    if vote.result:
        return vote.result == "rejected"
    sides = [side for voter, side in vote.opposed.items() if voter.kind == "member"]
    if not sides:
        # A table of parties gives no seats, and small parties often outnumber large ones.
        governing = (voter_key(Voter("party", name)) for name in pack.coalition_on(vote.date))
        sides = [vote.opposed[party] for party in governing if party in vote.opposed]
        if len(set(sides)) != 1:
            sides = [side for v, side in vote.opposed.items() if not is_independent(v, pack)]
    return 2 * sum(sides) > len(sides)


def dissents(vote: PastVote, pack: Pack) -> list[tuple[Voter, bool]]:
    """Each voter, and whether they took the losing side."""
    rejected = was_rejected(vote, pack)
    return [(voter, opposed != rejected) for voter, opposed in vote.opposed.items()]


def dissent_records(history: History, pack: Pack) -> dict[Voter, Record]:
    """Each voter's dissents in the votes on which the assembly divided, by `voter_key`."""
    records: dict[Voter, Record] = {}
    for vote in history.votes:
        sides = dissents(vote, pack)
        if any(dissented for _, dissented in sides):
            for voter, dissented in sides:
                times, of = records.get(voter, (0, 0))
                records[voter] = Record(times + dissented, of + 1)
    return records
