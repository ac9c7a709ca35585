"""Draws Figure 3."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from pledgetool.core.output import whole_file
from pledgetool.core.rows import Row

_PANELS = {"mmae": "MMAE (lower is better)", "spearman": "Spearman's ρ (higher is better)"}
# Colours from Okabe and Ito's palette, which colour-blind readers can tell apart.
_LINES = {
    "supervised": ("Supervised", "#000000", "o"),
    "mse": ("MSE", "#0072B2", "s"),
    "kld": ("KLD", "#009E73", "^"),
    "emd": ("EMD", "#D55E00", "D"),
}
# The lines are moved apart by this many points of ratio, so that their error bars show.
_DODGE = 0.9


def draw_figure(rows: Sequence[Row], path: Path) -> None:
    """Plot the rows of `Experiments.figure3`, in the format that the file's extension names."""
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    for axes, (measure, label) in zip(figure.subplots(1, 2), _PANELS.items(), strict=True):
        for place, (model, (name, colour, marker)) in enumerate(_LINES.items()):
            points = [row for row in rows if row["model"] == model and row[measure] is not None]
            axes.errorbar(
                [row["ratio"] + _DODGE * (place - 1.5) for row in points],
                [row[measure] for row in points],
                [row[f"{measure}_sd"] or 0 for row in points],
                label=name,
                color=colour,
                marker=marker,
                markersize=4,
                elinewidth=0.6,
            )
        ratios = sorted({row["ratio"] for row in rows})
        axes.set(xlabel="Training ratio (%; 90 is all)", ylabel=label, xticks=ratios)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
    figure.axes[-1].legend(frameon=False, loc="lower right")
    figure.suptitle("Cross-view training: mean and standard deviation over seeds", fontsize=11)
    with whole_file(path) as stream:
        figure.savefig(stream, format=path.suffix[1:].lower(), dpi=130)
