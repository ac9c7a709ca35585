"""Measures a model through `score` and `themes`, exactly as users run it. Needs no torch."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, find_sources
from pledgetool.core.host import Host
from pledgetool.core.reading import read_table
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.inference.model import Model
from pledgetool.manifesto.codes import HEADING, SIDES
from pledgetool.manifesto.scores.api import process
from pledgetool.training import metrics
from pledgetool.training.corpora import PLEDGE_LABELS, THEME_LABELS, as_records, read_speech_acts
from pledgetool.training.examples import Example, fingerprint
from pledgetool.training.figures import figures
from pledgetool.training.splits import Split, named_split

log = logging.getLogger("pledgetool")

RANDOM, UNSEEN = "random 20%", "unseen documents"


@dataclass(frozen=True)
class Task:
    """What differs between measuring specificity and themes."""

    name: str
    #: The labels that it reads. The first is also a model's output, and a field of its rows.
    labels: Sequence[str]
    #: The split of a model whose config names none.
    split: str


SPECIFICITY_TASK = Task("specificity", PLEDGE_LABELS, "both")
THEMES_TASK = Task("themes", THEME_LABELS, "documents")
TASKS = {task.name: task for task in (SPECIFICITY_TASK, THEMES_TASK)}


@dataclass(frozen=True)
class Evaluator:
    """Runs one model over labelled sentences."""

    task: Task
    model: Path | None = None
    host: Host | None = None

    def evaluate(self, examples: Sequence[Example], context: bool = True) -> list[Row]:
        """Figures for the labels, leaving out or marking what the model learned from."""
        folders = Model(self.task.labels[0], self.model).folders
        training = folders[0].training
        same_labels = training.get("labels") == labels_fingerprint(examples)
        if same_labels and training["keep_held_out"]:
            name = training.get("split", self.task.split)
            split = named_split(name, examples, training["fold"], training["seed"])
            return self.held_out(examples, split)
        learned = {name for folder in folders for name in folder.training.get("documents", ())}
        seen = {example.doc_id for example in examples} & learned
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
            *self.measure(examples, {part: examples}, context),
        ]

    def held_out(self, examples: Sequence[Example], split: Split) -> list[Row]:
        """Figures for the split's test parts, with their neighbours and without."""
        parts = {RANDOM: split.test, UNSEEN: split.unseen}
        return self.measure(examples, parts, True) + self.measure(examples, parts, False)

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

    def measure(
        self, examples: Sequence[Example], parts: Mapping[str, Sequence[Example]], context: bool
    ) -> list[Row]:
        """All of a document is run, so that each sentence has its real neighbours."""
        documents = {example.doc_id for part in parts.values() for example in part}
        examples = [example for example in examples if example.doc_id in documents]
        answers = dict(zip(examples, self._run(examples, context), strict=True))
        rows = []
        for name, part in parts.items():
            labelled = [one for one in part if one.theme != HEADING or self.task != THEMES_TASK]
            judged = [one for one in labelled if answers[one][self.task.labels[0]] is not None]
            if judged:
                found = figures(judged, [answers[example] for example in judged])
                unjudged = {"unjudged": len(labelled) - len(judged)}
                rows.append(_row(name, context, len(judged), unjudged | found))
        if not rows:
            raise InputError(
                "no labelled sentence could be judged: the model does not read their language"
            )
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


def _row(part: str, context: bool, sentences: int, found: dict[str, float]) -> Row:
    rounded = {name: None if math.isnan(one) else round(one, 3) for name, one in found.items()}
    return {"part": part, "context": context, "sentences": sentences} | rounded
