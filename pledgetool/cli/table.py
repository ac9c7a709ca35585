"""Rows as a table on the terminal."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pledgetool.cli.messages import printable
from pledgetool.plugin import Row

# Rich lays out the whole table before printing, which is slow for long ones.
MOST_ROWS = 2000


def cell(value: Any) -> Text:
    """Any value as plain text, never as markup."""
    if isinstance(value, Text):
        return value
    if value is None:
        return Text("-", style="dim")
    if isinstance(value, float):
        return Text(f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}")
    return Text(printable(str(value)))


def show_table(
    rows: Iterable[Row], columns: Sequence[str] | None = None, title: str | None = None
) -> None:
    """Without `columns`, shows every field but `made_by`. Columns with no value are left out."""
    remaining = iter(rows)
    shown = list(islice(remaining, MOST_ROWS))
    if columns is None:
        columns = list({name: None for row in shown for name in row if name != "made_by"})
    columns = [name for name in columns if any(row.get(name) is not None for row in shown)]
    table = Table(box=box.SIMPLE_HEAD, title=cell(title) if title else None, pad_edge=False)
    for name in columns:
        numeric = all(isinstance(row.get(name), int | float | None) for row in shown)
        table.add_column(cell(name), justify="right" if numeric else "left", overflow="fold")
    for row in shown:
        table.add_row(*(cell(row.get(name)) for name in columns))
    Console(highlight=False).print(table)
    if more := sum(1 for _ in remaining):
        logging.getLogger("pledgetool").warning(
            "%d more rows are not shown. To get them all, use -o FILE or a pipe", more
        )
