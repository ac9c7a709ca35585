"""From a model's outputs for themes and subjects to their names and chances."""

from collections.abc import Iterator, Sequence

from pledgetool.core.hooks import Sentence
from pledgetool.core.rows import Row
from pledgetool.inference.folder import ModelFolder
from pledgetool.inference.judging import Judgement
from pledgetool.inference.network import softmax
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.scores.judged import SentenceModel
from pledgetool.manifesto.scores.subjects import NO_SUBJECT, SUBJECTS

_KNOWN = {"theme": set(THEMES), "subject": {NO_SUBJECT, *SUBJECTS}}


class ThemeModel(SentenceModel):
    """Gives each sentence one of the Manifesto Project's themes, and a plain subject."""

    output, reason_field = "theme", "theme_reason"
    fields = "theme", "theme_name", "p_theme", "theme_source", "theme_reason", "subject"

    def check(self, folder: ModelFolder) -> None:
        for output in _KNOWN.keys() & folder.outputs.keys():
            settings = folder.outputs[output]
            if not (set(settings["codes"]) <= _KNOWN[output] and settings["temperature"] > 0):
                raise ValueError(f"these are not the settings of a {output}")

    def rows(self, judgement: Judgement, sentences: Sequence[Sentence]) -> Iterator[Row]:
        themes, chances = _likeliest(judgement, "theme")
        subjects = [NO_SUBJECT] * len(themes)
        if "subject" in judgement.outputs:
            subjects, _ = _likeliest(judgement, "subject")
        for theme, chance, subject in zip(themes, chances, subjects, strict=True):
            yield {
                "theme": theme,
                "theme_name": THEMES[theme].name,
                "p_theme": chance,
                "theme_source": "predicted",
                "theme_reason": None,
                "subject": None if subject == NO_SUBJECT else subject,
            }


def _likeliest(judgement: Judgement, output: str) -> tuple[list[str], list[float]]:
    """The likeliest class of each sentence, and its calibrated chance."""
    settings, logits = judgement.folder.outputs[output], judgement.outputs[output]
    codes = settings["codes"]
    if len(codes) != logits.shape[1]:
        raise judgement.folder.damaged("its settings do not fit its head")
    chances = softmax(logits / settings["temperature"])
    return [codes[column] for column in chances.argmax(1)], chances.max(1).round(4).tolist()
