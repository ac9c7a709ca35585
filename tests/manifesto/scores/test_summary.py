import random

import pytest

from pledgetool import InputError, summarize


def rows(levels, **fields):
    return [{"doc_id": "a", "specificity": n, "level": n, **fields} for n in levels]


def test_shares_and_mean_leave_out_unscored_sentences():
    [row] = summarize(rows([1, 1, 7, 3, None]))
    assert (row["sentences"], row["unscored"], row["mean"]) == (4, 1, 3)
    assert [row[f"share_{n}"] for n in range(1, 8)] == [0.5, 0, 0.25, 0, 0, 0, 0.25]


def test_pledges_that_come_in_runs_widen_the_interval():
    [mixed] = summarize(rows(random.Random(0).sample([1, 7] * 500, 1000)))
    [runs] = summarize(rows(([1] * 50 + [7] * 50) * 10))
    assert runs["mean_low"] < mixed["mean_low"] < 4 < mixed["mean_high"] < runs["mean_high"]


def test_groups_by_any_fields():
    scored = rows([1], year=2030) + rows([5], year="2030") + rows([7], year=2034)
    assert [(r["year"], r["mean"]) for r in summarize(scored, ["year"])] == [(2030, 3), (2034, 7)]
    with pytest.raises(InputError, match="no row has a field 'yaer'"):
        list(summarize(scored, ["yaer"]))


def test_an_empty_file_has_null_averages(run, examples, tmp_path):
    (tmp_path / "blank.csv").write_text("text\n")
    result = run("score", "--summary", examples / "manifesto.jsonl", tmp_path / "blank.csv")
    means = {row["doc_id"]: row["mean"] for row in result.rows}
    assert means.pop("blank") is None
    assert len(means) == 2
    assert all(1 < mean < 7 for mean in means.values())
    assert "blank.csv" in result.stderr
