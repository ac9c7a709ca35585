"""Measures a model through `score` and `themes`, exactly as users run it. Needs no torch."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, find_sources
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.inference.folder import read_folder
from pledgetool.manifesto.codes import SIDES, THEMES
from pledgetool.manifesto.scores.api import process
from pledgetool.training import metrics
from pledgetool.training.corpora import Label, as_records, read_speech_acts
from pledgetool.training.examples import Example, fingerprint, levels_of
from pledgetool.training.splits import Split, named_split

log = logging.getLogger("pledgetool")

RANDOM, UNSEEN = "random 20%", "unseen documents"


@dataclass(frozen=True)
class Task:
    """What differs between measuring specificity and themes."""

    name: str
    label: Label
    #: The split of a model whose config names none.
    split: str
    measure: Callable[[Sequence[Example], Sequence[Row]], dict[str, float]]


def _measure_levels(examples: Sequence[Example], rows: Sequence[Row]) -> dict[str, float]:
    levels, p_pledge = levels_of(examples), [row["p_pledge"] for row in rows]
    return metrics.ordinal_metrics(levels, [row["specificity"] for row in rows]) | {
        "pledge_auc": metrics.auc(levels > 1, p_pledge),
        "calibration_error": metrics.calibration_error(levels > 1, p_pledge),
    }


def _measure_themes(examples: Sequence[Example], rows: Sequence[Row]) -> dict[str, float]:
    true, found = [str(one.theme) for one in examples], [row["theme"] for row in rows]
    right = np.equal(true, found)
    domains = [THEMES[a].domain == THEMES[b].domain for a, b in zip(true, found, strict=True)]
    return {
        "accuracy": float(right.mean()),
        "macro_f1": metrics.macro_f1(true, found),
        "domain_accuracy": float(np.mean(domains)),
        "calibration_error": metrics.calibration_error(right, [row["p_theme"] for row in rows]),
    }


SPECIFICITY_TASK = Task("specificity", "level", "both", _measure_levels)
THEMES_TASK = Task("themes", "theme", "documents", _measure_themes)


@dataclass(frozen=True)
class Examiner:
    """Runs one model over labelled sentences."""

    task: Task
    model: Path | None = None
    host: Host | None = None

    def evaluate(self, examples: Sequence[Example], context: bool = True) -> list[Row]:
        """Figures for the labels, leaving out or marking what the model learned from."""
        training = read_folder(self.model, self.task.name).training
        same_labels = training.get("labels") == labels_fingerprint(examples)
        if same_labels and training["keep_held_out"]:
            name = training.get("split", self.task.split)
            split = named_split(name, examples, training["fold"], training["seed"])
            return self.held_out(examples, split)
        seen = {example.doc_id for example in examples} & set(training.get("documents", ()))
        if seen:
            log.warning(
                "the model learned from %d of these documents, so its figures on them flatter it",
                len(seen),
            )
        part = "all, seen in training" if seen else "all"
        recorded = training["figures"] if same_labels else []
        return [
            *(
                {**row, "part": f"{row['part']}, recorded before the last epoch"}
                for row in recorded
            ),
            *self._parts(examples, {part: examples}, context),
        ]

    def held_out(self, examples: Sequence[Example], split: Split) -> list[Row]:
        """Figures for the split's test parts, with their neighbours and without."""
        parts = {RANDOM: split.test, UNSEEN: split.unseen}
        return self._parts(examples, parts, True) + self._parts(examples, parts, False)

    def speech_acts(self, path: PathLike, context: bool = True) -> Row:
        """How well `p_pledge` finds the commitments of the Speech-Acts corpus."""
        examples, commitments = read_speech_acts(path, self.host)
        pairs = [
            (commitment, row["p_pledge"])
            for commitment, row in zip(commitments, self._run(examples, context), strict=True)
            if row["p_pledge"] is not None
        ]
        auc = metrics.auc([true for true, _ in pairs], [chance for _, chance in pairs])
        return _row("speech acts", context, len(pairs), {"pledge_auc": auc})

    def crowd(self, path: PathLike, context: bool = True) -> Row:
        """How the themes agree with the crowd's economic and social labels (Benoit et al. 2016)."""
        (source,) = find_sources([path], ReadOptions())
        records = [row for _, row in read_table(source, self.host or Host())]
        rated = [record for record in records if record.get("crowd_domain")]
        if not rated:
            raise source.error(None, "has no row with a crowd_domain")
        rows = [row for row in self._process(rated, context) if row.get("theme")]
        return _row("crowd labels", context, len(rows), _agreement_with_crowd(rows))

    def _parts(
        self, examples: Sequence[Example], parts: Mapping[str, Sequence[Example]], context: bool
    ) -> list[Row]:
        """All of a document is run, so that each sentence has its real neighbours."""
        documents = {example.doc_id for part in parts.values() for example in part}
        examples = [example for example in examples if example.doc_id in documents]
        answers = dict(zip(examples, self._run(examples, context), strict=True))
        rows = []
        for name, part in parts.items():
            labelled = [one for one in part if one.level or one.theme in THEMES]
            judged = [one for one in labelled if answers[one][_ANSWER[self.task.label]] is not None]
            if judged:
                figures = self.task.measure(judged, [answers[example] for example in judged])
                unjudged = {"unjudged": len(labelled) - len(judged)}
                rows.append(_row(name, context, len(judged), unjudged | figures))
        if not rows:
            raise InputError("no labelled sentence could be judged: they are not English")
        return rows

    def _run(self, examples: Iterable[Example], context: bool) -> list[Row]:
        return self._process(as_records(examples), context)

    def _process(self, records: list[Row], context: bool) -> list[Row]:
        name = self.task.name
        return list(
            process(
                records,
                [name],
                models={name: self.model},
                context=context,
                workers=Workers(),
                host=self.host,
            )
        )


_ANSWER = {"level": "specificity", "theme": "theme"}


def labels_fingerprint(examples: Sequence[Example]) -> str:
    """Tells whether a model was trained on these very labels."""
    return fingerprint([(one.doc_id, one.wording, one.level, one.theme) for one in examples])


def _agreement_with_crowd(rows: Sequence[Row]) -> dict[str, float]:
    """Counts only themes that take a side, since the others belong to neither dimension."""
    dimensions, sides = [], []
    for row in rows:
        dimension = row["crowd_domain"].lower()
        taken = {name: SIDES[name].get(row["theme"]) for name in ("economic", "social")}
        if dimension in taken and any(taken.values()):
            side = taken[dimension]
            dimensions.append(side is not None)
            if side and (position := float(row.get("crowd_position") or 0)):
                sides.append(position * side > 0)
    return {"same_dimension": _share(dimensions), "same_side": _share(sides)}


def _share(truths: Sequence[bool]) -> float:
    return sum(truths) / len(truths) if truths else math.nan


def _row(part: str, context: bool, sentences: int, figures: dict[str, float]) -> Row:
    rounded = {name: None if math.isnan(one) else round(one, 3) for name, one in figures.items()}
    return {"part": part, "context": context, "sentences": sentences} | rounded
