"""Bills, with their votes and all that is known of what they are about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.records.dates import session_year
from pledgetool.core.rows import Row
from pledgetool.manifesto.identity import read_date

#: The fields of a stance row that say which vote it is.
VOTE_FIELDS = "date", "bill", "title", "question", "result", "assembly", "session", "vote_id"


@dataclass(eq=False, slots=True)
class Vote:
    fields: Row
    voters: frozenset[str]
    """The groups that have a stance row, and the members of no known group."""
    stances: Callable[[str], Sequence[Row]]
    """Gives a voter's rows. Most votes are linked to nothing, so these are made when asked for."""
    proponent: str | None = None
    submitters: Sequence[str] = ()
    passages: Sequence[str] = ()
    """The sentences of the minutes that are about its bill."""
    repeat: int = 0
    """How many votes on the same question came before it that day."""

    @property
    def date(self) -> str | None:
        date: str | None = self.fields["date"]
        return date

    @property
    def earliest(self) -> str | None:
        """Its date, or else the first day of its session's year."""
        return self.date or _first_day(self.fields["session"] or "")

    def is_within(self, after: str, until: str | None) -> bool:
        day = self.earliest
        return not day or after < day <= (until or day)


@dataclass(eq=False, slots=True)
class Bill:
    session: str | None
    number: str | None
    title: str | None
    date: str | None
    """Of its last vote."""
    votes: list[Vote] = field(default_factory=list)
    passages: list[str] = field(default_factory=list)
    assembly: str | None = None


@cache
def _first_day(session: str) -> str | None:
    found = session_year(session, load_pack(None)) or (read_date(session) or [None])[0]
    return f"{found}-01-01" if found else None


def bills_of(votes: Iterable[Vote]) -> list[Bill]:
    """In order of date. A vote that two inputs give is taken from the first."""
    bills: dict[object, Bill] = {}
    for vote in votes:
        session, number, title = (vote.fields[name] for name in ("session", "bill", "title"))
        key = vote.fields["assembly"], session or (vote.date or "")[:4], number, title
        bill = bills.setdefault(key, Bill(session, number, title, vote.date, assembly=key[0]))
        question = vote.date, vote.fields["question"]
        alike = [one for one in bill.votes if (one.date, one.fields["question"]) == question]
        if all(one.fields["vote_id"] != vote.fields["vote_id"] for one in alike):
            vote.repeat = len(alike)
            bill.votes.append(vote)
            bill.date = max(filter(None, [bill.date, vote.date]), default=None)
        bill.passages = bill.passages or list(vote.passages)
    return sorted(bills.values(), key=lambda bill: bill.date or "")
