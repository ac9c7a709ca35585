"""Turn what the cascade decided into output rows."""

from collections.abc import Iterator, Sequence

from pledgetool.assembly.cascade.cells import Cell, cells, on_bill
from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Decision
from pledgetool.assembly.messages import DEFAULT_LANGUAGE, Message
from pledgetool.assembly.messages.fields import in_language
from pledgetool.assembly.parsing.descriptions import passages, submitters
from pledgetool.assembly.parsing.facts import Bill, Span, Vote
from pledgetool.assembly.records.outcomes import outcome_of
from pledgetool.core.rows import Row

_UNKNOWN: Row = {"stance": "unknown", **dict.fromkeys(["basis", "stage", "rule", "confidence"])}


def rows(context: Context) -> Iterator[Row]:
    """A row for each bill of each vote, and each party or member but the chair."""
    said = passages(context.facts, context.pack) if context.options.describe else None
    for vote in context.facts.votes:
        of_vote = [(cell, _likeness(cell)) for cell in cells(context, vote)]
        for bill in vote.bills:
            head = _head(context, vote, bill)
            if said is not None:
                head["passages"], head["proponent"] = said.get(bill, []), bill.proponent
                head["submitters"] = submitters(context.facts, vote, bill)
            # On most votes every cell holds the same one decision, so its fields are made once.
            made: dict[object, Row] = {}
            for cell, likeness in of_vote:
                if likeness not in made:
                    made[likeness] = _fields(context, bill, on_bill(context, vote, bill, cell))
                yield {**head, **cell.who, **made[likeness]}


def _likeness(cell: Cell) -> object:
    """Equal for cells whose fields are."""
    plain = len(cell.found) <= 1 and all(each is cell.decision for _, each in cell.members)
    return (id(cell.decision), "member" in cell.who) if plain else id(cell)


def _head(context: Context, vote: Vote, bill: Bill) -> Row:
    return {
        "assembly": context.facts.assembly,
        "session": context.facts.session,
        "date": vote.date,
        "meeting": vote.sitting.meeting,
        "vote_id": vote.id,
        "bill": bill.number,
        "title": bill.title,
        "question": vote.question,
        "result": vote.result,
        "outcome": _outcome(context, vote, bill),
        "method": None if vote.method == "unknown" else vote.method,
        "ayes": vote.tally.ayes if vote.tally else None,
        "noes": vote.tally.noes if vote.tally else None,
        "tie_break": vote.casting is not None,
        "divided": vote.support and vote.support not in ("all", "none"),
    }


def _outcome(context: Context, vote: Vote, bill: Bill) -> str | None:
    if vote.partial:
        hits = (context.pack.search("outcome-partial", span.text) for span in vote.spans)
        return next((hit.match[0] for hit in hits if hit and vote.result == "passed"), None)
    is_petition = bill.series == "petition" and vote.question == "bill"
    return outcome_of(is_petition, vote.result, context.pack)


def _fields(context: Context, bill: Bill, cell: Cell) -> Row:
    options = context.options
    withheld = cell.decision and _why_withheld(context, cell.decision)
    shown = None if withheld else cell.decision
    conflicts = _conflicts(shown, cell.found) if shown else []
    # A party's row also shows what its members did, unless it says as much itself.
    settled = shown.stance if shown and shown.is_evidence else None
    members = [(name, each) for name, each in cell.members if each.stance != settled]
    row: Row = (_answer(shown) if shown else _UNKNOWN) | {"conflict": _conflict(conflicts)}
    if options.by == "party":
        row["member_stances"] = _member_stances(members)
    if options.explain:
        reason = shown.reason if shown else withheld
        row["reason"] = str(reason) if reason else None
        row["reason_code"] = reason.saved() if isinstance(reason, Message) else None
        row["evidence"] = _evidence(shown, conflicts, members)
        row["grounds"] = _grounds(bill, shown, cell.found) if shown else []
    return row if options.lang == DEFAULT_LANGUAGE else in_language(row, options.lang)


def _why_withheld(context: Context, decision: Decision) -> Message | None:
    if decision.is_evidence or context.options.guess:
        return None
    least = context.pack.setting("cascade.min_confidence")
    if decision.confidence is not None and decision.confidence >= least:
        return None
    return Message("reason.withheld", stage=decision.stage, least=least)


def _answer(decision: Decision) -> Row:
    return {
        "stance": decision.stance,
        "basis": decision.basis,
        "stage": decision.stage,
        "rule": decision.rule,
        "confidence": None if decision.confidence is None else round(decision.confidence, 4),
    }


def _conflicts(decision: Decision, found: Sequence[Decision]) -> list[Decision]:
    return [
        each for each in found if each.is_evidence and decision.stance not in (each.stance, "split")
    ]


def _conflict(conflicts: Sequence[Decision]) -> str | None:
    parts = (
        Message("conflict.finding", basis=each.basis, stance=each.stance, stage=each.stage)
        for each in conflicts
    )
    return "; ".join(map(str, dict.fromkeys(parts))) or None


def _member_stances(members: Sequence[tuple[str, Decision]]) -> str | None:
    parts = (
        Message("member_stances.one", member=name, stance=each.stance, basis=each.basis)
        for name, each in members
    )
    return "; ".join(map(str, parts)) or None


def _evidence(
    shown: Decision | None, conflicts: Sequence[Decision], members: Sequence[tuple[str, Decision]]
) -> list[Row]:
    own = dict.fromkeys(_spans(shown) if shown else ())
    contrary = dict.fromkeys(span for each in conflicts for span in each.evidence)
    own |= {span: None for _, each in members for span in each.evidence if span not in contrary}
    return [*map(_quoted, own), *({**_quoted(span), "conflict": True} for span in contrary)]


def _grounds(bill: Bill, shown: Decision, found: Sequence[Decision]) -> list[str]:
    """From the first speech for that side that gives any, even where the record decides the row."""
    for each in found if shown.is_evidence else ():
        said = each.statement if each.stance == shown.stance and each.covers(bill) else None
        if said and (spans := said.grounds(bill, said.stance)):
            return [span.quote for span in spans]
    return []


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
