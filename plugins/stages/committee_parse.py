"""Stances that members state in committee (2.1.2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pledgetool.stages import Context, Finding, Stage, Statement, hookimpl

from .statements import speakers, stated


def decide(context: Context) -> Iterator[Finding]:
    statements = [each for each in context.facts.statements if not each.sitting.plenary]
    yield from stated(context, statements, plenary=False)
    yield from stated(context, _on_whole_bills(context, statements), plenary=True)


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
