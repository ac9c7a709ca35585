"""The last resort: voters take the side that won, unless their habit is not to (2.3.2)."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from pledgetool.stages import (
    Context,
    Finding,
    Message,
    Outcomes,
    Record,
    Stage,
    Vote,
    Voter,
    hookimpl,
    voter_key,
)

from .habits import (
    dissenters_left,
    is_divided,
    is_proposed_by,
    known_dissent,
    measured,
    measured_setting,
    seems_divided,
    side_of,
)


class _Guess(NamedTuple):
    rule: str
    dissents: bool
    confidence: float | None
    reason: Message


class _Habits:
    """How often each voter dissents when the assembly divides."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def of(self, vote: Vote, voter: Voter) -> Record | None:
        """The voter's record or else their party's, in the history or else in the pack."""
        keys = [
            voter_key(each, self._context.pack)
            for each in (voter, self._context.party_of(vote, voter))
            if each
        ]
        found = (table.get(key) for table in (self._learned, self._listed) for key in keys)
        return next(filter(None, found), None)

    @cached_property
    def in_session(self) -> Mapping[Vote, set[Voter]]:
        """The dissenters whom the evidence shows, for each vote that has any."""
        context = self._context
        known = {v: known_dissent(context, v, context.voters(v)) for v in context.facts.votes}
        return {
            v: set(filter(sides.get, sides)) for v, sides in known.items() if any(sides.values())
        }

    @cached_property
    def _learned(self) -> Mapping[Voter, Record]:
        return Outcomes(self._context.history).records()

    @cached_property
    def _listed(self) -> Mapping[Voter, Record]:
        listed = self._context.pack.setting("habits.result.dissents")
        return {
            voter_key(Voter("party", name), self._context.pack): measured(
                counts, f"habits.result.dissents.{name}"
            )
            for name, counts in listed.items()
        }


class _Guesser:
    """Guesses about one vote. The first clue that has something to say decides."""

    def __init__(self, context: Context, habits: _Habits, vote: Vote) -> None:
        self._context, self._habits, self._vote = context, habits, vote
        self._is_divided = is_divided(context, vote)
        self._seems_divided = seems_divided(context, vote)
        self._counted = dissenters_left(context, vote)
        # Without a record of the voter, no guess is surer than that anyone goes along.
        self._usual = 1 - measured_setting(context, "habits.result.anyone_dissents").chance

    def guess(self, voter: Voter) -> _Guess:
        if self._vote.result is None:
            return _Guess("unknown", False, None, Message("reason.no-result"))
        return (
            self._as_governing(voter)
            or self._by_habit(voter)
            or self._by_tally(voter)
            or self._by_session(voter)
            or _Guess("winning-side", False, self._usual, Message("reason.winning-side"))
        )

    def _as_governing(self, voter: Voter) -> _Guess | None:
        context, vote = self._context, self._vote
        party = context.party_of(vote, voter)
        governs = party and party.name in context.pack.coalition_on(vote.date)
        if not (governs and is_proposed_by(vote, "executive")):
            return None
        record = measured_setting(context, "habits.result.governing_back_executive")
        reason = Message("reason.governing", record=record.in_words)
        return _Guess("governing", vote.result == "rejected", record.chance, reason)

    def _by_habit(self, voter: Voter) -> _Guess | None:
        record = self._habits.of(self._vote, voter)
        if record is None:
            return None
        reason = Message("reason.habit", record=record.in_words)
        if record.chance <= 0.5 or not self._seems_divided:
            return _Guess("winning-side", False, max(0.5, 1 - record.chance), reason)
        sure = record.chance if self._is_divided else min(record.chance, self._usual)
        return _Guess("habitual-dissent", True, sure, reason)

    def _by_tally(self, voter: Voter) -> _Guess | None:
        if voter.kind != "member" or self._counted is None:
            return None
        left, among = self._counted
        share = left / len(among)
        if share <= 1 - self._usual:
            return None
        reason = Message("reason.tally-leaves", left=left, among=len(among))
        return _Guess("tally", share > 0.5, min(max(share, 1 - share), self._usual), reason)

    def _by_session(self, voter: Voter) -> _Guess | None:
        """A dissent that nobody known accounts for is likeliest that of the usual dissenter."""
        others = self._habits.in_session
        if not self._seems_divided or self._vote in others:
            return None
        record = Record(sum(voter in dissenters for dissenters in others.values()), len(others))
        if record.chance <= 0.5:
            return None
        reason = Message("reason.session-habit", record=record.in_words)
        return _Guess("session-dissent", True, min(record.chance, self._usual), reason)


def decide(context: Context) -> Iterator[Finding]:
    habits = _Habits(context)
    for vote in context.facts.votes:
        if not (voters := context.undecided(vote)):
            continue
        guesser = _Guesser(context, habits, vote)
        for voter in voters:
            rule, dissents, confidence, reason = guesser.guess(voter)
            yield Finding(
                vote,
                voter,
                side_of(vote, dissents),
                "predicted",
                f"result.{rule}",
                evidence=vote.spans[-1:],
                confidence=confidence,
                reason=reason,
            )


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Voters take the side that won, except those whose habit is to go against it."
    return [Stage("vote_result", decide, summary)]
