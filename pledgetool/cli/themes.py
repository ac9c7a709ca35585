"""`pledgetool themes`."""

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.processing import themes
from pledgetool.results import Results


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    show_table(results, ["theme", "theme_name", "p_theme", "text", "theme_reason"])


@click.command("themes")
@options.inputs_argument
@click.option("--model", type=click.Path(path_type=Path), help="Use this model folder.")
@options.context_option
@options.text_read_options
@options.resumable_output_options
@options.worker_options
@options.plugin_option
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Give each sentence one of the Manifesto Project's 56 policy themes, or 000.

    A cmp_code in the input is used as it is. INPUT is a file, a folder, or - for stdin.
    """
    emit(themes(inputs, host=options.current_host(), **settings), output, _show)
