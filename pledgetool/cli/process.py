"""`pledgetool process`."""

from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.scores.api import process

# Where a sentence is and where it came from, which would crowd out what was found about it.
_NOT_SHOWN = {
    *("text", "doc_id", "pos", "start", "end", "page", "printed_page", "unit", "section"),
    *("lead_in", "party", "year", "date", "country", "language", "probs", "made_by"),
}


def _show(results: Results) -> None:
    from pledgetool.cli.table import plain, show_table

    def compact(row: Row) -> Row:
        found = {name: plain(value) for name, value in row.items() if name not in _NOT_SHOWN}
        return row | {"fields": "; ".join(f"{name} {text}" for name, text in found.items() if text)}

    show_table(map(compact, results), ["text", "fields"], under="doc_id")


@click.command("process")
@options.inputs_argument
@click.option(
    "-p",
    "--processor",
    "processors",
    multiple=True,
    required=True,
    metavar="NAME",
    help="A processor that `pledgetool plugins` lists. Repeatable.",
)
@options.sentence_options
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Read the inputs once, and give each sentence the fields of every named processor."""
    emit(process(inputs, host=options.current_host(), **settings), output, _show)
