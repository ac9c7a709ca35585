"""Lay a pack over its parents."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from re import Match
from typing import Any

from pledgetool.assembly.packs.model import (
    TERM,
    Cascade,
    Coalition,
    Kind,
    Origin,
    Pack,
    Party,
    Rule,
)
from pledgetool.assembly.packs.schema import check_type, unknown
from pledgetool.assembly.packs.spelling import Alphabet, spaced_out, widened
from pledgetool.core.errors import RuleError

MAX_PATTERN_LENGTH = 50_000

#: In a list, this item stands for the items that the parent pack has.
INHERITED = "..."


@dataclass(frozen=True)
class Layer:
    """One pack's own files, before its parents are considered."""

    name: str
    files: Sequence[tuple[Origin, dict[str, Any]]]
    text: str
    extends: str
    assemblies: tuple[str, ...]
    shipped: bool  # its patterns are written for the canonical text alone


def merge(layers: Sequence[Layer]) -> Pack:
    """Build the pack in force from its layers, the root first."""
    merged = _Merged()
    for layer in layers:
        merged.add(layer)
    return Pack(
        name=layers[-1].name,
        lineage=tuple(layer.name for layer in reversed(layers)),
        files=tuple(origin.file for layer in layers for origin, _ in layer.files),
        digest=hashlib.sha256("".join(layer.text for layer in layers).encode()).hexdigest(),
        kinds=merged.kinds,
        terms=merged.terms,
        by_id={key: merged.expand(rule) for key, rule in merged.rules.items()},
        disabled=merged.disabled,
        settings=merged.settings,
        setting_origins=merged.setting_origins,
        parties=tuple(merged.parties),
        coalitions=tuple(merged.coalitions),
        cascade=merged.cascade,
    )


class _Merged:
    def __init__(self) -> None:
        self.kinds: dict[str, Kind] = {}
        self.terms: dict[str, str] = {}
        self.rules: dict[str, Rule] = {}
        self.disabled: dict[str, tuple[Rule, Origin]] = {}
        self.settings: dict[str, Any] = {}
        self.setting_origins: dict[str, Origin] = {}
        self.open_tables: set[str] = set()
        self.parties: list[Party] = []
        self.coalitions: list[Coalition] = []
        self.cascade = Cascade()
        self.as_printed: set[Origin] = set()  # users' files, which may spell as their minutes do
        self.term_origins: dict[str, Origin] = {}

    def add(self, layer: Layer) -> None:
        # Declarations first, so that the order of a folder's files does not matter.
        declared: set[str] = set()
        for origin, content in layer.files:
            self.terms.update(content.get("terms", {}))
            self.term_origins.update(dict.fromkeys(content.get("terms", {}), origin))
            if not layer.shipped:
                self.as_printed.add(origin)
            for name, kind in content.get("kinds", {}).items():
                if name in declared:
                    raise RuleError(f"{origin.file}: kind {name} is declared twice in this pack")
                declared.add(name)
                values, groups = tuple(kind.get("values", ())), tuple(kind.get("groups", ()))
                self.kinds[name] = Kind(
                    kind.get("description", ""), values, groups, content.get("canonical", True)
                )
            self._set(self.settings, content.get("new_settings", {}), origin, declare=True)
        inherited, self.rules = self.rules, {}
        parties, coalitions = [], []
        for origin, content in layer.files:
            self._set(self.settings, content.get("settings", {}), origin, not layer.extends)
            self._add_rules(layer, origin, content, inherited)
            self._order(content.get("cascade", {}))
            parties += [_party(entry, origin) for entry in content.get("party", ())]
            coalitions += [
                Coalition(*_dates(entry, origin), tuple(entry["parties"]))
                for entry in content.get("coalition", ())
            ]
        self.rules.update(inherited)
        self.parties[:0] = parties
        self.coalitions[:0] = coalitions

    def _add_rules(
        self, layer: Layer, origin: Origin, content: Mapping[str, Any], inherited: dict[str, Rule]
    ) -> None:
        for key in content.get("disable", ()):
            if key in inherited:
                self.disabled[key] = (inherited.pop(key), origin)
            elif key not in self.disabled:
                raise unknown("rule", key, inherited, f"{origin.file}: disable")
        own_files = {each.file for each, _ in layer.files}
        for entry in content.get("rule", ()):
            earlier = self.rules.get(entry["id"]) or inherited.get(entry["id"])
            if earlier and earlier.origin.file in own_files:
                raise RuleError(
                    f"{origin.file}: rule {earlier.id}: this id is already used in "
                    f"{earlier.origin.file}"
                )
            # A replacement keeps its place; a new rule is tried before the inherited ones.
            (inherited if earlier else self.rules)[entry["id"]] = self._rule(entry, origin, earlier)
            self.disabled.pop(entry["id"], None)

    def _rule(self, entry: Mapping[str, Any], origin: Origin, earlier: Rule | None) -> Rule:
        where = f"{origin.file}: rule {entry['id']}"
        given = {**({"kind": earlier.kind, "value": earlier.value} if earlier else {}), **entry}
        for key in ("kind", "pattern"):
            if not given.get(key):
                raise RuleError(f"{where}: {key} is missing")
        if given["kind"] not in self.kinds:
            raise unknown("kind", given["kind"], self.kinds, where)
        values = self.kinds[given["kind"]].values
        if values and given.get("value") not in values:
            raise RuleError(f"{where}: value must be one of: {', '.join(values)}")
        given.update({key: tuple(given.get(key, ())) for key in ("match", "no_match")})
        replaces = earlier.origin if earlier else None
        return Rule(**given, expanded="", origin=origin, replaces=replaces)

    def _set(
        self,
        table: dict[str, Any],
        changes: Mapping[str, Any],
        origin: Origin,
        declare: bool,
        prefix: str = "",
    ) -> None:
        # A table that was declared empty takes any key.
        declare = declare or prefix in self.open_tables
        for key, value in changes.items():
            name = prefix + key
            if key in table:
                check_type(value, type(table[key]), f"{origin.file}: setting {name}")
            elif not declare:
                raise unknown("setting", name, (prefix + known for known in table), origin.file)
            if isinstance(value, dict):
                if not value and key not in table:
                    self.open_tables.add(name + ".")
                self._set(table.setdefault(key, {}), value, origin, declare, name + ".")
            else:
                if isinstance(value, list):
                    _check_items(value, table.get(key), f"{origin.file}: setting {name}")
                    value = _with_inherited(value, table.get(key, []))
                table[key] = float(value) if type(table.get(key)) is float else value
                self.setting_origins[name] = origin

    def _order(self, changes: Mapping[str, Any]) -> None:
        self.cascade = Cascade(
            tuple(changes.get("order", self.cascade.order)),
            tuple(changes.get("skip", self.cascade.skip)),
            {**self.cascade.precision, **changes.get("precision", {})},
        )

    @cached_property
    def _alphabet(self) -> Alphabet:
        return Alphabet(self.settings["text"]["same"])

    def expand(self, rule: Rule) -> Rule:
        """Fill in terms last, so that a child's term changes its parents' rules too."""

        def spelled(pattern: str, origin: Origin) -> str:
            pattern = spaced_out(pattern)
            if (
                origin not in self.as_printed
                or not self.kinds[rule.kind].canonical
                or "text" not in self.settings
            ):
                return pattern
            return widened(pattern, self._alphabet, self.settings["text"]["by_context"])

        def filled(term: Match[str]) -> str:
            return f"(?:{spelled(self.terms[term[1]], self.term_origins[term[1]])})"

        pattern = spelled(rule.pattern, rule.origin)
        for _ in range(len(self.terms) + 1):
            names = TERM.findall(pattern)
            if not names:
                return replace(rule, expanded=pattern)
            for name in names:
                if name not in self.terms:
                    raise unknown("term", name, self.terms, f"{rule.origin.file}: rule {rule.id}")
            pattern = TERM.sub(filled, pattern)
            if len(pattern) > MAX_PATTERN_LENGTH:
                break
        raise rule.error("its terms refer to themselves, or make the pattern too long")


def _check_items(items: Sequence[Any], inherited: Sequence[Any] | None, where: str) -> None:
    for item in items:
        if inherited and item != INHERITED:
            check_type(item, type(inherited[0]), f"{where}: each item")


def _with_inherited(items: Sequence[Any], inherited: Sequence[Any]) -> list[Any]:
    return [each for item in items for each in (inherited if item == INHERITED else [item])]


def _dates(entry: Mapping[str, Any], origin: Origin) -> tuple[str | None, str | None]:
    start, end = (entry[key].isoformat() if key in entry else None for key in ("from", "until"))
    if start and end and start > end:
        raise RuleError(f"{origin.file}: from ({start}) is after until ({end})")
    return start, end


def _party(entry: Mapping[str, Any], origin: Origin) -> Party:
    aliases, members = tuple(entry.get("aliases", ())), tuple(entry.get("members", ()))
    return Party(*_dates(entry, origin), entry["name"], aliases, members, origin)
