"""From a trained student to a model folder, with its figures and its card."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from shipped.material import DATA, LABELS, csv_rows, references
from shipped.parts import Parts
from shipped.students import sample_of

from pledgetool.core.rows import Row
from pledgetool.inference.folder import CARD, ModelFolder
from pledgetool.manifesto.scores.levels import Calibration, Line
from pledgetool.training.calibration import calibrate
from pledgetool.training.card import table
from pledgetool.training.corpora import read_examples
from pledgetool.training.evaluation import SPECIFICITY_TASK, THEMES_TASK, Evaluator
from pledgetool.training.examples import Example
from pledgetool.training.export import export
from pledgetool.training.network import Network
from pledgetool.training.splits import Split
from pledgetool.training.tasks import LEVEL, MEANING, OTHER_LEVEL, SIZES, TESTABLE, THEME

_OUTPUTS = [*SIZES, MEANING]


@dataclass(frozen=True)
class Finish:
    """What differs between the two folders, once their students are trained."""

    languages: Sequence[str]
    #: The crowd's share of the levels' logits. The rest is the model labels'.
    crowd: float
    #: These are set by hand: the labels at hand to fit them on are not the ones that matter.
    levels: Calibration
    testable: Line


FINISHES = {
    "english": Finish(["en"], 0.85, Calibration.around(Line(1.0, 1.1), 1.5, 0.0), Line(0.7, 0.3)),
    "multilingual": Finish(["ja", "de", "sv", "no", "es", "fr"], 0, Calibration(), Line(0.8, 0.7)),
}


def write_folder(name: str, network: Network, parts: Parts, models: Path) -> ModelFolder:
    """Export and calibrate. It changes the network's head."""
    finish, outputs = FINISHES[name], network.head.outputs

    def own(examples: Sequence[Example]) -> list[Example]:
        return [one for one in examples if one.language in finish.languages]

    with torch.no_grad():
        for level, crowd in zip(
            *(outputs[t].parameters() for t in (LEVEL, OTHER_LEVEL)), strict=True
        ):
            level.lerp_(crowd, finish.crowd)
    learned = own([*parts.real, *parts.first, *parts.crowd])
    exported = export(network, _OUTPUTS, sample_of([*learned, *own(parts.written)]))
    settings = calibrate(exported, _OUTPUTS, Split(learned, own(parts.validation)))
    settings |= {LEVEL: asdict(finish.levels), TESTABLE: asdict(finish.testable)}
    # The first theme model learned from the validation sentences, so they make it look too sure.
    settings[THEME]["temperature"] = max(1.0, settings[THEME]["temperature"])
    training = {"documents": sorted({one.doc_id for one in learned})}
    folder = ModelFolder(models / name, finish.languages, settings, training)
    folder.path.mkdir(parents=True, exist_ok=True)
    folder.write(exported)
    return folder


def write_card(folder: ModelFolder, parts: Parts) -> list[Row]:
    """Measure the folder through `score` and `themes`, and put the figures on its card."""
    tests = {
        name: examples
        for name, examples in _tests(parts).items()
        if examples[0].language in folder.languages
    }
    tables, figures = [], []
    for task in (SPECIFICITY_TASK, THEMES_TASK):
        evaluator = Evaluator(task, folder.path)
        rows = [
            row
            for name, examples in tests.items()
            if any(getattr(one, label) is not None for one in examples for label in task.labels)
            for row in evaluator.measure(examples, {name: examples}, context=True)
        ]
        tables.append(table([{k: v for k, v in row.items() if k != "context"} for row in rows]))
        figures += rows
    notes = (LABELS / "cards" / f"{folder.path.name}.md").read_text("utf-8")
    (folder.path / CARD).write_text("\n\n".join([notes.strip(), *tables]) + "\n", "utf-8")
    return figures


def _tests(parts: Parts) -> Mapping[str, list[Example]]:
    gold = DATA / "pledge-labels"
    norway = [
        Example(row["text"], str(number), 0, testable=row["general"] == "0", language="no")
        for number, row in enumerate(csv_rows([gold / "norway.csv"]))
    ]
    return {
        "Australia, 4 manifestos (crowd)": _in("en", parts.unseen_australian),
        "India (researchers)": _in("en", read_examples([gold / "india.csv"])),
        "UK 2024 (model-labelled)": references("held-out"),
        "Japan, 2 parties (model-labelled)": parts.unseen_japanese,
        "Sweden (researchers)": _in("sv", read_examples([gold / "sweden.csv"])),
        "Norway (volunteers)": norway,
    }


def _in(language: str, examples: Sequence[Example]) -> list[Example]:
    return [replace(one, language=language) for one in examples]
