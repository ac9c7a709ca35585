"""The rows of `position`."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pledgetool.core.rows import Row
from pledgetool.manifesto.positions.indices import principal_component
from pledgetool.manifesto.positions.manifestos import Manifesto, stamp
from pledgetool.manifesto.positions.model import PositionModel
from pledgetool.manifesto.positions.predicates import Evidence
from pledgetool.manifesto.positions.psl.grounding import ground
from pledgetool.manifesto.positions.psl.program import TARGETS, Group, Program, Setting
from pledgetool.manifesto.positions.totals import estimate

log = logging.getLogger("pledgetool")

FEW_SENTENCES = 50
MANY_LEFT_OUT = 0.1
NAMES_SHOWN = 3
_MEASURES = (*TARGETS.values(), "rile", "logit_rile")


def position_rows(
    manifestos: Sequence[Manifesto], evidence: Evidence, setting: Setting, explain: bool
) -> list[Row]:
    """`evidence` is of those manifestos that have sentences."""
    program = evidence.program
    found = iter(_measure(evidence, setting, explain) if evidence.manifestos else ())
    rows = []
    for manifesto in manifestos:
        row = manifesto.identity() | _blank(explain) | {"left_out": manifesto.left_out}
        row |= next(found) if len(manifesto.themes) else {}
        row["note"] = _note(manifesto, row, program, setting)
        rows.append(row | {"made_by": stamp([manifesto], *evidence.versions)})
    _announce(rows)
    if sum(bool(one.election and not one.nation) for one in evidence.manifestos) > 1:
        log.info("No `country` field, so the manifestos are taken to be from one country.")
    return rows


def components(evidence: Evidence) -> list[float | None]:
    """The PCA baseline, within each country."""
    nations: dict[str, list[int]] = defaultdict(list)
    for number, manifesto in enumerate(evidence.manifestos):
        nations[manifesto.nation].append(number)
    found: dict[int, float] = {}
    for numbers in nations.values():
        scores = principal_component(np.array([evidence.shares[number] for number in numbers]))
        if scores is not None:
            found.update(zip(numbers, (scores.round(2) + 0).tolist(), strict=True))
    return [found.get(number) for number in range(len(evidence.manifestos))]


def _blank(explain: bool) -> Row:
    row: Row = {"sentences": 0, "left_out": 0, "predicted_share": None}
    for name in _MEASURES:
        row |= estimate(name, None)
    row |= {"pca": None, "variant": None, "note": None}
    return row | ({"themes": [], "rules": []} if explain else {})


def _measure(evidence: Evidence, setting: Setting, explain: bool) -> list[Row]:
    rules = [rule for rule in evidence.program.rules if setting.weight(rule)]
    model = PositionModel(ground(rules, evidence), setting)
    positions, informed, pca = model.with_draws(), model.informed(), components(evidence)
    rows = []
    for number, manifesto in enumerate(evidence.manifestos):
        count = len(manifesto.themes)
        row: Row = {"sentences": count, "predicted_share": round(manifesto.predicted / count, 4)}
        for column, name in enumerate(TARGETS.values()):
            if informed[number, column]:
                row |= estimate(name, positions[number, column])
        row |= estimate("rile", evidence.rile[number])
        row |= estimate("logit_rile", evidence.logit_rile[number])
        row |= {"pca": pca[number], "variant": "+".join(model.groups(number)) or None}
        rows.append(row | (model.explain(number, evidence) if explain else {}))
    return rows


def _note(manifesto: Manifesto, row: Row, program: Program, setting: Setting) -> str | None:
    if not row["sentences"]:
        return manifesto.why_empty()
    notes = []
    if row["sentences"] < FEW_SENTENCES:
        notes.append(f"Under {FEW_SENTENCES} sentences, so the position is rough.")
    if manifesto.left_out > MANY_LEFT_OUT * (manifesto.left_out + row["sentences"]):
        notes.append(f"Over {MANY_LEFT_OUT:.0%} of the sentences have no code or theme.")
    applied = (row["variant"] or "").split("+")
    unused: dict[str, list[str]] = defaultdict(list)
    for group in dict.fromkeys(rule.group for rule in program.rules if setting.weight(rule)):
        if group.id not in applied:
            unused[_why_unused(manifesto, group, program)].append(
                f"{group.id} ({group.description})"
            )
    for reason, groups in unused.items():
        verb = "group {} does" if len(groups) == 1 else "groups {} do"
        notes.append(f"{reason}, so rule {verb.format(' and '.join(groups))} not apply.")
    return " ".join(notes) or None


def _why_unused(manifesto: Manifesto, group: Group, program: Program) -> str:
    needs = {atom.predicate for rule in program.rules if rule.group is group for atom in rule.body}
    if needs & {"Specw", "SpecScale"} and np.isnan(manifesto.specificity).all():
        return "No sentence has a score (no model reads its language)"
    if needs & {"Party", "Election", "PreviousManifesto", "SpecScale"}:
        missing = [name for name in ("party", "year") if getattr(manifesto, name) is None]
        if "year" in missing or (missing and "Party" in needs):
            return f"No {' or '.join(missing)}"
        if "PreviousManifesto" in needs:
            return "No manifesto of the same party from another election"
        if "SpecScale" in needs:
            return "No rival from the same election"
    return "None of the themes needed"


def _announce(rows: list[Row]) -> None:
    noted: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row["note"]:
            noted[row["note"]].append(str(row["doc_id"]))
    for note, names in noted.items():
        more = f" and {len(names) - NAMES_SHOWN} more" if len(names) > NAMES_SHOWN else ""
        log.warning("%s%s: %s", ", ".join(names[:NAMES_SHOWN]), more, note)
