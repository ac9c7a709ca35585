"""`pledgetool plugins`."""

import click

from pledgetool.assembly.cascade import cascade_order
from pledgetool.assembly.packs import load_pack
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.host import KINDS
from pledgetool.core.results import Results


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    show_table(results, ["order", "name", "origin"], under="kind")


@click.command("plugins")
@click.option("--rules", default="base", metavar="NAME|PATH", help="Show this pack's order.")
@options.output_options
@options.plugin_option
def command(rules: str, output: options.Output) -> None:
    """List what each plugin registers, with the stages in the cascade's order."""
    host = options.current_host()
    cascade = [stage.name for stage in cascade_order(load_pack(rules), host.stages())]
    rows = []
    for kind in KINDS:
        registered = host.registered(kind)
        # A stage is listed each time that it runs.
        turns = cascade if kind == "stages" else []
        others = [(None, name) for name in registered if name not in turns]
        for order, name in [*enumerate(turns, 1), *others]:
            rows.append(
                {
                    "kind": kind.removesuffix("s"),
                    "order": order,
                    "name": name,
                    "origin": registered[name].origin,
                }
            )
    emit(Results.of(rows, host=host), output, _show)
