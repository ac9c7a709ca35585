"""`pledgetool rules show`."""

import click

from pledgetool.assembly.authoring.inventory import look_up
from pledgetool.assembly.packs import load_pack
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.rules import pack_option
from pledgetool.core.results import Results


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_fields

    for row in results:
        fields = {name: value for name, value in row.items() if name not in ("id", "of", "terms")}
        terms = {f"{{{{{name}}}}}": pattern for name, pattern in row.get("terms", {}).items()}
        show_fields(f"{row['id']} (one of the {row['of']})", fields | terms)


@click.command("show")
@click.argument("name", metavar="ID")
@pack_option
@options.output_options
def command(name: str, rules: str, output: options.Output) -> None:
    """Show a rule with its origin, pattern, terms and examples.

    ID may also name a kind, a term, a setting or a party.
    """
    emit(Results.of(look_up(load_pack(rules), name)), output, _show)
