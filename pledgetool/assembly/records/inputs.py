"""What readers give and `stance` takes: utterances, sessions, past votes and rosters.

Dates are ISO strings (2020-03-27), which sort as dates do, or None where the input has none.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date as Date
from itertools import combinations
from typing import NamedTuple, overload

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import Layout, Printed
from pledgetool.assembly.records.names import member_name, name_key


class Utterance(NamedTuple):
    """One speaker's turn, or front matter or a heading when `speaker` is None."""

    assembly: str
    session: str
    date: str | None
    meeting: str
    speaker: str | None
    text: str
    party: str | None = None
    file: str = ""
    place: str = ""
    layout: Layout | None = None
    #: Set once `text` is canonical.
    source: Printed | None = None

    @property
    def printed(self) -> str:
        """The text as the minutes have it."""
        return self.source.text if self.source else self.text

    def canonical(self, pack: Pack) -> "Utterance":
        """The utterance as rules see it."""
        if self.source:
            return self
        source = Printed(self.text, self.layout, pack)
        return Utterance(*self[:5], source.canonical(), *self[6:9], None, source)


class CanonicalUtterances(Sequence[Utterance]):
    """Makes each canonical when it is first read, which an official's answer seldom is."""

    def __init__(self, printed: Sequence[Utterance], pack: Pack) -> None:
        self.printed, self._pack, self._made = printed, pack, list(printed)

    def __len__(self) -> int:
        return len(self._made)

    @overload
    def __getitem__(self, at: int) -> Utterance: ...
    @overload
    def __getitem__(self, at: slice) -> list[Utterance]: ...
    def __getitem__(self, at: int | slice) -> Utterance | list[Utterance]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        made = self._made[at] = self._made[at].canonical(self._pack)
        return made


@dataclass(frozen=True, slots=True)
class Session:
    """The utterances of one session: each sitting once and unbroken, in order of date."""

    assembly: str
    name: str
    utterances: Sequence[Utterance]

    @property
    def first_date(self) -> str | None:
        return next((each.date for each in self.utterances if each.date), None)

    @property
    def last_date(self) -> str | None:
        return next((each.date for each in reversed(self.utterances) if each.date), None)


@dataclass(frozen=True, slots=True)
class VoteRecord:
    """A row of a votes table: how one party or member voted on one bill."""

    session: str
    date: str | None
    bill: str | None
    title: str | None
    stance: str
    party: str | None = None
    member: str | None = None
    proponent: str | None = None  # "executive" or "member"
    result: str | None = None  # "passed" or "rejected"
    question: str = "bill"
    assembly: str | None = None


@dataclass(frozen=True, slots=True)
class RosterEntry:
    """A member's party between two dates, both included. None leaves that end open."""

    member: str
    party: str | None
    start: str | None = None
    end: str | None = None

    def days_from(self, date: str | None) -> int:
        """How far `date` lies outside this entry; 0 when it is inside or not known."""
        if date and self.start and date < self.start:
            return (Date.fromisoformat(self.start) - Date.fromisoformat(date)).days
        if date and self.end and date > self.end:
            return (Date.fromisoformat(date) - Date.fromisoformat(self.end)).days
        return 0


class Roster:
    """Who sat for which party, and when. Names match as the pack spells them, or else exactly."""

    def __init__(self, entries: Iterable[RosterEntry] = (), pack: Pack | None = None) -> None:
        self.entries, self._pack = tuple(entries), pack
        alike: dict[str, list[RosterEntry]] = {}
        for entry in self.entries:
            alike.setdefault(name_key(entry.member, pack) if pack else "", []).append(entry)
        #: The keys of names that are spelled in two ways at one time, and so are two people's.
        self.shared_keys = {key for key, entries in alike.items() if _sit_together(entries)}
        self._by_member: dict[str, list[RosterEntry]] = {}
        for entry in self.entries:
            self._by_member.setdefault(self._key(entry.member), []).append(entry)

    def under(self, pack: Pack) -> "Roster":
        return self if pack is self._pack else Roster(self.entries, pack)

    def _key(self, member: str) -> str:
        if self._pack is None:
            return member
        key = name_key(member, self._pack)
        return member_name(member, self._pack) if key in self.shared_keys else key

    def __len__(self) -> int:
        return len(self._by_member)

    def members(self, date: str | None = None, grace_days: int = 0) -> list[str]:
        """The members listed on `date`, or within `grace_days` of it."""
        return [
            entries[0].member
            for entries in self._by_member.values()
            if any(entry.days_from(date) <= grace_days for entry in entries)
        ]

    def party_of(self, member: str, date: str | None, grace_days: int = 0) -> str | None:
        """The party in the entry nearest `date`; None if none is near or the nearest disagree."""
        entries = self._by_member.get(self._key(member), ())
        nearest = min((entry.days_from(date) for entry in entries), default=0)
        parties = {entry.party for entry in entries if entry.days_from(date) == nearest}
        return parties.pop() if len(parties) == 1 and nearest <= grace_days else None


def _sit_together(entries: Sequence[RosterEntry]) -> bool:
    if len({"".join(entry.member.split()) for entry in entries}) == 1:
        return False
    return any(
        one.member.split() != other.member.split()
        and max(one.start or "", other.start or "") <= min(one.end or "9", other.end or "9")
        for one, other in combinations(entries, 2)
    )
