import json
import math

import pytest
from manifesto.positions.manifesto_rows import CENTRE, LEFT, RIGHT, election, manifesto, positions

import pledgetool
from pledgetool import InputError
from pledgetool.core.errors import ModelError, UsageError

NUMBERS = ("position", "economic", "social", "rile", "logit_rile")


def test_manifestos_run_from_left_to_right_within_their_intervals():
    left, centre, right = pledgetool.position(election())
    for name in (*NUMBERS, "pca"):
        assert left[name] < centre[name] < right[name]
    assert 0 < left["position"] < 0.5 < right["position"] < 1
    assert left["position_high"] < right["position_low"]
    assert all(centre[f"{n}_low"] < centre[n] < centre[f"{n}_high"] for n in NUMBERS)
    assert list(pledgetool.position(election())) == [left, centre, right]


def test_intervals_narrow_as_a_manifesto_grows():
    def width(times):
        rows = [row for row in manifesto("a", CENTRE) for _ in range(2)] * times
        (row,) = pledgetool.position(rows)
        return row["position_high"] - row["position_low"]

    assert width(16) < width(1) / 2


def test_two_sentences_alike_do_not_look_certain():
    (row,) = pledgetool.position(manifesto("a", {"504": 2}))
    assert row["position_high"] - row["position_low"] > 0.2
    assert row["rile_high"] > -50


def test_rile_follows_the_code_handling(run, tmp_path):
    codes = ["H", "NA", "", "0", "000", "605.2", "605.1", "504.0", "401", "104", "501"]
    path = tmp_path / "coded.csv"
    path.write_text("text,cmp_code\n" + "".join(f"We will mend the pier.,{c}\n" for c in codes))
    (row,) = run("position", path).rows
    assert (row["sentences"], row["rile"], row["predicted_share"]) == (8, 25, 0)
    assert row["logit_rile"] == pytest.approx(math.log(3.5 / 1.5), abs=1e-4)


def test_a_manifesto_that_nobody_coded_gets_predicted_themes():
    rows = [{"text": "We will hire more nurses for our hospitals.", "cmp_code": "NA"}]
    assert positions(rows)["records"]["predicted_share"] == 1


@pytest.mark.parametrize(
    ("field", "value"), [("cmp_code", "999"), ("theme", "999"), ("specificity", 12)]
)
def test_a_bad_value_is_named_with_its_line(run, tmp_path, field, value):
    path = tmp_path / "bad.jsonl"
    path.write_text(f'{{"text": "One."}}\n{json.dumps({"text": "Two.", field: value})}\n')
    result = run("position", path)
    assert result.code == 1
    assert f"bad.jsonl, line 2: {field} {value!r} is not" in result.stderr


def test_a_party_name_is_no_feature():
    def named(*names):
        rows = []
        for name, counts in zip(names, (LEFT, RIGHT), strict=True):
            rows += manifesto(name, counts, party=name, year=2030)
        return [(row["position"], row["position_low"]) for row in pledgetool.position(rows)]

    assert named("Labour", "Conservative") == named("Conservative", "Green")


def test_a_coded_manifesto_in_another_language_is_placed_by_its_themes():
    rows = [
        {
            "doc_id": "nl",
            "text": "Wij willen de belasting voor het bedrijfsleven verlagen.",
            "cmp_code": code,
        }
        for code in ("402", "401", "605")
    ]
    foreign = positions(rows)["nl"]
    assert (foreign["variant"], foreign["rile"]) == ("RILE+II+V", 100)
    assert foreign["position"] > 0.5
    assert "no model reads" in foreign["note"]


def test_specific_pledges_pull_harder():
    def placed(variant, left, right):
        mixed = manifesto("a", {"504": 9, "401": 9}, {"504": left, "401": right}, year=2030)
        rival = manifesto("b", {"504": 9, "401": 9}, year=2030)
        return positions(mixed + rival, variant=variant)["a"]["position"]

    assert placed("I+II", 7, 2) < placed("I+II", 4, 4) < placed("I+II", 2, 7)
    assert placed("II+IV", 4, 2) < placed("II+IV", 2, 4)


def test_the_previous_manifesto_pulls_only_its_own_party():
    def later(party):
        earlier = manifesto("old", RIGHT, party=party, year=2026, country="Isle")
        rows = earlier + manifesto("new", LEFT, party="Harbour", year=2030, country="Isle")
        return positions(rows)["new"]["position"]

    assert later("harbour ") > later("Summit") + 0.01


def test_manifesto_project_ids_give_party_year_and_country():
    found = positions(
        manifesto("99320_202605", LEFT, party="Harbour")
        + manifesto("99320_203005", CENTRE)
        + manifesto("98620_203005", RIGHT)
    )
    assert (found["99320_203005"]["party"], found["99320_203005"]["year"]) == ("Harbour", 2030)
    assert "III" in found["99320_203005"]["variant"]
    assert "IV" not in found["99320_203005"]["variant"]


def test_one_file_with_several_parties_gives_a_row_each():
    rows = [{k: v for k, v in row.items() if k != "doc_id"} for row in election()]
    for blank in (0, 2):
        rows[blank] |= {"party": None, "year": None}
    found = list(pledgetool.position(rows, draws=0))
    assert [(row["party"], row["sentences"]) for row in found] == [
        ("Harbour", 60),
        ("Meadow", 60),
        ("Summit", 60),
    ]


def test_a_lone_manifesto_says_which_rules_do_not_apply(caplog):
    row = positions(manifesto("alone", LEFT))["alone"]
    assert row["position"] < 0.5
    assert row["pca"] is None
    assert row["note"].startswith("No party or year, so rule groups III (")
    assert f"alone: {row['note']}" in caplog.text


def test_what_the_text_does_not_show_is_null():
    found = positions(manifesto("money", {"401": 9}) + manifesto("nothing", {"000": 9}))
    assert found["money"]["economic"] > 0.5
    assert found["money"]["social"] is None
    assert (found["nothing"]["rile"], found["nothing"]["position"]) == (0, None)


def test_empty_and_foreign_documents_are_null(run, tmp_path, examples):
    (tmp_path / "blank.txt").touch()
    lines = ["Мы повысим минимальную зарплату.", "Мы построим новые школы.", "We will cut taxes."]
    (tmp_path / "ru.txt").write_text("\n\n".join(lines), "utf-8")
    good, *_, foreign, blank = run("position", examples / "manifesto.jsonl", tmp_path).rows
    assert good.keys() == blank.keys()
    assert [blank[name] for name in NUMBERS] == [foreign[name] for name in NUMBERS] == [None] * 5
    assert "No model reads" in foreign["note"]


@pytest.mark.parametrize("power", ["^2", ""])
def test_pulls_add_up_to_the_position(run, tmp_path, power):
    rules = tmp_path / "my.psl"
    rules.write_text(run("position", "--print-rules").stdout.replace("^2", power))
    for row in pledgetool.position(election(2026) + election(), explain=True, draws=0, rules=rules):
        others = sum(rule["pull"] for rule in row["rules"] if rule["group"] == "III")
        by_rule, by_theme = (sum(one["pull"] for one in row[key]) for key in ("rules", "themes"))
        assert 0.5 + by_rule == pytest.approx(row["position"], abs=2e-3)
        assert by_theme + others == pytest.approx(by_rule, abs=2e-3)


def test_explain_shows_themes_on_both_sides():
    themes = positions(manifesto("a", CENTRE), explain=True)["a"]["themes"]
    pulls = {theme["theme"]: theme["pull"] for theme in themes}
    assert pulls["504"] < 0 < pulls["605"]


def test_raw_text_and_earlier_results_agree(run, examples, tmp_path):
    raw = run("position", examples / "elections.csv").rows
    scored = run("score", examples / "elections.csv").stdout
    run("themes", "-", "-o", tmp_path / "both.csv", stdin=scored)
    again = run("position", tmp_path / "both.csv").rows
    assert [row["position"] for row in again] == [row["position"] for row in raw]
    assert raw[0]["position"] < raw[1]["position"] < raw[2]["position"]


def test_a_sentence_given_twice_counts_once():
    rows = [row | {"pos": pos} for pos, row in enumerate(manifesto("a", LEFT))]
    assert positions(rows + rows) == positions(rows)


def test_the_terminal_view_keeps_text_as_text(run):
    rows = "\n".join(json.dumps(row) for row in manifesto("[/b]", LEFT))
    shown = run("position", "-", "--explain", "--format", "table", stdin=rows).stdout
    assert "[/b]" in shown
    assert "pulls left" in shown


def test_bad_options_and_files_are_named(run, tmp_path, examples):
    with pytest.raises(UsageError, match="'VII' is not one of the groups"):
        positions(election(), variant="I+VII")
    with pytest.raises(InputError, match="year 'soon' is not a year"):
        positions(manifesto("a", LEFT, year="soon"))
    with pytest.raises(ModelError, match="is not a file of leanings"):
        positions(election(), leanings=examples / "elections.csv")
    rules = tmp_path / "my.psl"
    rules.write_text(run("position", "--print-rules").stdout)
    result = run(
        "position", examples / "elections.csv", "--rules", rules, "-o", rules, "--format=csv"
    )
    assert "is also an input" in result.stderr
