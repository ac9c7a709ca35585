"""A stance taken for a party reaches those of its members who were there to vote."""

from collections.abc import Iterator

from pledgetool.stages import Context, Decision, Finding, Message, Stage, hookimpl

from .statements import DELEGATE

RULE = "party-line"


def decide(context: Context) -> Iterator[Finding]:
    if not context.pack.setting("parties.stance_reaches_members"):
        return
    for vote in context.facts.votes:
        if vote.support in ("all", "none"):
            continue
        for party in context.parties(vote):
            line = context.decided(vote, party)
            if not line or not line.is_evidence or line.stance == "split" or _is_one_voice(line):
                continue
            reason = Message("reason.party-line", party=party.name, stage=line.stage)
            for member in context.members_of(vote, party):
                own = context.decided(vote, member)
                if not (own and own.is_evidence):
                    yield Finding(
                        vote,
                        member,
                        line.stance,
                        "inferred",
                        RULE,
                        reason=reason,
                        bills=line.bills,
                        rests_on=[line],
                    )


def _is_one_voice(line: Decision) -> bool:
    """Whether the party's stance was itself inferred from what some of its members did."""
    return line.rule == DELEGATE or (line.stage, line.basis) == ("joint_submission", "inferred")


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("party_line", decide, "A party's stance reaches its members.")]
