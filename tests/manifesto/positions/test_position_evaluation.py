import json

import numpy as np
import pytest
from manifesto.positions.manifesto_rows import election, manifesto, positions
from scipy.stats import spearmanr

from pledgetool import InputError
from pledgetool.manifesto.positions.api import train_position
from pledgetool.manifesto.positions.evaluation import held_out, spearman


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
    assert found["default"]["error"] < 0.15
    assert "L-BFGS-B agree" in result.stderr
    gold.write_text("doc_id,left_right\nharbour_2026,-20\n")
    result = run("eval", "position", "-", "--gold", gold, stdin=rows)
    assert "line 2: left_right -20 is not from 0 to 10" in result.stderr


def test_eval_position_says_where_it_looked_for_data(run, tmp_path):
    result = run("eval", "position", "--data", tmp_path)
    assert result.code == 1
    assert "--data" in result.stderr


def test_trained_leanings_place_new_manifestos(tmp_path):
    """Here raters put transport (411) on the right, and culture (502) on the left."""
    rows = [
        row
        for size in (30, 60, 90)
        for domain in ("Economic", "Social")
        for counts, rating in (({"411": size}, 2), ({"502": 120 - size}, -2))
        for row in manifesto(size, counts, crowd_domain=domain, crowd_position=rating)
    ]
    path = tmp_path / "leanings.toml"
    train_position(rows, path, credit="Rated by\nnobody.")
    new = manifesto("roads", {"411": 9}) + manifesto("arts", {"502": 9})
    found = positions(new, leanings=path)
    assert found["arts"]["position"] < 0.4 < 0.6 < found["roads"]["position"]
    with pytest.raises(InputError, match="no sentence has a crowd_domain"):
        train_position(new, path)
    assert path.read_text().startswith("# From 720 rated sentences. Rated by nobody.")
