"""`pledgetool train specificity`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pledgetool.cli import bigru_options, options, training_options
from pledgetool.core.errors import needs_extra
from pledgetool.training.recipe import HEAD_NAMES, SPECIFICITY, Recipe

if TYPE_CHECKING:
    from pledgetool.training.examples import Example
    from pledgetool.training.splits import Split


@click.command("specificity")
@training_options.train_options(SPECIFICITY)
@click.option(
    "--head",
    type=click.Choice(HEAD_NAMES),
    default=SPECIFICITY.head,
    show_default=True,
    help="How the teachers or the biGRU predict a level.",
)
@click.option(
    "--alpha",
    type=click.FloatRange(min=0),
    default=SPECIFICITY.alpha,
    show_default=True,
    help="The weight of the squared error in the joint loss.",
)
@bigru_options.encoder_options
def command(output: Path, work: Path | None, **values: Any) -> None:
    """Train a specificity model, and give its figures on what was held out.

    LABELS are tables, or folders of them, with a text column and a level from 1 to 7 in the column
    `labels`, `label` or `level`. Labels of 1 and 0 say whether a sentence is a pledge, and a column
    `testable` whether it is a testable one.
    """
    design = bigru_options.design_of(values)
    with needs_extra("train"):
        from pledgetool.training.evaluation import SPECIFICITY_TASK
        from pledgetool.training.paper.recipe import BiGRUTrainer
        from pledgetool.training.pipeline import Trainer, make_model
        from pledgetool.training.specificity import SpecificityTrainer

    recipe, material = training_options.recipe_of(values), training_options.material_of(values)
    if design and not design.consensus:
        recipe = replace(recipe, pool_size=0)

    def train(
        recipe: Recipe, split: Split, extra: Sequence[Example], pool: Sequence[Example]
    ) -> Trainer:
        if design:
            return BiGRUTrainer(split, extra, pool, design, values["embeddings"], cache)
        return SpecificityTrainer(split.train, extra, pool, recipe, cache)

    host = options.current_host()
    with training_options.open_cache(work) as cache:
        figures = make_model(SPECIFICITY_TASK, material, recipe, train, output, host)
    training_options.emit_figures(figures, "specificity", output, options.Output(), [])
