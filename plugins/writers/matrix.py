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
        cells = {str(row.get("member") or row.get("party")): _cell(row) for row in voters}
        yield vote | cells | {"made_by": voters[0].get("made_by")}


def _cell(row: Row) -> str:
    """Only what the minutes show stands unmarked."""
    basis = row.get("basis")
    return (
        f"{row['stance']} ({basis})" if basis in ("inferred", "predicted") else str(row["stance"])
    )
