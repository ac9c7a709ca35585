"""What a reader of the rows should know: what was missing, and what was not understood."""

from collections.abc import Iterator, Sequence

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Options
from pledgetool.assembly.messages import Message
from pledgetool.assembly.messages.fields import reworded
from pledgetool.assembly.parsing.facts import Span
from pledgetool.core.rows import Row

_REPORTED_GAPS = ("untied-vote", "unnamed-bills", "bad-number")
_LONGEST_QUOTE = 120


def notices(context: Context, asked: Options, rows: Sequence[Row]) -> Iterator[str]:
    """Messages about one session, each starting with its name."""
    facts, lang = context.facts, asked.lang
    name = " ".join(filter(None, (facts.assembly, facts.session))) or "minutes"
    for gap in facts.gaps:
        if gap.kind in _REPORTED_GAPS:
            yield f"{name}: {_at(gap.span, Message(f'gap.{gap.kind}'), gap.text, lang)}"
    for failure in facts.failures:
        problem = Message(f"doubt.{failure.doubt}", cause=failure.cause, check=failure.check)
        yield f"{name}: {_at(failure.span, problem, failure.span.quote, lang)}"
    yield from (f"{name}: {each.worded(lang)}" for each in _on_the_whole(context, asked, rows))


def _on_the_whole(context: Context, asked: Options, rows: Sequence[Row]) -> Iterator[Message]:
    facts = context.facts
    if not facts.votes:
        yield Message(
            "notice.no-vote",
            sittings=len(facts.sittings),
            bills=len(facts.bills),
            stances=len(facts.statements),
            procedural=len(facts.procedural_votes),
        )
        return
    if asked.by != context.options.by:
        yield Message("notice.no-party")
    if not rows:
        yield Message("notice.no-voter", votes=len(facts.votes))
    elif any(vote.sitting.source == "speakers" for vote in facts.votes):
        yield Message("notice.partial")
    if context.options.by == "party":
        unplaced = {m for v in facts.votes for m in v.members if m not in v.sitting.parties}
        if unplaced:
            yield Message("notice.unplaced", members=len(unplaced))
    if strangers := dict.fromkeys(gap.text for gap in facts.gaps if gap.kind == "unknown-speaker"):
        yield Message("notice.strangers", count=len(strangers), names=tuple(strangers))
    if conflicts := sum(row["conflict"] is not None for row in rows):
        yield Message("notice.conflicts", rows=conflicts)


def _at(span: Span, problem: Message, words: str, lang: str) -> str:
    place = ", ".join(filter(None, (span.utterance.file, reworded("place", span.place, lang))))
    quote = " ".join(words.split())[:_LONGEST_QUOTE]
    return ": ".join(filter(None, (place, problem.worded(lang), quote)))
