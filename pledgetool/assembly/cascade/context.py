"""What a stage sees: the facts, and what is decided so far."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from pledgetool.assembly.cascade.findings import BASES, Decision, Options
from pledgetool.assembly.history import History
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Question, Sitting, Vote, Voter

Cells = dict[Vote, dict[Voter, list[Decision]]]


class _Floor(NamedTuple):
    """Those who could vote."""

    members: Sequence[Voter]
    parties: Mapping[Voter, Sequence[Voter]]


class Context:
    """A read-only view of one run over one session."""

    def __init__(self, facts: Facts, pack: Pack, history: History, options: Options, cells: Cells):
        self.facts = facts
        self.pack = pack
        #: The past votes that may be learned from. False when there are none.
        self.history = history
        has_parties = facts.parties or any(each.parties for each in facts.sittings)
        self.options = options if has_parties else replace(options, by="member")
        self._cells = cells
        self._strict = pack.setting("cascade.strict_order")
        # Most votes of a sitting are taken by the same members.
        seated = cache(partial(_seated, facts))
        self._floor = cache(lambda vote: seated(vote.sitting, frozenset([vote.chair, *vote.away])))
        self._alone = {each.member for each in facts.statements if each.alone}
        self._votes_on: dict[Bill, list[Vote]] = {}
        for vote in facts.votes:
            for bill in vote.bills:
                self._votes_on.setdefault(bill, []).append(vote)

    def voters(self, vote: Vote) -> Sequence[Voter]:
        """Those who could vote and will get rows: the parties, or the members."""
        return self.members(vote) if self.options.by == "member" else self.parties(vote)

    def members(self, vote: Vote) -> Sequence[Voter]:
        """The members who could vote: not the chair, and not those away."""
        return self._floor(vote).members

    def parties(self, vote: Vote) -> Sequence[Voter]:
        """The parties that could vote. Each independent is a party of one."""
        return list(self._floor(vote).parties)

    def members_of(self, vote: Vote, party: Voter) -> Sequence[Voter]:
        """The members known to belong to `party` who could vote."""
        return self._floor(vote).parties.get(party, ())

    def party_of(self, vote: Vote, voter: Voter) -> Voter | None:
        """A member's party on the day of the vote; a party is its own."""
        name = voter.name if voter.kind == "party" else vote.sitting.parties.get(voter.name)
        return Voter("party", name) if name else None

    def votes_on(self, bills: Iterable[Bill], question: Question = "bill") -> list[Vote]:
        """The votes that put `question` about any of `bills`."""
        votes = (vote for bill in bills for vote in self._votes_on.get(bill, ()))
        return [vote for vote in dict.fromkeys(votes) if vote.question == question]

    def undecided(self, vote: Vote) -> list[Voter]:
        """Those of `voters` about whom nothing has been found."""
        if self.options.by == "member":
            found = self._cells[vote]
            return [voter for voter in self.members(vote) if voter not in found]
        return [voter for voter in self.parties(vote) if self.decided(vote, voter) is None]

    def unproven(self, vote: Vote) -> list[Voter]:
        """Those of `voters` for whom there is no evidence, although there may be a prediction."""
        decisions = ((voter, self.decided(vote, voter)) for voter in self.voters(vote))
        return [voter for voter, decision in decisions if not (decision and decision.is_evidence)]

    def decided(self, vote: Vote, voter: Voter) -> Decision | None:
        """What stands so far. A party's decision takes account of its members'."""
        own = self.standing(self._cells[vote].get(voter, ()))
        return own if voter.kind == "member" else self._with_members(vote, voter, own)

    def findings(self, vote: Vote, voter: Voter) -> Sequence[Decision]:
        """All that was found about a cell, in order, including what did not stand."""
        return self._cells[vote].get(voter, ())

    def standing(self, decisions: Sequence[Decision]) -> Decision | None:
        """The first evidence; failing that, the surest prediction, and of equals the first."""
        if not decisions:
            return None
        current = decisions[0]
        if self._strict or current.basis != "predicted":
            return current
        for later in decisions[1:]:
            if later.is_evidence:
                return later
            if later.revises:
                agrees = later.stance == current.stance
                current = current._replace(confidence=later.confidence) if agrees else later
            elif (later.confidence or 0) > (current.confidence or 0):
                current = later
        return current

    def divided(self, vote: Vote) -> bool:
        """Whether the record proves that someone took each side."""
        if vote.support not in ("majority", "minority", "tie"):
            return False
        if vote.tally and vote.tally.ayes and vote.tally.noes:
            return True
        return vote.support == "tie" or bool(self.pack.setting("votes.majority_means_dissent"))

    def _with_members(self, vote: Vote, party: Voter, own: Decision | None) -> Decision | None:
        members = self.members_of(vote, party)
        found = (self.decided(vote, member) for member in members)
        known = [each for each in found if each and each.is_evidence]
        if not known:
            return own
        sides = {each.stance: each for each in reversed(known)}
        everyone = len(known) == len(members)
        if own and own.is_evidence and not everyone:
            sides.setdefault(own.stance, own)
        if len(sides) > 1:
            return _split(sorted(sides.values(), key=lambda each: each.turn))
        if everyone and self._speak_for_party(vote, members, known):
            weakest = max(known, key=lambda each: (BASES.index(each.basis), each.turn))
            return self.standing(sorted(filter(None, (own, weakest)), key=lambda each: each.turn))
        if own is None or own.stance in sides or self._strict:
            return own
        # What one member is known to have done is a better guess than habit, but still a guess.
        reason = Message("reason.one-member")
        return known[0]._replace(basis="predicted", confidence=None, reason=reason, bills=None)

    def _speak_for_party(
        self, vote: Vote, members: Sequence[Voter], known: Sequence[Decision]
    ) -> bool:
        """All its known members agree. Not enough if one spoke alone and it may have more."""
        sitting = vote.sitting
        return (
            self._alone.isdisjoint(member.name for member in members)
            or all(each.basis == "recorded" for each in known)
            or (sitting.source != "speakers" and all(m in sitting.parties for m in vote.members))
        )


def _seated(facts: Facts, sitting: Sitting, out: frozenset[str | None]) -> _Floor:
    members = tuple(Voter("member", name) for name in sitting.present if name not in out)
    parties: dict[Voter, list[Voter]] = {}
    for member in members:
        if party := sitting.parties.get(member.name):
            parties.setdefault(Voter("party", party), []).append(member)
    if sitting.plenary:
        # A party may be spoken for although none of its members is known.
        known = set(sitting.parties.values())
        parties.update({Voter("party", p): [] for p in facts.parties if p not in known})
    return _Floor(members, parties)


def _split(sides: Sequence[Decision]) -> Decision:
    confidences = [each.confidence for each in sides if each.confidence is not None]
    return sides[-1]._replace(
        stance="split",
        basis=max((each.basis for each in sides), key=BASES.index),
        confidence=min(confidences, default=None),
        evidence=tuple(span for each in sides for span in each.evidence),
        reason=Message("reason.members-divided", stances=tuple(Message(s.stance) for s in sides)),
        bills=None,
        rests_on=tuple(sides),
    )
