"""A speaker opposes "bill 1 and 22 others". Only one set of the day's votes may add up to 23."""

from collections.abc import Iterator, Mapping, Sequence

from pledgetool.stages import Context, Finding, Message, Stage, Statement, Vote, Voter, hookimpl

from .statements import speakers, votes_for

RULE = "bill-count"


def decide(context: Context) -> Iterator[Finding]:
    statements = context.facts.statements
    for statement in statements:
        if statement.count and statement.question == "bill":
            speech = statement.span.utterance
            rests = [s for s in statements if s.scope == "rest" and s.span.utterance is speech]
            yield from _solve(context, statement, rests)


def _solve(context: Context, statement: Statement, rests: Sequence[Statement]) -> Iterator[Finding]:
    voters, among = speakers(statement), {*statement.among, *statement.bills}
    sizes = {
        vote: len(among.intersection(vote.bills))
        for vote in votes_for(context, statement, [*statement.bills, *statement.among])
    }
    if sum(sizes.values()) != len(among) or not statement.count:
        return  # some of the bills were not voted on, or were voted on twice
    known = {vote: _stance(context, vote, voters) for vote in sizes}
    # Opposition that is on record is among the bills counted. Support need not be.
    certain = [
        vote
        for vote in sizes
        if not set(statement.bills).isdisjoint(vote.bills)
        or known[vote] == statement.stance == "against"
    ]
    free = {
        v: size
        for v, size in sizes.items()
        if v not in certain and known[v] in (None, statement.stance)
    }
    spare = sum(size for vote, size in free.items() if vote.support == "all")
    chosen = _only_way(free, statement.count - sum(sizes[vote] for vote in certain))
    if chosen is None or (spare and len(chosen) != len(free)):
        return
    parts = " + ".join(f"{sizes[v]} ({v.id})" for v in sizes if v in (*certain, *chosen))
    reason = Message("bill-count.sum", count=statement.count, parts=parts)
    for vote in sizes:
        counted = vote in certain or vote in chosen
        for said in [statement] if counted else rests:
            bills = [bill for bill in vote.bills if bill in (among if counted else said.bills)]
            evidence = [statement.span, said.span, *vote.spans[:1]]
            for voter in voters if bills else ():
                yield Finding(
                    vote, voter, said.stance, "inferred", RULE, evidence, reason=reason, bills=bills
                )


def _stance(context: Context, vote: Vote, voters: Sequence[Voter]) -> str | None:
    decisions = (context.decided(vote, voter) for voter in voters)
    return next((each.stance for each in decisions if each and each.is_evidence), None)


def _only_way(sizes: Mapping[Vote, int], total: int) -> tuple[Vote, ...] | None:
    """The one set of votes whose sizes add up to `total`; None if there are none or several."""
    ways: dict[int, list[tuple[Vote, ...]]] = {0: [()]}
    for vote, size in sizes.items():
        for reached, sets in [(reached, list(sets)) for reached, sets in ways.items()]:
            found = ways.setdefault(reached + size, [])
            found += [(*each, vote) for each in sets][: 2 - len(found)]
    found = ways.get(total, [])
    return found[0] if len(found) == 1 else None


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Finds the bills meant by 'bill 1 and 22 others' from the sizes of the votes."
    return [Stage("bill_count", decide, summary)]
