"""Stances that members state in committee (2.1.2)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, hookimpl

from .statements import stated


def decide(context: Context) -> Iterator[Finding]:
    return stated(context, (each for each in context.facts.statements if not each.sitting.plenary))


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("committee_parse", decide, "Stances stated in committee.", from_speeches=True)]
