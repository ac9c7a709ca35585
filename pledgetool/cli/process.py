"""`pledgetool process`."""

from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.manifesto.scores.api import process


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
@options.context_option
@options.text_read_options
@options.resumable_output_options
@options.worker_options
@options.plugin_option
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Read the inputs once, and give each sentence the fields of every named processor."""
    emit(process(inputs, host=options.current_host(), **settings), output)
