"""`pledgetool eval paper`."""

from __future__ import annotations

from itertools import groupby
from pathlib import Path
from typing import Any

import click

from pledgetool.cli import bigru_options, options, training_options
from pledgetool.cli.emit import emit
from pledgetool.cli.politics_options import in_data
from pledgetool.core.errors import UsageError, needs_extra
from pledgetool.core.files.sources import ReadOptions
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.training.paper.design import ALL_LABELS, EXPERIMENTS, Plan

_TITLES = {
    "table2": "Table 2: sentences at each level",
    "table3": "Table 3: mean ± standard deviation over seeds",
    "figure3": "Figure 3: by training ratio",
    "unseen": "Gaussian + context, on manifestos held out whole",
}
_FIGURE_FORMATS = (".png", ".svg", ".pdf")


def _line(row: Row) -> Row:
    """A row with each standard deviation beside its mean."""
    line = {}
    for name, value in row.items():
        if name != "spearman_gain" and (spread := row.get(f"{name}_sd")) is not None:
            value = f"{value:z.2f}±{spread:.2f}"
        if name not in ("experiment", "alphas", "made_by") and not name.endswith("_sd"):
            line[name.replace("_", " ").replace("spearman", "ρ")] = value
    return line


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    for experiment, rows in groupby(results, key=lambda row: row["experiment"]):
        show_table(map(_line, rows), title=_TITLES[experiment])


def _repeatable(flag: str, name: str, kind: Any, help: str) -> options.Decorator:
    default = getattr(Plan, name)
    return click.option(
        flag, name, type=kind, multiple=True, default=default, show_default=True, help=help
    )


@click.command("paper")
@click.argument("labels", nargs=-1, type=training_options.EXISTING)
@training_options.pool_option
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default="../shared/data",
    show_default=True,
    help="The folder with pledges/ and manifestos/, for when LABELS are not named.",
)
@_repeatable("--only", "experiments", click.Choice(EXPERIMENTS), "What to run. Repeatable.")
@click.option(
    "--figure",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw Figure 3 in this .png, .svg or .pdf file.",
)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep finished steps here, and reuse them.",
)
@click.option(
    "--seeds", type=click.IntRange(1), default=Plan.seeds, show_default=True, help="Runs of each."
)
@_repeatable("--alpha", "alphas", click.FloatRange(0), "An alpha to try. Repeatable.")
@_repeatable("--ratio", "ratios", click.IntRange(1, ALL_LABELS), "A training ratio. Repeatable.")
@click.option(
    "--pool-size",
    type=click.IntRange(1),
    default=Plan.pool_size,
    show_default=True,
    help="The most sentences to take from the pool.",
)
@bigru_options.network_options
@training_options.label_read_options
@options.output_options
def command(
    labels: tuple[Path, ...],
    pool: tuple[Path, ...],
    data: Path,
    figure: Path | None,
    work: Path | None,
    read: ReadOptions,
    output: options.Output,
    **settings: Any,
) -> None:
    """Rerun Tables 2 and 3 and Figure 3 of the specificity paper, beside its own figures.

    LABELS are as for `train specificity`. The whole run takes about half an hour on one core: with
    --work, it continues where it stopped.
    """
    plan = Plan(**settings)
    if figure:
        _check_figure(figure, plan)
    if output.path and not output.path.parent.is_dir():
        raise UsageError(f"{output.path}: there is no folder {output.path.parent}. Create it first")
    if "figure3" in plan.experiments and not pool:
        if labels:
            raise UsageError("Figure 3 needs unlabelled text: name some with --pool, or use --only")
        pool = (in_data(data, "manifestos"),)
    labels = labels or (in_data(data, "pledges"),)
    with needs_extra("train"):
        from pledgetool.training.paper.figure import draw_figure
        from pledgetool.training.paper.rerun import rerun

    with training_options.open_cache(work) as cache:
        results = rerun(labels, pool, plan, cache, read, options.current_host())
    emit(results, output, _show)
    if figure:
        draw_figure([row for row in results if row["experiment"] == "figure3"], figure)


def _check_figure(figure: Path, plan: Plan) -> None:
    if "figure3" not in plan.experiments:
        raise UsageError("--figure draws Figure 3: add --only figure3")
    if figure.suffix.lower() not in _FIGURE_FORMATS:
        raise UsageError(f"{figure}: a figure's name must end in {', '.join(_FIGURE_FORMATS)}")
    if not figure.parent.is_dir():
        raise UsageError(f"{figure}: there is no folder {figure.parent}. Create it first")
