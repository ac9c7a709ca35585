"""A count against the lists of names, the roll, the speeches and the result."""

from collections import Counter
from collections.abc import Iterator

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Doubt, Facts, Failure, Side, Vote, opposite

ID = "tally"

Fault = tuple[Message, Doubt]


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for vote in facts.votes:
        if fault := _against_result(vote) or _against_lists(vote) or _against_roll(vote):
            span = vote.tally.span if vote.tally else vote.spans[-1]
            yield Failure(ID, fault[0], span, fault[1], (vote,))


def _larger_side(vote: Vote) -> Side | None:
    if vote.support in (None, "tie"):
        return None
    return vote.put if vote.support in ("all", "majority") else opposite(vote.put)


def _against_result(vote: Vote) -> Fault | None:
    larger, passed = _larger_side(vote), vote.result == "passed"
    if vote.result is None:
        return None
    if vote.needs and vote.tally and vote.tally.ayes is not None and vote.tally.noes is not None:
        ayes, noes = vote.tally.ayes, vote.tally.noes
        if passed and ayes < vote.needs * (ayes + noes):
            return Message("tally.short", ayes=ayes, noes=noes, needs=vote.needs), "result"
    # A majority may fall short of two thirds.
    falls_short = vote.needs and not passed and vote.support != "all"
    if larger and (larger == "for") != passed and not falls_short:
        return Message("tally.result", side=Message(larger), result=Message(vote.result)), "result"
    return None


def _against_lists(vote: Vote) -> Fault | None:
    if not vote.ballots:
        return None
    listed: Counter[str] = Counter(position.stance for position in vote.ballots.values())
    counted = dict(zip(("for", "against"), vote.tally or (), strict=False))
    larger = _larger_side(vote)
    for side in ("for", "against"):
        if isinstance(count := counted.get(side), int) and listed[side] > count:
            return Message(
                "tally.more-names", names=listed[side], side=Message(side), count=count
            ), "count"
    if larger and (losers := listed[opposite(larger)]):
        outnumber = 2 * losers > len(vote.members) and vote.sitting.source == "roll"
        if vote.support in ("all", "none") or (outnumber and not vote.needs):
            return Message("tally.lists", side=Message(larger)), "count"
    for side in ("for", "against"):
        if isinstance(count := counted.get(side), int) and 0 < listed[side] < count:
            return Message(
                "tally.fewer-names", names=listed[side], side=Message(side), count=count
            ), "roll"
    return None


def _against_roll(vote: Vote) -> Fault | None:
    if not vote.tally or vote.sitting.source != "roll":
        return None
    cast, seats = (vote.tally.ayes or 0) + (vote.tally.noes or 0), len(vote.members)
    if cast <= seats + bool(vote.needs and vote.chair):
        return None
    return Message("tally.over-seats", cast=cast, seats=seats), "roll"
