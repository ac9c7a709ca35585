"""`pledgetool eval specificity`."""

from __future__ import annotations

from pathlib import Path

import click

from pledgetool.cli import options, training_options
from pledgetool.core.files.sources import ReadOptions

DEFAULT_LABELS = Path("../shared/data/pledges")


@click.command("specificity")
@training_options.eval_options
@click.option(
    "--speech-acts",
    type=training_options.FILE,
    help="Also measure pledge-or-not on this Speech-Acts table.",
)
def command(
    labels: tuple[Path, ...],
    model: Path | None,
    pool: tuple[Path, ...],
    speech_acts: Path | None,
    context: bool,
    read: ReadOptions,
    output: options.Output,
) -> None:
    """Measure a specificity model on levels, or on pledge-or-not labels.

    LABELS are as for `train specificity`; the default is ../shared/data/pledges. Given the labels
    that a model was trained on, this also gives its figures on the part that was held out.
    """
    from pledgetool.training.corpora import read_examples
    from pledgetool.training.evaluation import SPECIFICITY_TASK, Evaluator

    host = options.current_host()
    evaluator, rows = Evaluator(SPECIFICITY_TASK, model, host), []
    if labels or not speech_acts:
        labels = labels or (DEFAULT_LABELS,)
        examples = read_examples(labels, SPECIFICITY_TASK.labels, texts=pool, read=read, host=host)
        rows += evaluator.evaluate(examples, context)
    if speech_acts:
        rows.append(evaluator.speech_acts(speech_acts, context))
    inputs = [path for path in (*labels, *pool, speech_acts) if path]
    training_options.emit_figures(rows, "specificity", model, output, inputs)
