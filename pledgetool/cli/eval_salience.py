"""`pledgetool eval salience`."""

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options, politics_options
from pledgetool.cli.emit import emit
from pledgetool.cli.salience import show_regression


@click.command("salience")
@politics_options.benchmark_options
@politics_options.file_option("--survey", "A table of year, party, issue and percent.")
@politics_options.areas_option
@politics_options.sentence_options
def command(
    inputs: tuple[Path, ...],
    data: Path,
    survey: Path | None,
    output: options.Output,
    **settings: Any,
) -> None:
    """Test whether counts or specificity better predict the issues that voters name.

    With no INPUT, this gives the paper's Table 6 for the Australian manifestos in --data.
    """
    from pledgetool.manifesto.positions.api import salience

    results = salience(
        list(inputs) or [politics_options.in_data(data, "pledges")],
        survey=survey or politics_options.in_data(data, "positions/issue-salience-australia.csv"),
        host=options.current_host(),
        **settings,
    )
    emit(results, output, show_regression)
