"""The `specificity` processor: how specific a pledge each sentence is."""

from __future__ import annotations

from collections.abc import Iterable

from pledgetool.plugin import Annotator, ProcessorOptions, TextProcessor, hookimpl


@hookimpl
def pledgetool_processors() -> Iterable[TextProcessor]:
    return [TextProcessor("specificity", load)]


def load(options: ProcessorOptions) -> Annotator:
    from pledgetool.plugin import SpecificityModel

    model = SpecificityModel(options)
    return Annotator(model.annotate, model.context, model.version, thread_safe=True)
