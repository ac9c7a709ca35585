"""`pledgetool rules init`."""

import logging
import shlex
from pathlib import Path

import click

from pledgetool.assembly.authoring.scaffold import start_pack


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from", "parent", default="base", metavar="PACK", help="The pack to extend. Default: base."
)
def command(folder: Path, parent: str) -> None:
    """Start a pack in DIR, with a commented example of each thing that a pack can do."""
    path = start_pack(folder, parent)
    # A shipped pack would answer to the bare name.
    name = shlex.quote(str(folder) if len(folder.parts) > 1 else f"./{folder}")
    logging.getLogger("pledgetool").info(
        "Wrote %s. To see what it needs, run: pledgetool rules coverage MINUTES --rules %s",
        *(path, name),
    )
