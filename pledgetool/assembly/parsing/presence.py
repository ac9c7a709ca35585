"""Who is out of the room, and who voted which way in a named ballot."""

from collections.abc import Mapping

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing.facts import Position, Sitting, Span, Stance
from pledgetool.assembly.parsing.people import People, Turn
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.names import name_key
from pledgetool.assembly.records.numerals import parse_number

#: Stage directions about leaving come within this many characters of the end of a speech.
SPEECH_TAIL = 200

# The minutes seldom say when a latecomer arrived.
_STANCES: dict[str, Stance] = {"abstains": "abstain", "late": "unknown"}


class Presence:
    """Follows members out of the room and back during one sitting."""

    def __init__(self, sitting: Sitting, people: People) -> None:
        self.sitting, self.people = sitting, people
        self.voted = False  # whether a vote was taken since someone last left
        self.uncounted = False  # whether some have left whom the minutes do not name
        self._away = {m: Position("absent", span, "roll") for m, span in sitting.absent.items()}
        self._president: str | None = None
        self._left: set[str] = set()  # seen to leave, as against absent all day
        self._recused: set[str] = set()  # out for this item only

    def away(self) -> Mapping[str, Position]:
        return dict(self._away)

    def presides(self, turn: Turn) -> None:
        """While a deputy is in the chair, the minutes do not say where the president is."""
        utterance = turn.utterance
        pack = self.people.pack
        if not pack.search("deputy-chair", squeezed(utterance.speaker or "", pack)):
            self._president = turn.member
        elif self._president:
            self._away.setdefault(
                self._president, Position("unknown", Span(utterance, 0, 0), "deputy")
            )
        if turn.member:
            self._returns(turn.member)

    def speaks(self, turn: Turn) -> None:
        if turn.member in self._away and turn.member not in self._recused:
            self._returns(turn.member)

    def read_directions(self, utterance: Utterance, speaker: str | None = None) -> None:
        """Read the stage directions that end a speech, or stand alone."""
        end = len(utterance.text)
        self._follow(Span(utterance, max(end - SPEECH_TAIL, 0), end), speaker, True)

    def read(self, sentence: Span) -> None:
        """Read a sentence of the chair."""
        self._follow(sentence, None, False)

    def _follow(self, span: Span, speaker: str | None, directions_only: bool) -> None:
        for hit in self.people.pack.find_all("presence", span.text):
            if directions_only and not hit.group("direction"):
                continue
            if hit.group("unnamed") or hit.group("all"):
                self.uncounted = hit.rule.value != "returns"
                self.voted &= not self.uncounted
            where = Span(span.utterance, *(span.start + at for at in hit.match.span()))
            members = self._members(hit, speaker)
            if hit.group("next"):
                members, where = self._named_after(where)
            for member in members:
                self._move(member, hit, where)

    def _named_after(self, notice: Span) -> tuple[list[str], Span]:
        """Whom the sentence after a notice names, and the span of both."""
        after = notice.utterance.text[notice.end : notice.end + SPEECH_TAIL]
        hit = self.people.pack.search("names-alone", after)
        if hit is None:
            return [], notice
        members = members_in(hit.group("names") or "", self.sitting, self.people)
        return members, notice._replace(end=notice.end + hit.match.end())

    def _members(self, hit: Hit, speaker: str | None) -> list[str]:
        if hit.group("self"):
            return [speaker] if speaker else []
        if hit.group("all"):
            return sorted(self._left | self._recused)
        return members_in(hit.group("names") or "", self.sitting, self.people)

    def _move(self, member: str, hit: Hit, where: Span) -> None:
        if hit.rule.value == "returns":
            self._returns(member)
            return
        self._away[member] = Position(_STANCES.get(hit.rule.value, "absent"), where, hit.rule.id)
        self.voted = False
        if hit.group("direction"):
            self._left.add(member)
        if hit.rule.value in ("recused", "abstains"):
            self._recused.add(member)

    def next_topic(self) -> None:
        """A member who sat out one item is back for the next item, even if the minutes omit it."""
        if self.voted:
            self.uncounted = False
            for member in list(self._recused):
                self._returns(member)

    def _returns(self, member: str) -> None:
        self._recused.discard(member)
        self._left.discard(member)
        if self._away.pop(member, None) and member not in self.sitting.present:
            self.sitting.present.append(member)


def members_in(text: str, sitting: Sitting, people: People, new: bool = False) -> list[str]:
    """The members that a text names in full, by surname or by seat."""
    found = people.named_in(text, sitting, new)
    keys = [name_key(member, people.pack) for member in found]
    for hit in people.pack.find_all("mentioned-member", text):
        name, seat = hit.group("name"), parse_number(hit.group("seat") or "", people.pack)
        # The end of a full name is not someone else's surname.
        if name and not any(
            key.endswith(name_key(name, people.pack)) or name_key(name, people.pack).endswith(key)
            for key in keys
        ):
            found += filter(None, [people.find(name, sitting)])
        elif seat:
            found += filter(None, [people.seats.get((sitting, seat))])
    return list(dict.fromkeys(found))
