"""Divide a session into sittings, and find who was there and who is speaking."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.facts import Gap, Sitting, Span
from pledgetool.assembly.records.inputs import CanonicalUtterances, Roster, Utterance
from pledgetool.assembly.records.names import Speaker, folded, member_name, name_key, parse_speaker
from pledgetool.assembly.records.numerals import parse_number


class Turn(NamedTuple):
    """An utterance, and who made it."""

    utterance: Utterance
    role: str  # chair, member or text (front matter and headings). Officials are left out.
    member: str | None


class People:
    """The members of one session."""

    def __init__(self, utterances: CanonicalUtterances, pack: Pack, roster: Roster) -> None:
        self.pack, self.roster = pack, roster
        self.gaps: list[Gap] = []
        self.turns: dict[Sitting, list[Turn]] = {}
        self.seats: dict[tuple[Sitting, int], str] = {}
        self._offices: dict[tuple[Sitting, str], str] = {}
        self._grace: int = pack.setting("members.roster_grace_days")
        self._spelling = {name_key(entry.member, pack): entry.member for entry in roster.entries}
        self._on_rolls: dict[str, None] = {}
        self._full_names: dict[str, None] = {}
        officials = {
            label
            for label in {each.speaker for each in utterances.printed}
            if (speaker := parse_speaker(label, pack)) and speaker.role == "official"
        }
        heard = (
            each if each.speaker in officials else utterances[at]
            for at, each in enumerate(utterances.printed)
        )
        days = [self._open(list(day)) for _, day in groupby(heard, _sitting_key)]
        for sitting, day in days:
            self._note_full_names(sitting, day)
        for sitting, day in days:
            self.turns[sitting] = list(self._turns(sitting, day))
        self._fill_attendance()

    def spelled(self, name: str) -> str:
        """One spelling for each member: the roster's, else the first met."""
        return self._spelling.setdefault(name_key(name, self.pack), member_name(name, self.pack))

    def known(self, sitting: Sitting) -> list[str]:
        """Every member whom a name in this sitting could mean."""
        listed = self.roster.members(sitting.date, self._grace)
        return list(dict.fromkeys([*sitting.present, *self._on_rolls, *self._full_names, *listed]))

    def find(self, name: str, sitting: Sitting, initial: str = "") -> str | None:
        """The one member with this name or surname, looking first among those present."""
        key, initial = name_key(name, self.pack), name_key(initial, self.pack)
        if not key:
            return None
        if key in self._spelling and not initial:
            return self._spelling[key]
        seated = [*sitting.present, *sitting.absent] if sitting.source == "roll" else []
        current = [*self._on_rolls, *self._full_names, *self.roster.members(sitting.date)]
        for members in (seated, current, self.known(sitting)):
            fitting = {m for m in members if name_key(m, self.pack).startswith(key + initial)} or {
                m
                for m in members
                if initial
                and name_key(m, self.pack).startswith(key)
                and initial in name_key(m, self.pack)[len(key) :]
            }
            if fitting:
                return fitting.pop() if len(fitting) == 1 else None
        return None

    def named_in(self, text: str, sitting: Sitting, new: bool = True) -> list[str]:
        """The members in a list of names. With `new`, also those not met before."""
        squeezed = folded(text, self.pack)
        found = []
        for member in sorted(self.known(sitting), key=len, reverse=True):
            if (key := name_key(member, self.pack)) in squeezed and len(key) > 1:
                found.append(member)
                squeezed = squeezed.replace(key, "/")
        for hit in self._listed(text) if new and sitting.source != "roll" else ():
            found.append(self.find(hit.match["name"], sitting) or self.spelled(hit.match["name"]))
        return list(dict.fromkeys(found))

    def _listed(self, text: str, start: int = 0, end: int | None = None) -> list[Hit]:
        for rule in self.pack.rules("listed-name"):
            if matches := rule.find_all(text, start, end):
                return [Hit(rule, match) for match in matches]
        return []

    def _open(self, day: list[Utterance]) -> tuple[Sitting, list[Utterance]]:
        first = day[0]
        sitting = Sitting(
            first.date, first.meeting, not self.pack.search("committee", first.meeting)
        )
        for utterance in day:
            if parse_speaker(utterance.speaker, self.pack):
                break
            self._read_roll(sitting, utterance)
        if sitting.source != "roll":
            self._read_roll(sitting, day[-1].canonical(self.pack))  # the Diet prints it at the end
        if sitting.plenary:
            self._on_rolls.update(dict.fromkeys([*sitting.present, *sitting.absent]))
        return sitting, day

    def _read_roll(self, sitting: Sitting, utterance: Utterance) -> None:
        text = utterance.text
        openers = (rule for rule in self.pack.may_match("roll", text) if rule.value != "end")
        starts = [match.start() for rule in openers if (match := rule.search(text))]
        headings = self.pack.find_all("roll", text, min(starts)) if starts else []
        for heading, following in pairwise([*headings, None]):
            if heading is None or heading.rule.value == "end":
                continue
            end = following.match.start() if following else len(text)
            for hit in self._on_roll(heading, end):
                member, stop = self.spelled(hit.match["name"]), hit.match.end()
                if seat := parse_number(hit.group("seat") or "", self.pack):
                    self.seats[sitting, seat] = member
                if office := hit.group("office"):
                    self._offices[sitting, folded(office, self.pack)] = member
                if heading.rule.value == "absent" or hit.group("absent"):
                    sitting.absent[member] = Span(utterance, heading.match.start(), stop)
                elif member not in sitting.present:
                    sitting.present.append(member)
                    sitting.source = "roll"

    def _on_roll(self, heading: Hit, end: int) -> list[Hit]:
        text, start = heading.match.string, heading.match.end()
        if listed := self._listed(text, start, end):
            return listed
        # A space may part two names, or the halves of one. The stated count tells which.
        count = parse_number(heading.group("count") or "", self.pack)
        for rule in self.pack.rules("bare-name"):
            matches = rule.find_all(text, start, end)
            follows = matches and not any(map(str.isalpha, text[start : matches[0].start()]))
            if follows and count in (None, len(matches)):
                return [Hit(rule, match) for match in matches]
        return []

    def _speaker(self, utterance: Utterance) -> Speaker | None:
        speaker = parse_speaker(utterance.speaker, self.pack)
        if speaker and speaker.role == "name":
            # Where the speaker's field is a bare name, the text may open with the printed label.
            hit = self.pack.match_at("printed-speaker", utterance.text)
            if hit and (printed := parse_speaker(hit.match["label"], self.pack)):
                return speaker._replace(role=printed.role)
        return speaker

    def _note_full_names(self, sitting: Sitting, day: Iterable[Utterance]) -> None:
        """The plenary prints full names, by which a committee's surnames can be completed."""
        if not sitting.plenary or sitting.source == "roll":
            return
        names = {
            speaker.name: utterance
            for utterance in day
            if (speaker := self._speaker(utterance))
            and speaker.role != "official"
            and speaker.name
            and not speaker.initial
        }
        for name in sorted(names, key=len, reverse=True):
            member = self.find(name, sitting)
            if member is None and len(self.roster):
                self._note_unknown(names[name])
            self._full_names[member or self.spelled(name)] = None

    def _note_unknown(self, utterance: Utterance) -> None:
        self.gaps.append(Gap("unknown-speaker", utterance.speaker or "", Span(utterance, 0, 0)))

    def _turns(self, sitting: Sitting, day: Iterable[Utterance]) -> Iterator[Turn]:
        presiding = ("chair",) if sitting.plenary else ("committee-chair",)
        known: dict[Speaker, tuple[str, str | None] | None] = {}
        for utterance in day:
            speaker = self._speaker(utterance)
            if speaker is None:
                yield Turn(utterance, "text", None)
            elif speaker.role != "official":
                if speaker not in known:
                    role = "chair" if speaker.role in presiding else "member"
                    guest = speaker.role == "chair" and not sitting.plenary
                    known[speaker] = (
                        None if guest else (role, self._identify(speaker, sitting, utterance))
                    )
                if who := known[speaker]:
                    yield Turn(utterance, *who)

    def _identify(self, speaker: Speaker, sitting: Sitting, utterance: Utterance) -> str | None:
        seat = sitting, speaker.seat or 0
        if member := self.find(speaker.name, sitting, speaker.initial) or self.seats.get(seat):
            if speaker.seat:
                self.seats.setdefault(seat, member)
            return member
        if member := self._offices.get((sitting, speaker.office)):
            return member
        if speaker.name and (sitting.source == "roll" or len(self.roster)):
            self._note_unknown(utterance)
        if sitting.source == "roll":
            return None
        return speaker.name + speaker.initial or None

    def _fill_attendance(self) -> None:
        """Without a roll, the roster or those seen speaking stand in for it."""
        for sitting, turns in self.turns.items():
            if sitting.source == "roll":
                continue
            seen = [turn.member for turn in turns if turn.member]
            listed = [*self._on_rolls] or self.roster.members(sitting.date)
            if sitting.plenary:
                sitting.source = "roster" if listed else "speakers"
                elsewhere = [] if listed else self._seen_in_full()
                seen = [*listed, *elsewhere, *seen]
            sitting.present = [m for m in dict.fromkeys(seen) if m not in sitting.absent]

    def _seen_in_full(self) -> list[str]:
        """Everyone who spoke in the session, less surnames that may be another's short form."""
        spoke = dict.fromkeys(t.member for turns in self.turns.values() for t in turns if t.member)
        return [a for a in spoke if not any(b != a and b.startswith(a) for b in spoke)]


def _sitting_key(utterance: Utterance) -> tuple[str, str]:
    return utterance.date or utterance.file, utterance.meeting
