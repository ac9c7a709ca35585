"""Who follows whom, learned from the history. It also checks the earlier stages' predictions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from statistics import fmean

from pledgetool.stages import (
    Context,
    Estimate,
    Finding,
    Situation,
    Stage,
    Vote,
    Voter,
    hookimpl,
    learn_precedents,
)

from .habits import (
    dissenters_left,
    history_kind,
    known_dissent,
    measured_setting,
    seems_divided,
    side_of,
    stand_ins,
)

_BISECTIONS = 40


def decide(context: Context) -> Iterator[Finding]:
    if not context.history:
        return
    open_cells = {vote: _open(context, vote) for vote in context.facts.votes if vote.result}
    if not any(open_cells.values()):
        return
    kind = history_kind(context)
    model = learn_precedents(context.history, kind, context.pack)
    for vote, voters in open_cells.items():
        if not voters:
            continue
        situation = _situation(context, vote, kind)
        everyone = context.members(vote) if kind == "member" else context.parties(vote)
        unknown = [each for each in everyone if each not in situation.dissented]
        estimates = model.estimates(
            situation._replace(divided=seems_divided(context, vote)), unknown
        )
        if not situation.divided and seems_divided(context, vote):
            estimates = _cautious(estimates, model.estimates(situation, unknown))
        estimates = _fit_to_tally(context, vote, _heeding_silence(context, vote, estimates))
        for voter in voters:
            speaking = [
                estimates[s] for s in stand_ins(context, vote, voter, kind) if s in estimates
            ]
            if speaking:
                yield _finding(vote, voter, situation, speaking)


def _open(context: Context, vote: Vote) -> list[Voter]:
    """The voters for whom there is no evidence, although there may be a prediction."""
    decisions = ((voter, context.decided(vote, voter)) for voter in context.voters(vote))
    return [voter for voter, decision in decisions if not (decision and decision.is_evidence)]


def _situation(context: Context, vote: Vote, kind: str) -> Situation:
    known = known_dissent(context, vote, context.parties(vote))
    if kind == "member":
        by_party = {m: side for p, side in known.items() for m in context.members_of(vote, p)}
        known = by_party if context.options.by == "party" else {}
        known.update(known_dissent(context, vote, context.members(vote)))
    titles = [bill.title for bill in vote.bills if bill.title]
    divided = context.divided(vote) or any(known.values())
    return Situation(titles, vote.date, vote.result == "rejected", divided, known)


def _cautious(
    if_divided: dict[Voter, Estimate], at_large: dict[Voter, Estimate]
) -> dict[Voter, Estimate]:
    """Where the vote may after all have been unanimous, a dissent is no surer than at large."""
    return {
        voter: each._replace(chance=min(each.chance, max(0.5, at_large[voter].chance)))
        for voter, each in if_divided.items()
    }


def _heeding_silence(
    context: Context, vote: Vote, estimates: dict[Voter, Estimate]
) -> dict[Voter, Estimate]:
    """Where dissenters tend to speak, keeping silent while another does is a sign of assent."""
    decisions = (context.decided(vote, voter) for voter in context.voters(vote))
    losing = side_of(vote, dissents=True)
    if not any(each and each.basis == "stated" and each.stance == losing for each in decisions):
        return estimates
    dissenters, others = (
        measured_setting(context, f"habits.precedent.silent.{side}").chance
        for side in ("dissenters", "others")
    )
    return _scaled(estimates, dissenters / others)


def _scaled(estimates: dict[Voter, Estimate], factor: float) -> dict[Voter, Estimate]:
    """The estimates with their odds multiplied."""
    return {
        voter: Estimate(chance * factor / (chance * factor + 1 - chance), record)
        for voter, (chance, record) in estimates.items()
    }


def _fit_to_tally(
    context: Context, vote: Vote, estimates: dict[Voter, Estimate]
) -> dict[Voter, Estimate]:
    """Scale the members' odds alike, until they expect as many dissenters as were counted."""
    counted = dissenters_left(context, vote)
    if not counted or not all(member in estimates for member in counted[1]):
        return estimates
    left, among = counted
    unknown = {member: estimates[member] for member in among}
    low, high = 0.0, 1.0
    for _ in range(_BISECTIONS):
        tilt = (low + high) / 2
        scaled = _scaled(unknown, tilt / (1 - tilt))
        expected = sum(each.chance for each in scaled.values())
        low, high = (tilt, high) if expected < left else (low, tilt)
    return scaled


def _finding(
    vote: Vote, voter: Voter, situation: Situation, estimates: Sequence[Estimate]
) -> Finding:
    chance = fmean(each.chance for each in estimates)
    dissents = chance >= 0.5
    leaders = [each.name for each, dissented in situation.dissented.items() if dissented]
    record = max((each.record for each in estimates), key=lambda record: record.of)
    like = f"where {', '.join(leaders)} did" if leaders else "like this one"
    return Finding(
        vote,
        voter,
        side_of(vote, dissents),
        "predicted",
        rule="precedent.follows" if leaders else "precedent.habit",
        confidence=max(chance, 1 - chance),
        reason=(
            f"took the losing side in {record} past votes {like}"
            if record.of
            else "has no past vote just like this one: judged by other votes and voters"
        ),
        revises=True,
    )


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Who follows whom, and on what kind of bill, learned from the history."
    return [Stage("precedent", decide, summary)]
