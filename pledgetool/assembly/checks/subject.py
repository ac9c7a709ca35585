"""A vote's bills against what the chair last put, and against what the result names."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from pledgetool.assembly.checks.cues import Call, Signs, Transcript, calls, labels, signs, titles_of
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Failure, Span

ID = "subject"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    decided = {bill.serial for vote in facts.votes for bill in vote.bills}
    for transcript, found in calls(facts):
        for earlier, call in pairwise([None, *found]):
            assert call
            span = _last_put(transcript, call, earlier, pack) or _named(call, decided, pack)
            if span:
                cause = Message("subject.other", bills=labels(call.bills))
                yield Failure(ID, cause, span, "vote", call.votes)


def _last_put(transcript: Transcript, call: Call, earlier: Call | None, pack: Pack) -> Span | None:
    """Go back from the question to where its bills are named. Gives what stands in the way."""
    vote, bills = call.votes[0], call.bills
    question = vote.asked[-1] if vote.asked else vote.spans[-1]
    limit = transcript.place(earlier.votes[0].spans[-1]) if earlier else (-1, 0)
    told = signs(vote.announced.text if vote.announced else "", bills, pack).serials
    in_result = {bill.serial for bill in bills} == told
    several = counted_short = False
    for span in islice(transcript.back_from(question, pack), pack.setting("checks.reach")):
        if earlier and transcript.place(span) <= limit:
            # After an amendment, the bill itself needs no naming.
            return None if in_result or set(bills) <= set(earlier.bills) else question
        found = signs(span.text, bills, pack)
        if "pair" in found.words and span in vote.asked and len(bills) > 2:
            return span
        # A joint vote may follow a discussion that went bill by bill.
        spoken = span.utterance.speaker is not None and "turns" in found.words
        spoken &= "calls" in found.words or not several or len(bills) == 1
        several |= "several" in found.words
        counted_short |= 0 < found.total < len(bills) and span in vote.spans
        if "rest" in found.words and (spoken or span in vote.asked):
            return span if 0 < found.total < len(bills) else None
        if "heading" in found.words and not found.serials and not counted_short:
            return None
        if named := _among(bills, span.text, found, transcript):
            too_few = (len(named) < len(bills) and not several) or _leaves_out(found, bills)
            if not too_few or spoken:
                return span if too_few else None
        elif span in vote.asked and in_result:
            continue  # a slip of the tongue
        elif spoken and found.items and not found.serials and in_result:
            return span if any(_listed(found, transcript)) else None
        elif spoken and (found.serials or found.items):
            return span if any(bill.number for bill in bills) or found.items else None
    return None


def _leaves_out(found: Signs, bills: Sequence[Bill]) -> bool:
    """Whether a sentence's count, or its closed list of numbers, is short of `bills`."""
    serials = {bill.serial for bill in bills if bill.serial}
    if found.total >= len(bills):
        return False  # Chairs slip more often in a list than in a count.
    closed = found.serials and not found.items and "open" not in found.words
    return bool(found.total or (closed and not serials <= found.serials | found.between))


def _among(bills: Sequence[Bill], text: str, found: Signs, transcript: Transcript) -> list[Bill]:
    """Those of `bills` that a sentence names by number, title or agenda item."""
    named = [b for b in bills if b.serial in found.serials or any(t in text for t in titles_of(b))]
    if named and "several" not in found.words:
        return named
    if found.serials and not named and any(bill.serial for bill in bills):
        return []
    listed = _listed(found, transcript)
    return named or [bill for bill in bills if any(bill in each for each in listed)]


def _listed(found: Signs, transcript: Transcript) -> list[Sequence[Bill]]:
    agenda = transcript.sitting.agenda
    return [agenda.get((added, item), ()) for item in found.items for added in (False, True)]


def _named(call: Call, decided: set[int | None], pack: Pack) -> Span | None:
    """The announcement, if it is of other bills."""
    announced, serials = call.votes[0].announced, {bill.serial for bill in call.bills}
    if announced is None or None in serials:
        return None
    found = signs(announced.text, call.bills, pack)
    if not found.serials or not found.words.isdisjoint(("rest", "several")):
        return None
    # To name a bill that has a vote of its own is a slip of the tongue.
    slip = found.serials.isdisjoint(serials) and found.serials <= decided
    return None if slip or serials <= found.serials else announced
