"""A tally against the lists of names, the roll and the result."""

from collections import Counter
from collections.abc import Iterator

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure, Tally, Vote

ID = "tally"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for vote in facts.votes:
        if vote.tally and (cause := _against_lists(vote, vote.tally)):
            yield Failure(ID, cause, vote.tally.span, "count", (vote,))


def _against_lists(vote: Vote, tally: Tally) -> str | None:
    listed = Counter(position.stance for position in vote.ballots.values())
    for side, counted in (("for", tally.ayes), ("against", tally.noes)):
        if counted is not None and listed[side] > counted:
            return f"{listed[side]} names are listed {side}, but the tally has {counted}"
    return None
