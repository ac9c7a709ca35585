import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import pledgetool
from pledgetool.core.errors import InputError, ModelError
from pledgetool.plugin import Model, Sentence

#: An untrained model of a few weights, as version 0.2.0 wrote it.
FORMAT_1 = Path(__file__).parent / "format-1"
TEXTS = ["We will build a pier.", "The harbour is old, and we will mend it.", "Fares have doubled."]


def change_config(**changes):
    def change(folder):
        config = json.loads((folder / "config.json").read_text())
        (folder / "config.json").write_text(json.dumps(config | changes))

    return change


def test_a_folder_of_format_1_gives_what_it_gave():
    records = [{"text": text, "doc_id": "a", "pos": pos} for pos, text in enumerate(TEXTS)]
    rows = list(pledgetool.score(records, model=FORMAT_1))
    assert [row["specificity"] for row in rows] == pytest.approx([4.6668, 4.5957, 4.6354], abs=2e-3)
    assert [row["p_pledge"] for row in rows] == pytest.approx([0.9259, 0.9206, 0.9168], abs=2e-3)
    assert rows[0]["p_testable"] is None
    assert rows[0]["made_by"].endswith("specificity/59ad301e")


def test_a_folder_of_format_1_reads_only_english():
    (row,) = pledgetool.score([{"text": "Wir werden die Schulen sanieren."}], model=FORMAT_1)
    assert row["reason"] == "not English"
    with pytest.raises(InputError, match="cannot read the language 'de'"):
        Model("level", FORMAT_1).meanings(["Schulen"], "de")


def test_each_sentence_goes_to_the_folder_for_its_language(tmp_path):
    for language in ("en", "fi"):
        folder = shutil.copytree(FORMAT_1, tmp_path / language)
        change_config(format_version=2, languages=[language], outputs={"mood": {}})(folder)
    sentences = [Sentence("A pier", {}, "", "", language=code) for code in ("fi", "de", "en", "fi")]
    judgements = Model("mood", tmp_path).judge(sentences)
    assert {one.folder.path.name: one.rows for one in judgements} == {"fi": [0, 3], "en": [2]}
    assert judgements[0].outputs["mood"].shape == (2, 7)

    shutil.copytree(tmp_path / "fi", tmp_path / "copy")
    with pytest.raises(ModelError, match="several models for fi"):
        Model("mood", tmp_path)


def test_meanings_have_length_one():
    model = Model("level", FORMAT_1)
    assert np.linalg.norm(model.meanings(TEXTS, "en"), axis=1) == pytest.approx([1, 1, 1])
    assert len(model.meanings([], "en")) == 0


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (shutil.rmtree, "no such model folder"),
        (lambda folder: (folder / "config.json").unlink(), "has no config.json"),
        (lambda folder: (folder / "config.json").write_text("[1"), "damaged: config.json"),
        (lambda folder: (folder / "head.onnx").unlink(), "damaged: it has no head.onnx"),
        (lambda folder: (folder / "encoder.onnx").write_bytes(b"cut"), "damaged: encoder.onnx"),
        (change_config(settings={"shift": "much"}), "damaged: its settings"),
        (change_config(format_version=99, task=None), "newer version of pledgetool"),
        (change_config(task="themes"), "a model for theme, not for level"),
    ],
)
def test_a_damaged_or_newer_model_is_named_as_such(tmp_path, harm, message):
    folder = shutil.copytree(FORMAT_1, tmp_path / "model")
    harm(folder)
    with pytest.raises(ModelError, match=message):
        list(pledgetool.score([{"text": TEXTS[0]}], model=folder))
