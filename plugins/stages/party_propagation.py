"""Small parties follow larger ones, and governing parties vote as one (the paper's 2.3.6)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pledgetool.stages import (
    Context,
    Decision,
    Finding,
    Message,
    Pack,
    RuleError,
    Side,
    Stage,
    Vote,
    Voter,
    hookimpl,
    is_independent,
    name_key,
    voter_key,
)

from .habits import is_proposed_by, measured, measured_setting


@dataclass(frozen=True)
class Following:
    """One entry of the pack's `habits.followers`."""

    id: str
    proponent: str
    stance: Side
    leaders: int  # how many parties must take the stance
    right: Sequence[int]
    parties: Sequence[str] = ()
    independents: bool = False  # also those who have taken the stance on such a bill before
    apart_from: Sequence[str] = ()  # parties that do not count as leaders


def decide(context: Context) -> Iterator[Finding]:
    rules = [_following(*entry) for entry in context.pack.setting("habits.followers").items()]
    for vote in context.facts.votes:
        coalition = context.pack.coalition_on(vote.date)
        if not (rules or coalition) or not context.undecided(vote):
            continue
        # Partners first: a small party's rule counts them among the leaders.
        yield from _governing(context, vote, coalition)
        for rule in rules:
            yield from _followers(context, vote, rule)


def _governing(context: Context, vote: Vote, coalition: Sequence[str]) -> Iterator[Finding]:
    partners = {
        p: d for p, d in _sides(context, vote).items() if _among(p, coalition, context.pack)
    }
    if len({decision.stance for decision in partners.values()}) != 1:
        return
    partner, decision = next(iter(partners.items()))
    right = measured_setting(context, "habits.coalition_agrees")
    for voter in context.undecided(vote):
        if _among(context.party_of(vote, voter), coalition, context.pack):
            yield Finding(
                vote,
                voter,
                decision.stance,
                "predicted",
                "coalition",
                confidence=right.chance,
                reason=Message("reason.coalition", party=partner.name, stance=decision.stance),
                rests_on=[decision],
            )


def _followers(context: Context, vote: Vote, rule: Following) -> Iterator[Finding]:
    if not is_proposed_by(vote, rule.proponent):
        return
    leaders = {
        party: decision
        for party, decision in _sides(context, vote).items()
        if decision.stance == rule.stance
        and not _among(party, rule.apart_from, context.pack)
        and not _sits_alone(context, vote, party)
    }
    if len(leaders) < rule.leaders:
        return
    right = measured(rule.right, f"habits.followers.{rule.id}.right")
    for voter in context.undecided(vote):
        party = context.party_of(vote, voter)
        if party is None:
            continue
        if _among(party, rule.parties, context.pack) or (
            rule.independents
            and _sits_alone(context, vote, party)
            and _has_done_so(context, party, rule)
        ):
            yield Finding(
                vote,
                voter,
                rule.stance,
                "predicted",
                rule.id,
                confidence=right.chance,
                reason=Message("reason.follows", parties=tuple(party.name for party in leaders)),
                rests_on=list(leaders.values())[: rule.leaders],
            )


def _sides(context: Context, vote: Vote) -> dict[Voter, Decision]:
    """The parties that are decided, those with evidence first."""
    found = ((party, context.decided(vote, party)) for party in context.parties(vote))
    sides = [(party, each) for party, each in found if each and each.stance in ("for", "against")]
    return dict(sorted(sides, key=lambda side: not side[1].is_evidence))


def _has_done_so(context: Context, party: Voter, rule: Following) -> bool:
    for vote in context.facts.votes:
        decision = is_proposed_by(vote, rule.proponent) and context.decided(vote, party)
        if decision and decision.is_evidence and decision.stance == rule.stance:
            return True
    # Few tables say who submitted a bill, and nearly all bills are the executive's.
    key, opposed = voter_key(party, context.pack), rule.stance == "against"
    return any(
        past.opposed.get(key) == opposed and (past.proponent or "executive") == rule.proponent
        for past in (context.history.votes if context.history else ())
    )


def _sits_alone(context: Context, vote: Vote, party: Voter) -> bool:
    return party.name in vote.sitting.independents or is_independent(party, context.pack)


def _among(party: Voter | None, names: Sequence[str], pack: Pack) -> bool:
    return party is not None and name_key(party.name, pack) in (
        name_key(each, pack) for each in names
    )


def _following(id: str, entry: Mapping[str, object]) -> Following:
    try:
        rule = Following(id, **entry)  # type: ignore[arg-type]
    except TypeError as error:
        raise RuleError(f"setting habits.followers.{id}: {error}") from error
    if rule.stance not in ("for", "against") or rule.proponent not in ("executive", "member"):
        raise RuleError(
            f"setting habits.followers.{id}: stance is for or against, "
            "and proponent is executive or member"
        )
    return rule


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Small parties follow larger ones, and governing parties vote as one."
    return [Stage("party_propagation", decide, summary)]
