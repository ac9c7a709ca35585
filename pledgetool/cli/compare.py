"""`pledgetool compare`."""

from __future__ import annotations

from collections import Counter
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.files.sources import PathName
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.compare import CHANGES, compare

_YEAR = click.IntRange(1600, 2999)


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def quote(row: Row, side: str) -> str | None:
        page = row[f"{side}_page"] and f"(p. {row[f'{side}_page']})"
        parts = row[f"{side}_lead_in"], row[f"{side}_text"], page
        return " ".join(str(part) for part in parts if part) or None

    def difference(one: Row) -> str:
        if one["old"] is None and one["new"] is None:
            return str(one["kind"])
        return f"{one['kind']}: {one['old'] or 'none'} → {one['new'] or 'none'}"

    rows = list(results)
    counts = Counter(row["change"] for row in rows)
    compact = [
        {
            "change": f"{counts[change]} {change}",
            "old": quote(row, "old"),
            "new": quote(row, "new"),
            "differs": "\n".join(map(difference, row["differences"])) or None,
        }
        for change in CHANGES
        for row in rows
        if row["change"] == change
    ]
    title = compact[0]["change"] if compact else None
    show_table(compact, ["old", "new", "differs"], title, under="change")


@click.command("compare")
@click.argument("old", type=click.Path(readable=False))
@click.argument("new", type=click.Path(readable=False))
@click.option("--old-year", type=_YEAR, metavar="YEAR", help="OLD's year, if it gives none.")
@click.option("--new-year", type=_YEAR, metavar="YEAR", help="NEW's year, likewise.")
@options.model_option
@options.sentence_options
def command(old: str, new: str, output: options.Output, **settings: Any) -> None:
    """Say which pledges were repeated, changed, dropped and added.

    OLD and NEW are each a manifesto, or saved results of `pledges` or `score`.
    """
    if old == new == "-":
        raise click.UsageError("only one of OLD and NEW can be stdin")
    results = compare([PathName(old)], [PathName(new)], host=options.current_host(), **settings)
    emit(results, output, _show)
