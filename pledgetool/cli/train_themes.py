"""`pledgetool train themes`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options, training_options
from pledgetool.core.errors import needs_extra
from pledgetool.training.recipe import THEMES


@click.command("themes")
@training_options.train_options(THEMES)
def command(output: Path, work: Path | None, **values: Any) -> None:
    """Train a theme model, and give its figures on what was held out.

    LABELS are the Manifesto Project's CSV files or saved API replies, or any tables with a text
    column and a code in `cmp_code`, `code` or `theme`. A column `subject` is learned too.
    """
    with needs_extra("train"):
        from pledgetool.training.evaluation import THEMES_TASK
        from pledgetool.training.pipeline import make_model
        from pledgetool.training.themes import ThemeTrainer

    recipe, material = training_options.recipe_of(values), training_options.material_of(values)
    with training_options.open_cache(work) as cache:
        figures = make_model(
            THEMES_TASK,
            material,
            recipe,
            lambda recipe, split, extra, pool: ThemeTrainer(
                split.train, extra, pool, recipe, cache
            ),
            output,
            options.current_host(),
        )
    training_options.emit_figures(figures, "themes", output, options.Output(), [])
