"""What a published vote says of each party or member, as the fields of a row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pledgetool.assembly.cascade import Options
from pledgetool.assembly.messages import DEFAULT_LANGUAGE, Message
from pledgetool.assembly.messages.fields import in_language
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.outcomes import outcome_of
from pledgetool.assembly.tables.checksums import is_petition
from pledgetool.assembly.tables.printed import NO_VOTE, Mark, PublishedVote
from pledgetool.core.rows import Row

#: The basis and the stage of what a table gives.
PUBLISHED = "published"
SIDES = ("for", "against")


class Cell(NamedTuple):
    party: str | None
    member: str | None
    stance: str
    marks: Sequence[Mark] = ()
    basis: str = PUBLISHED
    rule: str = "table-mark"


def head(vote: PublishedVote, pack: Pack) -> Row:
    """The fields that say what the vote was."""
    petition = vote.question == "bill" and is_petition(vote, pack)
    return {
        "assembly": vote.assembly,
        "session": vote.session or None,
        "date": vote.date,
        "meeting": vote.meeting or pack.setting("formats.plenary"),
        "vote_id": vote.id,
        "bill": vote.bill,
        "title": vote.title,
        "question": vote.question,
        "result": vote.result,
        "outcome": vote.outcome or outcome_of(petition, vote.result, pack),
        "method": vote.method,
        "ayes": vote.ayes,
        "noes": vote.noes,
        "tie_break": vote.tie_break,
        "divided": _divided(vote),
    }


def _divided(vote: PublishedVote) -> bool | None:
    senses = {mark.sense for mark in vote.marks} - {NO_VOTE, "absent", "abstain"}
    opposed = senses & {"against", "seated", "other"}
    if "split" in senses or (opposed and ("for" in senses or vote.result == "passed")):
        return True
    if vote.ayes is not None and vote.noes is not None:
        return bool(vote.ayes and vote.noes)
    if vote.tie_break or vote.by_majority:
        return True
    return False if vote.unanimous or senses in ({"for"}, {"against"}) else None


def party_name(party: str | None, member: str | None, pack: Pack) -> str | None:
    """Each independent is a party of one."""
    hit = pack.search("party-independent", squeezed(party, pack)) if party and member else None
    if hit is None or hit.match[0] != hit.match.string:
        return party
    return str(pack.setting("parties.independent").format(party=party, member=member))


def cells(vote: PublishedVote, marks: Sequence[Mark], by: str) -> Iterator[Cell]:
    """By party, a member of no known party still gets a cell, as in rows from minutes."""
    groups: dict[tuple[str | None, str | None], list[Mark]] = {}
    for mark in marks:
        if mark.sense != NO_VOTE:
            alone = by == "member" or not mark.party
            groups.setdefault((mark.party, mark.member if alone else None), []).append(mark)
    unplaced = {mark.stance for mark in marks if not mark.party} & {*SIDES}
    for (party, member), own in groups.items():
        if len(own) == 1 and own[0].member == member:
            yield Cell(party, member, own[0].stance, own, own[0].basis)
            continue
        stance = "unknown" if vote.only_lists else together([mark.stance for mark in own])
        # Any member of no known party may be one of its own.
        sure = stance == "split" or unplaced <= {stance}
        bases = {mark.basis for mark in own} if sure else set()
        basis = bases.pop() if len(bases) == 1 else "inferred"
        yield Cell(party, member, stance, own, basis, "table-members")


def together(stances: Sequence[str]) -> str:
    """Those who voted decide a party's stance."""
    if "split" in stances or all(side in stances for side in SIDES):
        return "split"
    return next(each for each in ("unknown", *SIDES, "abstain", "absent") if each in stances)


def who(cell: Cell, by: str) -> Row:
    named = by == "member" or cell.member or not cell.party
    return {"party": cell.party, "member": cell.member} if named else {"party": cell.party}


def answer(vote: PublishedVote, cell: Cell, options: Options, pack: Pack) -> Row:
    known = cell.stance != "unknown"
    stage = PUBLISHED if cell.basis == PUBLISHED else "party_line"
    row: Row = {
        "stance": cell.stance,
        "basis": cell.basis if known else None,
        "stage": PUBLISHED if known else None,
        "rule": cell.rule if known else None,
        "confidence": pack.cascade.precision.get(stage) if known else None,
        "conflict": None,
    }
    if options.by == "party":
        others = (
            Message("member_stances.one", member=each.member, stance=each.stance, basis=each.basis)
            for each in cell.marks
            if each.member != cell.member and each.stance not in (cell.stance, "unknown")
        )
        row["member_stances"] = "; ".join(map(str, others)) or None
    if options.explain:
        reason = _reason(vote, cell)
        row["reason"], row["reason_code"] = reason and str(reason), reason and reason.saved()
        row["evidence"], row["grounds"] = evidence(vote, cell.marks), []
    return row if options.lang == DEFAULT_LANGUAGE else in_language(row, options.lang)


def evidence(vote: PublishedVote, marks: Sequence[Mark]) -> list[Row]:
    """An item for each place, which quotes the marks there with whose they are."""
    quoted: dict[tuple[str, str], list[str]] = {}
    for mark in marks:
        words = " ".join(f"{mark.member or mark.party} {mark.written}".split())
        quoted.setdefault((mark.file or vote.file, mark.place), []).append(words)
    if not marks:
        quoted[vote.file, vote.place] = [vote.outcome or vote.result or ""]
    return [
        {
            "file": file,
            "place": place,
            "speaker": None,
            "quote": f"{vote.label}: {', '.join(words)}",
        }
        for (file, place), words in quoted.items()
    ]


def _reason(vote: PublishedVote, cell: Cell) -> Message | None:
    if vote.doubt:
        return vote.doubt
    if not cell.marks:
        return Message("table.results-only")
    if cell.stance == "unknown":
        mark = next((each for each in cell.marks if each.stance == "unknown"), None)
        if mark is None:
            return Message("table.some-members")
        if mark.written or mark.gloss:
            return Message("table.no-stance", mark=mark.gloss or mark.written)
        return Message("table.empty-cell")
    if vote.turned:
        return Message("table.turned")
    if cell.basis == "inferred":
        return Message(f"table.inferred.{cell.rule}")
    gloss = {each.gloss for each in cell.marks if each.gloss}
    return Message("table.legend", words=tuple(sorted(gloss))) if gloss else None
