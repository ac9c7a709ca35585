"""Turns rules and facts into the hinge losses of a Markov random field."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array, csr_array

from pledgetool.core.errors import RuleError
from pledgetool.manifesto.positions.psl.program import TARGETS, Atom, Setting, SoftRule, Variable

MOST_GROUNDINGS = 1_000_000
TRUE = 0
"""The number of the observation that is always 1."""

Arguments = tuple[Hashable, ...]
Binding = dict[str, Hashable]


class Atoms:
    """What is known of some manifestos, which are named by their numbers."""

    def __init__(self, manifestos: int, draws: int) -> None:
        self.unknowns = manifestos * len(TARGETS)
        self.values = [np.ones(1 + draws, np.float32)]
        """Each observation's truth: as observed, then in each bootstrap draw."""
        self.atoms: dict[str, dict[Arguments, int]] = defaultdict(dict)
        """The number of each atom's observation or, for a target, of its unknown."""
        for offset, target in enumerate(TARGETS):
            self.atoms[target] = {(n,): n * len(TARGETS) + offset for n in range(manifestos)}

    def add(self, predicate: str, arguments: Arguments, truth: np.ndarray | None = None) -> int:
        if truth is not None:
            self.values.append(np.broadcast_to(truth, self.values[TRUE].shape).astype(np.float32))
        number = self.atoms[predicate][arguments] = TRUE if truth is None else len(self.values) - 1
        return number


@dataclass(frozen=True)
class Field:
    """A row for each ground rule. Its distance from satisfaction is the positive part of
    `targets @ unknowns + observed @ values`."""

    rules: Sequence[SoftRule]
    rule_numbers: np.ndarray
    targets: csr_array
    observed: csr_array
    values: np.ndarray

    def offsets(self, draws: int | slice = 0) -> np.ndarray:
        return np.asarray(self.observed @ self.values[:, draws].astype(float))

    def weights(self, setting: Setting) -> np.ndarray:
        return np.take([setting.weight(rule) for rule in self.rules], self.rule_numbers)

    def squared(self) -> np.ndarray:
        return np.array([rule.squared for rule in self.rules], bool).take(self.rule_numbers)


def ground(rules: Sequence[SoftRule], facts: Atoms) -> Field:
    """A rule applies wherever all its atoms are known."""
    rule_numbers: list[int] = []
    targets: list[tuple[int, int, int]] = []
    observed: list[tuple[int, int, int]] = []
    for number, rule in enumerate(rules):
        for binding in _bindings(rule, facts):
            for literals in _clauses(rule):
                row = len(rule_numbers)
                rule_numbers.append(number)
                # Łukasiewicz: a conjunction's truth is the sum of its parts, less all but one.
                constant = 1 - len(literals) + sum(atom.negated for atom in literals)
                observed.append((row, TRUE, constant))
                for atom in literals:
                    column = facts.atoms[atom.predicate][_fill(atom.arguments, binding)]
                    entries = targets if atom.predicate in TARGETS else observed
                    entries.append((row, column, -1 if atom.negated else 1))
    return Field(
        rules,
        np.array(rule_numbers, int),
        _matrix(targets, (len(rule_numbers), facts.unknowns)),
        _matrix(observed, (len(rule_numbers), len(facts.values))),
        np.array(facts.values),
    )


def _clauses(rule: SoftRule) -> Iterator[tuple[Atom, ...]]:
    """The atoms that must not all be true."""
    yield *rule.body, _opposite(rule.head)
    if rule.mirrored:
        yield *rule.body[:-1], _opposite(rule.body[-1]), rule.head


def _opposite(atom: Atom) -> Atom:
    return replace(atom, negated=not atom.negated)


def _fill(arguments: Iterable[Variable | str], binding: Binding) -> Arguments:
    return tuple(binding[a.name] if isinstance(a, Variable) else a for a in arguments)


def _bindings(rule: SoftRule, facts: Atoms) -> list[Binding]:
    bindings: list[Binding] = [{}]
    waiting = [*rule.body, rule.head]
    while waiting and bindings:
        # Joining the most selective atom first keeps manifestos from being paired all round.
        indexes = [_index(atom, bindings[0], facts) for atom in waiting]
        fan_out = [max(map(len, index.values()), default=0) for _, index in indexes]
        chosen = fan_out.index(min(fan_out))
        del waiting[chosen]
        given, index = indexes[chosen]
        matches = [index.get(_fill(given, binding), []) for binding in bindings]
        if sum(map(len, matches)) > MOST_GROUNDINGS:
            raise RuleError(
                f"{rule.place} (rule {rule.id}): it applies in more than {MOST_GROUNDINGS:,} "
                "ways. Link its variables, as with Election(X, E) & Election(Y, E)"
            )
        bindings = [old | new for old, news in zip(bindings, matches, strict=True) for new in news]
    return bindings


def _index(
    atom: Atom, bound: Binding, facts: Atoms
) -> tuple[list[Variable | str], dict[Arguments, list[Binding]]]:
    """The arguments that have values so far and, by those values, what the others can be."""
    free = {
        position: argument.name
        for position, argument in enumerate(atom.arguments)
        if isinstance(argument, Variable) and argument.name not in bound
    }
    given = [position for position in range(len(atom.arguments)) if position not in free]
    index: dict[Arguments, list[Binding]] = defaultdict(list)
    for values in facts.atoms[atom.predicate]:
        new = {name: values[position] for position, name in free.items()}
        if len(new) == len(free) or all(new[name] == values[at] for at, name in free.items()):
            index[tuple(values[position] for position in given)].append(new)
    return [atom.arguments[position] for position in given], index


def _matrix(entries: list[tuple[int, int, int]], shape: tuple[int, int]) -> csr_array:
    rows, columns, values = np.array(entries, int).reshape(-1, 3).T
    matrix = coo_array((values.astype(float), (rows, columns)), shape).tocsr()
    matrix.eliminate_zeros()
    return matrix
