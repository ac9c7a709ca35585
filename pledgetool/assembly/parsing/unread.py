"""A speech may declare a side in words that no rule knows. Then its other side is in doubt."""

from collections.abc import Iterator, Sequence

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.aim import OPPOSITE
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claims import Claim
from pledgetool.assembly.parsing.facts import Span


def beyond_doubt(claims: list[Claim], pack: Pack) -> list[Claim]:
    """Less the claims that may have taken over the bills of a declaration that was not read."""
    for sentence, side in _unread(claims, pack) if claims else ():
        claims = [
            claim
            for claim in claims
            if claim.stance != OPPOSITE[side]
            or (claim.span != sentence and claim.reference.named and claim.force.is_declared)
        ]
    return claims


def _unread(claims: Sequence[Claim], pack: Pack) -> Iterator[tuple[Span, str]]:
    utterance = claims[0].span.utterance
    sides = {OPPOSITE.get(claim.stance) for claim in claims}
    hits = [hit for hit in pack.find_all("bare-side", utterance.text) if hit.rule.value in sides]
    for bounds in sentences(utterance.text, pack) if hits else ():
        span = Span(utterance, *bounds)
        inside = [hit for hit in hits if span.start <= hit.match.start() < span.end]
        if not inside or not pack.search("debate-formula", span.text):
            continue
        read = [hit.match.span() for hit in pack.find_every("stance", span.text)]
        for hit in inside:
            at = hit.match.start() - span.start
            titles = (bill.title or "" for claim in claims for bill in claim.bills)
            in_title = any(span.text[at - 1 : at + 4] in title for title in titles)
            if not (in_title or any(start <= at < end for start, end in read)):
                yield span, hit.rule.value
