"""What a rule file says."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pledgetool.core.errors import UsageError

TARGETS = {"pos": "position", "econpos": "economic", "socpos": "social"}
"""The predicates that are solved for, and their fields in a result."""

PREDICATES = {
    "Manifesto": ("manifesto",),
    "Party": ("manifesto", "party"),
    "Election": ("manifesto", "election"),
    "Policy": ("theme",),
    "IdeologyMap": ("theme", "side"),
    "Share": ("manifesto", "theme"),
    "Specw": ("manifesto", "theme"),
    "SpecScale": ("manifesto", "theme"),
    "Coalition": ("party", "party", "election"),
    "PreviousManifesto": ("manifesto", "manifesto"),
    "Rile": ("manifesto", "scale"),
    "ThemeLeaning": ("manifesto", "dimension"),
    **dict.fromkeys(TARGETS, ("manifesto",)),
}
"""The kinds of each predicate's arguments."""

DIMENSIONS = ("economic", "social")


@dataclass(frozen=True)
class Variable:
    name: str


@dataclass(frozen=True)
class Atom:
    predicate: str
    arguments: tuple[Variable | str, ...]
    negated: bool = False


@dataclass(frozen=True)
class Weight:
    value: float
    candidates: tuple[float, ...] = ()


@dataclass(frozen=True)
class Group:
    id: str
    description: str
    weight: Weight
    always: bool


@dataclass(frozen=True)
class SoftRule:
    id: str
    group: Group
    weight: Weight
    body: tuple[Atom, ...]
    head: Atom
    mirrored: bool
    """It also holds with the body's last atom and the head both negated."""
    squared: bool
    place: str


@dataclass(frozen=True)
class Setting:
    """One way to run a program."""

    variant: tuple[str, ...]
    weights: Mapping[str, float] = field(default_factory=dict)
    """Replaces the weights of the groups and rules with these ids."""

    def includes(self, group: Group) -> bool:
        return group.always or group.id in self.variant

    def weight(self, rule: SoftRule) -> float:
        own, shared = (self.weights.get(part.id, part.weight.value) for part in (rule, rule.group))
        return own * shared if self.includes(rule.group) else 0.0


@dataclass
class Program:
    version: str = ""
    sides: dict[str, list[str]] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    rules: list[SoftRule] = field(default_factory=list)
    variants: list[tuple[str, ...]] = field(default_factory=list)
    default: tuple[str, ...] = ()

    def side_signs(self, dimension: str) -> dict[str, int]:
        """-1 for each theme on the dimension's left, and 1 for each on its right."""
        return {
            code: sign
            for side, sign in (("left", -1), ("right", 1))
            for code in self.sides.get(f"{dimension} {side}", ())
        }

    def setting(self, variant: str | None = None) -> Setting:
        """The file's own weights, for a variant such as `I+II`."""
        if variant is None:
            return Setting(self.default)
        chosen = tuple(name.strip() for name in variant.replace(",", "+").split("+"))
        if unknown := [name for name in chosen if name not in self.groups]:
            raise UsageError(f"{unknown[0]!r} is not one of the groups: {', '.join(self.groups)}")
        return Setting(chosen)
