"""The roll against its printed counts, its seat numbers, the chair's count and the speakers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Doubt, Facts, Failure, Roll, Sitting, Span, Vote
from pledgetool.assembly.records.names import name_key

ID = "roll"

#: A cause, its place, and the members of whom nothing may be said. With none, the names that
#: were read stand, but there may be more.
_Fault = tuple[Message, Span, Sequence[str]]


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    held: dict[Sitting, list[Vote]] = {}
    for vote in facts.votes:
        held.setdefault(vote.sitting, []).append(vote)
    for sitting, votes in held.items():
        for cause, span, members in _faults(sitting, pack):
            doubt: Doubt = "stances" if members else "roll"
            yield Failure(ID, cause, span, doubt, votes, members)
        yield from _unknown_chairs(sitting, votes)


def _faults(sitting: Sitting, pack: Pack) -> Iterator[_Fault]:
    roll = sitting.roll
    if roll and sitting.source != "roll":
        if roll.present or not roll.entries:
            misplaced = len(sitting.absent) > (roll.absent or 0)
            yield Message("roll.unread"), roll.span, list(sitting.absent) if misplaced else ()
    elif roll:
        yield from _against_counts(sitting, roll)
        yield from _against_seats(roll, pack)
        if not roll.headed and not _is_whole(sitting, roll):
            yield Message("roll.unheaded"), roll.span, _silent(sitting)
        for label, span in sitting.strangers.items():
            if not _is_whole(sitting, roll):
                yield Message("roll.stranger", speaker=label), span, ()
    yield from _against_headcount(sitting)


def _silent(sitting: Sitting) -> list[str]:
    return [member for member in sitting.present if member not in sitting.heard]


def _listed(sitting: Sitting) -> int:
    return len({*sitting.present} - sitting.absent.keys())


def _is_whole(sitting: Sitting, roll: Roll) -> bool:
    """Whether a count, printed or spoken, vouches for the names."""
    return roll.present == _listed(sitting) or any(each.agrees for each in sitting.headcounts[:1])


def _against_counts(sitting: Sitting, roll: Roll) -> Iterator[_Fault]:
    listed, whole = _listed(sitting), _is_whole(sitting, roll)
    # Some councils leave the chair, or latecomers, out of the count.
    apart = len(sitting.part_time) + any(e.office and not e.seat for e in roll.entries)
    if roll.present is not None and not whole and not listed - apart <= roll.present <= listed:
        cause = Message("roll.count", printed=roll.present, read=listed)
        yield cause, roll.span, _silent(sitting) if listed > roll.present else ()
    absent = len(sitting.absent)
    if roll.absent is not None and absent > roll.absent and not whole:
        cause = Message("roll.absent-count", printed=roll.absent, read=absent)
        yield cause, roll.span, list(sitting.absent)
    elif roll.absent is not None and absent < roll.absent and not whole and roll.present is None:
        cause = Message("roll.absent-count", printed=roll.absent, read=absent)
        yield cause, roll.span, _silent(sitting)
    elif len(spoke := sitting.heard & sitting.absent.keys()) > 1:
        yield Message("roll.absent-speak", count=len(spoke)), roll.span, list(sitting.absent)


def _against_seats(roll: Roll, pack: Pack) -> Iterator[_Fault]:
    seated = {(entry.seat, name_key(entry.name, pack)): entry for entry in roll.entries}
    uses = Counter(seat for seat, _ in seated if seat)
    repeated = [entry for entry in seated.values() if uses[entry.seat or 0] > 1]
    if repeated and roll.present is None:
        yield Message("roll.seat-twice", seat=repeated[-1].seat), repeated[-1].span, ()


def _against_headcount(sitting: Sitting) -> Iterator[_Fault]:
    """A roll lists all who came at any time, so a lower count at the start does not refute it."""
    counts = sitting.headcounts
    if not counts or sitting.source == "speakers":
        return
    if any(each.agrees for each in counts):
        return
    first, roll = counts[0], sitting.roll
    vouched = sitting.source == "roll" and roll and roll.present is not None
    if vouched and first.said == first.least - 1:
        return  # the chair may not count themselves
    unnamed = first.said < first.least and not vouched
    cause = Message("roll.headcount", said=first.said, read=first.most)
    yield cause, first.span, _silent(sitting) if unnamed else ()


def _unknown_chairs(sitting: Sitting, votes: Sequence[Vote]) -> Iterator[Failure]:
    for label, candidates in sitting.may_preside.items():
        under = [v for v in votes if v.chair is None and v.spans[-1].utterance.speaker == label]
        members = [member for member in candidates if member in sitting.present]
        if under and members:
            cause = Message("roll.chair-unknown", speaker=label, count=len(members))
            yield Failure(ID, cause, under[0].spans[-1], "stances", under, members)
