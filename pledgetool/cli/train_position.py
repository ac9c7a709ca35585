"""`pledgetool train position`."""

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options, politics_options


@click.command("position")
@options.inputs_argument
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The TOML file to write, for `position --leanings`.",
)
@click.option("--credit", default="", help="Who rated the sentences, to be kept in the file.")
@politics_options.theme_options
def command(inputs: list[str], output: Path, **settings: Any) -> None:
    """Learn how far each theme leans, from rated sentences.

    A rated sentence has a crowd_domain (economic, social or neither) and, in the first two, a
    crowd_position from -2 (left) to 2 (right).
    """
    from pledgetool.manifesto.positions.api import train_position

    train_position(inputs, output, host=options.current_host(), **settings)
    click.echo(f"Wrote {output}", err=True)
