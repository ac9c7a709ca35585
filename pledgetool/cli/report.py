"""`pledgetool report`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.stance import stance_options
from pledgetool.core.files.sources import ReadOptions


@click.command("report")
@options.inputs_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this HTML file.",
)
@click.option("--title", help="The page's headline.")
@click.option(
    "--lang",
    "--language",
    "language",
    type=click.Choice(["en", "ja"]),
    default="en",
    help="The language that the page opens in. Default: en.",
)
@click.option(
    "--kind",
    type=click.Choice(["manifestos", "minutes"]),
    help="What the inputs are. Default: told from their content.",
)
@click.option("--text-column", metavar="NAME", help="The field with a manifesto's text.")
@stance_options
@options.plugin_option
def command(
    inputs: list[str],
    output: Path | None,
    text_column: str | None,
    read: ReadOptions,
    **settings: Any,
) -> None:
    """Make one HTML file, which works offline, on manifestos or on an assembly's votes.

    INPUT is a file, a folder, or - for stdin. It holds the results of score, themes, position,
    salience or stance, or the manifestos or minutes themselves. The options from --by to
    --assembly are those of stance, for minutes.
    """
    from pledgetool.report.api import write_report

    path = None if str(output) == "-" else output
    if output is None and sys.stdout.isatty():
        raise click.UsageError("name the file to write, such as -o report.html")
    read = replace(read, text_column=text_column)
    host = options.current_host()
    write_report(inputs, path or sys.stdout.buffer, read=read, host=host, **settings)
    sys.stdout.flush()
