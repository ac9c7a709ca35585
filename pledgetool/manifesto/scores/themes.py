"""From a theme model's logits to a theme and its chance."""

from collections.abc import Iterator, Mapping
from typing import Any

from pledgetool.inference.model import Judgement, Model, softmax
from pledgetool.manifesto.codes import THEMES


class ThemeModel(Model):
    """Gives each sentence one of the Manifesto Project's themes."""

    task = "themes"

    def configure(self, settings: Mapping[str, Any]) -> None:
        self.codes = [THEMES[code].code for code in settings["codes"]]
        self.temperature = float(settings["temperature"])
        if len(self.codes) != self.classes or not self.temperature > 0:
            raise ValueError("the settings do not fit the head")

    def likeliest(self, judgement: Judgement) -> Iterator[tuple[str, float]]:
        """The likeliest theme of each judged sentence, and its calibrated chance."""
        chances = softmax(judgement.logits / self.temperature)
        codes = [self.codes[column] for column in chances.argmax(1).tolist()]
        return zip(codes, chances.max(1).round(4).tolist(), strict=True)
