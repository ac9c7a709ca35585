"""What a reader of the rows should know: what was missing, and what was not understood."""

from collections.abc import Iterator, Sequence

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Options
from pledgetool.assembly.parsing.facts import Failure, Gap, Span
from pledgetool.core.rows import Row

_GAPS = {
    "untied-vote": "this vote could not be tied to a bill, so it has no rows",
    "unnamed-bills": "some bills of this vote are not named anywhere, so they have no rows",
    "bad-number": "this bill number or range cannot be read, so it was left out",
}
_WITHHELD = {
    "nothing": "",
    "roll": ", so nothing is inferred from the number of members",
    "count": ", so the count is not used",
    "result": ", so neither the count nor the result is used",
    "stances": ", so the stances that depend on it are unknown",
    "vote": ", so the vote has no rows",
}


def notices(context: Context, asked: Options, rows: Sequence[Row]) -> Iterator[str]:
    """Messages about one session, each starting with its name."""
    name = " ".join(filter(None, (context.facts.assembly, context.facts.session))) or "minutes"
    for message in _messages(context, asked, rows):
        yield f"{name}: {message}"


def _messages(context: Context, asked: Options, rows: Sequence[Row]) -> Iterator[str]:
    facts = context.facts
    yield from (_described(gap) for gap in facts.gaps if gap.kind in _GAPS)
    yield from map(_failed, facts.failures)
    if not facts.votes:
        yield (
            f"no vote on a bill was found. Found: {len(facts.sittings)} sitting(s), "
            f"{len(facts.bills)} bill(s), {len(facts.statements)} stated stance(s), "
            f"{len(facts.procedural_votes)} procedural vote(s)"
        )
        return
    if asked.by != context.options.by:
        yield "no party is known, so rows are by member. A roster (--members) gives parties"
    if not rows:
        yield f"{len(facts.votes)} vote(s) found, but no voter. Give a roster (--members)"
    elif any(vote.sitting.source == "speakers" for vote in facts.votes):
        yield (
            "coverage is partial: with no roll or roster (--members), "
            "only members seen speaking count as present"
        )
    if context.options.by == "party":
        unplaced = {m for v in facts.votes for m in v.members if m not in v.sitting.parties}
        if unplaced:
            yield (
                f"the party of {len(unplaced)} member(s) is not known. "
                "Use --by member to see their votes, or give a roster (--members)"
            )
    if strangers := dict.fromkeys(gap.text for gap in facts.gaps if gap.kind == "unknown-speaker"):
        yield f"{len(strangers)} speaker(s) match no one listed member: {', '.join(strangers)}"
    if conflicts := sum(row["conflict"] is not None for row in rows):
        yield f"the evidence for {conflicts} row(s) disagrees: see their `conflict` field"


def _described(gap: Gap) -> str:
    return _at(gap.span, _GAPS[gap.kind], gap.text)


def _failed(failure: Failure) -> str:
    problem = f"{failure.cause}{_WITHHELD[failure.doubt]} (check {failure.check})"
    return _at(failure.span, problem, failure.span.quote)


def _at(span: Span, problem: str, words: str) -> str:
    place = ", ".join(filter(None, (span.utterance.file, span.place)))
    return ": ".join(filter(None, (place, problem, " ".join(words.split())[:120])))
