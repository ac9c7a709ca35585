import pytest

from pledgetool.training.paper import published


@pytest.fixture
def rerun(run, labels_file, small_bert, tmp_path):
    size = "--embeddings", small_bert, "--hidden", 4, "--epochs", 1, "--work", tmp_path / "work"
    return lambda *flags: run("eval", "paper", labels_file, *size, *flags)


def test_one_command_makes_every_table_and_the_figure_and_resumes(rerun, pool_file, tmp_path):
    figure = tmp_path / "figure.png"
    flags = "--pool", pool_file, "--seeds", 2, "--alpha", 0.1, "--ratio", 90, "--ratio", 30
    done = rerun(*flags, "--figure", figure)
    table2, table3, figure3, unseen = (
        [row for row in done.rows if row["experiment"] == name]
        for name in ("table2", "table3", "figure3", "unseen")
    )
    assert sum(row["sentences"] for row in table2) == 200
    assert [row["level"] for row in table2 if row["length"]] == [1, 3, 7]

    models = {row["model"]: row for row in table3}
    assert list(models) == list(published.TABLE_3)
    assert (models["majority"]["mmae"], models["majority"]["spearman"]) == (2.667, None)
    assert [name for name, row in models.items() if row["mmae"] is None] == [
        "length",
        "speciteller",
    ]
    assert models["speciteller"]["spearman"] is None
    assert models["speciteller"]["paper_spearman"] == 0.18

    points = {(row["ratio"], row["model"]): row for row in figure3}
    assert list(points) == [(r, m) for r in (30, 90) for m in ("supervised", "mse", "kld", "emd")]
    assert points[90, "supervised"]["mmae"] == models["gaussian+context"]["mmae"]
    assert figure.read_bytes().startswith(b"\x89PNG")
    assert [row["sentences"] for row in unseen] == [40] * 5 + [200]

    steps = [line for line in done.stderr.splitlines() if line.startswith("biGRU")]
    # A seed has eight models in Table 3 and eight more in Figure 3; a fold has two.
    assert len(steps) == 2 * (8 + 8) + 5 * 2
    again = rerun(*flags)
    assert again.rows == done.rows
    assert "biGRU" not in again.stderr


def test_alpha_is_chosen_by_validation_error(invented, small_bert, cache):
    from pledgetool.training.paper.design import Design, Plan
    from pledgetool.training.paper.experiments import Experiments
    from pledgetool.training.paper.trainer import Trainer
    from pledgetool.training.splits import random_split

    plan = Plan(seeds=1, alphas=(0.0, 5.0), hidden=4, epochs=2, embeddings=small_bert)
    experiments = Experiments(invented, [], plan, cache)
    chosen = {row["model"]: row["alphas"] for row in experiments.table3()}
    split, text = random_split(invented), experiments.labelled
    trainer = Trainer(text, text.rows_of(split.train), text.rows_of(split.validation))
    for head in ("gaussian", "poisson"):
        runs = {one: trainer.run(Design(head, one, hidden=4, epochs=2)) for one in plan.alphas}
        assert chosen[head] == [min(runs, key=lambda alpha: trainer.error(runs[alpha]))]
    assert chosen["l2"] is None


def test_the_terminal_shows_the_papers_figures_beside_ours(rerun):
    shown = rerun("--only", "table2", "--format", "table").stdout
    assert "Table 2" in shown
    assert "8165" in shown


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Figure 3 needs unlabelled text"),
        (["--figure", "figure.docx"], "must end in .png"),
        (["--figure", "nowhere/figure.png"], "there is no folder nowhere"),
        (["--only", "table3", "-o", "nowhere/rows.csv"], "there is no folder nowhere"),
        (["--only", "table2", "--figure", "figure.png"], "add --only figure3"),
    ],
)
def test_mistakes_are_refused_before_any_training(rerun, tmp_path, flags, message):
    done = rerun(*flags)
    assert (done.code, message in done.stderr) == (2, True)
    assert not (tmp_path / "work").exists()


def test_table_2_on_the_real_labels(run, shared_data):
    rows = run("eval", "paper", "--data", shared_data, "--only", "table2").rows
    assert sum(row["sentences"] for row in rows) == 10_995
    assert all(abs(row["percent"] - row["paper_percent"]) < 0.5 for row in rows)
