"""`pledgetool plugins`."""

import click

from pledgetool.cascade import cascade_order
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.host import KINDS
from pledgetool.packs import load_pack
from pledgetool.results import Results


@click.command("plugins")
@click.option("--rules", default="base", metavar="NAME|PATH", help="Show this pack's order.")
@options.output_options
@options.plugin_option
def command(rules: str, output: options.Output) -> None:
    """List what each plugin registers, with the stages in the cascade's order."""
    host = options.current_host()
    cascade = [stage.name for stage in cascade_order(load_pack(rules), host.stages())]
    order = {name: number for number, name in enumerate(cascade, 1)}
    rows = []
    for kind in KINDS:
        registered = host.registered(kind)
        for name in dict.fromkeys([*cascade, *registered] if kind == "stages" else registered):
            rows.append(
                {
                    "kind": kind.removesuffix("s"),
                    "order": order.get(name) if kind == "stages" else None,
                    "name": name,
                    "origin": registered[name].origin,
                }
            )
    emit(Results.of(rows, host=host), output)
