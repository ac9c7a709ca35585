"""Who follows whom, learned from the history. It also checks the earlier stages' predictions."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Protocol

from pledgetool.stages import (
    Context,
    Finding,
    Message,
    Stage,
    Vote,
    Voter,
    hookimpl,
)

from ..habits import (
    dissenters_left,
    history_kind,
    known_dissent,
    measured_setting,
    seems_divided,
    side_of,
    stand_ins,
)
from .estimates import Estimate, Situation

Estimates = dict[Voter, Estimate]

_BISECTIONS = 40


class _Model(Protocol):
    def estimates(self, situation: Situation, voters: Sequence[Voter]) -> Estimates: ...


def decide(context: Context) -> Iterator[Finding]:
    if not context.history:
        return
    open_cells = {vote: context.unproven(vote) for vote in context.facts.votes if vote.result}
    if not any(open_cells.values()):
        return
    kind = history_kind(context)
    from .model import Precedents  # numpy is slow to import

    model = Precedents(context.history, kind, context.pack)
    if not any(
        model.knows(voter) for vote in open_cells for voter in _everyone(context, vote, kind)
    ):
        message = "%s: no %s of the history is known to sit here, so nothing is learned from it"
        logging.getLogger("pledgetool").warning(message, context.facts.session, kind)
        return
    for vote, voters in open_cells.items():
        if voters:
            yield from _predict(context, model, kind, vote, voters)


def _predict(
    context: Context, model: _Model, kind: str, vote: Vote, voters: Sequence[Voter]
) -> Iterator[Finding]:
    situation = _situation(context, vote, kind)
    unknown = [each for each in _everyone(context, vote, kind) if each not in situation.dissented]
    estimates = model.estimates(situation, unknown)
    if not situation.divided and seems_divided(context, vote):
        # Guess as if it divided, but remember that it may have been unanimous.
        estimates = _cautious(model.estimates(situation._replace(divided=True), unknown), estimates)
    estimates = _fit_to_tally(context, vote, _heeding_silence(context, vote, estimates))
    temperature = context.pack.setting("habits.precedent.temperature")
    for voter in voters:
        proxies = [each for each in stand_ins(context, vote, voter, kind) if each in estimates]
        if proxies:
            found = [estimates[each] for each in proxies]
            yield _finding(vote, voter, situation, found, temperature)


def _everyone(context: Context, vote: Vote, kind: str) -> Sequence[Voter]:
    return context.members(vote) if kind == "member" else context.parties(vote)


def _situation(context: Context, vote: Vote, kind: str) -> Situation:
    known = known_dissent(context, vote, context.parties(vote))
    if kind == "member":
        by_party = {m: side for p, side in known.items() for m in context.members_of(vote, p)}
        known = by_party if context.options.by == "party" else {}
        known.update(known_dissent(context, vote, context.members(vote)))
    titles = [bill.title for bill in vote.bills if bill.title]
    divided = context.divided(vote) or any(known.values())
    usual = measured_setting(context, "habits.result.anyone_dissents").chance
    rejected = vote.result == "rejected"
    return Situation(titles, vote.date, vote.question, rejected, divided, known, usual)


def _cautious(estimates: Estimates, doubts: Estimates) -> Estimates:
    """Keeps each side, but a dissent is no surer than `doubts` has it."""
    return {
        voter: each._replace(chance=min(each.chance, max(0.5, doubts[voter].chance)))
        for voter, each in estimates.items()
    }


def _heeding_silence(context: Context, vote: Vote, estimates: Estimates) -> Estimates:
    """Where dissenters tend to speak, silence is a sign of assent."""
    dissenters, others = (
        measured_setting(context, f"habits.precedent.silent.{side}").chance
        for side in ("dissenters", "others")
    )
    if_silent = _scaled(estimates, dissenters / others)
    decisions = (context.decided(vote, voter) for voter in context.voters(vote))
    losing = side_of(vote, dissents=True)
    heard = [each for each in decisions if each and each.is_evidence and each.stance == losing]
    if not heard:
        # Someone did dissent in silence, so silence cannot turn the guess: it only casts doubt.
        return _cautious(estimates, if_silent)
    return if_silent if any(each.basis == "stated" for each in heard) else estimates


def _scaled(estimates: Estimates, factor: float) -> Estimates:
    """The estimates with their odds multiplied."""
    return {
        voter: Estimate(chance * factor / (chance * factor + 1 - chance), record)
        for voter, (chance, record) in estimates.items()
    }


def _fit_to_tally(context: Context, vote: Vote, estimates: Estimates) -> Estimates:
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
    vote: Vote,
    voter: Voter,
    situation: Situation,
    estimates: Sequence[Estimate],
    temperature: float,
) -> Finding:
    chance = fmean(each.chance for each in estimates)
    dissents = chance >= 0.5
    leaders = [each.name for each, dissented in situation.dissented.items() if dissented]
    record = max((each.record for each in estimates), key=lambda record: record.of)
    if not record.of:
        reason = Message("reason.no-precedent")
    elif leaders:
        reason = Message("reason.precedent-follows", record=record.in_words, leaders=tuple(leaders))
    else:
        reason = Message("reason.precedent", record=record.in_words)
    return Finding(
        vote,
        voter,
        side_of(vote, dissents),
        "predicted",
        rule="precedent.follows" if leaders else "precedent.habit",
        confidence=_tempered(max(chance, 1 - chance), temperature),
        reason=reason,
        revises=True,
    )


def _tempered(confidence: float, temperature: float) -> float:
    """A fitted model is too sure of itself on votes that it has not seen."""
    right, wrong = confidence ** (1 / temperature), (1 - confidence) ** (1 / temperature)
    return float(right / (right + wrong))


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Who follows whom, and on what kind of bill, learned from the history."
    return [Stage("precedent", decide, summary)]
