"""`pledgetool themes`."""

from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results
from pledgetool.manifesto.scores.api import themes


def _show(results: Results) -> None:
    from pledgetool.cli.table import decimals, show_table

    def compact(row: dict[str, Any]) -> dict[str, Any]:
        return row | {
            "theme": row["theme_reason"] or f"{row['theme']} {row['theme_name']}",
            "chance": "coded" if row["theme_source"] == "coded" else decimals(row["p_theme"]),
        }

    show_table(map(compact, results), ["theme", "chance", "text"], under="doc_id")


@click.command("themes")
@options.inputs_argument
@options.model_option
@options.sentence_options
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Give each sentence one of the Manifesto Project's 56 policy themes, or 000.

    A cmp_code in the input is used as it is. INPUT is a file, a folder, or - for stdin.
    """
    emit(themes(inputs, host=options.current_host(), **settings), output, _show)
