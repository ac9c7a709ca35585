"""Who gets a row on a vote, and what stands for them on one of its bills."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Decision
from pledgetool.assembly.messages import Message
from pledgetool.assembly.parsing.facts import Bill, Position, Vote, Voter
from pledgetool.core.rows import Row

#: The stage of rows for members who were not in the room. The runner itself writes those.
ATTENDANCE = "attendance"
VOTED_TOGETHER = "voted-together"


class Cell(NamedTuple):
    """One party or member on one vote."""

    who: Row
    decision: Decision | None
    found: Sequence[Decision] = ()  # all that bears on it, including what did not stand
    members: Sequence[tuple[str, Decision]] = ()  # of a party: those of whom there is evidence


def cells(context: Context, vote: Vote) -> Iterator[Cell]:
    """By party, a member of no known party still gets a row, or their dissent would be hidden."""
    parties, by_member = vote.sitting.parties, context.options.by == "member"
    if not by_member:
        yield from (_party(context, vote, party) for party in context.parties(vote))
        yield from _parties_away(context, vote)
    for voter in context.members(vote):
        if by_member or voter.name not in parties:
            found = context.findings(vote, voter)
            who = {"party": parties.get(voter.name), "member": voter.name}
            yield Cell(who, context.standing(found), found)
    for member, position in vote.away.items():
        if by_member or member not in parties:
            who = {"party": parties.get(member), "member": member}
            yield Cell(who, None if context.options.stated_only else _away(context, position))


def _party(context: Context, vote: Vote, party: Voter) -> Cell:
    found, members = list(context.findings(vote, party)), []
    for member in context.members_of(vote, party):
        own = context.findings(vote, member)
        found += [each for each in own if each.basis == "stated"]
        if (decision := context.standing(own)) and decision.is_evidence:
            members.append((member.name, decision))
    return Cell({"party": party.name}, context.decided(vote, party), found, members)


def _parties_away(context: Context, vote: Vote) -> Iterator[Cell]:
    parties = vote.sitting.parties
    away = {} if context.options.stated_only else vote.away
    for party, member in {parties[m]: m for m in away if m in parties}.items():
        if Voter("party", party) not in context.parties(vote):
            # Others may belong to it unless every member's party is known.
            sure = all(each in parties for each in vote.members)
            yield Cell({"party": party}, _away(context, away[member], sure))


def _away(context: Context, position: Position, sure: bool = True) -> Decision:
    stance, span, rule = position
    if stance == "unknown" or not sure:
        return Decision("absent", "predicted", ATTENDANCE, rule, None, (), "", None, (), 0)
    confidence = context.pack.cascade.precision.get(ATTENDANCE)
    return Decision(stance, "recorded", ATTENDANCE, rule, confidence, (span,), "", None, (), 0)


def on_bill(context: Context, vote: Vote, bill: Bill, cell: Cell) -> Cell:
    """The cell as it holds for one of the vote's bills."""
    decision = cell.decision
    if context.options.stated_only:
        stated = [each for each in cell.found if each.basis == "stated" and each.covers(bill)]
        members = [(name, each) for name, each in cell.members if each.covers(bill)]
        return Cell(cell.who, _as_stated(bill, decision, stated), stated, members)
    if decision and not decision.covers(bill):
        return cell._replace(decision=_for_another_bill(vote, bill, decision, cell.found))
    return cell


def _as_stated(
    bill: Bill, decision: Decision | None, stated: Sequence[Decision]
) -> Decision | None:
    if decision is None or decision.basis != "stated":
        return None
    return decision if decision.covers(bill) else next(iter(stated), None)


def _for_another_bill(
    vote: Vote, bill: Bill, decision: Decision, found: Sequence[Decision]
) -> Decision:
    """Bills voted together share a stance."""
    for each in found:
        if each.stance == decision.stance and each.is_evidence and each.covers(bill):
            return each
    source = next((each.label for each in vote.bills if decision.covers(each)), "")
    reason = Message("reason.voted-together", bill=source)
    if decision.reason:
        reason = Message("reason.both", first=reason, second=decision.reason)
    return decision._replace(
        basis="inferred" if decision.is_evidence else "predicted",
        rule=VOTED_TOGETHER,
        evidence=(*decision.evidence, *vote.spans[:1]),
        reason=reason,
    )
