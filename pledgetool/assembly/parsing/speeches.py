"""Read a member's speech: what it is about, and the stances that it states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.aim import Debate
from pledgetool.assembly.parsing.calls import called_claims
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claim_reader import ClaimReader
from pledgetool.assembly.parsing.claims import Claim
from pledgetool.assembly.parsing.facts import Bill, Facts, Gap, Span, Speech, Statement
from pledgetool.assembly.parsing.grounds import Grounds
from pledgetool.assembly.parsing.parties import Parties
from pledgetool.assembly.parsing.proceedings import Occasion
from pledgetool.assembly.parsing.unread import beyond_doubt
from pledgetool.assembly.parsing.weighing import admitted, winners
from pledgetool.assembly.records.names import parse_speaker

#: A committee's report says that it is one within this many characters.
OPENING = 400


def read_speech(occasion: Occasion, catalog: Catalog, parties: Parties, facts: Facts) -> None:
    """Add a speech and the stances that it states to `facts`, or note a debate that has none."""
    pack, turn = catalog.pack, occasion.turn
    text = turn.utterance.text
    debate = Debate(occasion, parties, facts.submissions)
    stage = "report" if _reports(occasion, pack) else occasion.stage or None
    whole = Span(turn.utterance, 0, len(text))
    speech = Speech(occasion.sitting, turn.member, whole, tuple(debate.focus), cast(Any, stage))
    facts.speeches.append(speech)
    if stage == "report":
        return
    reader, claims = ClaimReader(debate, catalog), []
    if pack.search("stance", text) and not pack.search("committee-speech", text[:OPENING]):
        claims = admitted(beyond_doubt(list(reader.claims()), pack), debate)
    if stage == "debate" and (not winners(claims) or _may_be_on_report(claims, debate)):
        claims = called_claims(reader) or claims
    spoken_for = _spoken_for(occasion, parties) if claims else ()
    statements = list(_statements(claims, speech, spoken_for, Grounds(reader, claims)))
    if any(claim.corrects for claim in claims):
        _take_back(statements, facts)
    facts.statements += _despite_amendment(statements, debate)
    facts.gaps += reader.gaps
    is_long = len(text) > pack.setting("speeches.shortest_debate")
    if stage == "debate" and is_long and not statements:
        span = Span(turn.utterance, *next(iter(sentences(text, pack)), (0, len(text))))
        facts.gaps.append(Gap("silent-speech", span.text, span))


def _may_be_on_report(claims: Sequence[Claim], debate: Debate) -> bool:
    """If so, the chair's call says better than the speech what its side is on."""
    return debate.is_contrary() and not any(c.direct or c.reference.marks for c in claims)


def _reports(occasion: Occasion, pack: Pack) -> bool:
    """Whether the speaker passes on a committee's views."""
    speaker = parse_speaker(occasion.turn.utterance.speaker, pack)
    as_chair = occasion.sitting.plenary and speaker and speaker.role == "committee-chair"
    return occasion.stage == "report" or (bool(as_chair) and occasion.stage != "debate")


def _take_back(corrections: Sequence[Statement], facts: Facts) -> None:
    """A member who corrects themselves withdraws what they had said of those bills that day."""
    for new in corrections:
        for at, old in enumerate(facts.statements):
            theirs = new.member and (old.sitting, old.member) == (new.sitting, new.member)
            if theirs and old.question == new.question and old.stance != new.stance:
                left = tuple(bill for bill in old.bills if bill not in new.bills)
                facts.statements[at] = replace(old, bills=left)
    facts.statements[:] = [each for each in facts.statements if each.bills or each.count]


def _despite_amendment(statements: Sequence[Statement], debate: Debate) -> Iterator[Statement]:
    """Whoever opposes a bill as brought, and gets it amended, then votes on another text."""
    for each in statements:
        votes = debate.votes_on(each.bills) if each.stance == "against" else ()
        passed = (v for v in votes if (v.question, v.result) == ("amendment", "passed"))
        amended = {bill for vote in passed if not vote.partial for bill in vote.bills}
        if not amended or each.question != "bill":
            yield each
            continue
        opposed = {
            bill
            for other in statements
            if (other.question, other.stance) == ("amendment", "against")
            for bill in other.bills
        }
        if left := tuple(b for b in each.bills if b not in amended or b in opposed):
            yield replace(each, bills=left)


def _spoken_for(occasion: Occasion, parties: Parties) -> tuple[str, ...] | None:
    """The parties that a speech is made for; None if the speaker says that it is for none."""
    sitting, turn, pack = occasion.sitting, occasion.turn, parties.pack
    own = sitting.parties.get(turn.member or "")
    if own and own in sitting.independents:
        return (own,)
    if pack.search("speaks-alone", turn.utterance.text):
        return None
    if (represented := parties.represented(sitting, turn)) is not None:
        return represented
    usual = occasion.stage == "poll" or pack.setting("parties.member_speaks_for_party")
    return (own,) if own and usual else ()


def _statements(
    claims: Sequence[Claim], speech: Speech, parties: tuple[str, ...] | None, grounds: Grounds
) -> Iterator[Statement]:
    firmest = winners(claims)
    for claim in claims:
        found = claim.reference
        bills = [bill for bill in claim.bills if firmest.get((bill, claim.question)) is claim]
        scope = _scope(claim, bills, claims)
        if scope and (bills or found.count):
            yield Statement(
                sitting=speech.sitting,
                member=speech.member,
                parties=() if parties is None else parties or tuple(filter(None, [claim.party])),
                stance=cast(Any, claim.stance),
                question=claim.question,
                bills=tuple(bills),
                span=claim.words,
                rule=claim.rule,
                scope=cast(Any, scope),
                alone=parties is None,
                count=found.count,
                among=tuple(found.among) if found.count else (),
                speech=speech,
                context=() if claim.likewise else claim.context,
                grounds=grounds,
            )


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
    return "named" if claim.is_vague else "implied"
