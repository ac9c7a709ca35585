"""Groups stance rows by the question that was voted on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from pledgetool.plugin import Row, UsageError

VOTE_FIELDS = (
    "assembly",
    "session",
    "date",
    "meeting",
    "vote_id",
    "bill",
    "title",
    "question",
    "result",
    "outcome",
    "method",
    "ayes",
    "noes",
    "tie_break",
)


def by_vote(rows: Iterable[Row], format: str) -> Iterator[tuple[Row, list[Row]]]:
    """Each vote's own fields, with its rows: one for each party or member."""

    def vote(row: Row) -> Row:
        if "stance" not in row or not ("party" in row or "member" in row):
            raise UsageError(f"the {format} format is for the results of `stance`")
        return {name: row[name] for name in VOTE_FIELDS if name in row}

    for fields, group in groupby(rows, vote):
        voters: dict[object, Row] = {}
        for row in group:
            voter = row.get("member") or row.get("party")
            # Two bills of one vote can both lack a number and a title.
            if voter in voters:
                yield fields, list(voters.values())
                voters = {}
            voters[voter] = row
        yield fields, list(voters.values())
