"""A votes table, grouped by bill, and the part of it that a session may learn from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Voter
from pledgetool.assembly.records.inputs import Session, VoteRecord
from pledgetool.assembly.records.names import name_key
from pledgetool.assembly.records.numerals import parse_number


@lru_cache(maxsize=8192)
def voter_key(voter: Voter, pack: Pack) -> Voter:
    """What two spellings of one voter share."""
    return Voter(voter.kind, name_key(voter.name, pack))


@dataclass(eq=False, slots=True)
class PastVote:
    """How everyone voted on one bill."""

    session: str
    date: str | None
    bill: str | None
    title: str | None
    proponent: str | None = None
    result: str | None = None
    question: str = "bill"
    assembly: str | None = None
    #: True for against, by `voter_key`. Whoever took neither side is left out.
    opposed: dict[Voter, bool] = field(default_factory=dict)


class History:
    """Past votes. It is false when there are none."""

    def __init__(self, records: Iterable[VoteRecord], pack: Pack) -> None:
        self.pack = pack
        records = list(records)
        self.votes: tuple[PastVote, ...] = tuple(_group(records, pack))
        self._of_members = is_by_member(records)

    def __len__(self) -> int:
        return len(self.votes)

    def before(self, session: Session) -> History:
        """The votes that are known to have been taken before `session` opened."""
        opened = session.first_date

        def is_earlier(vote: PastVote) -> bool:
            if opened and vote.date:
                return vote.date < opened
            return _named_earlier(vote.session, session.name, self.pack)

        return self.without(session).where(is_earlier)

    def without(self, session: Session) -> History:
        """The votes of the assembly's other sessions, later ones too."""
        opened, closed = session.first_date, session.last_date

        def is_another(vote: PastVote) -> bool:
            # A table may name the session otherwise than the minutes do, or not at all.
            if vote.date and opened and closed and opened <= vote.date <= closed:
                return False
            return not covers_session(vote.session, session.name, self.pack)

        return self.where(lambda v: same_assembly(v.assembly, session.assembly) and is_another(v))

    def where(self, keep: Callable[[PastVote], bool]) -> History:
        return self._of(filter(keep, self.votes))

    def kinds(self) -> set[str]:
        """Whether it holds the votes of parties, of members, or of both."""
        kinds: set[str] = {voter.kind for vote in self.votes for voter in vote.opposed}
        return kinds if self._of_members else kinds - {"member"} or kinds

    def sessions(self) -> list[str]:
        return list(dict.fromkeys(vote.session for vote in self.votes))

    def folds(self) -> Iterator[tuple[str, History, History]]:
        """Each session's name, its votes, and all the others."""
        for name in self.sessions():
            own = self._of(vote for vote in self.votes if vote.session == name)
            yield name, own, self._of(vote for vote in self.votes if vote.session != name)

    def _of(self, votes: Iterable[PastVote]) -> History:
        history = History((), self.pack)
        history.votes, history._of_members = tuple(votes), self._of_members
        return history


def is_by_member(records: Sequence[VoteRecord]) -> bool:
    """A table of parties is still one if it also lists the members who have no party."""
    return all(each.member for each in records) or any(e.member and e.party for e in records)


def _group(records: Iterable[VoteRecord], pack: Pack) -> Iterator[PastVote]:
    votes: dict[tuple[str | None, ...], PastVote] = {}
    by_party: dict[tuple[PastVote, Voter], set[bool]] = {}
    for each in records:
        key = (each.assembly, each.session, each.date, each.bill, each.title, each.question)
        if key not in votes:
            facts = each.proponent, each.result, each.question, each.assembly
            session = each.session or each.date or ""
            votes[key] = PastVote(session, each.date, each.bill, each.title, *facts)
        if each.stance not in ("for", "against"):
            continue
        vote, opposed = votes[key], each.stance == "against"
        if each.member:
            vote.opposed[voter_key(Voter("member", each.member), pack)] = opposed
        if each.party:
            party = voter_key(Voter("party", each.party), pack)
            by_party.setdefault((vote, party), set()).add(opposed)
    for (vote, party), sides in by_party.items():
        if len(sides) == 1:
            vote.opposed[party] = sides.pop()
    return (vote for vote in votes.values() if vote.opposed)


def same_assembly(one: str | None, other: str | None) -> bool:
    # Tables often give the place alone, where minutes give the assembly's full name.
    return not one or not other or one in other or other in one


class _SessionName(NamedTuple):
    year: tuple[int, int]  # the era's place in the calendar, and the year of the era
    series: tuple[str, bool]  # regular or extraordinary, and whether it is named by month
    number: int


@lru_cache(maxsize=4096)
def covers_session(listed: str, name: str, pack: Pack) -> bool:
    """Whether a table's session is the one named. NTCIR's sheet lists two sessions as one."""
    if listed == name:
        return True
    first, wanted = _parse(listed, pack), _parse(name, pack)
    if first is None or wanted is None or first.year != wanted.year:
        return False
    hit = pack.search("session-name", name)
    assert hit is not None
    without_year = name[hit.match.end("year") + 1 :] if hit.group("year") else name
    return first == wanted or listed.endswith(without_year)


def _named_earlier(one: str, other: str, pack: Pack) -> bool:
    first, second = _parse(one, pack), _parse(other, pack)
    if first is None or second is None:
        return False
    if first.year != second.year:
        return first.year < second.year
    return first.series == second.series and first.number < second.number


@lru_cache(maxsize=4096)
def _parse(name: str, pack: Pack) -> _SessionName | None:
    hit = pack.search("session-name", name)
    if hit is None:
        return None
    eras = [era["name"] for era in pack.setting("calendar.eras")]
    era, month = hit.group("era"), hit.group("month")
    return _SessionName(
        (eras.index(era) if era in eras else -1, parse_number(hit.group("year") or "", pack) or 0),
        (hit.group("type") or "", month is not None),
        parse_number(month or hit.group("count") or "", pack) or 0,
    )
