"""A bill is decided once, unless it is put again."""

from collections.abc import Iterator
from itertools import islice

from pledgetool.assembly.checks.cues import Transcript, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Failure, Vote

ID = "decided-once"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    annulled = {vote for each in facts.failures if each.doubt == "vote" for vote in each.votes}
    decided: dict[tuple[Bill, str], Vote] = {}
    for vote in facts.votes:
        if vote.question != "bill" or vote.result is None or vote in annulled:
            continue
        # One title may serve for several appointments.
        keys = [(bill, vote.sitting.meeting) for bill in vote.bills if bill.number]
        again = next((key for key in keys if key in decided), None)
        if again and not _put_again(vote, pack):
            first = decided[again]
            alike = (first.result, first.support, first.put) == (
                vote.result,
                vote.support,
                vote.put,
            )
            # The second is likelier to be a slip, and if both went alike the first is right anyway.
            doubted = (vote,) if alike else (first, vote)
            yield Failure(
                ID,
                Message("decided-once.twice", bill=again[0].label),
                vote.spans[0],
                "vote",
                doubted,
            )
        decided |= {key: vote for key in keys if key not in decided}


def _put_again(vote: Vote, pack: Pack) -> bool:
    """Whether it is reconsidered, or put part by part."""
    transcript, bill = Transcript(vote.sitting), vote.bills[0]
    for span in islice(transcript.back_from(vote.spans[-1], pack), pack.setting("checks.reach")):
        found = signs(span.text, (), pack)
        if "again" in found.words:
            return True
        if "turns" in found.words and bill.serial in found.serials:
            break
    return False
