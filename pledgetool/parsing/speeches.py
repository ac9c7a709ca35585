"""Find a speaker's own stances in a speech."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, cast

from pledgetool.parsing import grammar
from pledgetool.parsing.catalog import Catalog
from pledgetool.parsing.chair import sentences
from pledgetool.parsing.facts import Bill, Facts, Gap, Question, Span, Statement, Vote
from pledgetool.parsing.parties import Parties
from pledgetool.parsing.proceedings import Speech
from pledgetool.parsing.references import Reference, Sentence, Setting

_OPPOSITE = {"for": "against", "against": "for"}
_QUESTIONS: dict[str, Question] = {grammar.AMENDMENT: "amendment", grammar.DEFERRAL: "deferral"}


class Force(IntEnum):
    """How firmly a clause ties a stance to a bill. Within a speech, the firmest counts."""

    ASIDE = 0  # "I am for it, but ..."
    BARE = 1  # "I am for it."
    COLLECTIVE = 2  # "I am for the budget."
    OPENING = 3  # "I speak in favour."
    DECLARED_COLLECTIVE = 4  # "I speak in favour of all the bills."
    NAMED = 5  # "I am for bill 1."
    DECLARED = 6  # "I speak in favour of bill 1."


@dataclass(slots=True)
class Claim:
    """A clause that takes a stance."""

    reference: Reference
    stance: str
    question: Question
    force: Force
    span: Span
    rule: str
    bills: list[Bill]
    party: str | None = None  # the speaker's party, if it is the clause's subject


def read_speech(speech: Speech, catalog: Catalog, parties: Parties, facts: Facts) -> None:
    """Add the stances that a speech states to `facts`, or note that a debate speech has none."""
    pack, turn = catalog.pack, speech.turn
    text = turn.utterance.text
    if speech.stage == "report" or not speech.topic.table:
        return
    claims = []
    if any(map(text.__contains__, pack.setting("speeches.cues"))) and not pack.search(
        "committee-speech", text, 0, 400
    ):
        claims = _Reader(speech, catalog, parties, facts).claims()
    statements = list(_statements(claims, speech, _spoken_for(speech, parties) if claims else ()))
    facts.statements += statements
    if (
        not statements
        and speech.stage == "debate"
        and len(text) > pack.setting("speeches.shortest_debate")
    ):
        span = Span(turn.utterance, *sentences(text, pack)[0])
        facts.gaps.append(Gap("silent-speech", span.quote, span))


def _spoken_for(speech: Speech, parties: Parties) -> tuple[str, ...]:
    sitting, turn, pack = speech.sitting, speech.turn, parties.pack
    own = sitting.parties.get(turn.member or "")
    if own and own in sitting.independents:
        return (own,)
    if pack.search("speaks-alone", turn.utterance.text):
        return ()
    if (represented := parties.represented(sitting, turn)) is not None:
        return represented
    usual = speech.stage == "poll" or pack.setting("parties.member_speaks_for_party")
    return (own,) if own and usual else ()


class _Reader:
    """Reads one speech, sentence by sentence."""

    def __init__(self, speech: Speech, catalog: Catalog, parties: Parties, facts: Facts) -> None:
        self.speech, self.catalog, self.facts, self.pack = speech, catalog, facts, catalog.pack
        self.parties = parties
        self.party = speech.sitting.parties.get(speech.turn.member or "")
        topic = speech.topic
        taken, self.votes = speech.votes[: speech.votes_before], speech.votes[speech.votes_before :]
        self.done = {bill for vote in taken if vote.question == "bill" for bill in vote.bills}
        self.table = [bill for bill in topic.table if bill not in self.done]
        self.focus = list(speech.focus or self.table)
        self.in_debate = speech.stage in ("debate", "poll")
        self._subject: list[Bill] = []  # the bills that the speech last turned to

    def claims(self) -> list[Claim]:
        utterance, pack = self.speech.turn.utterance, self.pack
        cues = [*pack.setting("speeches.cues"), *pack.setting("speeches.subject_cues")]
        claims: list[Claim] = []
        for position, (start, end) in enumerate(sentences(utterance.text, pack)):
            text = utterance.text[start:end]
            if any(map(text.__contains__, cues)) and not pack.search("not-own-view", text):
                claims += self._sentence(Span(utterance, start, end), position)
        claims = _fill_in_likewise(claims)
        if self.in_debate or any(
            c.force in (Force.OPENING, Force.DECLARED_COLLECTIVE, Force.DECLARED) for c in claims
        ):
            return claims
        # In questions, a member's view counts only if it names the bill.
        return [
            c
            for c in claims
            if c.force == Force.NAMED
            or (c.force == Force.COLLECTIVE and c.reference.this and len(self.focus) == 1)
        ]

    def _sentence(self, span: Span, position: int) -> Iterator[Claim]:
        # Committees discuss details, so after the first sentence "No. 5" alone is not a bill.
        bare = self.speech.sitting.plenary or position == 0
        setting = Setting(
            self.table, self._subject or self.focus, {}, False, bare, self._submitted_by
        )
        sentence = Sentence(span, self.catalog, setting, stances=True)
        references = sentence.references()
        trailing = references[-1] if references and references[-1].stance is None else None
        closes = bool(self.pack.search("debate-formula", sentence.text))
        carried: Reference | None = None
        for found in references:
            if found.stance is None or found.stance.hit is None:
                continue
            hit = found.stance.hit
            lead_in = sentence.text[found.lead_in : found.stance.start]
            own = found.refers or bool(found.marks) or found.rest
            if not own and (carried or (trailing and trailing.named and hit.group("declares"))):
                found = _borrow(found, carried or cast(Reference, trailing))
            foreign = not hit.group("debates") and self._foreign(lead_in, own)
            # Asked for a stance, a member ends with it, however the bill is described.
            closing = self.speech.stage == "poll" and not span.utterance.text[span.end :].strip()
            if hit.rule.value == "none" or (foreign and not closing):
                carried = found if found.refers else None
                continue
            carried = found if found.marks and found.refers else None
            subject = self._party_subject(sentence, found)
            if subject and subject != self.party and (self.party or not hit.group("declares")):
                continue  # what another party thinks
            if hit.rule.value == "same" and (not found.refers or found.this):
                continue
            if hit.group("continues") and not (own and (closes or self._concludes(references))):
                continue
            self.facts.gaps += sentence.gaps
            sentence.gaps = []
            direct = own and bool(self.pack.search("direct-object", lead_in))
            declared = bool(hit.group("declares") or (closes and hit.group("continues")))
            answer = (
                self.speech.stage == "poll"
                and position == 0
                and not found.lead_in
                and not lead_in.strip()
            )
            if claim := self._claim(found, span, declared or answer, direct):
                claim.party, claim.force = subject, Force.ASIDE if foreign else claim.force
                yield claim
        named = [bill for each in references for bill in each.named]
        if named and self.pack.search("turns-to", sentence.text):
            self._subject = named

    def _submitted_by(self, name: str, bills: list[Bill]) -> list[Bill]:
        sitting = self.speech.sitting
        party = self.parties.named(name, sitting.date)
        signers: dict[Bill, set[str | None]] = {}
        for each in self.facts.submissions:
            for bill in each.bills if each.question == "bill" else ():
                signers.setdefault(bill, set()).update(
                    each.parties, map(sitting.parties.get, each.members)
                )
        if signers.keys().isdisjoint(bills):
            # Bills that are voted together are supported or opposed together, whoever brought them.
            return bills if any(set(bills) <= set(vote.bills) for vote in self.votes) else []
        # A bill that most parties signed is not called one party's.
        most = len(set(sitting.parties.values())) / 2
        return [b for b in bills if party in signers.get(b, ()) and len(signers[b]) <= max(most, 1)]

    def _party_subject(self, sentence: Sentence, found: Reference) -> str | None:
        """The last party before the stance that is the subject of a clause."""
        assert found.stance
        text, date = sentence.text[: found.stance.start], self.speech.sitting.date
        for hit in reversed(list(self.pack.find_all("party-subject", text))):
            if hit.group("self"):
                return None
            if party := self.parties.subject(hit.match["party"], date):
                return party
        return None

    def _concludes(self, references: Sequence[Reference]) -> bool:
        hits = [each.stance.hit for each in references if each.stance and each.stance.hit]
        return not hits[-1].group("continues") and hits[-1].rule.value != "none"

    def _foreign(self, lead_in: str, after_bill: bool) -> bool:
        """Whether the stance is someone else's, or on something that is not the bill."""
        rules = self.pack.rules("stance-elsewhere")
        wanted = ("always", "after-bill" if after_bill else "alone")
        return any(rule.value in wanted and rule.search(lead_in) for rule in rules)

    def _claim(self, found: Reference, span: Span, declared: bool, direct: bool) -> Claim | None:
        assert found.stance and found.stance.hit
        hit = found.stance.hit
        stance, last = hit.rule.value, found.marks[-1:]
        question = _QUESTIONS.get(last, "bill")
        if stance == "defer":
            stance, question = "for", "deferral"
        bills = found.bills if found.refers else list(self.table) if found.rest else []
        if not found.refers and not found.rest:
            # "I speak against" is about what the chair opened the debate on.
            bills = list(self.speech.focus if declared else ()) or self._subject or self.focus
        # To name a bill that is done with is a slip, or history.
        bills = [bill for bill in bills if bill not in self.done]
        if found.this or not (found.refers or found.rest):
            force = (
                Force.OPENING
                if declared
                else Force.COLLECTIVE
                if found.refers or found.marks
                else Force.BARE
            )
            bills = self._unless_ambiguous(bills, stance, question, found.refers)
        elif found.named:
            force = Force.DECLARED if declared else Force.NAMED
        else:
            force = Force.DECLARED_COLLECTIVE if declared else Force.COLLECTIVE
        if hit.group("aside"):
            force = Force.ASIDE
        votes = [vote for vote in self.votes if not set(bills).isdisjoint(vote.bills)]
        if hit.group("verdict"):
            pass  # "it should be adopted" is about the bill, whatever was put
        elif last == grammar.REJECTION:
            stance = _OPPOSITE.get(stance, stance)
        elif last == grammar.REPORT or hit.group("objects"):
            return self._on_report(found, span, force, bills, votes)
        elif not direct and not last and votes and _inverts(votes):
            return None  # "against" may mean against the bill, or against what was put
        return Claim(found, stance, question, force, span, hit.rule.id, list(bills))

    def _on_report(
        self, found: Reference, span: Span, force: Force, bills: list[Bill], votes: list[Vote]
    ) -> Claim | None:
        """A stance on the committee's report is one on the bill, or its opposite."""
        assert found.stance and found.stance.hit
        rule = found.stance.hit.rule
        reports = {(vote.question, vote.report or vote.put) for vote in votes}
        if len(reports) != 1:
            return None
        question, side = reports.pop()
        if (
            side == "for"
            and question == "bill"
            and any(not v.report and v.result != "passed" for v in votes)
        ):
            return None  # the bill itself was put, so the report is not known
        stance = rule.value if side == "for" else _OPPOSITE.get(rule.value, rule.value)
        return Claim(found, stance, question, force, span, rule.id, bills)

    def _unless_ambiguous(
        self, bills: list[Bill], stance: str, question: Question, said: bool
    ) -> list[Bill]:
        """Without a name, a stance covers several bills only where it cannot mean fewer."""
        if len(bills) == 1 or bills == self._subject:
            return bills
        votes = [
            v for v in self.votes if v.question == question and not set(bills).isdisjoint(v.bills)
        ]
        if question != "bill" or len(votes) == 1:
            return [bill for bill in bills if bill in votes[0].bills] if len(votes) == 1 else []
        if stance == "for":
            return bills if said or self.speech.stage == "poll" else []
        contested = [vote for vote in votes if vote.support != "all"]
        if len(contested) == 1:
            return [bill for bill in bills if bill in contested[0].bills]
        return bills if said and len(contested) == len(votes) else []


def _inverts(votes: Sequence[Vote]) -> bool:
    """Whether what is put to the vote is the bill's rejection or deferral."""
    return any(v.put == "against" for v in votes) or all(v.question == "deferral" for v in votes)


def _fill_in_likewise(claims: list[Claim]) -> list[Claim]:
    """ "The same goes for bill 2" takes the stance of the speech, if it has only one."""
    stances = {c.stance for c in claims if c.stance != "same" and c.force >= Force.OPENING}
    if len(stances) != 1:
        return [claim for claim in claims if claim.stance != "same"]
    return [replace(c, stance=min(stances)) if c.stance == "same" else c for c in claims]


def _borrow(found: Reference, other: Reference) -> Reference:
    """`found` with the bills of another clause of its sentence."""
    return replace(other, marks="", stance=found.stance, lead_in=found.lead_in)


def _statements(
    claims: Sequence[Claim], speech: Speech, parties: tuple[str, ...]
) -> Iterator[Statement]:
    """Keep the firmest claim on each bill, and none where equally firm ones disagree."""
    if any(claim.force >= Force.DECLARED_COLLECTIVE for claim in claims):
        # A closing "I speak against" does not widen what the speech declared.
        declared = {b for c in claims if c.force >= Force.DECLARED_COLLECTIVE for b in c.bills}
        claims = [
            claim
            for claim in claims
            if claim.force > Force.OPENING
            or claim.question != "bill"
            or (claim.force == Force.COLLECTIVE and not claim.reference.this)
            or (
                len(claim.bills) == 1
                and claim.bills[0] not in declared
                and claim.force > Force.ASIDE
            )
        ]
    best: dict[tuple[Bill, Question], list[Claim]] = {}
    for claim in sorted(claims, key=_firmness, reverse=True):
        for bill in claim.bills:
            rivals = best.setdefault((bill, claim.question), [])
            if not rivals or _firmness(rivals[0]) == _firmness(claim):
                rivals.append(claim)
    for claim in claims:
        found = claim.reference
        rivals_of = ((bill, best[bill, claim.question]) for bill in claim.bills)
        bills = [
            b
            for b, rivals in rivals_of
            if rivals[0] is claim and len({r.stance for r in rivals}) == 1
        ]
        scope = "named" if found.named or claim.force in (Force.BARE, Force.OPENING) else "implied"
        # Bills that another clause left unnamed may be among these.
        unsure = [
            c.reference
            for c in claims
            if c.stance != claim.stance and c.force >= claim.force and c.question == claim.question
        ]
        if not found.named and any(each.open_ended for each in unsure):
            continue
        if not found.named and any(
            each.count and not set(bills).isdisjoint(each.among) for each in unsure
        ):
            scope = "rest"
        if bills or found.count:
            yield Statement(
                speech.sitting,
                speech.turn.member,
                parties or ((claim.party,) if claim.party else ()),
                cast(Any, claim.stance),
                claim.question,
                tuple(bills),
                claim.span,
                claim.rule,
                cast(Any, scope),
                found.count,
                tuple(found.among) if found.count else (),
            )


def _firmness(claim: Claim) -> tuple[int, bool, int]:
    """Of two collective names, "the others" is the weaker, and then the wider."""
    collective = claim.force in (Force.COLLECTIVE, Force.DECLARED_COLLECTIVE)
    return claim.force, not claim.reference.rest, -len(claim.bills) if collective else 0
