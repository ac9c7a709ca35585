import json

import numpy as np
import pytest
from politics.manifesto_rows import election, manifesto, positions
from scipy.stats import spearmanr

from pledgetool import InputError
from pledgetool.politics.api import train_position
from pledgetool.politics.evaluation import held_out, spearman


def test_spearman_handles_ties_as_scipy_does():
    first, second = np.random.default_rng(0).integers(5, size=(2, 30))
    assert spearman(first, second) == pytest.approx(spearmanr(first, second).statistic)


def test_an_election_has_no_say_in_its_own_setting():
    known = np.array([1.0, 2, 3, 1, 2, 3])
    first_right, second_right = [1, 2, 3, 3, 2, 1], [3, 2, 1, 1, 2, 3]
    found = held_out(
        np.array([first_right, second_right]), known, np.ones(6, bool), np.repeat([1, 2], 3)
    )
    assert found.tolist() == [3, 2, 1, 3, 2, 1]


def test_eval_position_gives_a_row_for_each_method(run, tmp_path):
    gold = tmp_path / "gold.csv"
    places = {"harbour": 2, "meadow": 5, "summit": 8}
    lines = [f"{party}_{year},{place}" for party, place in places.items() for year in (2026, 2030)]
    gold.write_text("\n".join(["doc_id,left_right", *lines]))
    rows = "\n".join(map(json.dumps, election(2026) + election(2030)))
    result = run("eval", "position", "-", "--gold", gold, stdin=rows)
    found = {row["method"]: row for row in result.rows}
    assert found.keys() >= {"RILE", "PCA", "I+II", "I+II+III", "I+II+III+IV", "default"}
    assert all(row["spearman"] > 0.9 and row["manifestos"] == 6 for row in found.values())
    assert "L-BFGS-B agree" in result.stderr


def test_eval_position_says_where_it_looked_for_data(run, tmp_path):
    result = run("eval", "position", "--data", tmp_path)
    assert result.code == 1
    assert "--data" in result.stderr


def test_trained_leanings_place_new_manifestos(tmp_path):
    def rated(doc_id, word, count, position):
        return [
            row
            for domain in ("Economic", "Social")
            for row in manifesto(
                doc_id,
                {"401" if position > 0 else "504": count},
                text=f"More {word} now.",
                crowd_domain=domain,
                crowd_position=position,
            )
        ]

    rows = []
    for number in (3, 6, 9):
        rows += rated(number, "kites", number, 1) + rated(number, "barges", 12 - number, -1)
        rows += manifesto(number, {"605": number}, crowd_domain="Social", crowd_position=1)
    path = tmp_path / "leanings.json"
    train_position(rows, path)
    new = manifesto("kites", {"411": 9}, text="Fly kites.")
    new += manifesto("barges", {"411": 9}, text="Sail barges.")
    found = positions(new, leanings=path)
    assert found["barges"]["position"] < found["kites"]["position"] - 0.02
    with pytest.raises(InputError, match="no sentence has a crowd_domain"):
        train_position(new, path)
    assert json.loads(path.read_text())["format"] == 1
