"""Nobody objected, or everyone stood: all who were there took the same side (2.3.3)."""

from collections.abc import Iterator, Sequence

from pledgetool.stages import Context, Finding, Message, Stage, Vote, Voter, hookimpl, opposite

PRESUMED = Message("roll.other-days")


def decide(context: Context) -> Iterator[Finding]:
    for vote in context.facts.votes:
        # A list of names says more than "everyone": it also shows who did not vote.
        if vote.support not in ("all", "none") or vote.ballots or vote.uncounted:
            continue
        side = vote.put if vote.support == "all" else opposite(vote.put)
        for voter in _sure_to_have_voted(context, vote):
            found = Finding(vote, voter, side, "recorded", vote.rule, vote.spans)
            if voter and voter.kind == "member" and voter.name in vote.sitting.presumed:
                attendance = context.pack.setting("members.attendance")
                found = found._replace(basis="predicted", confidence=attendance, reason=PRESUMED)
            yield found


def _sure_to_have_voted(context: Context, vote: Vote) -> Sequence[Voter | None]:
    """Everyone, unless the tally is short: then only parties too large to be those missing."""
    seats = len(context.members(vote))
    missing = seats - (vote.tally.ayes or 0) - (vote.tally.noes or 0) if vote.tally else 0
    if missing <= 0:
        return [*context.members(vote), *context.parties(vote)] if vote.sitting.presumed else [None]
    return [p for p in context.parties(vote) if len(context.members_of(vote, p)) > missing]


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("unanimous_vote", decide, "Nobody objected, or everyone took one side.")]
