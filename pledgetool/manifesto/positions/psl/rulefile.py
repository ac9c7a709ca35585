"""Reads a rule file, and checks that it makes sense."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

import pyparsing as pp

from pledgetool.core.errors import RuleError
from pledgetool.core.files.sources import Source
from pledgetool.manifesto.codes import THEMES
from pledgetool.manifesto.positions.psl.grammar import STATEMENT
from pledgetool.manifesto.positions.psl.program import (
    DIMENSIONS,
    PREDICATES,
    TARGETS,
    Atom,
    Group,
    Program,
    SoftRule,
    Variable,
)

FORMAT = 1


def read_program(source: Source) -> Program:
    return parse_program(source.text(), source.name)


def parse_program(text: str, file: str) -> Program:
    builder = _Builder()
    statements = list(_statements(text))
    for line, statement in statements:
        try:
            parsed = STATEMENT.parse_string(statement)
        except pp.ParseBaseException as error:
            place = f"{file}, line {line + error.lineno - 1}, column {error.col}"
            found = error.found.replace("end of text", "nothing")
            raise RuleError(f"{place}: e{error.msg[1:]}, found {found}") from None
        builder.add(parsed, f"{file}, line {line}")
    program = builder.finish(file)
    # An edited copy is told apart even where its `version` was left alone.
    digest = hashlib.sha256(repr([s.split() for _, s in statements]).encode()).hexdigest()[:8]
    program.version = "-".join([*program.version.split(), digest])
    return program


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each statement with the number of its first line."""
    start, held = 0, ""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            held += "\n" if held else ""
        elif held and line[0].isspace():
            held += f"\n{line}"
        else:
            if held:
                yield start, held.rstrip()
            start, held = number, line
    if held:
        yield start, held.rstrip()


def _check_known(name: str, known: Iterable[str], kind: str, place: str) -> None:
    known = list(known)
    if name not in known:
        near = get_close_matches(name, known, 1) if kind == "predicate" else None
        hint = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(known)}"
        raise RuleError(f"{place}: unknown {kind} {name!r}. {hint}")


class _Builder:
    def __init__(self) -> None:
        self.program = Program()
        self.defined: dict[str, str] = {}
        self.variants: list[tuple[tuple[str, ...], str]] = []

    def add(self, statement: pp.ParseResults, place: str) -> None:
        program, kind = self.program, statement["kind"]
        if kind != "format" and "format" not in self.defined:
            raise RuleError(f"{place}: a rule file starts with the line `format {FORMAT}`")
        if kind != "variant":
            name = statement.as_dict().get("id", kind)
            if name in self.defined:
                raise RuleError(f"{place}: {name!r} is defined already, at {self.defined[name]}")
            self.defined[name] = place
        match kind:
            case "format" if int(statement["number"]) != FORMAT:
                raise RuleError(f"{place}: this release of pledgetool reads only format {FORMAT}")
            case "version":
                program.version = statement["text"]
            case "themes":
                for code in statement["codes"]:
                    _check_known(code, THEMES, "theme", place)
                program.sides[name] = list(dict.fromkeys(statement["codes"]))
            case "variant":
                program.variants.append(tuple(statement["groups"]))
            case "default":
                program.default = tuple(statement["groups"])
            case "group":
                program.groups[name] = Group(
                    name, statement["description"], statement["weight"], "always" in statement
                )
            case "rule":
                program.rules.append(self._rule(statement, place))
        if "groups" in statement:
            self.variants.append((tuple(statement["groups"]), place))

    def finish(self, file: str) -> Program:
        program = self.program
        if not program.rules:
            raise RuleError(f"{file}: has no rules")
        for groups, place in self.variants:
            for group in groups:
                _check_known(group, program.groups, "group", place)
        for rule in program.rules:
            self._check(rule)
        program.default = program.default or tuple(program.groups)
        program.variants = program.variants or [program.default]
        return program

    def _rule(self, statement: pp.ParseResults, place: str) -> SoftRule:
        if not self.program.groups:
            raise RuleError(f"{place}: a rule belongs to a group. Put a `group` line before it")
        return SoftRule(
            id=statement["id"],
            group=list(self.program.groups.values())[-1],
            weight=statement["weight"],
            body=tuple(statement["body"]),
            head=statement["head"],
            mirrored=statement["arrow"] in ("<->", "↔"),
            squared="power" in statement and statement["power"] == "2",
            place=place,
        )

    def _check(self, rule: SoftRule) -> None:
        place = f"{rule.place} (rule {rule.id})"
        kinds: dict[Variable, str] = {}
        for atom in rule.body:
            self._check_atom(atom, kinds, place)
        in_body = set(kinds)
        self._check_atom(rule.head, kinds, place)
        if unbound := [variable.name for variable in kinds if variable not in in_body]:
            raise RuleError(f"{place}: {unbound[0]} is after the arrow, but not before it")
        if not any(atom.predicate in TARGETS for atom in (*rule.body, rule.head)):
            raise RuleError(f"{place}: it decides nothing. Use one of: {', '.join(TARGETS)}")

    def _check_atom(self, atom: Atom, kinds: dict[Variable, str], place: str) -> None:
        _check_known(atom.predicate, PREDICATES, "predicate", place)
        wanted = PREDICATES[atom.predicate]
        signature = f"{atom.predicate}({', '.join(wanted)})"
        if len(atom.arguments) != len(wanted):
            raise RuleError(f"{place}: the arguments should be {signature}")
        values: dict[str, Iterable[str]] = {
            "theme": THEMES,
            "side": self.program.sides,
            "dimension": DIMENSIONS,
            "scale": ("overall", *DIMENSIONS),
        }
        for argument, kind in zip(atom.arguments, wanted, strict=True):
            if isinstance(argument, Variable):
                if kinds.setdefault(argument, kind) != kind:
                    raise RuleError(
                        f"{place}: {argument.name} is a {kinds[argument]} earlier in the rule, "
                        f"but a {kind} in {signature}"
                    )
            elif kind in values:
                _check_known(argument, values[kind], kind, place)
            else:
                raise RuleError(f"{place}: a rule cannot name a {kind}. Use a variable")
