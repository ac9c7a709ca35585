"""Checks a table's marks against its printed counts and results, and turns them the right way.

A council may mark who was for a petition, or who was for the committee's report to reject it.
Only the result tells which.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.tables.cells import meaning
from pledgetool.assembly.tables.printed import NO_VOTE, Mark, PublishedVote

#: Those who were there and did not support the question.
_OPPOSED = ("against", "seated", "other")
_UNSURE = ("unknown", "unclear", "split")
_OTHER_WAY = {"for": "against", "against": "for"}

Coalition = frozenset[str | None]


def checked(votes: Sequence[PublishedVote], pack: Pack) -> list[PublishedVote]:
    """The votes of one table. Marks that fail a check are unknown, and the vote has a `doubt`."""
    won = {_side(v, ("for", *_UNSURE)) for v in votes if v.result == "passed" and _by_party(v)}
    return [checked_vote(vote, pack, won) for vote in votes]


def checked_vote(vote: PublishedVote, pack: Pack, won: Iterable[Coalition] = ()) -> PublishedVote:
    """`won` has sets of parties that were enough to carry some other vote."""
    if not vote.marks or vote.doubt or vote.turned:
        return vote
    deferred = meaning("cell-undecided", vote.outcome, pack)
    if deferred == "withdrawn":
        return _withheld(vote, Message("table.not-on-bill"))
    if miscount := _miscount(vote):
        if not (is_petition(vote, pack) and not _miscount(_swapped(vote))):
            return _withheld(vote, miscount)
        vote = _swapped(vote)  # The counts are of the report, and the marks of the petition.
    lead = _lead(vote, won)
    has_third_way = any(mark.sense == "other" for mark in vote.marks)
    if has_third_way and (deferred or meaning("outcome-partial", vote.outcome, pack) is not None):
        return vote
    if deferred and vote.question == "bill":
        if lead == "for" or (lead is None and not vote.whole):
            return replace(vote, question="deferral", result="passed")
        return _withheld(vote, Message("table.bill-or-deferral"))
    return _directed(vote, lead, pack)


def is_petition(vote: PublishedVote, pack: Pack) -> bool:
    texts = vote.bill, vote.title, vote.outcome
    return any(meaning("cell-petition", text, pack) is not None for text in texts)


def _directed(vote: PublishedVote, lead: str | None, pack: Pack) -> PublishedVote:
    petition, on_report = is_petition(vote, pack), vote.marks_on == "report"
    printed = not all(mark.written.isascii() for mark in vote.marks) or vote.whole
    if vote.question != "bill" or not printed:
        petition = on_report = False
    if vote.result == "passed" and lead == "against":
        if on_report and vote.report == "rejected":
            return _turned(vote)
        return _withheld(vote, Message("table.against-result", result=vote.result))
    if vote.result == "rejected" and lead == "for" and not vote.special_majority:
        if vote.marks_on != "item" and (petition or on_report or vote.report == "rejected"):
            return _turned(vote)
        return _withheld(vote, Message("table.against-result", result=vote.result))
    if lead is None and vote.result != "passed" and vote.marks_on != "item":
        if on_report and (vote.report or vote.result) == "rejected" and (petition or vote.report):
            return _turned(vote)
        in_words = all(mark.written.isascii() for mark in vote.marks)
        if petition and not in_words and (on_report or vote.result) and vote.report != "passed":
            return _withheld(vote, Message("table.no-direction"))
    return vote


def _by_party(vote: PublishedVote) -> bool:
    return vote.whole and not any(mark.member for mark in vote.marks)


def _side(vote: PublishedVote, senses: Sequence[str]) -> Coalition:
    return frozenset(mark.party for mark in vote.marks if mark.sense in senses)


def _heads(marks: Iterable[Mark], senses: Sequence[str]) -> int | None:
    """How many members those marks stand for, if the table tells."""
    counts = [1 if mark.member else mark.seats for mark in marks if mark.sense in senses]
    return None if None in counts else sum(filter(None, counts))


def _miscount(vote: PublishedVote) -> Message | None:
    if vote.whole and vote.unanimous and {"for", "against"} <= {m.sense for m in vote.marks}:
        return Message("table.not-unanimous")
    unsure = _heads(vote.marks, _UNSURE)
    for name, printed, senses, also in (
        ("for", vote.ayes, ("for",), ()),
        ("against", vote.noes, ("against",), ("seated", "other")),
    ):
        marked = _heads(vote.marks, senses)
        if printed is None or marked is None or not (vote.whole or marked):
            continue
        by_member = all(mark.member for mark in vote.marks)
        # A party's seats include its absentees and the chair.
        least = marked if by_member else min(marked, 1)
        most = marked + (_heads(vote.marks, also) or 0) + (printed if unsure is None else unsure)
        if printed + vote.tie_break < least or (vote.whole and printed > most):
            return Message("table.miscount", printed=printed, stance=name, marked=marked)
    return None


def _lead(vote: PublishedVote, won: Iterable[Coalition]) -> str | None:
    """The side that has more marks behind it, if that is sure."""
    if vote.ayes is not None and vote.noes is not None and vote.ayes != vote.noes:
        return "for" if vote.ayes > vote.noes else "against"
    ayes, noes, unsure = (_heads(vote.marks, each) for each in (("for",), _OPPOSED, _UNSURE))
    if not vote.whole:
        return None
    if ayes is not None and noes is not None and unsure is not None:
        slack = unsure + _by_party(vote)
        # Those who abstain in their seats count towards the majority that it takes to pass.
        needed = noes + slack + (_heads(vote.marks, ("abstain",)) or 0)
        return "for" if ayes > needed else "against" if noes > ayes + slack else None
    backers, opponents = _side(vote, ("for",)), _side(vote, _OPPOSED)
    everyone = frozenset(mark.party for mark in vote.marks if mark.sense != NO_VOTE)
    leads = {
        side
        for side, parties in (("for", backers), ("against", opponents))
        if any(each and each <= parties for each in (*won, everyone))
    }
    return leads.pop() if len(leads) == 1 else None


def _swapped(vote: PublishedVote) -> PublishedVote:
    return replace(vote, ayes=vote.noes, noes=vote.ayes)


def _turned(vote: PublishedVote) -> PublishedVote:
    marks = [mark._replace(sense=_OTHER_WAY.get(mark.sense, mark.sense)) for mark in vote.marks]
    return replace(_swapped(vote), marks=marks, turned=True)


def _withheld(vote: PublishedVote, doubt: Message) -> PublishedVote:
    marks = [m if m.sense == NO_VOTE else m._replace(sense="unknown") for m in vote.marks]
    return replace(vote, marks=marks, doubt=doubt, ayes=None, noes=None)
