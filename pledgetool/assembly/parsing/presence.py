"""Who is out of the room."""

from collections.abc import Iterator, Mapping, Sequence

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.facts import Headcount, Position, Sitting, Span, Stance
from pledgetool.assembly.parsing.people import People, Turn
from pledgetool.assembly.parsing.roll import read_roll
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.names import folded
from pledgetool.assembly.records.numerals import parse_number

#: A member who will walk out says so within this many characters of the end of their speech.
SPEECH_TAIL = 200
_HINT_REACH = 40

# The minutes seldom say when a latecomer arrived, or when one who gave notice left.
_STANCES: dict[str, Stance] = {"abstains": "abstain", "late": "unknown", "partly": "unknown"}


class Presence:
    """Follows members out of the room and back during one sitting."""

    def __init__(self, sitting: Sitting, people: People) -> None:
        self.sitting, self.people, self.pack = sitting, people, people.pack
        self.voted = False  # whether a vote was taken since someone last left
        self.uncounted = False  # whether some have left whom the minutes do not name
        self._turns, self._at = people.turns[sitting], -1
        self._chaired = False
        self._away = {m: Position("absent", span, "roll") for m, span in sitting.absent.items()}
        self._president = next(
            (m for office, m in sitting.offices.items() if self.pack.search("president", office)),
            None,
        )
        self._left: set[str] = set()  # seen to leave, as against absent all day
        self._recused: set[str] = set()  # out for this item only
        self._will_leave: set[str] = set()  # at a time that the minutes do not give
        for member, entry in sitting.part_time.items():
            self._goes(member, entry.attendance, Position("unknown", entry.span, "roll"))

    def away(self) -> Mapping[str, Position]:
        return dict(self._away)

    def reaches(self, turn: Turn) -> None:
        """To be called for each turn, before it is read."""
        self._at += 1
        if turn.role == "text" and self._chaired:
            self._call_roll(turn.utterance)
        self._chaired |= turn.role == "chair"
        for aside in turn.asides:
            if self.pack.search("clerk", folded(aside.speaker or "", self.pack)):
                for start, end in sentences(aside.text, self.pack):
                    self.read(Span(aside, start, end))
            else:
                self.read_directions(aside)

    def _call_roll(self, utterance: Utterance) -> None:
        """The second part of a day's minutes may have a roll of its own."""
        roll = read_roll(utterance, self.pack)
        first = self.sitting.roll
        if not roll or not roll.entries or (first and first.span.utterance is utterance):
            return
        listed = {self.people.find(each.name, self.sitting): each for each in roll.entries}
        for member in [*self.sitting.present, *self.sitting.absent]:
            entry = listed.get(member)
            if entry and entry.attendance == "present":
                self._returns(member)
            elif entry or member not in self._away:
                stance: Stance = "absent" if entry and entry.attendance == "absent" else "unknown"
                self._away[member] = Position(stance, (entry or roll).span, "roll")

    def presides(self, turn: Turn) -> None:
        """While a deputy is in the chair, the minutes do not say where the president is."""
        utterance = turn.utterance
        if not self.pack.search("deputy-chair", folded(utterance.speaker or "", self.pack)):
            self._president = turn.member
        elif self._president and self._president not in self.sitting.absent:
            self._away.setdefault(
                self._president, Position("unknown", Span(utterance, 0, 0), "deputy")
            )
        if turn.member:
            self._returns(turn.member)

    def speaks(self, turn: Turn) -> None:
        # One who is to sit out an item may first be heard in their own defence.
        if turn.member in self._away and turn.member not in self._recused | self._will_leave:
            self._returns(turn.member)

    def read_directions(self, utterance: Utterance, speaker: str | None = None) -> None:
        """Read the stage directions in a speech, or that stand alone."""
        text = utterance.text
        tail = max(len(text) - SPEECH_TAIL, 0)
        first = self.pack.search("presence-word", text) if tail else None
        start = min(max(first.match.start() - SPEECH_TAIL, 0), tail) if first else tail
        for hit, where in self._notices(Span(utterance, start, len(text))):
            in_passing = hit.group("self") and where.end < tail
            if hit.group("direction") is not None and not in_passing:
                self._follow(hit, where, speaker)

    def read(self, sentence: Span) -> None:
        """Read a sentence of the chair or the clerk."""
        excuses = []
        for hit, where in self._notices(sentence):
            if hit.group("beside"):
                excuses.append(hit)
            else:
                self._follow(hit, where, None)
        if excuses and self.pack.search("notice", sentence.text):
            self._excuse(excuses, sentence)

    def _excuse(self, excuses: Sequence[Hit], sentence: Span) -> None:
        """A notice puts the names before each excuse or, as its first words show, after each."""
        text = sentence.text
        edges = [0, *(at for hit in excuses for at in hit.match.span()), len(text)]
        clauses = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        named = [self.people.mentions(clause, self.sitting, new=True) for clause in clauses]
        for hit, mentions in zip(excuses, named if named[0] else named[1:], strict=False):
            self._move_all(mentions, hit, sentence)

    def _notices(self, span: Span) -> Iterator[tuple[Hit, Span]]:
        text = span.text
        for hit in self.pack.find_all("presence", text):
            yield hit, Span(span.utterance, *(span.start + at for at in hit.match.span()))

    def _follow(self, hit: Hit, where: Span, speaker: str | None) -> None:
        move = hit.rule.value
        if move == "count":
            self._count(hit, where)
            return
        if hit.group("hint"):
            self._doubt(hit, where)
            return
        mentions = self._mentions(hit, speaker)
        if hit.group("all") or (hit.group("unnamed") and not mentions):
            self.uncounted = move != "returns"
            self.voted &= not self.uncounted
        if hit.group("next"):
            mentions, where = self._named_after(where)
        self._move_all(mentions, hit, where)

    def _move_all(self, mentions: Sequence[Sequence[str]], hit: Hit, where: Span) -> None:
        move = hit.rule.value
        for meant in mentions:
            out = [member for member in meant if member in self._away]
            if move == "returns":
                self._come_back(out, where, hit)
            elif len(meant) == 1:
                self._move(meant[0], hit, where)
            elif not out or hit.group("direction") is not None:
                # Either of two with one surname may be the one who left.
                for member in {*meant} - {*out}:
                    self._goes(member, move, Position("unknown", where, hit.rule.id))

    def _doubt(self, hit: Hit, where: Span) -> None:
        """Those named just before a word of coming or going may have done so."""
        before = hit.match.string[: hit.match.start()][-_HINT_REACH:]
        for meant in self.people.mentions(before.rpartition("\n")[2], self.sitting):
            for member in meant:
                if (member in self._away) == (hit.rule.value == "returns"):
                    self._recused.discard(member)
                    self._away[member] = Position("unknown", where, hit.rule.id)

    def _count(self, hit: Hit, where: Span) -> None:
        if (count := parse_number(hit.match["count"], self.pack)) is None:
            return
        absent = {member for member, why in self._away.items() if why.stance != "unknown"}
        most = len({*self.sitting.present} - absent)
        unsure = (self._away.keys() & self.sitting.present) - absent
        self.sitting.headcounts.append(Headcount(count, most - len(unsure), most, where))
        if self.sitting.headcounts[-1].agrees:
            self.sitting.presumed.clear()
        for member in unsure - self._will_leave if count == most else ():
            self._returns(member)

    def _come_back(self, out: list[str], where: Span, hit: Hit) -> None:
        seen_leaving = [member for member in out if member not in self.sitting.absent] or out
        for member in seen_leaving:
            if len(seen_leaving) == 1 or self._away[member].stance == "unknown":
                self._returns(member)
            else:
                self._away[member] = Position("unknown", where, hit.rule.id)

    def _named_after(self, notice: Span) -> tuple[list[tuple[str, ...]], Span]:
        """Whom the sentence after a notice names, and the span of both."""
        after = notice.utterance.text[notice.end : notice.end + SPEECH_TAIL]
        hit = self.pack.search("names-alone", after)
        if hit is None:
            return [], notice
        mentions = self.people.mentions(hit.group("names") or "", self.sitting)
        return mentions, notice._replace(end=notice.end + hit.match.end())

    def _mentions(self, hit: Hit, speaker: str | None) -> list[tuple[str, ...]]:
        if hit.group("self"):
            return [(speaker,)] if speaker else []
        if hit.group("all"):
            return [(member,) for member in sorted(self._left | self._recused)]
        names = hit.group("names")
        return self.people.mentions(names, self.sitting) if names else []

    def _move(self, member: str, hit: Hit, where: Span) -> None:
        move = hit.rule.value
        stance = _STANCES.get(move, "absent")
        if stance == "unknown" and member in self.sitting.absent and member in self._away:
            return
        if hit.group("direction") is not None:
            self._left.add(member)
            self._will_leave.discard(member)
        earlier = self._away.get(member)
        if not (move == "leaves" and earlier and earlier.stance == "abstain"):
            self._goes(member, move, Position(stance, where, hit.rule.id))

    def _goes(self, member: str, move: str, why: Position) -> None:
        self._away[member], self.voted = why, False
        if move in ("recused", "abstains"):
            self._recused.add(member)
        elif move == "partly":
            self._will_leave.add(member)

    def next_topic(self) -> None:
        """A member who sat out one item is back for the next item, even if the minutes omit it."""
        if self.voted:
            self.uncounted = False
            for member in [each for each in self._recused if not self._comes_back_later(each)]:
                self._returns(member)

    def _comes_back_later(self, member: str) -> bool:
        """Whether the next that the minutes say of a member is that they enter."""
        for turn in self._turns[self._at + 1 :]:
            if turn.member == member:
                return False
            for utterance in (*turn.asides, turn.utterance):
                for start, end in sentences(utterance.text, self.pack):
                    for hit, _ in self._notices(Span(utterance, start, end)):
                        if (member,) in self._mentions(hit, None):
                            return hit.rule.value == "returns"
        return False

    def _returns(self, member: str) -> None:
        for absentees in self._recused, self._left, self._will_leave:
            absentees.discard(member)
        if self._away.pop(member, None) and member not in self.sitting.present:
            self.sitting.present.append(member)


def members_in(text: str, sitting: Sitting, people: People, new: bool = False) -> list[str]:
    """The members that a text names in full, by surname or by seat."""
    return people.mentioned_in(text, sitting, new)
