"""The `themes` processor: a Manifesto Project theme and a subject for each sentence."""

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
    from pledgetool.plugin import ThemeModel

    model = ThemeModel(options)

    def annotate(sentences: Sequence[Sentence]) -> list[Row]:
        codes = [read_code(one.fields.get("cmp_code"), one.place) for one in sentences]
        rows = model.annotate(sentences)
        return [row | _coded(code) if code else row for code, row in zip(codes, rows, strict=True)]

    return Annotator(annotate, model.context, model.version, thread_safe=True)


def _coded(code: str) -> Row:
    """A coder's theme stands in for the model's. The subject is still the model's."""
    is_heading = code == HEADING
    return {
        "theme": None if is_heading else code,
        "theme_name": None if is_heading else THEMES[code].name,
        "p_theme": None,
        "theme_source": "coded",
        "theme_reason": "heading" if is_heading else None,
    }
