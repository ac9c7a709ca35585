"""A unanimous vote against the chair's own words, and against any speech on the other side."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from pledgetool.assembly.checks.cues import Transcript, calls, labels, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Failure, Span, Statement, Vote, opposite

ID = "unanimity"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for transcript, found in calls(facts):
        for vote in (vote for call in found for vote in call.votes if vote.support == "all"):
            if span := _dissent_heard(transcript, vote, pack):
                cause = Message("unanimity.dissent", bills=labels(vote.bills))
                yield Failure(ID, cause, span, "count", (vote,))
    votes_on: dict[Bill, list[Vote]] = {}
    for vote in facts.votes:
        for bill in vote.bills:
            votes_on.setdefault(bill, []).append(vote)
    for _, speech in groupby(facts.statements, key=lambda each: id(each.span.utterance)):
        said = [
            (statement, vote)
            for statement in speech
            for vote in dict.fromkeys(v for b in statement.bills for v in votes_on.get(b, ()))
            if vote.sitting is statement.sitting and vote.question == statement.question
        ]
        yield from _spoken_against(said)


def _dissent_heard(transcript: Transcript, vote: Vote, pack: Pack) -> Span | None:
    if not vote.asked or (vote.tally and vote.tally.noes is not None):
        return None
    last = transcript.place(vote.spans[-1])
    answer = takewhile(
        lambda span: transcript.place(span) <= last, transcript.after(vote.asked[-1], pack)
    )
    return next((s for s in answer if "dissent" in signs(s.text, vote.bills, pack).words), None)


def _spoken_against(said: Sequence[tuple[Statement, Vote]]) -> Iterator[Failure]:
    """Either the speech or the vote was misread, or the speaker had left."""
    # Words that name no bill may be aimed at those of the debate that went the speaker's way.
    borne_out = {statement.stance for statement, vote in said if not _is_lost_on(statement, vote)}
    for statement, vote in said:
        vague = statement.scope == "rest" or (
            statement.scope == "implied" and statement.stance in borne_out
        )
        if _is_lost_on(statement, vote) and not vague:
            cause = Message(
                "unanimity.speech",
                speaker=statement.member or statement.span.utterance.speaker,
                side=Message(statement.stance),
                bills=labels([bill for bill in vote.bills if bill in statement.bills]),
            )
            yield Failure(ID, cause, statement.span, "stances", (vote,))


def _is_lost_on(statement: Statement, vote: Vote) -> bool:
    if vote.support not in ("all", "none") or statement.member in vote.away or vote.ballots:
        return False
    return statement.stance == (opposite(vote.put) if vote.support == "all" else vote.put)
