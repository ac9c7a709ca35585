"""What a stage yields, and what the runner makes of that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pledgetool.assembly.messages import DEFAULT_LANGUAGE, Message
from pledgetool.assembly.parsing.facts import Bill, Span, Stance, Statement, Vote, Voter

Basis = Literal["recorded", "stated", "inferred", "predicted"]

#: From the strongest to the weakest.
BASES: tuple[Basis, ...] = ("recorded", "stated", "inferred", "predicted")


class Decision(NamedTuple):
    """A finding as the runner accepted it."""

    stance: Stance
    basis: Basis
    stage: str
    rule: str
    confidence: float | None
    evidence: tuple[Span, ...]
    reason: Message | str
    bills: Sequence[Bill] | None
    rests_on: tuple[Decision, ...]
    turn: int  # its position in the run
    revises: bool = False
    statement: Statement | None = None

    @property
    def is_evidence(self) -> bool:
        return self.basis != "predicted"

    def covers(self, bill: Bill) -> bool:
        return self.bills is None or bill in self.bills


class Finding(NamedTuple):
    """A stage's claim about how someone voted on the question of `vote`."""

    vote: Vote
    voter: Voter | None  # None: everyone who could vote
    stance: Stance
    basis: Basis
    rule: str  # a rule's id, or the stage's own name for its reasoning
    #: The words that show it. A recorded or stated finding must have some.
    evidence: Sequence[Span] = ()
    #: None takes the stage's measured precision from the pack, if it has one.
    confidence: float | None = None
    reason: Message | str = ""  # for --explain, such as the arithmetic
    #: The bills that the evidence names; None for all. The runner infers the vote's others.
    bills: Sequence[Bill] | None = None
    #: The decisions it follows from. If one is a prediction, so is this.
    rests_on: Sequence[Decision] = ()
    #: For a prediction: it overrules an earlier one that differs, or else sets its confidence.
    revises: bool = False
    #: The statement that it reports. Its speech gives the row's `grounds`.
    statement: Statement | None = None


@dataclass(frozen=True)
class Options:
    """What the caller asks of a run."""

    by: Literal["party", "member"] = "party"
    guess: bool = False
    stated_only: bool = False
    explain: bool = False
    stages: tuple[str, ...] | None = None  # run only these
    lang: str = DEFAULT_LANGUAGE  # of reasons, places and notices
    describe: bool = False  # add what is said of each bill, and who brought it
