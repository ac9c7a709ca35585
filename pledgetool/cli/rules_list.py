"""`pledgetool rules list`."""

from pathlib import Path

import click

from pledgetool.assembly.authoring.inventory import LISTS
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.packs.schema import unknown
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.rules import pack_option
from pledgetool.core.results import Results

_COLUMNS = {
    "rules": ["id", "value", "status", "source"],
    "kinds": ["id", "description", "values"],
    "terms": ["id", "pattern"],
    "settings": ["id", "value", "source"],
    "parties": ["id", "aliases", "members", "from", "until", "source"],
}


def _show(results: Results, of: str) -> None:
    from pledgetool.cli.table import plain, show_table

    rows = []
    for row in results:
        source = "file" in row and f"{row['pack']}/{Path(row['file']).name}"
        # Saying "in force" on every line would hide the few that are not.
        shown = {name: plain(value) for name, value in row.items() if value != "in force"}
        rows.append({**shown, "source": source})
    show_table(rows, _COLUMNS[of], under="kind")


@click.command("list")
@click.argument("pack", required=False)
@pack_option
@click.option(
    "--of", type=click.Choice(list(LISTS)), default="rules", help="What to list. Default: rules."
)
@click.option("--kind", metavar="KIND", help="List only the rules of this kind.")
@options.output_options
def command(
    pack: str | None, rules: str, of: str, kind: str | None, output: options.Output
) -> None:
    """List what is in force in PACK (the same as --rules), and where it came from.

    The rules of each kind come in the order that they are tried.
    """
    if kind and of != "rules":
        raise click.UsageError("only rules have a --kind: leave out --of")
    loaded = load_pack(pack or rules)
    if kind and kind not in loaded.kinds:
        raise unknown("kind", kind, loaded.kinds, f"pack {loaded.name}")
    rows = [row for row in LISTS[of](loaded) if not kind or row["kind"] == kind]
    emit(Results.of(rows), output, lambda results: _show(results, of))
