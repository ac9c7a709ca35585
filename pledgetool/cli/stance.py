"""`pledgetool stance`."""

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results

_TABLE = click.Path(path_type=Path)
# The options whose values are keywords of `pledgetool.stance`.
minutes_options = options.together(
    click.option(
        "--by",
        type=click.Choice(["party", "member"]),
        default="party",
        help="Give a row to each party (the default), or to each member.",
    ),
    click.option("--guess", is_flag=True, help="Answer every cell, however unsure the prediction."),
    click.option("--stated-only", is_flag=True, help="Give only what speeches state."),
    click.option("--rules", metavar="NAME|PATH", help="Use this rule pack for every assembly."),
    click.option("--members", type=_TABLE, metavar="FILE", help="A roster: members and parties."),
    click.option("--history", type=_TABLE, metavar="FILE", help="Past votes to learn habits from."),
    click.option(
        "--learn-from-later",
        is_flag=True,
        help="Learn from the history's later sessions too, not only from earlier ones.",
    ),
    click.option(
        "--bills", type=_TABLE, metavar="SHEET", help="Answer the cells of NTCIR's answer sheet."
    ),
    click.option("--assembly", metavar="NAME", help="The assembly, if the minutes do not name it."),
)
stance_options = options.together(minutes_options, options.read_options, options.worker_options)

published_option = click.option(
    "--published",
    type=_TABLE,
    multiple=True,
    is_eager=True,
    metavar="PATH",
    help="The assembly's own table of votes, or a folder of them: PDF, HTML, CSV or XLSX.",
)


def _show(results: Results) -> None:
    from pledgetool.cli.explain import show_stances

    show_stances(results)


def _show_summary(results: Results) -> None:
    """Without the dates, and the columns that count nothing, a record fits a terminal."""
    from pledgetool.cli.table import show_table

    rows = list(results)
    shown = {name for row in rows for name, value in row.items() if value and "date" not in name}
    shown -= {"assembly"} if len({row["assembly"] for row in rows}) == 1 else set()
    show_table(Results.of([{k: v for k, v in row.items() if k in shown} for row in rows]))


@click.command("stance")
@options.inputs_argument
@published_option
@click.option("--contested", is_flag=True, help="Keep only the votes that were divided.")
@click.option("--summary", is_flag=True, help="Give each party's or member's record of votes.")
@click.option(
    "--per", type=click.Choice(["session", "year"]), help="Give a --summary for each of these."
)
@click.option("--explain", is_flag=True, help="Add each stance's reason and quoted evidence.")
@click.option(
    "--lang",
    type=click.Choice(["en", "ja"]),
    default="en",
    help="The language of reasons, places and rules, and of spreadsheets. Default: en.",
)
@stance_options
@options.resumable_output_options
@options.plugin_option
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Give each party's stance on each bill, from an assembly's minutes or its tables of votes.

    INPUT is a file, a folder, or - for stdin, and may be left out with --published. With --summary
    or --contested it may be saved results. Each row's basis says how a stance is known:
    published, recorded, stated, inferred or predicted.
    With --bills, --format ntcir fills in the sheet.
    """
    from pledgetool.assembly.api import stance
    from pledgetool.assembly.tables.answer_sheet import ntcir_writer

    host, writer = options.current_host(), None
    if output.format == "ntcir":
        if settings["bills"] is None:
            raise click.UsageError("--format ntcir fills in an answer sheet: name it with --bills")
        # The task wants an answer in every cell.
        settings["guess"] = settings["guess"] or not settings["stated_only"]
        writer = ntcir_writer(settings["bills"], host, settings["rules"])
    view = _show_summary if settings["summary"] else _show
    emit(stance(inputs or None, host=host, **settings), output, view, writer)
