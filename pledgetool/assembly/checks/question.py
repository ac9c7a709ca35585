"""What a vote was taken to decide, and which way, against the words of the question and result."""

from collections.abc import Iterator
from itertools import islice

from pledgetool.assembly.checks.cues import Call, Transcript, calls, labels, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Doubt, Facts, Failure

ID = "question"

#: The chair recalls a committee's report within this many sentences before the question.
RECALLED_WITHIN = 3


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for transcript, found in calls(facts):
        for call in found:
            # Where one question passes some bills and rejects others, its words go both ways.
            if len(call.votes) == 1 and (fault := _fault(transcript, call, pack)):
                vote, (cause, doubt) = call.votes[0], fault
                span = vote.asked[-1] if vote.asked else vote.spans[-1]
                yield Failure(ID, Message(cause, bills=labels(call.bills)), span, doubt, call.votes)
    yield from _speeches_on_amendments(facts, pack)


def _speeches_on_amendments(facts: Facts, pack: Pack) -> Iterator[Failure]:
    """A stance on a bill, read from words that take a side on its amendment."""
    understood = {each.span for each in facts.statements if each.question == "amendment"}
    for each in facts.statements:
        if each.span not in understood and "on-amendment" in signs(each.span.text, (), pack).words:
            votes = [vote for vote in facts.votes if not {*vote.bills}.isdisjoint(each.bills)]
            alone = [each.member] if each.member and not each.parties else []
            if votes:
                cause = Message("question.speech", bills=labels(each.bills))
                yield Failure(ID, cause, each.span, "stances", votes, alone)


def _fault(transcript: Transcript, call: Call, pack: Pack) -> tuple[str, Doubt] | None:
    vote = call.votes[0]
    asked = signs("".join(span.text for span in vote.asked), call.bills, pack)
    told = signs(vote.announced.text if vote.announced else "", call.bills, pack)
    if vote.question != "bill":
        return None
    if "procedure" in asked.words and not told.verdicts:
        return "question.procedure", "vote"
    for words in (asked.words, told.words):
        if "deferral" in words and "several" not in words and not told.verdicts:
            return "question.deferral", "vote"
        if "amendment" in words and "original" not in words and vote.method != "voice":
            return "question.amendment", "vote"
    if len(call.bills) > 1 and len(set(asked.verdicts)) > 1 and "original" not in asked.words:
        return "question.mixed", "vote"
    if told.verdict and vote.result and (told.verdict == "for") != (vote.result == "passed"):
        return "question.result", "result"
    side = asked.verdict or ("report" in asked.words and _recalled(transcript, call, pack))
    if side and side != vote.proposed:
        return "question.reversed", "vote"
    return None


def _recalled(transcript: Transcript, call: Call, pack: Pack) -> str | None:
    """What the chair has just said that the committee reported."""
    question = call.votes[0].asked[-1]
    for span in islice(transcript.back_from(question, pack), RECALLED_WITHIN):
        found = signs(span.text, call.bills, pack)
        if span.utterance is not question.utterance or ("turns" in found.words and found.serials):
            break
        if found.verdicts:
            is_result = pack.search("check-result", span.text)
            return found.verdict if len(set(found.verdicts)) == 1 and not is_result else None
    return None
