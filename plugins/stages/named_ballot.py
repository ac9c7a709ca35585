"""The minutes list who voted which way."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, Voter, hookimpl


def decide(context: Context) -> Iterator[Finding]:
    for vote in context.facts.votes:
        for member, (stance, span, rule) in vote.ballots.items():
            yield Finding(vote, Voter("member", member), stance, "recorded", rule, [span])


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("named_ballot", decide, "The minutes list who voted which way.")]
