"""Who made each utterance of a sitting."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pledgetool.assembly.parsing.facts import Sitting, Span
from pledgetool.assembly.parsing.members import Members
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.names import Speaker, folded, is_name, name_key

#: The chair calls a speaker within this many characters of the end of their words.
_CALL = 100
_NAME = 24

Heard = tuple[Utterance, Speaker | None]


class Turn(NamedTuple):
    """An utterance, and who made it."""

    utterance: Utterance
    role: str  # chair, member or text (front matter and headings). Officials are left out.
    member: str | None
    #: Officials' utterances just before it, if they say who came or went.
    asides: Sequence[Utterance] = ()


class Speakers:
    """Matches the labels of one sitting to members. `named` finds the members in a text."""

    def __init__(
        self,
        sitting: Sitting,
        day: Sequence[Heard],
        members: Members,
        named: Callable[[str, Sitting], list[str]],
    ) -> None:
        self.sitting, self.members, self.pack = sitting, members, members.pack
        self._day, self._named = day, named
        self._presiding = "chair" if sitting.plenary else "committee-chair"
        self._labels: dict[Speaker, Utterance] = {}
        for utterance, speaker in day:
            if speaker and speaker.role != "official":
                self._labels.setdefault(speaker, utterance)
        # Where a committee's members go by that title, one with the assembly's is its guest.
        floor = [each for each in self._labels if each.role == "member" and not sitting.plenary]
        self._guests = {each for each in floor if each.office and each.name}
        if len(self._guests) == len(floor):
            self._guests = set()
        self._who: dict[Speaker, list[str]] = {}

    def turns(self) -> Iterator[Turn]:
        self._identify_all()
        asides: list[Utterance] = []
        last = None
        for utterance, speaker in self._day:
            if speaker and speaker.role == "official":
                asides.append(utterance)
            elif speaker is None or speaker in self._who:
                last = self._turn(utterance, speaker, last, tuple(asides))
                asides.clear()
                yield last

    def _turn(
        self,
        utterance: Utterance,
        speaker: Speaker | None,
        last: Turn | None,
        asides: Sequence[Utterance],
    ) -> Turn:
        if speaker is None:
            return Turn(utterance, "text", None, asides)
        role = "chair" if speaker.role == self._presiding else "member"
        meant = self._who[speaker]
        if role == "chair" and self._has_the_floor(utterance, speaker, last):
            role = "member"
        if role == "member" and (len(meant) > 1 or not (meant or speaker.name)):
            called = self._called_by(last)
            meant = [member for member in called if member in meant or not meant]
            if len(meant) != 1 and self.sitting.source != "roll" and speaker.name:
                self._note_stranger(speaker)
                meant = [speaker.name + speaker.initial]  # the label is all that is known
        if len(meant) != 1:
            if speaker.name and role == "member":
                self._note_stranger(speaker)
            return Turn(utterance, role, None, asides)
        if speaker not in self._guests:
            self.sitting.heard.add(meant[0])
        return Turn(utterance, role, meant[0], asides)

    def _has_the_floor(self, utterance: Utterance, speaker: Speaker, last: Turn | None) -> bool:
        """Some minutes give the deputy that title wherever they speak from."""
        if not last or last.role != "chair" or last.utterance.speaker == utterance.speaker:
            return False
        is_deputy = self.pack.search("deputy-chair", speaker.office)
        return bool(is_deputy and self.pack.search("floor-speech", utterance.text))

    def _called_by(self, last: Turn | None) -> list[str]:
        text = last.utterance.text[-_CALL:] if last and last.role == "chair" else ""
        hit = self.pack.search("called-speaker", text)
        return self._named(hit.match["names"], self.sitting) if hit else []

    def _identify_all(self) -> None:
        for speaker in self._labels:
            if speaker.role != "chair" or self.sitting.plenary:  # a committee's guest otherwise
                self._who[speaker] = self._by_label(speaker)
        presidents = self._identified(self._is_president)
        on_floor = self._identified(lambda other: not self._is_president(other))
        # One person is not both the president and a member on the floor, nor listed absent.
        for speaker, meant in self._who.items():
            if len(meant) > 1:
                others = on_floor if self._is_president(speaker) else presidents
                present = [member for member in meant if member not in self.sitting.absent]
                self._who[speaker] = [m for m in present if m not in others] or meant
        for speaker, meant in self._who.items():
            self._who[speaker] = meant or self._unlisted(speaker)
        for speaker, meant in self._who.items():
            if speaker.role == self._presiding:
                self._note_chair(speaker, meant)

    def _is_president(self, speaker: Speaker) -> bool:
        return self.pack.search("president", speaker.office) is not None

    def _identified(self, chosen: Callable[[Speaker], bool]) -> set[str]:
        return {meant[0] for each, meant in self._who.items() if len(meant) == 1 and chosen(each)}

    def _by_label(self, speaker: Speaker) -> list[str]:
        sitting, members = self.sitting, self.members
        meant = members.meant_by(speaker.name, sitting, speaker.initial)
        seated = sitting.seats.get(speaker.seat or 0)
        if seated and (seated in meant or not (meant or speaker.name)):
            return [seated]
        if seated and not meant and members.resembles(speaker.name, seated):
            return [seated]
        if len(meant) == 1 and speaker.seat:
            sitting.seats.setdefault(speaker.seat, meant[0])
        holder = sitting.offices.get(speaker.office)
        if holder and len(meant) != 1 and (holder in meant or not speaker.name):
            return [holder]
        return meant

    def _unlisted(self, speaker: Speaker) -> list[str]:
        """Whom a label can mean that has no member's name or seat."""
        sitting, members, name = self.sitting, self.members, speaker.name
        if not name:
            return self._officers(speaker.office) if speaker.role == self._presiding else []
        if not is_name(name, self.pack, surname=True):  # a committee's name may follow theirs
            starts = (name[:end] for end in range(len(name) - 1, 1, -1))
            return next(filter(None, (members.meant_by(each, sitting) for each in starts)), [])
        if sitting.source != "roll":
            if len(members.roster):
                self._note_stranger(speaker)
            return [name + speaker.initial]
        spoke = self._identified(lambda other: other.role != speaker.role)
        near = [member for member in members.nearly(name, sitting.present) if member not in spoke]
        holder = sitting.offices.get(speaker.office)
        if holder and members.resembles(name, holder):
            return [holder]
        # On the floor, the speaker may as well be a member whom the roll has lost.
        whole = sitting.roll and sitting.roll.present == len(sitting.present)
        return near if len(near) == 1 and (whole or speaker.role == self._presiding) else []

    def _note_stranger(self, speaker: Speaker) -> None:
        utterance = self._labels[speaker]
        self.sitting.strangers.setdefault(utterance.speaker or "", Span(utterance, 0, 0))

    def _officers(self, office: str) -> list[str]:
        """Who another label, the front matter or the closing signatures say holds an office."""
        labelled = (meant for s, meant in self._who.items() if s.office == office and s.name)
        holders = [member for meant in labelled for member in meant]
        # The label may stop short of a name that has no honorific.
        openings = {each.text[:_NAME] for each, s in self._day if s and s.office == office}
        for member in self.members.known(self.sitting) if len(openings) > 1 else ():
            key = name_key(member, self.pack)
            holders += [member] * all(folded(each, self.pack).startswith(key) for each in openings)
        papers = [each for each, speaker in self._day if speaker is None] + [self._day[-1][0]]
        for paper in papers:
            for hit in self.pack.find_all("officer", paper.canonical(self.pack).text):
                if squeezed(hit.match["office"], self.pack) == office:
                    rest = folded(hit.match["name"], self.pack)
                    known = self.members.known(self.sitting)
                    holders += (m for m in known if rest.startswith(name_key(m, self.pack)))
        return list(dict.fromkeys(holders))

    def _note_chair(self, speaker: Speaker, meant: Sequence[str]) -> None:
        """Where it is not known who presided, it may have been one who seems to have voted."""
        sitting = self.sitting
        if len(meant) == 1:
            if speaker.office and not self.pack.search("deputy-chair", speaker.office):
                sitting.offices.setdefault(speaker.office, meant[0])
            return
        everyone = meant or self.members.known(sitting)
        if speaker.name and not meant:
            self._note_stranger(speaker)
            everyone = [each for each in everyone if self.members.resembles(speaker.name, each)]
        elif not meant:
            words = "\n".join(each.text for each, label in self._day if label == speaker)
            addressed = self._named(words, sitting)
            everyone = [member for member in everyone if member not in addressed]
        spoke = self._identified(lambda other: other.role != self._presiding)
        label = self._labels[speaker]
        sitting.may_preside[label.speaker or ""] = [m for m in everyone if m not in spoke]
