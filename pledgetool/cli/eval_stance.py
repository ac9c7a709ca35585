"""`pledgetool eval stance`."""

from __future__ import annotations

import logging
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.stance import stance_options
from pledgetool.core.results import Results

_TITLES = {
    "overall": "Overall",
    "ablation": "Ablation (a cell that no stage decides is for)",
    "session": "By session",
    "basis": "By basis",
    "stage": "By stage",
    "calibration": "Predictions by confidence",
    "tuning": "Thresholds for bill names, each session left out",
    "error": "Errors",
}
_HEADINGS = {
    "min_for": "min_\nfor",
    "min_against": "min_\nagainst",
    "against_share": "against_\nshare",
    "against_precision": "against\nprecision",
    "against_recall": "against\nrecall",
    "against_f1": "against\nF1",
}
_ERROR_COLUMNS = ["session", "bill", "name", "gold", "stance", "stage", "confidence", "reason"]
_ERRORS_SHOWN = 30
#: What each mode takes, besides these.
_ALWAYS = {"gold", "by", "rules", "encoding", "skip_bad", "path", "format", "plugin"}
_TAKES = {
    "tune": {"tune"},
    "leave_one_out": {"leave_one_out", "hide", "one_at_a_time", "guess"},
}


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    rows = list(results)
    # Columns of zeros would push the figures off a narrow terminal.
    hidden = {"section"} | {
        key for key in ("unknown", "missed") if not any(r.get(key) for r in rows)
    }
    for section, title in _TITLES.items():
        part = [
            {_HEADINGS.get(key, key): value for key, value in row.items() if key not in hidden}
            for row in rows
            if row["section"] == section
        ]
        if section != "error" and part:
            show_table(part, title=title)
        elif part:
            named = [row | {"bill": row["bill"] or row["title"]} for row in part[:_ERRORS_SHOWN]]
            show_table(named, _ERROR_COLUMNS, title)
            if len(part) > _ERRORS_SHOWN:
                message = "%d more errors are not shown. To get them all, use -o FILE or a pipe"
                logging.getLogger("pledgetool").info(message, len(part) - _ERRORS_SHOWN)


def _iso(_: click.Context, __: click.Parameter, value: datetime | None) -> str | None:
    return value.date().isoformat() if value else None


def _date_option(name: str, help: str) -> options.Decorator:
    return click.option(
        name, type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", callback=_iso, help=help
    )


def _given() -> dict[str, str]:
    """The parameters that the user typed, each with its spelling."""
    context = click.get_current_context()
    return {
        each.name: each.opts[-1] if isinstance(each, click.Option) else "INPUT"
        for each in context.command.params
        if each.name and context.get_parameter_source(each.name) == ParameterSource.COMMANDLINE
    }


@click.command("stance")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@click.option(
    "--gold",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The known stances: a votes table, or NTCIR's answer sheet.",
)
@_date_option("--since", "Compare only the table's votes from this day on.")
@_date_option("--until", "Compare only the table's votes up to this day.")
@click.option("--ablation", is_flag=True, help="Add the stages group by group, as in the paper.")
@click.option("--explain", is_flag=True, help="Add each error's reason and quoted evidence.")
@click.option(
    "--leave-one-out",
    is_flag=True,
    help="With no minutes: predict each session of the table from the others.",
)
@click.option(
    "--hide",
    multiple=True,
    metavar="NAME",
    help="The voters to predict; * matches any text. Repeatable. Default: each in turn.",
)
@click.option("--one-at-a-time", is_flag=True, help="Show each hidden voter the others' stances.")
@click.option("--tune", is_flag=True, help="With no minutes: choose thresholds for bill names.")
@stance_options
@options.output_options
@options.plugin_option
def command(inputs: tuple[str, ...], gold: Path, output: options.Output, **settings: Any) -> None:
    """Compare the stances read from minutes with a votes table.

    It takes the options of `stance`, and --by follows the table. A cell that is unknown or has
    no row counts against accuracy and recall.
    """
    from pledgetool.assembly.evaluation import api

    given = _given()
    settings["host"] = options.current_host()
    if "by" not in given:
        settings["by"] = None
    mode = next((name for name in _TAKES if name in given), None)
    if mode is None:
        if strays := [given[name] for name in ("hide", "one_at_a_time") if name in given]:
            raise click.UsageError(f"{strays[0]} goes with --leave-one-out")
        if not inputs:
            raise click.UsageError(
                "name the minutes (- is stdin), or use --leave-one-out or --tune"
            )
        for name in ("tune", "leave_one_out", "hide", "one_at_a_time"):
            del settings[name]
        results = api.evaluate_stance(inputs, gold, **settings)
    else:
        if strays := [given[name] for name in given if name not in _ALWAYS | _TAKES[mode]]:
            raise click.UsageError(f"{given[mode]} reads only --gold: leave out {strays[0]}")
        names = {"by", "rules", "read", "host", *_TAKES[mode]} - {mode}
        run = api.tune_bill_names if mode == "tune" else api.evaluate_predictions
        results = run(gold, **{name: settings[name] for name in names})
    emit(results, output, _show)
