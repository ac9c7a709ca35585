"""How far left or right each theme leans, as learned from rated sentences."""

from __future__ import annotations

import hashlib
import tomllib
from dataclasses import dataclass

import numpy as np

from pledgetool.core.errors import ModelError
from pledgetool.core.files.sources import Source
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.psl.program import DIMENSIONS

FORMAT = 1


@dataclass(frozen=True)
class Leanings:
    """Each array ends with an axis of the dimensions."""

    themes: np.ndarray
    """Below 0 on the left."""
    centre: np.ndarray
    """The log of right over left that counts as 0.5."""
    slope: np.ndarray

    @property
    def version(self) -> str:
        return hashlib.sha256(self.to_toml("").encode()).hexdigest()[:8]

    def to_toml(self, about: str) -> str:
        def entry(name: str, numbers: np.ndarray) -> str:
            return f"{name} = {(numbers.round(3) + 0).tolist()}"

        themes = zip(THEMES.values(), self.themes, strict=True)
        lines = [
            f"# {' '.join(about.split())}",
            f"# Each pair is {', '.join(DIMENSIONS)}. A theme's lean is below 0 on the left.",
            f"format = {FORMAT}",
            entry("centre", self.centre),
            entry("slope", self.slope),
            "\n[themes]",
            *(f"{entry(theme.code, leans)}  # {theme.name}" for theme, leans in themes),
        ]
        return "\n".join(lines) + "\n"


def read_leanings(source: Source) -> Leanings:
    text = source.text()
    try:
        data = tomllib.loads(text)
        if data["format"] != FORMAT:
            raise ModelError(f"{source.name}: this release of pledgetool reads format {FORMAT}")
        entries = {code: data["themes"][code] for code in THEMES}
        entries |= {name: data[name] for name in ("centre", "slope")}
        for name, pair in entries.items():
            if len(pair) != len(DIMENSIONS) or not all(abs(number) < 100 for number in pair):
                raise ValueError(f"{name} should be two numbers between -100 and 100")
    except (ValueError, KeyError, TypeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ModelError(
            f"{source.name}: is not a file of leanings ({cause}). "
            "`pledgetool train position` makes one"
        ) from None
    numbers = np.array(list(entries.values()), float)
    return Leanings(numbers[:-2], numbers[-2], numbers[-1])
