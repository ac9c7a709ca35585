"""Stances as councils publish them: a row for each bill, a column for each party or member."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pledgetool.plugin import Row

from .delimited import write_csv
from .votes import by_vote


def write_matrix(rows: Iterable[Row], stream: BinaryIO) -> None:
    write_csv(_wide(rows), stream)


def write_matrix_xlsx(rows: Iterable[Row], stream: BinaryIO) -> None:
    from .xlsx import write_xlsx

    write_xlsx(_wide(rows), stream)


def _wide(rows: Iterable[Row]) -> Iterator[Row]:
    for vote, voters in by_vote(rows, "matrix"):
        named = ((row.get("member") or row.get("party"), row) for row in voters)
        cells = {str(name): _cell(row) for name, row in named if name}
        # People read a matrix, and to them a petition is adopted, not passed.
        if outcome := vote.pop("outcome", None):
            vote["result"] = outcome
        yield vote | cells | {"made_by": voters[0].get("made_by")}


def _cell(row: Row) -> str:
    """Only what a table or the minutes show stands unmarked."""
    basis = row.get("basis")
    return (
        f"{row['stance']} ({basis})" if basis in ("inferred", "predicted") else str(row["stance"])
    )
