"""What the prediction stages share. To dissent is to take the side that lost."""

from collections.abc import Iterable

from pledgetool.stages import Context, Record, RuleError, Side, Vote, Voter


def side_of(vote: Vote, dissents: bool) -> Side:
    return "against" if dissents != (vote.result == "rejected") else "for"


def is_proposed_by(vote: Vote, proponent: str) -> bool:
    return vote.question == "bill" and all(bill.proponent == proponent for bill in vote.bills)


def known_dissent(context: Context, vote: Vote, voters: Iterable[Voter]) -> dict[Voter, bool]:
    """Whether each voter dissented, for those whose side the evidence shows."""
    known = {}
    for voter in voters:
        decision = context.decided(vote, voter)
        if decision and decision.is_evidence and decision.stance in ("for", "against", "split"):
            known[voter] = decision.stance != side_of(vote, dissents=False)
    return known


def is_divided(context: Context, vote: Vote) -> bool:
    """The record proves that someone dissented, or evidence shows who did."""
    return context.divided(vote) or any(known_dissent(context, vote, context.voters(vote)).values())


def seems_divided(context: Context, vote: Vote) -> bool:
    """The chair's words suggest dissent, although some chairs use them for every vote."""
    return vote.support in ("majority", "minority", "tie") or is_divided(context, vote)


def dissenters_left(context: Context, vote: Vote) -> tuple[int, list[Voter]] | None:
    """How many dissenters the tally leaves to be found, and among which members."""
    losers = vote.tally and (vote.tally.ayes if vote.result == "rejected" else vote.tally.noes)
    if losers is None or not vote.result or vote.sitting.source == "speakers":
        return None
    known = known_dissent(context, vote, context.members(vote))
    among = [member for member in context.members(vote) if member not in known]
    left = losers - sum(known.values())
    return (left, among) if among and 0 <= left <= len(among) else None


def history_kind(context: Context) -> str:
    """Whose votes to learn from: those who get rows, if the history has them."""
    kinds = context.history.kinds()
    return context.options.by if context.options.by in kinds else str(min(kinds))


def stand_ins(context: Context, vote: Vote, voter: Voter, kind: str) -> list[Voter]:
    """Those of `kind` whose habits speak for a voter: itself, its party, or its members."""
    if voter.kind == kind:
        return [voter]
    if kind == "member":
        return list(context.members_of(vote, voter))
    party = context.party_of(vote, voter)
    return [party] if party else []


def measured(counts: object, name: str) -> Record:
    """A pack's measurement, which is written [times, out of]."""
    match counts:
        case [int(times), int(of)] if 0 <= times <= of:
            return Record(times, of)
    raise RuleError(f"setting {name}: expected [times, out of], such as [19, 20], not {counts!r}")


def measured_setting(context: Context, name: str) -> Record:
    return measured(context.pack.setting(name), name)
