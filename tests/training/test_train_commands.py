import csv
import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
import transformers

from pledgetool.inference.folder import TOKENIZER
from pledgetool.inference.model import Model
from pledgetool.training import pipeline
from pledgetool.training.calibration import logits_of
from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.evaluation import SPECIFICITY_TASK
from pledgetool.training.examples import Example
from pledgetool.training.export import export
from pledgetool.training.network import Network
from pledgetool.training.recipe import MULTILINGUAL, SPECIFICITY, SPLIT_NAMES

THINGS = {"504": "hospitals", "506": "schools", "411": "railways", "605": "police"}
PLACES = ["north", "south", "east", "west", "hills", "valley", "islands", "capital", "coast"]
FORMS = {
    1: "The {thing} in the {place} were neglected for {n} years.",
    3: "We will improve {n} {thing} in the {place}.",
    7: "We will spend ${n} million on {thing} in the {place} by June.",
}


def invented(count, seed=0):
    dice = random.Random(seed)
    for _ in range(count):
        level, code = dice.choice(list(FORMS)), dice.choice(list(THINGS))
        words = {"thing": THINGS[code], "place": dice.choice(PLACES), "n": dice.randint(2, 99)}
        yield FORMS[level].format(**words), level, code


def write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """An untrained BERT model that needs no download."""
    torch.set_num_threads(1)
    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("bert")
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(Model("level").folders[0].path / TOKENIZER), pad_token="[PAD]"
    )
    config = transformers.BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64
    )
    transformers.BertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def labels(tmp_path):
    folder = tmp_path / "labels"
    folder.mkdir()
    for number in range(5):
        rows = [(text, 9, level) for text, level, _ in invented(120, number)]
        write_csv(folder / f"harbour{number}.csv", ["Sentence", "Flag", "labels"], rows)
    return folder


@pytest.mark.slow
def test_a_specificity_model_is_trained_measured_and_used(run, tiny, labels, tmp_path):
    model, work = tmp_path / "model", tmp_path / "work"
    pool = write_csv(tmp_path / "pool.csv", ["text"], [row[:1] for row in invented(100, 7)])
    extra = write_csv(tmp_path / "x.csv", ["text", "level"], [r[:2] for r in invented(100, 8)])
    command = ["train", "specificity", labels, "-o", model, "--pool", pool, "--extra", extra]
    command += ["--teacher", tiny, "--student", tiny, "--student-epochs", 10, "--work", work]
    command += ["--teacher", f"{tiny}:frozen", "--head", "binomial", "--teacher-epochs", 10]

    figures = run(*command, "--keep-held-out").rows
    assert [(row["part"], row["context"]) for row in figures[:2]] == [
        ("random 20%", True),
        ("unseen documents", True),
    ]
    assert min(row["spearman"] for row in figures) > 0.8
    assert run("eval", "specificity", labels, "--model", model).rows == figures
    assert str(figures[0]["mmae"]) in (model / "README.md").read_text("utf-8")

    config = json.loads((model / "config.json").read_text("utf-8"))
    del config["training"]["split"]  # Optional in format 1.
    (model / "config.json").write_text(json.dumps(config), "utf-8")
    assert run("eval", "specificity", labels, "--model", model).rows == figures

    finished = run(*command)
    assert "reusing" in finished.stderr
    assert finished.rows[0]["mmae"] == figures[0]["mmae"]
    assert finished.rows[0]["made_by"] != figures[0]["made_by"]
    evaluated = run("eval", "specificity", labels, "--model", model)
    assert "flatter" in evaluated.stderr
    assert evaluated.rows[-1]["part"] == "all, seen in training"


@pytest.mark.slow
def test_each_split_is_measured_before_a_model_is_trained_on_everything(
    run, tiny, labels, tmp_path
):
    model = tmp_path / "model"
    extra = write_csv(tmp_path / "x.csv", ["text", "level"], [r[:2] for r in invented(200, 8)])
    command = ["train", "specificity", labels, "-o", model, "--extra", extra, "--student", tiny]
    command += ["--teacher", f"{tiny}:primed", "--work", tmp_path / "work", "--split", "random"]

    random_only = run(*command, "--keep-held-out").rows
    assert {row["part"] for row in random_only} == {"random 20%"}
    assert 100 < random_only[0]["sentences"] < 140
    assert run("eval", "specificity", labels, "--model", model).rows == random_only

    final = run(*command, "--split", "documents", "--retrain")
    assert final.stderr.count("priming: reusing") == 3
    assert final.stderr.count("student: learning\n") == 2
    assert [row["part"] for row in final.rows[::2]] == ["random 20%", "unseen documents"]
    assert final.rows[0]["mmae"] == random_only[0]["mmae"]
    assert "on all the labels" in (model / "README.md").read_text("utf-8")

    assert run(*command, "--retrain", "--keep-held-out").code == 2


@pytest.mark.slow
def test_pledge_or_not_labels_train_a_model_for_their_language(run, tiny, tmp_path):
    forms = {0: "Die Zahl der {} ist um {} gesunken.", 1: "Wir werden {} für {} Orte bauen."}
    rows = [
        (forms[n % 2].format(thing, n), n % 2, n % 2)
        for thing in ("Schulen", "Kliniken", "Brücken")
        for n in range(100)
    ]
    path = write_csv(tmp_path / "labels.csv", ["text", "label", "testable"], rows)
    model, names = tmp_path / "model", ["--teacher", tiny, "--student", tiny]
    figures = run("train", "specificity", path, "-o", model, *names, "--student-epochs", 30).rows
    assert min(figures[0]["pledge_auc"], figures[0]["testable_auc"]) > 0.9
    assert "mmae" not in figures[0]
    german, english = (
        run("score", "-", "--model", model, stdin=text).rows[0]
        for text in ("Wir werden Schulen für 7 Orte bauen.", "We will build the schools.")
    )
    assert (german["p_testable"] > 0.5, english["reason"]) == (True, "unsupported language")


def test_labels_in_another_language_get_transformers_that_know_it():
    assert SPECIFICITY.for_languages(["en"]) == SPECIFICITY
    assert SPECIFICITY.for_languages(["ja"]).student == MULTILINGUAL
    assert replace(SPECIFICITY, teachers=("mine",)).for_languages(["ja"]).teachers == ("mine",)


@pytest.mark.slow
def test_a_theme_model_learns_from_a_saved_api_reply(run, tiny, tmp_path):
    def manifesto(number):
        coded = [{"text": text, "cmp_code": code} for text, _, code in invented(150, number)]
        others = [{"text": "Our plan", "cmp_code": "H"}, {"text": "Page two", "cmp_code": "NA"}]
        return {"key": f"99{number}_203001", "items": others + coded}

    reply, model = tmp_path / "reply.json", tmp_path / "model"
    reply.write_text(json.dumps({"items": [manifesto(n) for n in range(5)], "missing_items": []}))
    names = ["--teacher", f"{tiny}:frozen", "--student", tiny]
    figures = run("train", "themes", reply, "-o", model, *names, "--student-epochs", 40).rows
    assert figures[0]["part"] == "unseen documents"
    assert figures[0]["accuracy"] > 0.9
    text = "We will improve 12 railways in the north."
    assert run("themes", "-", "--model", model, stdin=text).rows[0]["theme"] == "411"


def test_speech_acts_and_crowd_labels_check_the_shipped_models(run, tmp_path):
    acts = [
        (n, text, "Assertive" if level == 1 else "Commissive-A", "speech")
        for n, (text, level, _) in enumerate(invented(30))
    ]
    path = write_csv(tmp_path / "acts.csv", ["Id", "Sentence", "Categories", "file"], acts)
    (row,) = run("eval", "specificity", "--speech-acts", path, "--no-context").rows
    assert (row["sentences"], row["pledge_auc"]) == (30, 1)

    rated = [
        ("We will raise the state pension and build more hospitals.", "Economic", -1),
        ("We will put more police on the streets and jail burglars.", "Social", -1),
        ("We will cut the deficit and balance the budget.", "Social", 1),
    ]
    path = write_csv(tmp_path / "crowd.csv", ["text", "crowd_domain", "crowd_position"], rated)
    (row,) = run("eval", "themes", "--crowd", path).rows
    assert (row["same_dimension"], row["same_side"]) == (0.667, 0.5)


@pytest.mark.parametrize("split", SPLIT_NAMES)
def test_nothing_held_out_reaches_the_trainer(labels, tmp_path, split):
    recipe = replace(SPECIFICITY, splits=(split,))
    copy = shutil.copytree(labels, tmp_path / "copy")
    given = {}

    def train(recipe, split, extra, pool):
        given.update(split=split, learned=[*split.train, *extra, *pool])
        raise KeyboardInterrupt

    material = pipeline.Material([labels], extra=[copy], pool=[copy])
    with pytest.raises(KeyboardInterrupt):
        pipeline.make_model(SPECIFICITY_TASK, material, recipe, train, tmp_path / "m", None)
    split = given["split"]
    held_out = {one.wording for one in split.validation + split.test + split.unseen}
    assert len(held_out) > 120
    assert not held_out & {one.wording for one in given["learned"]}
    assert not (tmp_path / "m").exists()


def test_the_exported_graphs_match_torch(tiny):
    encoder = TransformerEncoder(tiny)
    network = Network(encoder, encoder.width, {"level": 7, "testable": 2, "meaning": 8})
    texts = [text for text, _, _ in invented(40)]
    examples = [Example(text, f"doc{n // 25}", n) for n, text in enumerate(texts)]
    outputs = network.predict(encoder.encode(texts), examples)
    exported = logits_of(export(network, list(outputs), texts), examples)
    for wanted, found in zip(outputs.values(), exported, strict=True):
        assert np.abs(found - wanted.numpy()).max() < 0.2 * wanted.std(0).mean()


def test_sharing_rows_does_not_change_a_vector(tiny):
    encoder = TransformerEncoder(tiny)
    tokens = encoder.tokenize(["Yes.", "We will " + "really " * 40 + "try.", "Ferries matter."])
    with torch.no_grad():
        alone = torch.cat([encoder([one]) for one in tokens])
        assert torch.allclose(encoder(tokens), alone, atol=1e-5)


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        (["text", "level"], [["We will.", 1], ["We did.", 8]], "line 3: the level '8' is not"),
        (["text", "level"], [["We will.", 0], ["We did.", 5]], "mix 0 with higher levels"),
        (["text", "testable"], [["We will.", "perhaps"]], "testable must be 1 or 0"),
        (["text", "Flag"], [["We will.", 1]], "has no column labels or label or level"),
        (["a", "level"], [["We will.", 1]], "has no one text column"),
        (["text", "level"], [["We will.", 1]], "1 distinct sentences; training needs 50"),
        (["text", "level"], [[f"Ferry {n}", 1] for n in range(60)], "the same level"),
        (["text", "level"], [["We will.", ""]], "no row has both a text and a level"),
        (["doc_id", "pos", "level"], [["harbour", 1, 1]], "a part of harbour that --pool lacks"),
    ],
)
def test_bad_labels_are_refused_before_training(run, tmp_path, header, rows, message):
    path = write_csv(tmp_path / "labels.csv", header, rows)
    result = run("train", "specificity", path, "-o", tmp_path / "model")
    assert result.code == 1
    assert message in result.stderr


def test_a_folder_of_other_files_is_not_written_to(run, labels):
    result = run("train", "specificity", labels, "-o", labels)
    assert result.code == 2
    assert "is not a model folder" in result.stderr


def test_a_primed_teacher_needs_extra_labels(run, tiny, labels, tmp_path):
    names = ["--teacher", f"{tiny}:primed", "--student", tiny]
    result = run("train", "specificity", labels, "-o", tmp_path / "model", *names)
    assert result.code == 2
    assert "needs --extra labels" in result.stderr


def test_a_model_that_cannot_be_loaded_is_named(run, labels, tmp_path):
    result = run("train", "specificity", labels, "-o", tmp_path / "model", "--student", labels)
    assert result.code == 1
    assert "cannot be loaded as a transformer" in result.stderr
