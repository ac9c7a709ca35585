"""`pledgetool eval position`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options, politics_options
from pledgetool.cli.emit import emit
from pledgetool.cli.politics_options import in_data
from pledgetool.cli.position import with_interval
from pledgetool.core.results import Results
from pledgetool.core.rows import Row

MANIFESTOS = ("manifestos/uk-1945-2019.jsonl.gz", "pledges")


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    methods: dict[str, Row] = {}
    for row in results:
        line = methods.setdefault(row["method"], {"method": row["method"]})
        line[f"{row['country']} ({row['manifestos']})"] = with_interval(row, "spearman", ".2f")
    show_table(methods.values(), title="Spearman's ρ with 95% interval, each election left out")


@click.command("position")
@politics_options.benchmark_options
@politics_options.file_option(
    "--gold", "A table of doc_id, left_right (0-10) and, optionally, country."
)
@click.option(
    "--tune-on",
    metavar="COUNTRY",
    help="Choose weights by this country. Default: the one with most known positions.",
)
@politics_options.model_options
@politics_options.sentence_options
def command(
    inputs: tuple[Path, ...], data: Path, gold: Path | None, output: options.Output, **settings: Any
) -> None:
    """Compare RILE, PCA and each variant of the rules with known positions.

    Weights and the default variant are chosen without the election that is being placed. With no
    INPUT, this gives the paper's Table 5 for the UK and Australian manifestos in --data.
    """
    from pledgetool.manifesto.positions.api import evaluate_position

    manifestos = list(inputs) or [in_data(data, name) for name in MANIFESTOS]
    if not gold:
        gold = in_data(data, "positions/left-right.csv")
        settings["cabinets"] = settings["cabinets"] or in_data(data, "positions/cabinets.csv")
    results = evaluate_position(manifestos, gold, host=options.current_host(), **settings)
    emit(results, output, _show)
