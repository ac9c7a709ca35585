"""What a vote's own numbers prove: its tally, or its majority, set against the seats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pledgetool.stages import (
    Context,
    Decision,
    Finding,
    Message,
    Stage,
    Vote,
    Voter,
    hookimpl,
    opposite,
)


class Bloc(NamedTuple):
    """Undecided members who vote as one: a party where parties never divide, else one member."""

    voters: Sequence[Voter]
    seats: int


def decide(context: Context) -> Iterator[Finding]:
    for vote in context.facts.votes:
        seats = len(context.members(vote))
        if vote.support in ("all", "none") or not seats or vote.sitting.source == "speakers":
            continue
        if vote.roll_is_sure and not vote.uncounted and (bounds := _bounds(context, vote, seats)):
            yield from _forced(context, vote, seats, *bounds)


def _bounds(context: Context, vote: Vote, seats: int) -> tuple[int, int, str] | None:
    """The fewest and the most members who can have taken the side that was put."""
    if vote.tally:
        ayes, noes = vote.tally[:2] if vote.put == "for" else vote.tally[1::-1]
        # Only a tally that accounts for every seat shows that nobody was away or abstained.
        if ayes is not None and noes is not None:
            return (ayes, ayes, "tally") if ayes + noes == seats else None
        if ayes is not None and vote.sitting.source == "roll" and not vote.needs:
            return ayes, ayes, "tally"
    # Where more than half is needed, the chair may vote, and "a minority" may be most members.
    if vote.sitting.source != "roll" or vote.needs:
        return None
    if vote.support == "majority":
        return seats // 2 + 1, seats - context.divided(vote), "majority"
    if vote.support == "minority":
        return int(context.divided(vote)), seats // 2, "minority"
    return None


def _forced(
    context: Context, vote: Vote, seats: int, least: int, most: int, rule: str
) -> Iterator[Finding]:
    decisions = {member: context.decided(vote, member) for member in context.members(vote)}
    known: dict[Voter, Decision] = {m: d for m, d in decisions.items() if d and d.is_evidence}
    standing = sum(decision.stance == vote.put for decision in known.values())
    blocs = _blocs(context, vote, [member for member in decisions if member not in known])
    reason = Message(
        "seats.left",
        bounds=least if least == most else Message("seats.between", least=least, most=most),
        seats=seats,
        stance=vote.put,
        known=standing,
        known_not=len(known) - standing,
    )
    needed = range(max(least - standing, 0), most - standing + 1)
    premises = list({decision.turn: decision for decision in known.values()}.values())
    sizes = [bloc.seats for bloc in blocs]
    stands = {size: _must_stand(size, sizes, needed) for size in set(sizes)}
    for bloc in blocs:
        if stands[bloc.seats] is not None:
            side = vote.put if stands[bloc.seats] else opposite(vote.put)
            found = Finding(
                vote,
                None,
                side,
                "inferred",
                f"seats.{rule}",
                vote.spans,
                reason=reason,
                rests_on=premises,
            )
            yield from (found._replace(voter=voter) for voter in bloc.voters)


def _must_stand(size: int, sizes: Sequence[int], needed: range) -> bool | None:
    """Whether a bloc of `size` stood, if only one answer lets the rest make up what is needed."""
    others = list(sizes)
    others.remove(size)
    sums = 1  # a bit for each total that some of the others add up to
    for other in others:
        sums |= sums << other
    may_sit = any(sums >> total & 1 for total in needed)
    may_stand = any(sums >> (total - size) & 1 for total in needed if total >= size)
    return None if may_sit == may_stand else may_stand


def _blocs(context: Context, vote: Vote, members: Sequence[Voter]) -> list[Bloc]:
    together = context.pack.setting("parties.vote_together")
    groups: dict[Voter, list[Voter]] = {}
    for member in members:
        party = context.party_of(vote, member) if together else None
        groups.setdefault(party or member, []).append(member)
    return [
        Bloc(
            [key, *group]
            if key.kind == "party" and len(group) == len(context.members_of(vote, key))
            else group,
            len(group),
        )
        for key, group in groups.items()
    ]


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Infers by elimination what a tally or a majority leaves no room to doubt."
    return [Stage("seat_count", decide, summary)]
