"""One vote from the parts of a table that is too wide for a page, or from two files."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable, Iterable, Sequence

from pledgetool.assembly.records.canonical import compact
from pledgetool.assembly.tables.printed import STANCES, PublishedVote

log = logging.getLogger("pledgetool")

_OF_THE_MARKS = ("file", "place", "whole", "only_lists", "marks_on", "doubt", "turned")
_OF_THE_VOTE = (
    *("assembly", "date", "bill", "title", "proponent", "report"),
    *("result", "outcome", "method", "ayes", "noes"),
)


def of_parts(votes: Iterable[PublishedVote]) -> list[PublishedVote]:
    """Rows of one file that list the same voters are different votes, as on two appointments."""

    def is_part(vote: PublishedVote, whole: PublishedVote) -> bool:
        apart = _voters(vote).isdisjoint(_voters(whole)) and bool(vote.marks or whole.marks)
        return apart and _agree(vote, whole, "title", "result")

    return _joined(votes, lambda v: (v.session, v.bill or v.title, v.question, v.id), is_part)


def once_each(votes: Sequence[PublishedVote]) -> list[PublishedVote]:
    """Two files may hold one vote: a table and its results alone, or a table and a copy."""
    _share_assemblies(votes)
    added: set[tuple[PublishedVote, str]] = set()

    def is_repeat(vote: PublishedVote, whole: PublishedVote) -> bool:
        if vote.file == whole.file or (whole, vote.file) in added or not _same_bill(vote, whole):
            return False
        # Two councils number their bills and sessions alike.
        if vote.marks and whole.marks and not _mostly_shared(_voters(vote), _voters(whole)):
            return False
        added.add((whole, vote.file))
        return True

    return _joined(votes, lambda v: (v.session or v.date, v.question, v.assembly), is_repeat)


def _joined(
    votes: Iterable[PublishedVote],
    key: Callable[[PublishedVote], Hashable],
    belongs: Callable[[PublishedVote, PublishedVote], bool],
) -> list[PublishedVote]:
    kept: list[PublishedVote] = []
    alike: dict[Hashable, list[PublishedVote]] = {}
    for vote in votes:
        others = alike.setdefault(key(vote), [])
        fitting = (each for each in others if _agree(vote, each, "assembly", "date", "meeting"))
        if whole := next((each for each in fitting if belongs(vote, each)), None):
            _add(vote, whole)
        else:
            others.append(vote)
            kept.append(vote)
    return kept


def _agree(one: PublishedVote, other: PublishedVote, *names: str) -> bool:
    return all(len({getattr(one, name), getattr(other, name)} - {None}) < 2 for name in names)


def _voters(vote: PublishedVote) -> set[str | None]:
    return {mark.member or mark.party for mark in vote.marks}


def _mostly_shared(one: set[str | None], other: set[str | None]) -> bool:
    return 2 * len(one & other) > min(len(one), len(other))


def _same_bill(one: PublishedVote, other: PublishedVote) -> bool:
    if not _agree(one, other, "bill", "result"):
        return False
    titles = (compact(each.title) for each in (one, other))
    short, long = sorted(titles, key=len)
    if one.bill and other.bill:
        return short in long or bool(one.marks and other.marks)
    return bool(short) and long.endswith(short) and bool(one.id) == bool(other.id)


def _share_assemblies(votes: Sequence[PublishedVote]) -> None:
    """A file that names no assembly is of the one whose members it lists."""
    members: dict[tuple[str | None, str], set[str | None]] = {}
    for vote in votes:
        own = members.setdefault((vote.assembly, vote.file), set())
        own.update(mark.member for mark in vote.marks if mark.member)
    found = {
        file: {
            name for (name, _), theirs in members.items() if name and _mostly_shared(own, theirs)
        }
        for (assembly, file), own in members.items()
        if assembly is None
    }
    for vote in votes:
        if vote.assembly is None and len(found[vote.file]) == 1:
            (vote.assembly,) = found[vote.file]


def _add(vote: PublishedVote, whole: PublishedVote) -> None:
    if not whole.marks:
        for name in _OF_THE_MARKS:
            setattr(whole, name, getattr(vote, name))
    for name in _OF_THE_VOTE:
        if getattr(whole, name) is None:
            setattr(whole, name, getattr(vote, name))
    whole.tie_break = whole.tie_break or vote.tie_break
    known = {mark.member or mark.party: n for n, mark in enumerate(whole.marks)}
    for mark in vote.marks:
        at = known.get(voter := mark.member or mark.party)
        if at is None:
            whole.marks.append(mark._replace(file=vote.file))
        elif len({mark.sense, whole.marks[at].sense} & {*STANCES}) > 1:
            log.warning(
                "%s, %s: %s: %s is marked otherwise in %s, %s, so the stance is unknown",
                *(vote.file, mark.place, vote.label, voter, whole.file, whole.place),
            )
            whole.marks[at] = whole.marks[at]._replace(sense="unknown")
