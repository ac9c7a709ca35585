"""Turn what the cascade decided into output rows."""

from collections.abc import Iterator, Sequence

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Decision
from pledgetool.assembly.parsing.facts import Bill, Position, Span, Vote, Voter
from pledgetool.core.rows import Row

#: The stage of rows for members who were not in the room. The runner itself writes those.
ATTENDANCE = "attendance"
VOTED_TOGETHER = "voted-together"

_UNKNOWN = {"stance": "unknown", "basis": None, "stage": None, "rule": None, "confidence": None}


def rows(context: Context) -> Iterator[Row]:
    """A row for each bill of each vote, and each party or member but the chair."""
    facts = context.facts
    for vote in facts.votes:
        cells = list(_cells(context, vote))
        for bill in vote.bills:
            head = {
                "assembly": facts.assembly,
                "session": facts.session,
                "date": vote.date,
                "meeting": vote.sitting.meeting,
                "vote_id": vote.id,
                "bill": bill.number,
                "title": bill.title,
                "question": vote.question,
                "result": vote.result,
            }
            # On most votes every cell holds the same one decision, so its fields are made once.
            made: dict[tuple[int, int], Row] = {}
            for who, decision, found in cells:
                key = (id(decision), id(found) if len(found) > 1 else 0)
                if key not in made:
                    made[key] = _fields(context, vote, bill, decision, found)
                yield {**head, **who, **made[key]}


def _cells(
    context: Context, vote: Vote
) -> Iterator[tuple[Row, Decision | None, Sequence[Decision]]]:
    parties = vote.sitting.parties
    away = {} if context.options.stated_only else vote.away
    if context.options.by == "member":
        for voter in context.members(vote):
            found = context.findings(vote, voter)
            who = {"party": parties.get(voter.name), "member": voter.name}
            yield who, context.standing(found), found
        for member in vote.away:
            decision = _attendance(context, away[member]) if member in away else None
            yield {"party": parties.get(member), "member": member}, decision, ()
        return
    voting = context.parties(vote)
    for voter in voting:
        found = context.findings(vote, voter)
        said = (d for m in context.members_of(vote, voter) for d in context.findings(vote, m))
        heard = [*found, *(each for each in said if each.basis == "stated")]
        yield {"party": voter.name}, context.decided(vote, voter), heard
    for party, member in {parties[m]: m for m in away if m in parties}.items():
        if Voter("party", party) not in voting:
            # Others may belong to it unless every member's party is known.
            sure = all(each in parties for each in vote.members)
            yield {"party": party}, _attendance(context, away[member], sure), ()


def _attendance(context: Context, position: Position, sure: bool = True) -> Decision:
    stance, span, rule = position
    if stance == "unknown" or not sure:
        return Decision("absent", "predicted", ATTENDANCE, rule, None, (), "", None, (), 0)
    confidence = context.pack.cascade.precision.get(ATTENDANCE)
    return Decision(stance, "recorded", ATTENDANCE, rule, confidence, (span,), "", None, (), 0)


def _fields(
    context: Context, vote: Vote, bill: Bill, decision: Decision | None, found: Sequence[Decision]
) -> Row:
    if context.options.stated_only:
        found = [each for each in found if each.basis == "stated" and each.covers(bill)]
        decision = _as_stated(bill, decision, found)
    elif decision and not decision.covers(bill):
        decision = _for_another_bill(vote, bill, decision, found)
    if decision is None:
        return _unknown(context, None)
    if cause := _why_withheld(context, decision):
        return _unknown(context, cause)
    return _known(context, decision, found)


def _as_stated(
    bill: Bill, decision: Decision | None, stated: Sequence[Decision]
) -> Decision | None:
    if decision is None or decision.basis != "stated":
        return None
    return decision if decision.covers(bill) else next(iter(stated), None)


def _why_withheld(context: Context, decision: Decision) -> str | None:
    if decision.is_evidence or context.options.guess:
        return None
    least = context.pack.setting("cascade.min_confidence")
    if decision.confidence is not None and decision.confidence >= least:
        return None
    return f"a prediction by {decision.stage} is withheld: confidence under {least:g}"


def _unknown(context: Context, reason: str | None) -> Row:
    row: Row = {**_UNKNOWN, "conflict": None}
    return {**row, "reason": reason, "evidence": []} if context.options.explain else row


def _known(context: Context, decision: Decision, found: Sequence[Decision]) -> Row:
    conflicts = [
        each for each in found if each.is_evidence and decision.stance not in (each.stance, "split")
    ]
    described = dict.fromkeys(f"{each.basis} {each.stance} ({each.stage})" for each in conflicts)
    row: Row = {
        "stance": decision.stance,
        "basis": decision.basis,
        "stage": decision.stage,
        "rule": decision.rule,
        "confidence": None if decision.confidence is None else round(decision.confidence, 4),
        "conflict": "; ".join(described) or None,
    }
    if context.options.explain:
        row["reason"] = decision.reason or None
        contrary = dict.fromkeys(span for each in conflicts for span in each.evidence)
        row["evidence"] = [_quoted(span) for span in dict.fromkeys(_spans(decision))]
        row["evidence"] += [{**_quoted(span), "conflict": True} for span in contrary]
    return row


def _for_another_bill(
    vote: Vote, bill: Bill, decision: Decision, found: Sequence[Decision]
) -> Decision:
    """Bills voted together share a stance."""
    for each in found:
        if each.stance == decision.stance and each.is_evidence and each.covers(bill):
            return each
    source = next((each.label for each in vote.bills if decision.covers(each)), "")
    return decision._replace(
        basis="inferred" if decision.is_evidence else "predicted",
        rule=VOTED_TOGETHER,
        evidence=(*decision.evidence, *vote.spans[:1]),
        reason="; ".join(filter(None, (f"voted together with {source}", decision.reason))),
    )


def _spans(decision: Decision) -> Iterator[Span]:
    """The decision's own evidence, then that of what it rests on."""
    yield from decision.evidence
    for premise in decision.rests_on:
        yield from _spans(premise)


def _quoted(span: Span) -> Row:
    utterance = span.utterance
    return {
        "file": utterance.file,
        "place": span.place,
        "speaker": utterance.speaker,
        "quote": span.quote,
    }
