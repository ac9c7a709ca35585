"""Stances that members state in the plenary (2.1.1)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, hookimpl

from .statements import stated


def decide(context: Context) -> Iterator[Finding]:
    return stated(context, (each for each in context.facts.statements if each.sitting.plenary))


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("plenary_parse", decide, "Stances stated in the plenary.", from_speeches=True)]
