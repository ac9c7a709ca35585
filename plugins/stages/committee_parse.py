"""Stances that members state in committee (2.1.2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pledgetool.stages import Context, Finding, Message, Stage, Statement, Voter, hookimpl

from .statements import DELEGATE, speakers, stated, votes_for


def decide(context: Context) -> Iterator[Finding]:
    statements = [each for each in context.facts.statements if not each.sitting.plenary]
    yield from stated(context, statements, plenary=False)
    yield from stated(context, _on_whole_bills(context, statements), plenary=True)
    yield from _for_their_parties(context, statements)


def _for_their_parties(context: Context, statements: Sequence[Statement]) -> Iterator[Finding]:
    """A committee member is their party's delegate, even without saying so."""
    for each in statements:
        if not each.member or each.parties or each.alone:
            continue
        member = Voter("member", each.member)
        for vote in votes_for(context, each, each.bills):
            party, said = context.party_of(vote, member), context.decided(vote, member)
            if party and said and said.basis == "stated":
                reason = Message("reason.delegate", member=each.member)
                yield Finding(
                    vote,
                    party,
                    said.stance,
                    "inferred",
                    DELEGATE,
                    reason=reason,
                    bills=said.bills,
                    rests_on=[said],
                )


def _on_whole_bills(context: Context, statements: Sequence[Statement]) -> Iterator[Statement]:
    """Each committee may see only part of a budget, and to oppose a part is to oppose it all."""
    votes = (vote for vote in context.facts.committee_votes if vote.question == "bill")
    parts = Counter(bill for vote in votes for bill in vote.bills)
    opposed = {
        (bill, side)
        for each in statements
        if (each.question, each.stance) == ("bill", "against")
        for bill in each.bills
        for side in speakers(each)
        if parts[bill] > 1
    }
    for each in statements:
        if each.stance == "for":
            kept = (
                b for b in each.bills if not any((b, side) in opposed for side in speakers(each))
            )
            each = replace(each, bills=tuple(kept))
        yield each


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("committee_parse", decide, "Stances stated in committee.", from_speeches=True)]
