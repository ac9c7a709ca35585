"""`pledgetool train specificity`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options, training_options
from pledgetool.errors import needs_extra
from pledgetool.training.recipe import HEAD_NAMES, SPECIFICITY


@click.command("specificity")
@training_options.train_options(SPECIFICITY)
@click.option(
    "--head",
    type=click.Choice(HEAD_NAMES),
    default=SPECIFICITY.head,
    show_default=True,
    help="How the teachers predict a level.",
)
@click.option(
    "--alpha",
    type=click.FloatRange(min=0),
    default=SPECIFICITY.alpha,
    show_default=True,
    help="The weight of the squared error in the joint loss.",
)
def command(output: Path, work: Path | None, **values: Any) -> None:
    """Train a specificity model, and give its figures on what was held out.

    LABELS are tables, or folders of them, with a text column and a level from 1 to 7 in the column
    `labels`, `label` or `level`.
    """
    with needs_extra("train"):
        from pledgetool.training.evaluation import SPECIFICITY_TASK
        from pledgetool.training.pipeline import make_model
        from pledgetool.training.specificity import SpecificityTrainer

    recipe, material = training_options.recipe_of(values), training_options.material_of(values)
    with training_options.open_workshop(work) as workshop:
        figures = make_model(
            SPECIFICITY_TASK,
            material,
            recipe,
            lambda split, *more: SpecificityTrainer(split.train, *more, recipe, workshop),
            output,
            options.current_host(),
        )
    training_options.emit_figures(figures, "specificity", output, options.Output(), [])
