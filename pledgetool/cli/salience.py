"""`pledgetool salience`."""

from __future__ import annotations

from itertools import groupby
from typing import Any

import click

from pledgetool.cli import options, politics_options
from pledgetool.cli.emit import emit
from pledgetool.cli.position import with_interval
from pledgetool.core.results import Results


def _show_themes(results: Results) -> None:
    from pledgetool.cli.table import show_table

    for names, rows in groupby(results, lambda row: (row["doc_id"], row["party"], row["year"])):
        raised = sorted((row for row in rows if row["sentences"]), key=lambda row: -row["share"])
        table = (
            {
                "theme": f"{row['theme']} {row['theme_name']}",
                "share": with_interval(row, "share", ".1%"),
                "specificity": row["specificity_weight"] and f"{row['specificity_weight']:.1f}",
            }
            for row in raised
        )
        show_table(table, title=", ".join(str(name) for name in names if name is not None))


def show_regression(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def figures(row: dict[str, Any], prefix: str, *names: str) -> str | None:
        values = [row[f"{prefix}_{name}"] for name in names]
        return None if None in values else " / ".join(f"{value:.1f}" for value in values)

    table = (
        {
            "area": row["area"],
            "n": row["manifestos"],
            "log-likelihood\nC / S": figures(row, "loglik", "counts", "specificity"),
            "leave-one-out error\nC / S / mean": figures(
                row, "loo", "counts", "specificity", "mean"
            ),
            "verdict": row["verdict"],
        }
        for row in results
    )
    show_table(table, title="Counts (C) against specificity (S)")


@click.command("salience")
@options.inputs_argument
@politics_options.file_option(
    "--survey", "Test whether counts or specificity better predict this survey of voters."
)
@politics_options.areas_option
@politics_options.draws_option
@politics_options.sentence_options
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Give each theme's share and specificity weight in each manifesto.

    INPUT is a manifesto, a coded corpus, a result of `score` or `themes`, a folder, or - for stdin.
    """
    from pledgetool.manifesto.positions.api import salience

    results = salience(inputs, host=options.current_host(), **settings)
    emit(results, output, show_regression if settings["survey"] else _show_themes)
