"""The text against reading order: speaker marks at line starts, and sentences that run on."""

from collections.abc import Iterator
from functools import cache

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Facts, Failure, Span
from pledgetool.assembly.records.inputs import Utterance

ID = "order"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    @cache
    def disorder(text: str) -> tuple[Message, int, int] | None:
        hit = pack.search("out-of-order", text)
        return (Message(f"order.{hit.rule.value}"), *hit.match.span()) if hit else None

    def fault_in(utterance: Utterance) -> tuple[Message, Span] | None:
        found = disorder(utterance.text)
        return found and (found[0], Span(utterance, *found[1:]))

    for vote in facts.votes:
        if fault := next(filter(None, (fault_in(span.utterance) for span in vote.spans)), None):
            yield Failure(ID, *fault, "vote", (vote,))
    for statement in facts.statements:
        fault = fault_in(statement.span.utterance)
        # What stands before the first sign of disorder is the speaker's own.
        if fault and fault[1].start < statement.span.end:
            votes = [vote for vote in facts.votes if not {*vote.bills}.isdisjoint(statement.bills)]
            alone = [statement.member] if statement.member and not statement.parties else []
            yield Failure(ID, *fault, "stances", votes, alone)
