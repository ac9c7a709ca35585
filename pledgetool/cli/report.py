"""`pledgetool report`."""

import sys
from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.stance import minutes_options, published_option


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
    type=click.Choice(["en", "ja"]),
    help="The language that the page opens in. Default: its reader's.",
)
@click.option(
    "--kind",
    type=click.Choice(["manifestos", "minutes"]),
    help="What the inputs are. Default: told from their content.",
)
@published_option
@minutes_options
@options.text_read_options
@options.worker_options
@options.plugin_option
def command(inputs: list[str], output: Path | None, lang: Any, **settings: Any) -> None:
    """Make one HTML file, which works offline, on manifestos, votes and their links.

    INPUT is a file, a folder, or - for stdin. It holds manifestos, minutes, tables of votes, or the
    results of another command. The options from --published to --assembly are those of stance, and
    those from --text-column to --manifestos are those of score.
    """
    from pledgetool.report.api import write_report

    path = None if str(output) == "-" else output
    if output is None and sys.stdout.isatty():
        raise click.UsageError("name the file to write, such as -o report.html")
    host = options.current_host()
    write_report(inputs, path or sys.stdout.buffer, language=lang, host=host, **settings)
    sys.stdout.flush()
