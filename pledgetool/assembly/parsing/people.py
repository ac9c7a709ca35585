"""Divide a session into sittings, and find who was there and who is named."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from unicodedata import category

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.facts import Gap, Roll, RollEntry, Sitting, Span
from pledgetool.assembly.parsing.members import Members
from pledgetool.assembly.parsing.roll import read_roll
from pledgetool.assembly.parsing.speakers import Heard, Speakers, Turn
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.inputs import CanonicalUtterances, Roster, Utterance
from pledgetool.assembly.records.names import Speaker, folded, is_name, name_key, parse_speaker
from pledgetool.assembly.records.numerals import parse_number

__all__ = ["People", "Turn"]

#: Letters spaced for show are sought only in this many characters at the end of an utterance.
_TAIL = 60
#: A name no longer than this that two seats share is a surname, and no misprint of a seat.
_SURNAME = 3
#: The formalities are over within this many turns.
_OPENING = 12


class People:
    """The members of one session."""

    def __init__(self, utterances: CanonicalUtterances, pack: Pack, roster: Roster) -> None:
        self.pack, self.roster = pack, roster
        days = dict(self._open(list(day)) for _, day in groupby(self._heard(utterances), _day))
        rolls = (s.roll.entries if s.roll else _seats_heard(day) for s, day in days.items())
        self.members = Members(pack, roster, rolls)
        for sitting in days:
            self._seat(sitting)
        for sitting, day in days.items():
            self._note_full_names(sitting, day)
        self.turns = {
            sitting: list(Speakers(sitting, day, self.members, self.mentioned_in).turns())
            for sitting, day in days.items()
        }
        self._fill_attendance()

    @property
    def gaps(self) -> list[Gap]:
        strangers = (each for sitting in self.turns for each in sitting.strangers.items())
        return [Gap("unknown-speaker", label, span) for label, span in strangers]

    def known(self, sitting: Sitting) -> list[str]:
        """Every member whom a name in this sitting could mean."""
        return self.members.known(sitting)

    def find(self, name: str, sitting: Sitting, initial: str = "") -> str | None:
        """The one member with this name or surname, looking first among those present."""
        meant = self.members.meant_by(name, sitting, initial)
        return meant[0] if len(meant) == 1 else None

    def named_in(self, text: str, sitting: Sitting, new: bool = True) -> list[str]:
        """The members whom a text names in full, in its order. With `new`, strangers too."""
        by_key = defaultdict(list)
        for member in self.known(sitting):
            by_key[self.members.key(member)].append(member)
        rest = folded(text, self.pack)
        placed: list[tuple[int, str]] = []
        for key in sorted(by_key, key=len, reverse=True):
            if len(key) > 1 and key in rest:
                at = rest.index(key)
                placed += ((at, each) for each in self._of_namesakes(by_key[key], text, sitting))
                rest = rest.replace(key, "/" * len(key))
        found = [member for _, member in sorted(placed)]
        for hit in self._listed(text) if new and sitting.source != "roll" else ():
            name = hit.match["name"]
            if meant := self.members.meant_by(name, sitting):
                found += meant if len(meant) == 1 else ()
            elif is_name(name, self.pack) and not self._is_cut(hit):
                found.append(self.members.spelled(name))
        return list(dict.fromkeys(found))

    def mentioned_in(self, text: str, sitting: Sitting, new: bool = False) -> list[str]:
        """The members whom a text names in full, by surname or by seat."""
        return [meant[0] for meant in self.mentions(text, sitting, new) if len(meant) == 1]

    def mentions(self, text: str, sitting: Sitting, new: bool = False) -> list[tuple[str, ...]]:
        """For each member whom a text mentions, those whom it may mean."""
        in_full = self.named_in(text, sitting, new)
        found: list[tuple[str, ...]] = [(member,) for member in in_full]
        keys = [self.members.key(member) for member in in_full]
        for hit in self.pack.find_all("mentioned-member", text):
            seated = sitting.seats.get(parse_number(hit.group("seat") or "", self.pack) or 0)
            name = name_key(hit.group("name") or "", self.pack)
            # The end of a full name is not someone else's surname.
            if any(key.endswith(name) or name.endswith(key) for key in keys if name):
                continue
            meant = self.members.meant_by(name, sitting, hit.group("initial") or "")
            found.append((seated,) if seated and (seated in meant or not name) else tuple(meant))
        return list(dict.fromkeys(filter(None, found)))

    def _is_cut(self, listed: Hit) -> bool:
        match = listed.match
        return self.pack.match_at("cut-name", match.string, match.start("name")) is not None

    def _of_namesakes(self, alike: Sequence[str], text: str, sitting: Sitting) -> Sequence[str]:
        """Of members whose names match alike, those whose own spelling or seat the text has."""
        if len(alike) == 1:
            return alike
        spellings = [self.members.spelling(member) for member in alike]
        numbers = (hit.group("seat") or "" for hit in self.pack.find_all("roll-part", text))
        seated = {sitting.seats.get(parse_number(each, self.pack) or 0) for each in numbers}
        text = squeezed(text, self.pack)
        return [
            member
            for member, spelling in zip(alike, spellings, strict=True)
            if text.count(spelling) >= spellings.count(spelling) or member in seated
        ]

    def _listed(self, text: str) -> list[Hit]:
        for rule in self.pack.rules("listed-name"):
            if matches := rule.find_all(text):
                return [Hit(rule, match) for match in matches]
        return []

    def _heard(self, utterances: CanonicalUtterances) -> Iterator[Heard]:
        """Each utterance with its label read, less officials' that bear on nobody's presence."""
        pack, printed = self.pack, utterances.printed
        labels = {label: parse_speaker(label, pack) for label in {u.speaker for u in printed}}
        clerks = {label for label in labels if label and pack.search("clerk", folded(label, pack))}
        for at, (utterance, following) in enumerate(
            zip(printed, [*printed[1:], None], strict=True)
        ):
            speaker = labels[utterance.speaker]
            if speaker and speaker.role == "name":
                speaker = self._as_printed(speaker, utterances[at])
            if (
                not (speaker and speaker.role == "official")
                or utterance.speaker in clerks
                or _may_hold_direction(utterance.text, pack)
                or not (following and following.date == utterance.date)
            ):
                yield utterances[at], speaker

    def _as_printed(self, speaker: Speaker, utterance: Utterance) -> Speaker:
        """Where the speaker's field is a bare name, the text may open with the printed label."""
        hit = self.pack.match_at("printed-speaker", utterance.text)
        printed = hit and parse_speaker(hit.match["label"], self.pack)
        return speaker._replace(role=printed.role, office=printed.office) if printed else speaker

    def _open(self, day: list[Heard]) -> tuple[Sitting, list[Heard]]:
        first = day[0][0]
        plenary = not self.pack.search("committee", first.meeting)
        front = [utterance for utterance, _ in takewhile(lambda each: not each[1], day)]
        # The Diet prints the roll at the end, and some councils after the opening words.
        elsewhere = [utterance for utterance, _ in [day[-1], *day[len(front) :][:2]]]
        rolls = self._rolls(front)
        if not any(roll.entries for roll in rolls):
            rolls = [roll for roll in self._rolls(elsewhere) if roll.entries][:1] or rolls
        sitting = Sitting(first.date, first.meeting, plenary)
        sitting.roll = _joined([roll for roll in rolls if roll.entries] or rolls)
        return sitting, day

    def _rolls(self, utterances: Sequence[Utterance]) -> list[Roll]:
        return list(filter(None, (read_roll(utterance, self.pack) for utterance in utterances)))

    def _seat(self, sitting: Sitting) -> None:
        for entry in sitting.roll.entries if sitting.roll else ():
            if entry.mixed or not is_name(entry.name, self.pack):
                continue
            member = self.members.seated(entry)
            if entry.seat:
                sitting.seats.setdefault(entry.seat, member)
            if entry.office:
                sitting.offices[entry.office] = member
            if entry.party:
                sitting.parties[member] = entry.party
            if entry.attendance == "absent":
                sitting.absent[member] = entry.span
            elif member not in sitting.present:
                sitting.present.append(member)
            if entry.attendance == "present":
                sitting.source = "roll"
            elif entry.attendance != "absent":
                sitting.part_time[member] = entry
        sitting.present = [member for member in sitting.present if member not in sitting.absent]
        # A name under such a heading that was not read as an entry is there with some note.
        for span in sitting.roll.away if sitting.roll and sitting.source == "roll" else ():
            for member in self.named_in(span.text, sitting):
                if member in sitting.present:
                    sitting.part_time.setdefault(member, RollEntry(member, "partly", span))
        if sitting.plenary and sitting.source == "roll":
            self.members.on_rolls.update(dict.fromkeys([*sitting.present, *sitting.absent]))

    def _note_full_names(self, sitting: Sitting, day: Sequence[Heard]) -> None:
        """The plenary prints full names, by which a committee's surnames can be completed."""
        if not sitting.plenary or sitting.source == "roll":
            return
        speakers = {s: each for each, s in day if s and s.role != "official" and not s.initial}
        for speaker in sorted(speakers, key=lambda each: len(each.name), reverse=True):
            if not is_name(speaker.name, self.pack, surname=True):
                continue
            meant = self.members.meant_by(speaker.name, sitting)
            if not meant and len(self.roster):
                utterance = speakers[speaker]
                sitting.strangers[utterance.speaker or ""] = Span(utterance, 0, 0)
            if not meant or self.members.spelling(meant[0]) != meant[0]:
                meant = [self.members.spelled(speaker.name, speaker.seat)]
                sitting.seats.update({speaker.seat: meant[0]} if speaker.seat else {})
            self.members.named_in_full.update(dict.fromkeys(meant if len(meant) == 1 else ()))

    def _fill_attendance(self) -> None:
        """Without a roll, the roster or those seen speaking stand in for it."""
        for sitting, turns in self.turns.items():
            if sitting.source == "roll":
                continue
            seen = [turn.member for turn in turns if turn.member and turn.member in sitting.heard]
            seen += self._seen_present(sitting, turns)
            on_roster = [self.members.spelled(each) for each in self.roster.members(sitting.date)]
            listed = [*self.members.on_rolls] or on_roster
            if sitting.plenary:
                sitting.source = "roster" if listed else "speakers"
                others = listed or self._seen_in_full()
                sitting.presumed = {*others} - {*seen, *on_roster}
                seen = [*others, *seen]
            sitting.present = [m for m in dict.fromkeys(seen) if m not in sitting.absent]

    def _seen_present(self, sitting: Sitting, turns: Sequence[Turn]) -> list[str]:
        opening = (turn.utterance.text for turn in turns[:_OPENING] if turn.role != "member")
        hits = (hit for text in opening for hit in self.pack.find_all("seen-present", text))
        seen = [member for hit in hits for member in self.named_in(hit.match["names"], sitting)]
        spoke = self._seen_in_full() if seen and not len(self.roster) else []
        for at, member in enumerate(seen):
            # Committees may know them by their surname alone.
            if len(short := [each for each in spoke if member.startswith(each)]) == 1:
                seen[at] = short[0]
        sitting.heard.update(seen)
        return seen

    def _seen_in_full(self) -> list[str]:
        """Everyone who spoke in the session, less surnames that may be another's short form."""
        spoke = dict.fromkeys(t.member for turns in self.turns.values() for t in turns if t.member)
        return [a for a in spoke if not any(b != a and b.startswith(a) for b in spoke)]


def _day(heard: Heard) -> tuple[str, str]:
    utterance = heard[0]
    return utterance.date or utterance.file, utterance.meeting


def _may_hold_direction(printed: str, pack: Pack) -> bool:
    """One at the end may be spaced out or respelled; one further up is sought as it is printed."""
    if pack.search("presence-word", printed):
        return True
    tail = printed[-_TAIL:].rstrip()
    if not tail or category(tail[-1]) == "Po":
        return False
    return pack.search("presence-word", "".join(pack.alphabet.fold(tail).split())) is not None


def _joined(rolls: Sequence[Roll]) -> Roll | None:
    """A roll that headings of the minutes have cut into several utterances."""
    if not rolls:
        return None
    present = next((roll.present for roll in rolls if roll.present is not None), None)
    absent = next((roll.absent for roll in rolls if roll.absent is not None), None)
    entries = [entry for roll in rolls for entry in roll.entries]
    away = [span for roll in rolls for span in roll.away]
    return Roll(rolls[0].span, entries, present, absent, away, all(roll.headed for roll in rolls))


def _seats_heard(day: Sequence[Heard]) -> list[RollEntry]:
    """Without a roll, the seats in speakers' labels tell apart those of one surname."""
    labels = {s: each for each, s in day if s and s.seat and 0 < len(s.name) <= _SURNAME}
    return [RollEntry(s.name, "present", Span(each, 0, 0), s.seat) for s, each in labels.items()]
