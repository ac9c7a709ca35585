"""The lists of who voted which way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing.facts import Position, Side, Span, Stance, Vote, opposite
from pledgetool.assembly.parsing.people import People, Turn
from pledgetool.assembly.parsing.presence import members_in


def read_ballots(votes: Sequence[Vote], turns: Sequence[Turn], people: People) -> None:
    """Give each counted vote the lists of names printed between its question and the next."""
    if all(vote.method == "voice" for vote in votes):
        return
    order = {id(turn.utterance): position for position, turn in enumerate(turns)}
    for position, vote in enumerate(votes):
        if vote.method == "voice":
            continue
        later = (each.spans[0] for each in votes[position + 1 :] if each.spans != vote.spans)
        start = order[id(vote.spans[0].utterance)]
        during: dict[str, Position] = {}
        after: dict[str, Position] = {}
        for span, announced in _stretches(vote, next(later, None), turns, start):
            (after if announced else during).update(_lists(span, vote, people))
        # One list after the result may be the next bill's signers, unless the tally vouches for it.
        sides = {each.stance for each in (during | after).values()}
        if len(sides) > 1 or (vote.tally and len(after) in vote.tally[:2]):
            during |= after
        vote.ballots = during
        vote.sitting.present += [member for member in during if member not in vote.sitting.present]
        vote.away = {member: why for member, why in vote.away.items() if member not in during}


def _stretches(
    vote: Vote, limit: Span | None, turns: Sequence[Turn], first: int
) -> Iterator[tuple[Span, bool]]:
    """The text from the question to `limit`, and whether each part follows the result."""
    opening, result = vote.spans[0], vote.spans[-1]
    announced = False
    for position in range(first, len(turns)):
        utterance = turns[position].utterance
        if announced and turns[position].role != "text":
            return
        start = opening.end if position == first else 0
        at_limit = limit is not None and utterance is limit.utterance
        end = limit.start if limit and at_limit else len(utterance.text)
        if utterance is result.utterance:
            yield Span(utterance, start, result.start), False
            start, announced = result.end, True
        if turns[position].role != "member":
            yield Span(utterance, start, end), announced
        if at_limit:
            return


def _lists(span: Span, vote: Vote, people: People) -> dict[str, Position]:
    if columns := people.pack.search("ballot-columns", span.text):
        return _columns(columns, span, vote, people)
    ballots: dict[str, Position] = {}
    for hit in people.pack.find_all("ballot-list", span.text):
        stance = cast(Stance, hit.rule.value)
        asked = vote.put if hit.group("rose") else vote.proposed
        if stance != "abstain" and asked == "against":
            stance = opposite(cast(Side, stance))
        where = Span(span.utterance, *(span.start + at for at in hit.match.span()))
        members = members_in(hit.match["names"], vote.sitting, people, new=True)
        ballots.update(dict.fromkeys(members, Position(stance, where, hit.rule.id)))
    return ballots


def _columns(hit: Hit, span: Span, vote: Vote, people: People) -> dict[str, Position]:
    """Two lists side by side. Only a tally that they both match shows them to be read rightly."""
    if vote.tally is None or vote.tally.ayes is None or vote.tally.noes is None:
        return {}
    counts = {"for": vote.tally.ayes, "against": vote.tally.noes}
    sides = vote.proposed, opposite(vote.proposed)
    longer = max(sides, key=counts.__getitem__)
    where = Span(span.utterance, *(span.start + at for at in hit.match.span()))
    ballots: dict[str, Position] = {}
    for line in hit.match["names"].splitlines():
        members = members_in(line, vote.sitting, people)
        for member, side in zip(members, sides if len(members) > 1 else [longer], strict=False):
            ballots[member] = Position(side, where, hit.rule.id)
    return ballots if Counter(each.stance for each in ballots.values()) == Counter(counts) else {}
