"""The `themes` processor: a Manifesto Project theme for each sentence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pledgetool.plugin import (
    HEADING,
    THEMES,
    Annotator,
    ProcessorOptions,
    Row,
    Sentence,
    TextProcessor,
    hookimpl,
    read_code,
)


@hookimpl
def pledgetool_processors() -> Iterable[TextProcessor]:
    return [TextProcessor("themes", load)]


def load(options: ProcessorOptions) -> Annotator:
    from pledgetool.plugin import CONTEXT, ThemeModel

    model = ThemeModel.load(options.model, options.threads)

    def annotate(sentences: Sequence[Sentence]) -> list[Row]:
        codes = [read_code(one.fields.get("cmp_code"), one.place) for one in sentences]
        if all(codes):
            return [_coded(code) for code in codes if code]
        judgement = model.judge(sentences, lead_ins=False)
        likeliest = model.likeliest(judgement)
        predicted = [
            _row(reason=reason) if reason else _row(*next(likeliest), source="predicted")
            for reason in judgement.reasons
        ]
        return [_coded(code) if code else row for code, row in zip(codes, predicted, strict=True)]

    return Annotator(annotate, CONTEXT, model.version, thread_safe=True)


def _coded(code: str) -> Row:
    return _row(source="coded", reason="heading") if code == HEADING else _row(code, source="coded")


def _row(
    code: str | None = None,
    chance: float | None = None,
    *,
    source: str | None = None,
    reason: str | None = None,
) -> Row:
    return {
        "theme": code,
        "theme_name": code and THEMES[code].name,
        "p_theme": chance,
        "theme_source": source,
        "theme_reason": reason,
    }
