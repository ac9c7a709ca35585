import json

import numpy as np
import pytest
from manifesto.positions.manifesto_rows import manifesto

import pledgetool
from pledgetool import InputError
from pledgetool.core.errors import RuleError
from pledgetool.manifesto.positions.regression import compare

YEARS = range(2000, 2016)


def test_shares_and_specificity_weights():
    rows = manifesto("a", {"504": 2, "H": 1, "401": 1}) + manifesto("a", {"504": 1}, 7)
    found = {row["theme"]: row for row in pledgetool.salience(rows)}
    assert len(found) == 57
    assert (found["504"]["share"], found["504"]["specificity_weight"]) == (0.75, 5)
    assert found["504"]["share_low"] < 0.75 < found["504"]["share_high"]
    assert (found["104"]["share"], found["104"]["specificity_weight"]) == (0, None)


def test_an_empty_document_has_null_shares(run, tmp_path):
    (tmp_path / "blank.txt").touch()
    (tmp_path / "full.txt").write_text("We will hire nurses.")
    rows = run("salience", tmp_path).rows
    assert {row["share"] for row in rows if row["doc_id"] == "blank"} == {None}


@pytest.fixture
def campaign(tmp_path):
    """Health follows the count of welfare sentences, and education its theme's specificity."""
    random = np.random.default_rng(0)
    rows, lines = [], ["Year,Party,Issue,Percent"]
    for year in YEARS:
        count, score = int(random.integers(5, 30)), float(random.uniform(1, 7))
        scores = {"504": 4, "506": score, "000": 1}
        counts = {"504": count, "506": 5, "000": 40 - count}
        rows += manifesto(str(year), counts, scores, party="Harbour", year=year)
        lines += [
            f"{year},Harbour,Medicare,{count - 3}%",
            f"{year},Harbour,HEALTH,3",
            f"{year},Harbour,Education,{5 * score}",
            f"{year},Harbour,GST,{random.uniform(0, 30)}",
            f"{year},Harbour,Lighthouses,1",
        ]
    (tmp_path / "survey.csv").write_text("\n".join(lines))
    return rows, tmp_path / "survey.csv"


def test_the_regression_finds_what_drives_each_area(campaign):
    rows, survey = campaign
    found = {row["area"]: row for row in pledgetool.salience(rows, survey=survey)}
    assert found["health"]["better"] == "counts"
    assert found["education"]["better"] == "specificity"
    assert found["education"]["loo_specificity"] < found["education"]["loo_mean"] / 5
    assert found["tax"]["better"] is None
    assert "cannot tell" in found["tax"]["verdict"]
    assert (found["economy"]["manifestos"], found["economy"]["loo_counts"]) == (0, None)


def test_a_namesake_in_another_country_is_left_out(campaign):
    rows, survey = campaign
    rows += manifesto("abroad", {"504": 9}, party="Harbour", year=2001, country="Mainland")
    assert next(iter(pledgetool.salience(rows, survey=survey)))["manifestos"] == len(YEARS)


def test_noise_seldom_wins():
    random = np.random.default_rng(1)
    verdicts = [compare(*random.random((2, 12, 57)), random.random(12), 0.05) for _ in range(40)]
    assert sum(verdict["better"] is not None for verdict in verdicts) <= 3


def test_eval_salience_takes_other_files(run, campaign):
    rows, survey = campaign
    text = "\n".join(map(json.dumps, rows))
    result = run("eval", "salience", "-", "--survey", survey, "--format", "table", stdin=text)
    assert "education" in result.stdout
    assert "Lighthouses" in result.stderr


def test_mistakes_in_the_survey_and_areas_are_named(campaign, tmp_path):
    rows, survey = campaign
    with pytest.raises(InputError, match="no manifesto has the party and year"):
        list(pledgetool.salience(manifesto("a", {"504": 3}), survey=survey))
    areas = tmp_path / "areas.toml"
    areas.write_text('format = 1\n[areas]\na = ["GST"]\nb = ["gst"]')
    with pytest.raises(RuleError, match=r"areas\.b: 'gst' is in a already"):
        pledgetool.salience(rows, survey=survey, areas=areas)
    for line, message in [("2000,H,GST,lots", "not a number"), ("2000,H,GST,1", "repeats")]:
        survey.write_text(f"year,party,issue,percent\n2000,H,GST,1\n{line}\n")
        with pytest.raises(InputError, match=f"line 3: .*{message}"):
            pledgetool.salience(rows, survey=survey)
