"""The `specificity` processor: how specific a pledge each sentence is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from pledgetool.plugin import Annotator, ProcessorOptions, Row, Sentence, TextProcessor, hookimpl

_WORD = re.compile(r"\S+")
_DIGITS = 4
_FIELDS = ("specificity", "level", "category", "p_pledge", "probs")


@hookimpl
def pledgetool_processors() -> Iterable[TextProcessor]:
    return [TextProcessor("specificity", load)]


def load(options: ProcessorOptions) -> Annotator:
    from pledgetool.plugin import CATEGORIES, CONTEXT, Judgement, SpecificityModel

    model = SpecificityModel.load(options.model, options.threads)
    calibration = model.calibration

    def scored(judgement: Judgement) -> Iterator[Row]:
        probs = calibration.probs(judgement.logits)
        for score, p_pledge, likeliest_pledge, distribution in zip(
            calibration.specificity(judgement.logits).round(_DIGITS).tolist(),
            calibration.p_pledge(judgement.logits).round(_DIGITS).tolist(),
            (probs[:, 1:].argmax(1) + 2).tolist(),
            probs.round(_DIGITS + 1).tolist(),
            strict=True,
        ):
            level = 1 if p_pledge < 0.5 else likeliest_pledge
            yield {
                "specificity": score,
                "level": level,
                "category": CATEGORIES[level - 1],
                "p_pledge": p_pledge,
                "probs": distribution,
                "reason": None,
            }

    def annotate(sentences: Sequence[Sentence]) -> list[Row]:
        judgement = model.judge(sentences, lead_ins=True)
        scores = scored(judgement)
        rows = [
            dict.fromkeys(_FIELDS) | {"reason": reason} if reason else next(scores)
            for reason in judgement.reasons
        ]
        if options.explain:
            effects = model.word_effects(judgement)
            for row, sentence in zip(rows, sentences, strict=True):
                row["words"] = None if row["reason"] else _words(sentence.text, next(effects))
        return rows

    return Annotator(annotate, CONTEXT, model.version, thread_safe=True)


def _words(text: str, effects: list[float]) -> list[Row]:
    """A lead-in's words come first in `effects`, and have no place in the text."""
    words = list(_WORD.finditer(text))
    return [
        {"word": word[0], "start": word.start(), "end": word.end(), "effect": round(effect, 3)}
        for word, effect in zip(words, effects[-len(words) :], strict=True)
    ]
