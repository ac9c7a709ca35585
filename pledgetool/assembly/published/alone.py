"""Rows from a published table, where there are no minutes to join it to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from pledgetool.assembly.cascade import Options
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.published.cells import Cell, answer, cells, head, party_name, who
from pledgetool.assembly.records.inputs import Roster
from pledgetool.assembly.records.outcomes import vote_id
from pledgetool.assembly.tables.printed import Mark, PublishedVote
from pledgetool.core.rows import Row


def table_rows(
    votes: Iterable[PublishedVote],
    roster: Roster | None,
    options: Options,
    pack: Pack,
    taken: Iterable[str] = (),
) -> Iterator[Row]:
    """One session's rows. A bill with only a result has one row, of no party or member."""
    ids = Counter(taken)
    for vote in votes:
        about = head(vote, pack)
        about["vote_id"] = vote.id or vote_id(
            vote.date or vote.session, vote.label, vote.question, ids
        )
        marks = [placed(mark, roster, vote.date, pack) for mark in vote.marks]
        # Most cells of a vote have the same answer, unless each is explained.
        made: dict[object, Row] = {}
        for cell in list(cells(vote, marks, options.by)) or [Cell(None, None, "unknown")]:
            plain = len(cell.marks) == 1 and not options.explain
            key = (cell.stance, cell.basis, cell.rule) if plain else cell[:2]
            if key not in made:
                made[key] = answer(vote, cell, options, pack)
            yield {**about, **who(cell, options.by), **made[key]}


def placed(mark: Mark, roster: Roster | None, date: str | None, pack: Pack) -> Mark:
    """The mark with its party as rows name it."""
    if not mark.member:
        return mark
    party = mark.party or (roster.under(pack).party_of(mark.member, date) if roster else None)
    party = party_name(party, mark.member, pack)
    return mark if party == mark.party else mark._replace(party=party)
