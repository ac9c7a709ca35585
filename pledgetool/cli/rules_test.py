"""`pledgetool rules test`."""

import click

from pledgetool.assembly.authoring.examples import check_pack
from pledgetool.assembly.packs import load_pack, shipped_packs
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.errors import RuleError
from pledgetool.core.results import Results
from pledgetool.manifesto.pledges.examples import PLEDGES, check_pledge_rules


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    show_table({**row, "failures": len(row["failures"])} for row in results)


@click.command("test")
@click.argument("names", nargs=-1, metavar="[PACK]...")
@options.output_options
@options.plugin_option
def command(names: tuple[str, ...], output: options.Output) -> None:
    """Run the match and no_match examples of every rule in force, and exit 1 if one fails.

    With no PACK, every shipped pack is tested, and `pledges`: the rules for amounts and deadlines.
    """
    host = options.current_host()
    rows = [
        check_pledge_rules() if name == PLEDGES else check_pack(load_pack(name), host)
        for name in names or [*shipped_packs(), PLEDGES]
    ]
    emit(Results.of(rows, host=host), output, _show)
    failures = dict.fromkeys(
        "{file}: rule {rule}: {problem}".format_map(each)
        for row in rows
        for each in row["failures"]
    )
    if failures:
        raise RuleError("\n".join([f"{len(failures)} check(s) failed", *failures]))
