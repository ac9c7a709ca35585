"""A model's card."""

from collections.abc import Mapping, Sequence

from pledgetool import __version__
from pledgetool.plugin import Row


def card(
    task: str,
    method: Mapping[str, object],
    counts: Mapping[str, int],
    figures: Sequence[Row],
    finished: bool,
    notes: str,
) -> str:
    """Markdown. `finished` says that the model went on to learn what was held out."""
    sentences = [{"Sentences": name, "Count": f"{count:,}"} for name, count in counts.items()]
    settings = [{"Setting": name, "Value": value} for name, value in method.items()]
    afterwards = (
        "After it was measured, it learned from those sentences too, keeping its calibration."
        if finished
        else "It has not learned from those sentences since."
    )
    sections = [
        f"# A {task} model for pledgetool",
        f"Made by `pledgetool train {task}`, version {__version__}. It reads English only.",
        notes.strip(),
        "## Figures",
        "The int8 model, on sentences that no part of the recipe had learned from or been "
        f"calibrated on.\n{afterwards}",
        _table(figures),
        "## Training",
        _table(sentences),
        _table(settings),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _table(rows: Sequence[Row]) -> str:
    columns = list(rows[0])
    lines = [columns, ["---"] * len(columns), *([_cell(row[c]) for c in columns] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value).replace("|", r"\|")
