"""A member who argues for adopting a bill today is against putting it off."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Message, Stage, hookimpl

from .statements import speakers

RULE = "decide-now"
REASON = Message("reason.decide-now")


def decide(context: Context) -> Iterator[Finding]:
    for statement in context.facts.statements:
        if (statement.question, statement.stance, statement.scope) != ("bill", "for", "named"):
            continue
        # Where the bill was put as well, the speaker may have wanted it only failing a deferral.
        if any(vote.sitting is statement.sitting for vote in context.votes_on(statement.bills)):
            continue
        for vote in context.votes_on(statement.bills, "deferral"):
            if vote.sitting is statement.sitting and vote.support != "all":
                for voter in speakers(statement):
                    evidence = [*statement.evidence, *vote.spans[:1]]
                    yield Finding(
                        vote,
                        voter,
                        "against",
                        "inferred",
                        RULE,
                        evidence,
                        reason=REASON,
                        bills=statement.bills,
                    )


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("decide_now", decide, "Whoever argues for adoption opposes a deferral.")]
