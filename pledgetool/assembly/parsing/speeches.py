"""Weigh the claims of one speech, and give the stances that it states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claims import Claim, ClaimReader, Force
from pledgetool.assembly.parsing.facts import Bill, Facts, Gap, Question, Span, Statement
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.proceedings import Speech
from pledgetool.assembly.records.names import parse_speaker

#: A committee's report says that it is one within this many characters.
OPENING = 400

_DECLARED = (Force.OPENING, Force.DECLARED_COLLECTIVE, Force.DECLARED)
_COLLECTIVE = {Force.NAMED: Force.COLLECTIVE, Force.DECLARED: Force.DECLARED_COLLECTIVE}


def read_speech(speech: Speech, catalog: Catalog, parties: Parties, facts: Facts) -> None:
    """Add the stances that a speech states to `facts`, or note that a debate speech has none."""
    pack, utterance = catalog.pack, speech.turn.utterance
    text, statements = utterance.text, []
    if _reports(speech, pack):
        return
    if pack.search("stance", text) and not pack.search("committee-speech", text[:OPENING]):
        reader = ClaimReader(speech, catalog, parties, facts)
        claims = _last_words([part for claim in reader.claims() for part in _parts(claim)])
        claims = _with_likewise([_as_remainder(claim, claims) for claim in claims])
        if claims := _admitted(claims, speech, reader.focus):
            statements = list(_statements(claims, speech, _spoken_for(speech, parties)))
    if speech.stage == "debate" and not statements:
        statements = list(_as_called(speech, parties))
    facts.statements += statements
    if (
        speech.stage == "debate"
        and not statements
        and len(text) > pack.setting("speeches.shortest_debate")
    ):
        span = Span(utterance, *next(iter(sentences(text, pack)), (0, len(text))))
        facts.gaps.append(Gap("silent-speech", span.text, span))


def _reports(speech: Speech, pack: Pack) -> bool:
    """Whether the speaker passes on a committee's views."""
    speaker = parse_speaker(speech.turn.utterance.speaker, pack)
    as_chair = speech.sitting.plenary and speaker is not None and speaker.role == "committee-chair"
    return speech.stage == "report" or (as_chair and speech.stage != "debate")


def _as_called(speech: Speech, parties: Parties) -> Iterator[Statement]:
    """Small councils call each side in turn, and a speaker may not say again which they are on."""
    turns, bills = parties.people.turns[speech.sitting], set(speech.focus or speech.topic.table)
    votes = [v for v in speech.votes[speech.votes_before :] if not bills.isdisjoint(v.bills)]
    if [(vote.question, vote.put) for vote in votes] != [("bill", "for")]:
        return
    before = turns[turns.index(speech.turn) - 1]
    calls = parties.pack.find_every("side-called", before.utterance.text)
    call = max(calls, key=lambda hit: hit.match.start(), default=None)
    if before.role == "chair" and call and call.rule.value != "none":
        yield Statement(
            sitting=speech.sitting,
            member=speech.turn.member,
            parties=_spoken_for(speech, parties) or (),
            stance=cast(Any, call.rule.value),
            question="bill",
            bills=tuple(bill for bill in votes[0].bills if bill in bills),
            span=Span(before.utterance, call.match.start(), len(before.utterance.text.rstrip())),
            rule=call.rule.id,
        )


def _spoken_for(speech: Speech, parties: Parties) -> tuple[str, ...] | None:
    """The parties that a speech is made for; None if the speaker says that it is for none."""
    sitting, turn, pack = speech.sitting, speech.turn, parties.pack
    own = sitting.parties.get(turn.member or "")
    if own and own in sitting.independents:
        return (own,)
    if pack.search("speaks-alone", turn.utterance.text):
        return None
    if (represented := parties.represented(sitting, turn)) is not None:
        return represented
    usual = speech.stage == "poll" or pack.setting("parties.member_speaks_for_party")
    return (own,) if own and usual else ()


def _parts(claim: Claim) -> list[Claim]:
    """In "bill 1 and all the bills", only bill 1 has the force of a name."""
    found = claim.reference
    if found.count or not (found.named and found.implied):
        return [claim]
    force = _COLLECTIVE.get(claim.force, claim.force)
    named = [bill for bill in claim.bills if bill in found.named]
    others = [bill for bill in claim.bills if bill not in found.named]
    return [
        replace(claim, bills=named, reference=replace(found, implied=[])),
        replace(claim, bills=others, reference=replace(found, named=[]), force=force),
    ]


def _last_words(claims: Sequence[Claim]) -> list[Claim]:
    """A sentence that takes both sides on the same bills means the one that it ends with.

    If an earlier clause was plainly on those bills, the sentence was misread, and none counts.
    """
    clauses: dict[tuple[object, ...], list[Claim]] = {}
    for claim in claims:
        if claim.bills:
            clauses.setdefault((claim.span, claim.question, *claim.bills), []).append(claim)
    dropped: list[Claim] = []
    for rivals in clauses.values():
        last = max(reversed(rivals), key=lambda claim: claim.force > Force.ASIDE)
        overruled = [claim for claim in rivals if claim.stance != last.stance]
        misread = any(claim.direct and claim.force > Force.ASIDE for claim in overruled)
        dropped += rivals if misread else overruled
    return [claim for claim in claims if claim not in dropped]


def _as_remainder(claim: Claim, claims: Sequence[Claim]) -> Claim:
    """A stance on "the others" leaves out every bill that the speech names, however weakly."""
    found = claim.reference
    if not found.rest or found.named:
        return claim
    named = {bill for other in claims for bill in other.reference.named}
    left = [bill for bill in found.among if bill not in named]
    if found.count == len(left):
        return replace(claim, bills=left, reference=replace(found, count=None))
    return replace(claim, bills=[bill for bill in claim.bills if bill not in named])


def _with_likewise(claims: list[Claim]) -> list[Claim]:
    """A clause such as "the same goes for bill 2" takes the speech's stance, if it has only one."""
    stances = {c.stance for c in claims if c.stance != "same" and c.force >= Force.OPENING}
    if len(stances) != 1:
        return [claim for claim in claims if claim.stance != "same"]
    return [replace(c, stance=min(stances)) if c.stance == "same" else c for c in claims]


def _admitted(claims: list[Claim], speech: Speech, focus: Sequence[Bill]) -> list[Claim]:
    """The claims that are firm enough for the kind of speech that they are in."""
    if speech.stage not in ("debate", "poll") and not any(c.force in _DECLARED for c in claims):
        # In questions, a member's view counts only if it is plain which bill it is on.
        return [
            c
            for c in claims
            if c.force == Force.NAMED
            or (c.force == Force.COLLECTIVE and c.reference.this and len(focus) == 1)
            or (
                c.force == Force.BARE and len(focus) == 1 and not speech.stage and _is_whole(c.span)
            )
        ]
    declared = {bill for c in claims if c.force > Force.OPENING for bill in c.bills}
    if not declared:
        return claims
    # A closing "I speak against" does not widen what the speech has declared.
    return [
        claim
        for claim in claims
        if claim.force > Force.OPENING
        or claim.question != "bill"
        or claim.reference.named
        or (claim.force == Force.COLLECTIVE and not claim.reference.this)
        or (claim.force > Force.ASIDE and len(claim.bills) == 1 and claim.bills[0] not in declared)
    ]


def _is_whole(span: Span) -> bool:
    return span.text == span.utterance.text.strip()


def _statements(
    claims: Sequence[Claim], speech: Speech, parties: tuple[str, ...] | None
) -> Iterator[Statement]:
    winners = _winners(claims)
    for claim in claims:
        found = claim.reference
        bills = [bill for bill in claim.bills if winners.get((bill, claim.question)) is claim]
        scope = _scope(claim, bills, claims)
        if scope and (bills or found.count):
            yield Statement(
                sitting=speech.sitting,
                member=speech.turn.member,
                parties=() if parties is None else parties or tuple(filter(None, [claim.party])),
                stance=cast(Any, claim.stance),
                question=claim.question,
                bills=tuple(bills),
                span=claim.span,
                rule=claim.rule,
                scope=cast(Any, scope),
                alone=parties is None,
                count=found.count,
                among=tuple(found.among) if found.count else (),
            )


def _winners(claims: Sequence[Claim]) -> dict[tuple[Bill, Question], Claim]:
    """The firmest claim on each bill; none where equally firm ones disagree."""
    best: dict[tuple[Bill, Question], list[Claim]] = {}
    for claim in sorted(claims, key=_firmness, reverse=True):
        for bill in claim.bills:
            rivals = best.setdefault((bill, claim.question), [])
            if not rivals or _firmness(rivals[0]) == _firmness(claim):
                rivals.append(claim)
    return {key: found[0] for key, found in best.items() if len({c.stance for c in found}) == 1}


def _firmness(claim: Claim) -> tuple[int, bool, int]:
    """Of two collective names, "the others" is the weaker, and then the wider."""
    collective = claim.force in (Force.COLLECTIVE, Force.DECLARED_COLLECTIVE)
    return claim.force, not claim.reference.rest, -len(claim.bills) if collective else 0


def _scope(claim: Claim, bills: Sequence[Bill], claims: Sequence[Claim]) -> str | None:
    """None if the bills that an opposite claim left unnamed may be among `bills`."""
    if claim.reference.named:
        return "named"
    opposed = [
        other.reference
        for other in claims
        if other.stance != claim.stance
        and other.question == claim.question
        and other.force >= claim.force
    ]
    if any(
        other.open_ended or (other.refers and not (other.bills or other.count)) for other in opposed
    ):
        return None
    if any(other.count and not set(bills).isdisjoint(other.among) for other in opposed):
        return "rest"
    vague = claim.reference.this or not (claim.reference.refers or claim.reference.rest)
    return "named" if vague else "implied"
