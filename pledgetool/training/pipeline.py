"""From labelled files to a model folder: split, train, export, calibrate, measure, finish."""

import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol

from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import PathLike, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.rows import Row
from pledgetool.inference.folder import CARD, CONFIG, PARTS, ModelFolder
from pledgetool.training.calibration import calibrate
from pledgetool.training.card import card
from pledgetool.training.completion import Completion
from pledgetool.training.corpora import check_examples, read_examples, read_pool
from pledgetool.training.evaluation import Evaluator, Task, labels_fingerprint
from pledgetool.training.examples import Example
from pledgetool.training.recipe import Recipe
from pledgetool.training.splits import Split, final_split, named_split, share_pool, without

FEWEST_SENTENCES = 50
#: A model is for the languages of at least this share of its labels.
_LANGUAGE_SHARE = 0.05


@dataclass(frozen=True)
class Material:
    """The files that a model is made from."""

    labels: Sequence[PathLike]
    #: More labels, which are all learned from and never tested on.
    extra: Sequence[PathLike] = ()
    #: Unlabelled text. Labels that have no text of their own refer to it.
    pool: Sequence[PathLike] = ()
    read: ReadOptions = field(default_factory=ReadOptions)
    #: Markdown for the card: credit and limits.
    notes: str = ""


class Trainer(Protocol):
    """A trained network."""

    #: How it was trained, for the card.
    method: dict[str, object]

    @property
    def outputs(self) -> Sequence[str]:
        """The tasks that it exports, in order."""

    def export(self) -> dict[str, bytes]:
        """The parts of a model folder."""

    def finish(self, examples: Sequence[Example]) -> None:
        """Go on to learn from all the labels."""


#: Trains on a split, extra labels and a pool. None of them repeats a held-out sentence.
Train = Callable[[Recipe, Split, Sequence[Example], Sequence[Example]], Trainer]


def make_model(
    task: Task, material: Material, recipe: Recipe, train: Train, output: Path, host: Host
) -> list[Row]:
    """Write a model folder, and return its figures on what was held out."""
    if recipe.retrain and recipe.keep_held_out:
        raise UsageError("--retrain learns from the test sentences, which --keep-held-out forbids")
    _check_output(output)

    def labelled(paths: Sequence[PathLike]) -> list[Example]:
        return read_examples(paths, task.labels, texts=material.pool, read=material.read, host=host)

    examples = labelled(material.labels)
    check_examples(examples, task.labels, FEWEST_SENTENCES)
    languages = _languages(examples)
    recipe = recipe.for_languages(languages)
    splits = [named_split(name, examples, recipe.fold, recipe.seed) for name in recipe.splits]
    if not all(split.train and split.validation for split in splits):
        raise InputError("too few sentences are left once some are held out. Try another --fold")
    if recipe.retrain:
        splits.append(final_split(examples, recipe.seed))
    all_extra = labelled(material.extra) if material.extra else []
    complete = Completion([*examples, *all_extra] if "level" in task.labels else [], host)
    pools = [without(read_pool([path], host), [*examples, *all_extra]) for path in material.pool]

    # The folder appears only when it is whole, so an earlier model outlives a failed run.
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}.") as name:
        draft = Path(name)
        figures: list[Row] = []
        for split in splits:
            extra = without(all_extra, [*split.validation, *split.test, *split.unseen])
            unseen_documents = {example.doc_id for example in split.unseen}
            allowed = [[one for one in p if one.doc_id not in unseen_documents] for p in pools]
            pool = share_pool(allowed, recipe.pool_size, recipe.seed)
            taught = Split(
                complete(split.train), complete(split.validation), split.test, split.unseen
            )
            trainer = train(recipe, taught, complete(extra), pool)
            parts = trainer.export()
            outputs = calibrate(parts, trainer.outputs, taught)
            folder = ModelFolder(draft, languages, outputs)
            if split.test or split.unseen:
                folder.write(parts)
                figures += Evaluator(task, draft, host).held_out(examples, split)
        if not recipe.keep_held_out:
            trainer.finish(complete(examples))
            parts = trainer.export()
        learned = split.train if recipe.keep_held_out else examples
        training = {
            "labels": labels_fingerprint(examples),
            "split": recipe.splits[-1],
            "fold": recipe.fold,
            "seed": recipe.seed,
            "keep_held_out": recipe.keep_held_out,
            "documents": sorted({example.doc_id for example in [*learned, *extra]}),
            "figures": figures,
        }
        replace(folder, training=training).write(parts)
        counts = {"Labelled": len(examples), "Extra labelled": len(extra), "Unlabelled": len(pool)}
        text = card(task.name, languages, trainer.method, counts, figures, recipe, material.notes)
        (draft / CARD).write_text(text, "utf-8")
        output.mkdir(exist_ok=True)
        for part in (*PARTS, CARD, CONFIG):
            (draft / part).replace(output / part)
    return figures


def _languages(examples: Sequence[Example]) -> list[str]:
    counts = Counter(str(example.language) for example in examples).most_common()
    return [code for code, count in counts if count >= _LANGUAGE_SHARE * len(examples)]


def _check_output(output: Path) -> None:
    output.parent.mkdir(parents=True, exist_ok=True)
    if output.exists() and not (output / PARTS[0]).exists() and any(output.iterdir()):
        raise UsageError(f"{output} holds files and is not a model folder: name a new folder")
