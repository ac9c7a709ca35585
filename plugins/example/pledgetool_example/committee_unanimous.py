"""Members of a unanimous committee are expected to vote the same way in the plenary."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, Voter


def decide(context: Context) -> Iterator[Finding]:
    for earlier in context.facts.committee_votes:
        if earlier.support != "all" or earlier.question != "bill":
            continue
        for vote in context.votes_on(earlier.bills):
            if not vote.sitting.plenary:
                continue
            members = [Voter("member", name) for name in earlier.members if name in vote.members]
            parties = filter(None, (context.party_of(vote, member) for member in members))
            for voter in dict.fromkeys([*members, *parties]):
                # Members can change their minds, so this is a prediction. Its confidence is the
                # precision that the user's pack gives for this stage, if they have measured it.
                yield Finding(
                    vote,
                    voter,
                    earlier.put,
                    "predicted",
                    "committee-unanimous",
                    evidence=earlier.spans,
                    reason=f"{earlier.sitting.meeting} was unanimous",
                    bills=earlier.bills,
                )


STAGE = Stage(
    "committee_unanimous",
    decide,
    "A unanimous committee's members vote the same way in the plenary.",
    before="precedent",
)
