"""Who is out of the room, and who voted which way in a named ballot."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import cast

from pledgetool.minutes.records import Utterance
from pledgetool.parsing.facts import Position, Sitting, Span, Stance, Vote
from pledgetool.parsing.names import name_key
from pledgetool.parsing.numerals import parse_number
from pledgetool.parsing.people import People, Turn

#: Stage directions about leaving come within this many characters of the end of a speech.
SPEECH_TAIL = 200


class Presence:
    """Follows members out of the room and back during one sitting."""

    def __init__(self, sitting: Sitting, people: People) -> None:
        self.sitting, self.people = sitting, people
        self.voted = False  # whether a vote was taken since someone last left
        self._away = {m: Position("absent", span, "roll") for m, span in sitting.absent.items()}
        self._recused: set[str] = set()

    def away(self) -> Mapping[str, Position]:
        return dict(self._away)

    def speaks(self, turn: Turn) -> None:
        if turn.member in self._away and turn.member not in self._recused:
            self._returns(turn.member)
        self.read_directions(turn.utterance)

    def read_directions(self, utterance: Utterance) -> None:
        text = utterance.text
        tail = text[-SPEECH_TAIL:]
        if self.people.pack.may_match("presence", tail):
            self.read(Span(utterance, len(text) - len(tail), len(text)), directions_only=True)

    def read(self, span: Span, directions_only: bool = False) -> None:
        for hit in self.people.pack.find_all("presence", span.quote):
            if directions_only and not hit.group("direction"):
                continue
            where = Span(span.utterance, *(span.start + at for at in hit.match.span()))
            for member in members_in(hit.group("names") or "", self.sitting, self.people):
                if hit.rule.value == "returns":
                    self._returns(member)
                    continue
                stance: Stance = "abstain" if hit.rule.value == "abstains" else "absent"
                self._away[member] = Position(stance, where, hit.rule.id)
                self.voted = False
                if hit.rule.value == "recused":
                    self._recused.add(member)

    def next_topic(self) -> None:
        """A member with an interest is back for the next item, even if the minutes omit it."""
        if self.voted:
            for member in list(self._recused):
                self._returns(member)

    def _returns(self, member: str) -> None:
        self._recused.discard(member)
        if self._away.pop(member, None) and member not in self.sitting.present:
            self.sitting.present.append(member)


def members_in(text: str, sitting: Sitting, people: People, new: bool = False) -> list[str]:
    """The members that a text names in full, by surname or by seat."""
    found = people.named_in(text, sitting, new)
    keys = [name_key(member) for member in found]
    for hit in people.pack.find_all("mentioned-member", text):
        name, seat = hit.group("name"), parse_number(hit.group("seat") or "")
        # The end of a full name is not someone else's surname.
        if name and not any(
            key.endswith(name_key(name)) or name_key(name).endswith(key) for key in keys
        ):
            found += filter(None, [people.find(name, sitting)])
        elif seat:
            found += filter(None, [people.seats.get((sitting, seat))])
    return list(dict.fromkeys(found))


def read_ballots(votes: Sequence[Vote], turns: Sequence[Turn], people: People) -> None:
    """Give each counted vote the lists of names printed between its question and the next."""
    if all(vote.method == "voice" for vote in votes):
        return
    order = {id(turn.utterance): position for position, turn in enumerate(turns)}
    for vote, following in pairwise([*votes, None]):
        if vote is None or vote.method == "voice":
            continue
        first, last = vote.spans[0], vote.spans[-1]
        limit = following.spans[0] if following and following.spans[0] != first else None
        ballots: dict[str, Position] = {}
        ended = False
        for turn in turns[order[id(first.utterance)] :]:
            utterance = turn.utterance
            if ended and turn.role != "text":
                break
            start = first.end if utterance is first.utterance else 0
            end = limit.start if limit and utterance is limit.utterance else len(utterance.text)
            ballots.update(_lists(Span(utterance, start, end), vote, people))
            ended |= utterance is last.utterance
            if limit and utterance is limit.utterance:
                break
        # One list alone may be the signers of the next bill, unless the tally vouches for it.
        sides = {position.stance for position in ballots.values()}
        if len(sides) < 2 and not (vote.tally and len(ballots) in vote.tally[:2]):
            continue
        vote.ballots = ballots
        sitting = vote.sitting
        sitting.present += [member for member in ballots if member not in sitting.present]
        vote.away = {m: position for m, position in vote.away.items() if m not in ballots}


def _lists(span: Span, vote: Vote, people: People) -> dict[str, Position]:
    ballots = {}
    for hit in people.pack.find_all("ballot-list", span.utterance.text, span.start, span.end):
        side = hit.rule.value
        if side in ("for", "against") and vote.put == "against":
            side = "against" if side == "for" else "for"
        position = Position(
            cast(Stance, side), Span(span.utterance, *hit.match.span()), hit.rule.id
        )
        ballots.update(
            dict.fromkeys(members_in(hit.match["names"], vote.sitting, people, new=True), position)
        )
    return ballots
