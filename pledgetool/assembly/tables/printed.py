"""What a published table says of one vote."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from pledgetool.assembly.messages import Message

STANCES = ("for", "against", "abstain", "absent", "split")
#: The sense of a mark for someone who had no vote, as the chair.
NO_VOTE = "none"


class Mark(NamedTuple):
    """One party's or member's cell."""

    party: str | None
    member: str | None
    sense: str
    """A stance, or another value of the rules of kind `legend-meaning`."""
    written: str
    place: str
    gloss: str = ""
    """What the legend says of the mark."""
    seats: int | None = None
    """How many members a party's mark stands for."""
    basis: str = "published"
    file: str = ""
    """If it is not the file of its vote."""

    @property
    def stance(self) -> str:
        return self.sense if self.sense in STANCES else "unknown"


@dataclass(eq=False, slots=True)
class PublishedVote:
    """A bill's row in a table. With no marks, the table gives only its result."""

    file: str
    place: str
    assembly: str | None
    session: str
    date: str | None
    bill: str | None
    title: str | None
    question: str = "bill"
    proponent: str | None = None
    result: str | None = None
    outcome: str | None = None
    """The result in the table's words."""
    method: str | None = None
    ayes: int | None = None
    noes: int | None = None
    tie_break: bool = False
    meeting: str | None = None
    id: str | None = None
    marks: list[Mark] = field(default_factory=list)
    #: Every member or party has a mark, so the marks can be checked against the result.
    whole: bool = False
    #: It names only those who took some sides.
    only_lists: bool = False
    #: What a note says that the marks are for: the `item` itself, or the committee's `report`.
    marks_on: str | None = None
    report: str | None = None
    """The committee's result."""
    unanimous: bool = False
    by_majority: bool = False
    special_majority: bool = False
    #: Why the marks are withheld, if they are.
    doubt: Message | None = None
    turned: bool = False
    """The marks were for a report to reject the bill, and are given the other way round."""

    @property
    def label(self) -> str:
        return self.bill or self.title or ""

    def warning(self) -> Message:
        where = {"file": self.file, "where": self.place}
        return Message("table.withheld", **where, bill=self.label, doubt=self.doubt)
