"""Compares positions with known ones, choosing the model without the election that it places."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

import numpy as np
from scipy.stats import rankdata

from pledgetool.core.errors import InputError, RuleError, UsageError
from pledgetool.core.files.sources import Source
from pledgetool.core.host import Host
from pledgetool.core.rows import Row
from pledgetool.manifesto.positions.columns import read_entries
from pledgetool.manifesto.positions.manifestos import stamp
from pledgetool.manifesto.positions.model import PositionModel
from pledgetool.manifesto.positions.positions import components
from pledgetool.manifesto.positions.predicates import Evidence
from pledgetool.manifesto.positions.psl.grounding import ground
from pledgetool.manifesto.positions.psl.program import Program, Setting
from pledgetool.manifesto.positions.psl.solver import CENTRE, descend
from pledgetool.manifesto.positions.totals import estimate

log = logging.getLogger("pledgetool")

SCALE = 10
RESAMPLES = 2000
MOST_SETTINGS = 2000
FEWEST_MANIFESTOS = 3
_FIELDS = {"doc_id": (), "left_right": ("lrgen",), "country": ()}

Gold = dict[str, tuple[str, float]]
"""The country and known position, from 0 to 1, of each `doc_id`."""


def read_gold(source: Source, host: Host) -> Gold:
    gold: Gold = {}
    for entry in read_entries(source, host, _FIELDS, ["doc_id", "left_right"]):
        if entry.text("doc_id") in gold:
            raise InputError(f"{entry.place}: doc_id {entry.text('doc_id')!r} is there twice")
        if entry.text("left_right"):
            if not 0 <= (position := entry.number("left_right")) <= SCALE:
                raise InputError(f"{entry.place}: left_right {position:g} is not from 0 to {SCALE}")
            gold[entry.text("doc_id")] = entry.text("country") or "all", position / SCALE
    if all(position <= 1 / SCALE for _, position in gold.values()):
        raise source.error(None, f"no left_right is over 1. Give them from 0 to {SCALE}")
    return gold


def settings_to_try(program: Program) -> list[Setting]:
    """Each variant with each mix of the weights after `try`, in the file's order."""

    def settings() -> Iterator[Setting]:
        for variant in program.variants:
            rules = [rule for rule in program.rules if Setting(variant).includes(rule.group)]
            parts = [part for rule in rules for part in (rule.group, rule)]
            choices = {part.id: part.weight.candidates for part in parts if part.weight.candidates}
            for weights in product(*choices.values()):
                yield Setting(variant, dict(zip(choices, weights, strict=True)))

    found = list(islice(settings(), MOST_SETTINGS + 1))
    if len(found) > MOST_SETTINGS:
        raise RuleError(f"the weights after `try` make more than {MOST_SETTINGS} mixes. Try fewer")
    return found


def spearman(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Along the last axis. NaN where one side is constant."""
    a, b = (rankdata(side, axis=-1) - (side.shape[-1] + 1) / 2 for side in (first, second))
    with np.errstate(invalid="ignore"):
        return np.asarray((a * b).sum(-1) / np.sqrt((a * a).sum(-1) * (b * b).sum(-1)))


def choose(predictions: np.ndarray, known: np.ndarray) -> int:
    """The row with the least squared error. Ranks alone would not see a squeezed scale."""
    return int(((predictions - known) ** 2).sum(axis=1).argmin())


def held_out(
    predictions: np.ndarray, known: np.ndarray, tuning: np.ndarray, elections: np.ndarray
) -> np.ndarray:
    """Each manifesto's position from the row that is best on the other tuning elections."""
    found = np.empty(len(known))
    for election in np.unique(elections):
        own = elections == election
        others = tuning & ~own
        found[own] = predictions[choose(predictions[:, others], known[others]), own]
    return found


@dataclass
class _Benchmark:
    numbers: list[int]
    """Which of the manifestos have a known position."""
    countries: np.ndarray
    known: np.ndarray
    elections: np.ndarray


def _match(evidence: Evidence, gold: Gold) -> _Benchmark:
    matched = {n: one for n, one in enumerate(evidence.manifestos) if str(one.doc_id) in gold}
    names = Counter(str(one.doc_id) for one in matched.values())
    if repeated := [name for name, count in names.items() if count > 1]:
        raise InputError(f"{repeated[0]}: several manifestos have this doc_id. Give each its own")
    if len(names) < FEWEST_MANIFESTOS:
        raise InputError(f"only {len(names)} manifestos have a doc_id with a known position")
    if missing := sorted(gold.keys() - names.keys()):
        log.warning("%d known positions have no manifesto, such as %s", len(missing), missing[0])
    countries, known = zip(*(gold[name] for name in names), strict=True)
    elections = [
        f"{country} {one.year or one.doc_id} {one.month}"
        for country, one in zip(countries, matched.values(), strict=True)
    ]
    return _Benchmark(list(matched), np.array(countries), np.array(known), np.array(elections))


def evaluate(evidence: Evidence, gold: Gold, tune_on: str | None = None) -> list[Row]:
    """A row for each country and method. Only one country's positions decide any choice."""
    benchmark = _match(evidence, gold)
    sizes = Counter(benchmark.countries.tolist())
    tune_on = tune_on or sizes.most_common(1)[0][0]
    if tune_on not in sizes:
        raise UsageError(f"{tune_on!r} is not one of the countries: {', '.join(sizes)}")
    tuning = benchmark.countries == tune_on
    if len(set(benchmark.elections[tuning])) < 2:
        raise InputError(f"leaving one election out takes two, but {tune_on} has one")

    program = evidence.program
    field, settings = ground(program.rules, evidence), settings_to_try(program)
    predictions = np.array(
        [PositionModel(field, s).positions[benchmark.numbers, 0] for s in settings]
    )
    methods: dict[str, tuple[np.ndarray, Setting | None]] = {
        name: (np.array(values, float).reshape(-1)[benchmark.numbers], None)
        for name, values in (
            ("RILE", evidence.rile),
            ("logit RILE", evidence.logit_rile),
            ("PCA", components(evidence)),
        )
    }
    pools = {"+".join(v): [s.variant == v for s in settings] for v in program.variants}
    for name, member in (pools | {"default": [True] * len(settings)}).items():
        pool = np.flatnonzero(member)
        rows = predictions[pool].round(6)
        best = settings[pool[choose(rows[:, tuning], benchmark.known[tuning])]]
        methods[name] = held_out(rows, benchmark.known, tuning, benchmark.elections), best
    _check_default(PositionModel(field, best), best, program)
    return [
        {
            "method": name,
            "country": country,
            **_agreement(values[own], benchmark.known[own]),
            "error": setting and _error(values[own], benchmark.known[own]),
            "chosen": _describe(setting) if setting else None,
            "made_by": stamp(evidence.manifestos, *evidence.versions),
        }
        for country in sizes
        for own in [benchmark.countries == country]
        for name, (values, setting) in methods.items()
    ]


def _agreement(found: np.ndarray, known: np.ndarray) -> Row:
    draws = np.random.default_rng(0).integers(len(known), size=(RESAMPLES, len(known)))
    values = spearman(*(np.vstack([side, side[draws]]) for side in (found, known)))
    usable = len(known) >= FEWEST_MANIFESTOS and not np.isnan(values[0])
    return {
        "manifestos": len(known),
        **estimate("spearman", values[~np.isnan(values)] if usable else None, 3),
    }


def _error(found: np.ndarray, known: np.ndarray) -> float:
    return round(float(np.sqrt(((found - known) ** 2).mean())), 3)


def _describe(setting: Setting) -> str:
    weights = (f"{name}={weight:g}" for name, weight in setting.weights.items())
    return " ".join(["+".join(setting.variant), *weights])


def _check_default(model: PositionModel, best: Setting, program: Program) -> None:
    same = all(best.weight(rule) == program.setting().weight(rule) for rule in program.rules)
    log.info(
        "on all the elections, the choice is %s, which is %sthe rule file's default",
        _describe(best),
        "" if same else "not ",
    )
    if model.problem.squared.all():
        solved = model.solution.unknowns
        gap = abs(descend(model.problem, np.full_like(solved, CENTRE)) - solved).max()
        log.info("Clarabel and L-BFGS-B agree on its positions to within %.0e", gap)
