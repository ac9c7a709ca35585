"""A model's card."""

from collections.abc import Mapping, Sequence

from pledgetool.core.rows import Row
from pledgetool.core.version import __version__
from pledgetool.training.recipe import Recipe


def card(
    task: str,
    languages: Sequence[str],
    method: Mapping[str, object],
    counts: Mapping[str, int],
    figures: Sequence[Row],
    recipe: Recipe,
    notes: str,
) -> str:
    """Markdown."""
    sentences = [{"Sentences": name, "Count": f"{count:,}"} for name, count in counts.items()]
    settings = [{"Setting": name, "Value": value} for name, value in method.items()]
    sections = [
        f"# A {task} model for pledgetool",
        f"Made by `pledgetool train {task}`, version {__version__}. "
        f"Its languages: {', '.join(languages)}.",
        notes.strip(),
        "## Figures",
        "An int8 model for each split, on sentences that no part of its recipe had learned from or "
        f"been calibrated on.\n{_relation_to_measured(recipe)}",
        table(figures),
        "## Training",
        table(sentences),
        table(settings),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _relation_to_measured(recipe: Recipe) -> str:
    if recipe.retrain:
        return "This model was then trained in the same way, on all the labels."
    if recipe.keep_held_out:
        return "This model is the last split's."
    return "This model is the last split's, which then learned its held-out sentences too."


def table(rows: Sequence[Row]) -> str:
    """The rows in Markdown."""
    columns = list({name: None for row in rows for name in row})
    lines = [
        columns,
        ["---"] * len(columns),
        *([_cell(row.get(c)) for c in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value).replace("|", r"\|")
