"""What the stages that read speeches share."""

from collections.abc import Iterable, Iterator, Sequence

from pledgetool.stages import Bill, Context, Finding, Statement, Vote, Voter

#: The rule of a party's stance that is known only from one member in committee.
DELEGATE = "committee-delegate"


def speakers(statement: Statement) -> list[Voter]:
    """The member who spoke, and the parties spoken for."""
    member = [Voter("member", statement.member)] if statement.member else []
    return [*member, *(Voter("party", name) for name in statement.parties)]


def votes_for(context: Context, statement: Statement, bills: Iterable[Bill]) -> list[Vote]:
    """The votes on `bills` that a statement can bear on: those still to come, here or upstairs."""
    sitting = statement.sitting
    votes = [
        vote
        for vote in context.votes_on(bills, statement.question)
        if (vote.date or "") >= (sitting.date or "")
        and (vote.sitting.meeting == sitting.meeting or _goes_up(statement, vote))
    ]
    amended = [bill for vote in votes for bill in vote.bills]
    if statement.question == "amendment" and len(amended) > len(set(amended)):
        return []  # there is no telling which of several amendments was meant
    return votes


def _goes_up(statement: Statement, vote: Vote) -> bool:
    return vote.sitting.plenary and (statement.sitting.plenary or statement.question == "bill")


def stated(
    context: Context, statements: Iterable[Statement], plenary: bool = True
) -> Iterator[Finding]:
    """A finding for each speaker and vote, unless what they said of its bills cannot all hold."""
    said: dict[tuple[Vote, Voter], list[Statement]] = {}
    for statement in statements:
        if statement.scope != "rest":
            for vote in votes_for(context, statement, statement.bills):
                for voter in speakers(statement) if vote.sitting.plenary == plenary else ():
                    said.setdefault((vote, voter), []).append(statement)
    for (vote, voter), found in said.items():
        found.sort(key=lambda each: each.scope != "named")
        if context.options.stated_only or not _contradictory(found):
            for each in found:
                yield Finding(
                    vote,
                    voter,
                    each.stance,
                    "stated",
                    each.rule,
                    each.evidence,
                    bills=each.bills,
                    statement=each,
                )


def _contradictory(found: Sequence[Statement]) -> bool:
    first = found[0]
    return any(each.stance != first.stance and each.scope == first.scope for each in found)
