"""What a stage is, and the order in which stages run."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Finding
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.packs.schema import unknown
from pledgetool.core.errors import RuleError


@dataclass(frozen=True)
class Stage:
    """One step of the cascade."""

    name: str
    decide: Callable[[Context], Iterable[Finding]]
    description: str = ""
    #: Where it runs if the pack's order does not list it; by default, before the last stage.
    before: str | None = None
    #: Whether it reads stances from speeches, and so runs under --stated-only.
    from_speeches: bool = False


Stages = Mapping[str, Stage] | Iterable[Stage]


def cascade_order(pack: Pack, stages: Stages) -> list[Stage]:
    """The stages as they run. One that the pack lists twice runs twice."""
    by_name = {s.name: s for s in (stages.values() if isinstance(stages, Mapping) else stages)}
    order = list(pack.cascade.order)
    for name in (*order, *pack.cascade.skip):
        if name not in by_name:
            raise unknown("stage", name, by_name, f"{pack.files[-1]}: cascade")
    last = order[-1] if order else None

    def place(name: str, waiting: tuple[str, ...]) -> None:
        if name in order:
            return
        if name in waiting:
            circle = " before ".join((*waiting[waiting.index(name) :], name))
            raise RuleError(f"stages run before each other in a circle: {circle}")
        later = by_name[name].before or last
        if later and later not in by_name:
            raise RuleError(f"stage {name} runs before {later!r}: no such stage")
        if later:
            place(later, (*waiting, name))
        order.insert(order.index(later) if later else len(order), name)

    for name in by_name:
        place(name, ())
    return [by_name[name] for name in order if name not in pack.cascade.skip]
