"""Runs the real cascade on a votes table alone: some stances are shown, and others predicted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Literal, cast

from pledgetool.assembly.cascade import Options, decide
from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Finding
from pledgetool.assembly.cascade.order import Stage
from pledgetool.assembly.evaluation.matching import Cell, match
from pledgetool.assembly.history import History, PastVote
from pledgetool.assembly.history.outcomes import Outcomes, proponent_of
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Bill, Facts, Question, Sitting, Span, Vote, Voter
from pledgetool.assembly.records.inputs import Utterance, VoteRecord
from pledgetool.assembly.records.names import name_key
from pledgetool.core.errors import UsageError
from pledgetool.core.rows import Row

_PAPERS_STAGES = ("party_propagation", "bill_names", "vote_result")
_TABLE = "table"


@dataclass(frozen=True)
class Experiment:
    """One table, as the history to learn from and as the cells to predict."""

    history: History
    records: Sequence[VoteRecord]
    by: Literal["party", "member"]
    pack: Pack
    stages: Mapping[str, Stage]

    def hidden(self, patterns: Sequence[str], one_at_a_time: bool) -> list[set[Voter]]:
        """The sets of voters to hide, each in a run of its own."""
        everyone = list(dict.fromkeys(map(self._voter, self.records)))
        matched: dict[Voter, None] = {}
        for pattern in patterns:
            found = [
                voter for voter in everyone if fnmatchcase(voter.name, name_key(pattern, self.pack))
            ]
            if not found:
                names = some([voter.name for voter in everyone])
                raise UsageError(f"--hide {pattern} matches no {self.by} of the table: {names}")
            matched.update(dict.fromkeys(found))
        return [{voter} for voter in matched] if one_at_a_time else [set(matched)]

    def cells(self, hidden: Sequence[set[Voter]], guess: bool, with_precedent: bool) -> list[Cell]:
        """The hidden voters' cells, each with its prediction."""
        stages = (_TABLE, *_PAPERS_STAGES, *(["precedent"] if with_precedent else []))
        options = Options(self.by, guess, stages=stages)
        rows = [
            row
            for _, own, others in self.history.folds()
            for voters in hidden
            for row in self._predicted(own.votes, others, voters, options)
        ]
        targets = set().union(*hidden)
        gold = [
            record
            for record in self.records
            if self._voter(record) in targets and record.stance in ("for", "against")
        ]
        return match(gold, rows, self.by, self.pack)

    def _predicted(
        self, votes: Sequence[PastVote], others: History, hidden: set[Voter], options: Options
    ) -> Iterator[Row]:
        outcomes = Outcomes(others)
        asked = [past for past in votes if hidden & past.opposed.keys()]
        shown = {self._vote(past, hidden, outcomes): past for past in asked}
        if not shown:
            return

        def show(context: Context) -> Iterator[Finding]:
            for vote, past in shown.items():
                for voter, opposed in past.opposed.items():
                    if voter.kind == self.by and voter not in hidden:
                        yield Finding(vote, voter, "against" if opposed else "for", "inferred", "")

        sittings = [vote.sitting for vote in shown]
        facts = Facts("", votes[0].session, sittings=sittings, votes=list(shown))
        stages = [*self.stages.values(), Stage(_TABLE, show, before=self.pack.cascade.order[0])]
        for row in decide(facts, self.pack, stages, history=others, options=options).rows:
            if Voter(self.by, row[self.by]) in hidden:
                yield row

    def _vote(self, past: PastVote, hidden: set[Voter], outcomes: Outcomes) -> Vote:
        """The vote as minutes would tell it. Nothing in it depends on a hidden stance."""
        names = [voter.name for voter in past.opposed if voter.kind == self.by]
        parties = {name: name for name in names} if self.by == "party" else {}
        sitting = Sitting(past.date, "", True, names, source="roster", parties=parties)
        line = Utterance("", past.session, past.date, "", None, past.title or "")
        proponent = cast(Literal["executive", "member"] | None, proponent_of(past, self.pack))
        bill = Bill(past.bill, past.title, Span(line, 0, len(line.text)), proponent=proponent)
        visible = {
            v: side for v, side in past.opposed.items() if v.kind == self.by and v not in hidden
        }
        rejected = outcomes.was_rejected(replace(past, opposed=visible))
        question = cast(Question, past.question)
        return Vote(
            "",
            sitting,
            (bill,),
            question,
            "unknown",
            "rejected" if rejected else "passed",
            "for",
            None,
            _TABLE,
            (),
        )

    def _voter(self, record: VoteRecord) -> Voter:
        return Voter(self.by, name_key(getattr(record, self.by), self.pack))
