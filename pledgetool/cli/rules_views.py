"""What the terminal views of `pledgetool rules` share."""

import json
from collections.abc import Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pledgetool.cli.messages import printable


def plain(value: Any) -> str | None:
    """A value on one line, spelt as in a pack."""
    if isinstance(value, list):
        return ", ".join(plain(each) or "" for each in value) or None
    return value if isinstance(value, str | None) else json.dumps(value, ensure_ascii=False)


def show_fields(title: str, fields: Mapping[str, Any]) -> None:
    """A heading, and under it each field that has a value. A list takes a line for each item."""
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for name, value in fields.items():
        lines = map(plain, value if isinstance(value, list) else [value])
        if text := "\n".join(filter(None, lines)):
            table.add_row(Text(printable(name)), Text(printable(text)))
    console = Console(highlight=False)
    console.print(Text(printable(title), style="bold"))
    console.print(Padding(table, (0, 0, 1, 2), expand=False))
