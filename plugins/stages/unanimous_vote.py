"""Nobody objected, or everyone stood: all who were there took the same side (2.3.3)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, hookimpl, opposite


def decide(context: Context) -> Iterator[Finding]:
    for vote in context.facts.votes:
        # A list of names says more than "everyone": it also shows who did not vote.
        if vote.support in ("all", "none") and not vote.ballots:
            side = vote.put if vote.support == "all" else opposite(vote.put)
            yield Finding(vote, None, side, "recorded", vote.rule, vote.spans)


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("unanimous_vote", decide, "Nobody objected, or everyone took one side.")]
