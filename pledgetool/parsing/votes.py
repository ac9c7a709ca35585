"""Turn a question and its announced result into votes on bills."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from pledgetool.minutes.records import Utterance
from pledgetool.packs import Hit, Pack
from pledgetool.parsing import grammar
from pledgetool.parsing.catalog import Catalog, classes_of
from pledgetool.parsing.chair import decision_in
from pledgetool.parsing.facts import (
    Bill,
    Facts,
    Gap,
    Method,
    Position,
    Question,
    Side,
    Sitting,
    Span,
    Tally,
    Vote,
    opposite,
)
from pledgetool.parsing.numerals import parse_number
from pledgetool.parsing.references import Reference
from pledgetool.parsing.topics import Topic, is_placeholder

_SIDES: dict[str, Side] = {"pass": "for", "partial": "for", "reject": "against"}
_CARRIED = {"all": True, "majority": True, "minority": False, "none": False}

#: How much of the end of a member's motion says what is moved, in characters.
MOTION_TAIL = 200


class Spoken(NamedTuple):
    """A sentence of the chair, read."""

    span: Span
    text: str  # without titles
    reference: Reference
    bills: tuple[Bill, ...]


@dataclass
class Division:
    """A vote as far as it has been read."""

    called: Spoken | None = None  # "we now vote on ..."
    report: str | None = None  # "the committee's report is to ..."
    motion: Utterance | None = None  # the last thing a member said
    put: list[Spoken] = field(default_factory=list)
    method: Method = "unknown"
    noes_asked: bool = False
    objected: bool = False
    support: tuple[Hit, Span] | None = None
    ayes: int | None = None
    noes: int | None = None
    counted: Span | None = None
    announced: Spoken | None = None
    rule: str = ""
    away: Mapping[str, Position] | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.put or self.support or self.counted or self.called)

    def ask(self, subject: list[Spoken], hit: Hit) -> None:
        self.put, self.method = subject, cast(Method, hit.rule.value)
        self.noes_asked = bool(hit.group("noes"))
        self.objected, self.support = False, None

    def count(self, hit: Hit, span: Span) -> None:
        ayes, noes = hit.group("ayes"), hit.group("noes")
        self.ayes = parse_number(ayes) if ayes else self.ayes
        self.noes = parse_number(noes) if noes else self.noes
        self.counted = span

    def backing(self) -> str | None:
        """How many took the side that was asked to stand."""
        support = self.support[0].rule.value if self.support else None
        if self.ayes is not None and self.noes is not None and self.ayes + self.noes:
            if not self.noes or not self.ayes:
                return "all" if self.ayes else "none"
            if not support:
                return (
                    "tie"
                    if self.ayes == self.noes
                    else "majority"
                    if self.ayes > self.noes
                    else "minority"
                )
        return "majority" if support == "all" and self.objected else support


def conclude(
    division: Division,
    topic: Topic,
    sitting: Sitting,
    chair: str | None,
    catalog: Catalog,
    facts: Facts,
) -> list[Vote]:
    """The votes that a division amounts to: none if procedural, two if its reports differ."""
    pack = catalog.pack
    announced = division.announced
    last = announced.span if announced else division.support[1] if division.support else None
    assert last
    proposed = _proposed(division, topic, pack)
    hit = decision_in(announced.text, pack) if announced else None
    outcome = hit.rule.value if hit else None
    if proposed in (None, "report") and outcome in ("procedure", "defer"):
        proposed = outcome if division.backing() != "minority" else proposed
    if proposed is None and announced and pack.search("topic-business", announced.text):
        proposed = "procedure"
    if proposed is None and outcome == "motion":
        proposed = "procedure"
    voiced = division.method == "voice" and not division.objected
    if proposed == "procedure" or not (proposed or outcome) or (proposed == "defer" and voiced):
        facts.procedural_votes.append(last)
        if proposed == "defer":
            topic.settle(_bills(division, topic))
        return []

    topic.complete(catalog)
    bills = [bill for bill in _bills(division, topic) if not is_placeholder(bill, pack)]
    if not bills and (topic.business or (proposed == "defer" and not topic.table)):
        facts.procedural_votes.append(last)
        return []
    question = _question(division, proposed, voiced)
    votes = []
    groups = _by_side(bills, proposed, outcome, division, topic, catalog)
    for verdict, group in groups.items():
        if verdict == "defer" and voiced:
            facts.procedural_votes.append(last)
        elif verdict:
            asked: Question = "deferral" if verdict == "defer" else question
            votes.append(
                _vote(
                    division,
                    sitting,
                    chair,
                    group,
                    asked,
                    verdict,
                    outcome if len(groups) == 1 else None,
                    pack,
                )
            )
    if not bills or None in groups or _incomplete(division, bills):
        words = [*(each.span.quote for each in division.put), last.quote]
        facts.gaps.append(Gap("untied-vote", "".join(words), last))
    # The bill itself is still to come after an amendment, or a deferral that failed.
    if question == "bill" and not any(
        v.question == "deferral" and v.result != "passed" for v in votes
    ):
        topic.settle(bills)
    elif bills:
        topic.turn_to(bills)
    topic.votes += votes
    return votes


def _proposed(division: Division, topic: Topic, pack: Pack) -> str | None:
    """What the question proposed: to pass, reject, defer, follow the report, or procedure."""
    sentences = [*reversed(division.put), *filter(None, [division.called])]
    hit = next(filter(None, (decision_in(each.text, pack) for each in sentences)), None)
    if hit is None or hit.rule.value != "motion":
        return hit.rule.value if hit else None
    on_table = (classes_of(bill.title or "", pack) for bill in topic.focus or topic.open_bills())
    if _amends(division) or any("motion" in classes for classes in on_table):
        return "pass"
    # A motion from the floor: it is what the chair's announcement, or the mover, says it is.
    moved = division.motion.text[-MOTION_TAIL:] if division.motion else ""
    carried = _CARRIED.get(division.backing() or "")
    for text in (division.announced.text if division.announced and carried else "", moved):
        hit = decision_in(text, pack)
        if hit and hit.rule.value != "motion":
            return "procedure" if hit.rule.value == "reject" else hit.rule.value
    return "procedure"


def _spoken(division: Division) -> list[Spoken]:
    return [*reversed(division.put), *filter(None, [division.called, division.announced])]


def _amends(division: Division) -> bool:
    for each in _spoken(division):
        marks = [m for m in each.reference.marks if m in (grammar.AMENDMENT, grammar.ORIGINAL)]
        if marks:
            return marks[-1] == grammar.AMENDMENT
    return False


def _question(division: Division, proposed: str | None, voiced: bool) -> Question:
    if proposed == "defer":
        return "deferral"
    # To adopt only a petition's purport is, when contested, an alternative to adopting it.
    return "amendment" if _amends(division) or (proposed == "partial" and not voiced) else "bill"


def _bills(division: Division, topic: Topic) -> Sequence[Bill]:
    """The bills voted on, from the surest sign there is."""
    announced = division.announced
    for each in _spoken(division):
        if each is announced and topic.focus:
            # A slip of the tongue can name a bill that is done with, or not before the house.
            slipped = all(b in topic.settled or b not in topic.table for b in each.bills)
            if slipped or each.reference.count:
                break
        if each.bills:
            return each.bills
        found = each.reference
        if each is not announced and not found.this and (found.implied or found.open_ended):
            return found.implied
    if topic.focus:
        return topic.focus
    left = topic.open_bills()
    several = any(each.reference.rest or each.reference.implied for each in _spoken(division))
    return left if len(left) == 1 or not topic.settled or (several and _plural(division)) else ()


def _plural(division: Division) -> bool:
    return any(not each.reference.this for each in _spoken(division) if each.reference.refers)


def _incomplete(division: Division, bills: Sequence[Bill]) -> bool:
    return any((each.reference.count or 0) > len(bills) for each in _spoken(division))


def _by_side(
    bills: Sequence[Bill],
    proposed: str | None,
    outcome: str | None,
    division: Division,
    topic: Topic,
    catalog: Catalog,
) -> dict[str | None, list[Bill]]:
    """The bills by what was proposed for them; under None, those where that cannot be told."""
    if not bills:
        return {}
    if proposed not in (None, "report"):
        return {proposed: list(bills)}
    carried = _CARRIED.get(division.backing() or "", True)
    stated = decision_in(division.report, catalog.pack) if division.report else None
    if outcome in _SIDES and (carried or not stated):
        passed = _SIDES[outcome] == "for"
        return {outcome if carried else "reject" if passed else "pass": list(bills)}
    if stated and stated.rule.value in (*_SIDES, "defer"):
        return {stated.rule.value: list(bills)}
    verdicts = topic.verdicts(catalog)
    groups: dict[str | None, list[Bill]] = {}
    for bill in bills:
        found = verdicts.get(bill) or verdicts.get(None, set())
        # A chair would say so if the executive lost a bill, and no member's own is rejected by all.
        unopposed = bill.proponent == "member" and division.backing() == "all"
        if not found and (bill.proponent == "executive" or unopposed):
            found = {"pass"}
        verdict = min(found) if len(found) == 1 else None
        groups.setdefault(verdict, []).append(bill)
    return groups


def _vote(
    division: Division,
    sitting: Sitting,
    chair: str | None,
    bills: Sequence[Bill],
    question: Question,
    proposed: str,
    outcome: str | None,
    pack: Pack,
) -> Vote:
    side = _SIDES.get(proposed, "for")
    support = division.backing()
    put = opposite(side) if division.noes_asked else side
    carried = _CARRIED.get(support or "")
    result: Any = None if carried is None else "passed" if carried == (put == "for") else "rejected"
    if outcome in _SIDES and question != "deferral" and (question == "bill" or result is None):
        result = "passed" if _SIDES[outcome] == "for" else "rejected"
    tally = None
    if division.counted:
        counts = (division.ayes, division.noes)
        tally = Tally(*(counts if side == "for" else counts[::-1]), division.counted)
    spoken = [*filter(None, [division.called]), *division.put]
    spans = [each.span for each in spoken]
    spans += filter(None, [division.counted, division.support and division.support[1]])
    spans += [division.announced.span] if division.announced else []
    stated = decision_in(division.report, pack) if division.report else None
    return Vote(
        id="",
        sitting=sitting,
        bills=tuple(bills),
        question=question,
        method=division.method,
        result=result,
        put=put,
        support=cast(Any, support),
        rule=division.support[0].rule.id if division.support else division.rule,
        spans=tuple(dict.fromkeys(spans)),
        chair=chair,
        tally=tally,
        away=division.away or {},
        report=_SIDES.get(stated.rule.value) if stated else None,
    )
