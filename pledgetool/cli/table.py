"""Rows as a table on the terminal."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, islice
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pledgetool.cli.messages import printable
from pledgetool.core.rows import Row

# Rich lays out the whole table before printing, which is slow for long ones.
MOST_ROWS = 2000
# Folded any narrower, a column cannot be read.
NARROWEST = 12
_GAP = 3


class Terminal(Console):
    def __init__(self) -> None:
        super().__init__(highlight=False)

    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which here means bad input.
        raise BrokenPipeError


def cell(value: Any) -> Text:
    """Any value as plain text, never as markup."""
    if isinstance(value, Text):
        return value
    if value is None:
        return Text("-", style="dim")
    if isinstance(value, float):
        return Text(f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}")
    return Text(printable(str(value)))


def decimals(value: float | None) -> Text | None:
    """A figure to two places, so that a column of them lines up."""
    return None if value is None else Text(f"{value:.2f}", justify="right")


def plain(value: Any) -> str | None:
    """A value on one line, spelt as in JSON or TOML."""
    if isinstance(value, list):
        return ", ".join(plain(each) or "" for each in value) or None
    if isinstance(value, str | None):
        return value
    return json.dumps(value, ensure_ascii=False, default=str)


def show_table(
    rows: Iterable[Row],
    columns: Sequence[str] | None = None,
    title: str | None = None,
    *,
    under: str | None = None,
) -> None:
    """Without `columns`, shows every field but `made_by`. Columns with no value are left out.

    Where the field `under` has several values, each heads a table of its own rows.
    """
    remaining = iter(rows)
    shown = list(islice(remaining, MOST_ROWS))
    if columns is None:
        columns = list({name: None for row in shown for name in row if name != "made_by"})
    if under and len({str(row.get(under)) for row in shown}) > 1:
        for heading, group in groupby(shown, lambda row: str(row.get(under))):
            _print(list(group), columns, heading)
    elif shown:
        _print(shown, columns, title)
    if more := sum(1 for _ in remaining):
        logging.getLogger("pledgetool").warning(
            "%d more rows are not shown. To get them all, use -o FILE or a pipe", more
        )


def _print(rows: list[Row], columns: Sequence[str], title: str | None) -> None:
    cells = {
        name: [cell(row.get(name)) for row in rows]
        for name in columns
        if any(row.get(name) is not None for row in rows)
    }
    console = Terminal()
    # The longest word of each column, its heading included.
    least = {
        name: max(_longest_word(one) for one in [cell(name), *column])
        for name, column in cells.items()
    }
    if sum(min(n, NARROWEST) + 1 for n in least.values()) > console.width:
        for number, row in enumerate(rows, 1):
            fields = {name.replace("\n", " "): cell(row.get(name)).plain for name in cells}
            show_fields(f"{title or 'Row'} {number}", fields)
        return
    table = Table(box=box.SIMPLE_HEAD, title=cell(title) if title else None, pad_edge=False)
    table.collapse_padding = sum(n + _GAP for n in least.values()) > console.width
    for name in cells:
        numeric = all(isinstance(row.get(name), int | float | None) for row in rows)
        table.add_column(cell(name), justify="right" if numeric else "left", overflow="fold")
    for line in zip(*cells.values(), strict=True):
        table.add_row(*line)
    console.print(table)


def _longest_word(text: Text) -> int:
    return max(map(len, text.plain.split()), default=0)


def show_fields(title: str, fields: Mapping[str, Any]) -> None:
    """A heading, and under it each field that has a value. A list takes a line for each item."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for name, value in fields.items():
        lines = map(plain, value if isinstance(value, list) else [value])
        if text := "\n".join(filter(None, lines)):
            table.add_row(cell(name), cell(text))
    console = Terminal()
    console.print(cell(title), style="bold")
    console.print(Padding(table, (0, 0, 1, 2), expand=False))
