"""An example plugin: one stance stage and one text processor."""

from typing import TYPE_CHECKING

from pledgetool.plugin import TextProcessor, hookimpl

if TYPE_CHECKING:
    from pledgetool.stages import Stage

# Every command loads this module, so each hook imports only what it needs.


@hookimpl
def pledgetool_stages() -> "list[Stage]":
    from .committee_unanimous import STAGE

    return [STAGE]


@hookimpl
def pledgetool_processors() -> list[TextProcessor]:
    from .hedges import PROCESSOR

    return [PROCESSOR]
