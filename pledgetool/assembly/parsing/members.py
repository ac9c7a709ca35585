"""A session's members, and which of them a name can mean.

A member is an entry on a roll. Two spellings are one person unless some roll lists both.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import RollEntry, Sitting
from pledgetool.assembly.records.inputs import Roster
from pledgetool.assembly.records.names import member_name, name_key, surname_in


class Members:
    """Each member is known by the name that rows give, which no other member has."""

    def __init__(self, pack: Pack, roster: Roster, rolls: Iterable[Sequence[RollEntry]]) -> None:
        self.pack, self.roster = pack, roster
        #: Those on the plenary's rolls, and those whose full name a plenary without one prints.
        self.on_rolls: dict[str, None] = {}
        self.named_in_full: dict[str, None] = {}
        self._grace: int = pack.setting("members.roster_grace_days")
        self._by_key: dict[str, dict[str, None]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        self._surnames: dict[str, str] = {}
        self._shared_keys: set[str] = set(roster.shared_keys)
        self._shared_spellings: set[str] = set()
        for roll in rolls:
            self._note_namesakes(roll)
        for member in roster.members():
            self.spelled(member)

    def _note_namesakes(self, roll: Sequence[RollEntry]) -> None:
        alike: dict[str, list[RollEntry]] = defaultdict(list)
        for entry in roll:
            alike[name_key(entry.name, self.pack)].append(entry)
        for key, entries in alike.items():
            if len(entries) == 1:
                continue
            seats = {entry.seat for entry in entries if entry.seat}
            spellings = {member_name(entry.name, self.pack) for entry in entries}
            one_list = len({entry.attendance for entry in entries}) == 1
            if len(seats) > 1 or (not seats and one_list and len(spellings) > 1):
                self._shared_keys.add(key)
            if len(seats) > len(spellings):
                self._shared_spellings |= spellings

    def seated(self, entry: RollEntry) -> str:
        """The member whom an entry of a roll stands for."""
        member = self.spelled(entry.name, entry.seat)
        if surname := surname_in(entry.name, self.pack):
            self._surnames.setdefault(member, surname)
        return member

    def spelled(self, name: str, seat: int | None = None) -> str:
        """One spelling for each member: the roster's, else the first met."""
        key, member = name_key(name, self.pack), member_name(name, self.pack)
        if key not in self._shared_keys and self._by_key[key]:
            return next(iter(self._by_key[key]))
        spelling = member
        if seat and member in self._shared_spellings:
            member = self.pack.setting("members.namesake").format(name=member, seat=seat)
            self._by_key[key].pop(spelling, None)  # a roster's entry, which may be either's
        self._by_key[key][member], self._spellings[member] = None, spelling
        return member

    def spelling(self, member: str) -> str:
        """The member's name without what tells them from a namesake."""
        return self._spellings.get(member, member)

    def key(self, member: str) -> str:
        return name_key(self.spelling(member), self.pack)

    def known(self, sitting: Sitting) -> list[str]:
        """Every member whom a name in this sitting could mean."""
        listed = map(self.spelled, self.roster.members(sitting.date, self._grace))
        return list(dict.fromkeys([*sitting.present, *self.on_rolls, *self.named_in_full, *listed]))

    def meant_by(self, name: str, sitting: Sitting, initial: str = "") -> list[str]:
        """The members with this name or surname, looking first among those on the day's roll."""
        key, initial = name_key(name, self.pack), name_key(initial, self.pack)
        if not key:
            return []
        if not initial and (same := self._by_key.get(key)):
            spelling = member_name(name, self.pack)
            return [member for member in same if self.spelling(member) == spelling] or list(same)
        if sitting.source == "roll" and (
            found := self._starting(key, initial, [*sitting.present, *sitting.absent])
        ):
            return found
        listed = map(self.spelled, self.roster.members(sitting.date))
        current = [*self.on_rolls, *self.named_in_full, *listed]
        return self._starting(key, initial, current) or self._starting(
            key, initial, self.known(sitting)
        )

    def _starting(self, surname: str, initial: str, members: Iterable[str]) -> list[str]:
        given_names = {
            member: key[len(surname) :]
            for member in members
            if (key := self.key(member)).startswith(surname)
            # Half of a surname is not it.
            and len(self._surnames.get(member, "")) <= len(surname)
        }
        return [m for m, given in given_names.items() if given.startswith(initial)] or [
            m for m, given in given_names.items() if initial in given
        ]

    def nearly(self, name: str, members: Iterable[str]) -> list[str]:
        """Those whose name differs from this one by a single letter: a variant, or a misprint."""
        key = name_key(name, self.pack)
        return [member for member in members if _one_letter_apart(key, self.key(member))]

    def resembles(self, name: str, member: str) -> bool:
        """Whether the two share a surname's or a given name's worth of letters."""
        one, other = name_key(name, self.pack), self.key(member)
        return other.startswith(one[:2]) or any(a + b in other for a, b in pairwise(one))


def _one_letter_apart(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < 3:
        return False
    if len(shorter) == len(longer):
        return sum(a != b for a, b in zip(one, other, strict=True)) == 1
    return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))
