"""`pledgetool position`."""

from __future__ import annotations

from typing import Any

import click

from pledgetool.cli import options, politics_options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results
from pledgetool.core.rows import Row

PULLS_SHOWN = 5


def with_interval(row: Row, name: str, form: str) -> str | None:
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if value is None:
        return None
    return f"{value:{form}}" + ("" if low is None else f" ({low:{form}} to {high:{form}})")


def _pulls(items: list[Row], *names: str) -> Row:
    def side(sign: int) -> str | None:
        pulling = [item for item in items if item["pull"] * sign >= 0.0005][:PULLS_SHOWN]
        lines = (" ".join([f"{item['pull']:+.3f}", *(item[n] for n in names)]) for item in pulling)
        return "\n".join(lines) or None

    return {"pulls left": side(-1), "pulls right": side(1)}


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    rows = list(results)
    repeated = len({str(row["doc_id"]) for row in rows}) < len(rows)
    show_table(
        {
            **{name: row[name] for name in ["doc_id", *(["party", "year"] if repeated else [])]},
            "position (0 left, 1 right)": with_interval(row, "position", ".2f"),
            **{name: row[name] and f"{row[name]:.2f}" for name in ("economic", "social")},
            "RILE": row["rile"] and f"{row['rile']:+.1f}",
            "sentences": row["sentences"],
        }
        for row in rows
    )
    for row in rows:
        if row.get("rules"):
            by_theme = {"": "themes"} | _pulls(row["themes"], "theme", "theme_name")
            by_rule = {"": "rules"} | _pulls(row["rules"], "group", "rule")
            show_table([by_theme, by_rule], title=f"{row['doc_id']}: from the centre, 0.5")


def _print_rules(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from pledgetool.manifesto.codes import IDEOLOGY_RULES

        click.echo((IDEOLOGY_RULES / "position.psl").read_text("utf-8"), nl=False)
        ctx.exit()


@click.command("position")
@options.inputs_argument
@click.option("--explain", is_flag=True, help="Show the themes and rules that pulled each way.")
@click.option("--variant", metavar="GROUPS", help="Use only these rule groups, such as I+II+III.")
@politics_options.model_options
@click.option(
    "--print-rules",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_rules,
    help="Print the default rule file, to edit a copy.",
)
@politics_options.draws_option
@politics_options.sentence_options
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Place each manifesto from 0 (left) to 1 (right), with 95% intervals and RILE.

    INPUT is a manifesto, a coded corpus, a result of `score` or `themes`, a folder, or - for stdin.
    """
    from pledgetool.manifesto.positions.api import position

    emit(position(inputs, host=options.current_host(), **settings), output, _show)
