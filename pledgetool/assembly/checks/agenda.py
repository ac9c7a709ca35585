"""The votes found against the agenda: bills that are taken up together are all disposed of."""

from collections.abc import Iterator

from pledgetool.assembly.checks.cues import Call, Transcript, calls, labels, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Failure, Vote

ID = "agenda"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for _, found in calls(facts):
        yield from filter(None, (_short_of_count(call, pack) for call in found))
    votes = [*facts.committee_votes, *facts.votes]
    decided = {bill.label for vote in votes for bill in vote.bills}
    last_vote = {(vote.sitting, bill): vote for vote in facts.votes for bill in vote.bills}
    for sitting in facts.sittings:
        for question, bills in sitting.unread:
            if bills and decided.isdisjoint(bill.label for bill in bills):
                yield Failure(ID, Message("agenda.unread", bills=labels(bills)), question)
        for table in sitting.tables:
            # A report is often only heard.
            left = [
                b for b in table if b.label not in decided and b.number and b.series != "report"
            ]
            taken = [last_vote[sitting, bill] for bill in table if (sitting, bill) in last_vote]
            if left and taken and not _set_aside(left, taken[-1], pack):
                cause = Message("agenda.no-vote", bills=labels(left))
                yield Failure(ID, cause, taken[-1].spans[-1])


def _short_of_count(call: Call, pack: Pack) -> Failure | None:
    for span in call.votes[0].spans:
        if (total := signs(span.text, call.bills, pack).total) > len(call.bills):
            return Failure(ID, Message("agenda.count", said=total, read=len(call.bills)), span)
    return None


def _set_aside(bills: list[Bill], vote: Vote, pack: Pack) -> bool:
    """Whether the chair anywhere refers, defers or withdraws one of them, or all the rest."""
    serials, transcript = {bill.serial for bill in bills}, Transcript(vote.sitting)
    texts = (each.text for each in vote.sitting.conduct if each.speaker)
    for text in texts:
        found = signs(text, bills, pack)
        if "set-aside" in found.words and not serials.isdisjoint(found.serials):
            return True
    following = next(transcript.after(vote.spans[-1], pack), None)
    return bool(following and "set-aside" in signs(following.text, (), pack).words)
