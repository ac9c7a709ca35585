"""`pledgetool eval themes`."""

from __future__ import annotations

from pathlib import Path

import click

from pledgetool.cli import options, training_options
from pledgetool.core.files.sources import ReadOptions


@click.command("themes")
@training_options.eval_options
@click.option(
    "--crowd",
    type=training_options.FILE,
    help="Also compare with the crowd_domain and crowd_position of this file's sentences.",
)
def command(
    labels: tuple[Path, ...],
    model: Path | None,
    pool: tuple[Path, ...],
    crowd: Path | None,
    context: bool,
    read: ReadOptions,
    output: options.Output,
) -> None:
    """Give a theme model's accuracy on coded sentences.

    LABELS are as for `train themes`. Given the labels that a model was trained on, this also gives
    its figures on the part that was held out.
    """
    from pledgetool.training.corpora import read_examples
    from pledgetool.training.evaluation import THEMES_TASK, Evaluator

    if not (labels or crowd):
        raise click.UsageError("name a coded corpus, or give --crowd")
    host = options.current_host()
    evaluator, rows = Evaluator(THEMES_TASK, model, host), []
    if labels:
        examples = read_examples(labels, THEMES_TASK.labels, texts=pool, read=read, host=host)
        rows += evaluator.evaluate(examples, context)
    if crowd:
        rows.append(evaluator.crowd(crowd, context))
    inputs = [path for path in (*labels, *pool, crowd) if path]
    training_options.emit_figures(rows, "themes", model, output, inputs)
