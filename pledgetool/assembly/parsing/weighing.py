"""Weigh the claims of one speech against each other."""

from collections.abc import Sequence
from dataclasses import replace

from pledgetool.assembly.parsing.aim import Debate
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.facts import Bill, Question, Span

_COLLECTIVE = {Force.NAMED: Force.COLLECTIVE, Force.DECLARED: Force.DECLARED_COLLECTIVE}


def admitted(found: Sequence[Claim], debate: Debate) -> list[Claim]:
    """The claims that count, each with the bills that it is left with."""
    claims = _uncorrected([part for claim in _on_topic(found, debate) for part in _parts(claim)])
    claims = _last_words(claims)
    claims = _with_likewise([_as_remainder(claim, claims) for claim in claims])
    return _firm_enough(claims, debate.occasion.stage, debate.focus)


def _on_topic(claims: Sequence[Claim], debate: Debate) -> list[Claim]:
    """Where a speech opens on something else, a bare "I am against" may be on that."""
    declared = [claim for claim in claims if claim.force.is_declared]
    opening = [claim for claim in declared if claim.span == declared[0].span]
    strays = [claim for claim in opening if claim.stray and not claim.reference.bills]
    single = len(debate.focus) == 1
    doubted = {
        claim.stance
        for claim in strays
        if claim.reference.refers or not single or debate.is_on_requests()
    }
    return [
        claim
        for claim in claims
        # A reference that was not understood stays, to show that "the others" is not known.
        if (not claim.stray or (claim.reference.refers and not claim.reference.bills))
        and not (claim.is_vague and not claim.context and _may_be_stray(claim, doubted, single))
    ]


def _may_be_stray(claim: Claim, doubted: set[str], single: bool) -> bool:
    if single:
        return claim.stance in doubted and not claim.direct
    return bool(doubted)


def _uncorrected(claims: list[Claim]) -> list[Claim]:
    """A correction takes the place of the claim before it, if that took the other side."""
    kept: list[Claim] = []
    for claim in claims:
        slip = kept[-1] if kept and claim.corrects else None
        if slip and slip.stance != claim.stance and slip.question == claim.question:
            if claim.is_vague and not claim.context:
                kept[-1] = replace(claim, reference=slip.reference, bills=slip.bills)
                kept[-1].force, kept[-1].context = max(slip.force, claim.force), (slip.span,)
                continue
            slip.bills = [bill for bill in slip.bills if bill not in claim.bills]
        kept.append(claim)
    return kept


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
    firm = [c for c in claims if c.stance != "same" and c.force >= Force.OPENING]
    if len({claim.stance for claim in firm}) != 1:
        return [claim for claim in claims if claim.stance != "same"]
    return [
        replace(claim, stance=firm[0].stance, context=(firm[0].span,), likewise=True)
        if claim.stance == "same"
        else claim
        for claim in claims
    ]


def _firm_enough(claims: list[Claim], stage: str, focus: Sequence[Bill]) -> list[Claim]:
    """The claims that are firm enough for the kind of speech that they are in."""
    if stage not in ("debate", "poll") and not any(c.force.is_declared for c in claims):
        # In questions, a member's view counts only if it is plain which bill it is on.
        return [
            c
            for c in claims
            if c.force == Force.NAMED
            or (c.force == Force.COLLECTIVE and c.reference.this and len(focus) == 1)
            or (c.force == Force.BARE and len(focus) == 1 and not stage and _is_whole(c.span))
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
        or claim.reference.marks
        or (claim.force == Force.COLLECTIVE and not claim.reference.this)
        or (claim.force > Force.ASIDE and _is_on_another(claim, declared))
    ]


def _is_on_another(claim: Claim, declared: set[Bill]) -> bool:
    """Whether the speech has turned to one bill on which it has declared nothing."""
    return bool(claim.context) and len(claim.bills) == 1 and claim.bills[0] not in declared


def _is_whole(span: Span) -> bool:
    return span.text == span.utterance.text.strip()


def winners(claims: Sequence[Claim]) -> dict[tuple[Bill, Question], Claim]:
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
