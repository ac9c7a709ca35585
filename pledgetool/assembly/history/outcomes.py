"""Winners and dissenters. To dissent is to take the losing side, whether for or against."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from pledgetool.assembly.history.votes import History, PastVote, voter_key
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Voter


class Record(NamedTuple):
    """How often something happened, out of how many times that it could have."""

    times: int
    of: int

    @property
    def chance(self) -> float:
        """The chance that it happens next time, by Laplace's rule of succession."""
        return (self.times + 1) / (self.of + 2)

    def __str__(self) -> str:
        return str(self.in_words)

    @property
    def in_words(self) -> Message:
        return Message("times-of", times=self.times, of=self.of)


@lru_cache(maxsize=8192)
def is_independent(voter: Voter, pack: Pack) -> bool:
    """Whether a party's name is that of a member who sits alone."""
    return voter.kind == "party" and pack.search("independent-party", voter.name) is not None


@lru_cache(maxsize=8192)
def _number_is_executives(number: str, pack: Pack) -> bool:
    hit = pack.search("bill-number", number)
    return hit is not None and hit.rule.value == "bill"


def proponent_of(vote: PastVote, pack: Pack) -> str | None:
    """Who submitted the bill, as the table or else the bill's number says."""
    if vote.proponent or not vote.bill:
        return vote.proponent
    return "executive" if _number_is_executives(vote.bill, pack) else None


class Outcomes:
    """Which side won, also where a table does not say."""

    def __init__(self, history: History) -> None:
        self._history, self._pack = history, history.pack

    def was_rejected(self, vote: PastVote) -> bool:
        """The table's own result; else the side of most members, or of the leading parties."""
        if vote.result:
            return vote.result == "rejected"
        sides = [side for voter, side in vote.opposed.items() if voter.kind == "member"]
        sides = sides or [vote.opposed[party] for party in self._leading(vote)]
        return bool(sides) and 2 * sum(sides) >= len(sides)

    def dissents(self, vote: PastVote) -> list[tuple[Voter, bool]]:
        """Each voter, and whether they took the losing side."""
        rejected = self.was_rejected(vote)
        return [(voter, opposed != rejected) for voter, opposed in vote.opposed.items()]

    def records(self) -> dict[Voter, Record]:
        """Each voter's dissents in the votes on which the assembly divided, by `voter_key`."""
        divided = (vote for vote in self._history.votes if len(set(vote.opposed.values())) > 1)
        return _records(side for vote in divided for side in self.dissents(vote))

    def _leading(self, vote: PastVote) -> list[Voter]:
        """The coalition, or else the parties that oppose the executive least.

        A table of parties gives no seats, and those that lose often outnumber those that win.
        """
        governing = (
            voter_key(Voter("party", p), self._pack) for p in self._pack.coalition_on(vote.date)
        )
        if present := [party for party in governing if party in vote.opposed]:
            return present
        parties = [party for party in vote.opposed if not is_independent(party, self._pack)]
        rates = {party: self._opposition.get(party, Record(0, 0)).chance for party in parties}
        margin = self._pack.setting("habits.loyalty_margin")
        least = min(rates.values(), default=0)
        return [party for party in parties if rates[party] <= margin * least]

    @cached_property
    def _opposition(self) -> dict[Voter, Record]:
        return _records(
            side
            for vote in self._history.votes
            if proponent_of(vote, self._pack) == "executive"
            for side in vote.opposed.items()
        )


def _records(events: Iterable[tuple[Voter, bool]]) -> dict[Voter, Record]:
    counts = Counter(events)
    return {
        voter: Record(counts[voter, True], counts[voter, True] + counts[voter, False])
        for voter, _ in counts
    }
