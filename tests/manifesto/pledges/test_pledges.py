import json

import pytest

import pledgetool
from pledgetool import InputError, ReadOptions, UsageError
from pledgetool.manifesto.pledges import api


@pytest.fixture
def old(examples):
    return examples / "harbour-2030.md"


@pytest.fixture(scope="module")
def listed(examples):
    read = ReadOptions(party="Harbour", year=2030)
    return list(pledgetool.pledges(examples / "harbour-2030.md", read=read))


def having(rows, words):
    (row,) = [row for row in rows if words in row["text"]]
    return row


def of_text(tmp_path, text):
    (tmp_path / "plan.md").write_text(text, encoding="utf-8")
    return list(pledgetool.pledges(tmp_path / "plan.md"))


def test_rows_are_testable_and_verbatim(listed, old):
    assert len(listed) == 7
    for row in listed:
        assert row["p_testable"] >= 0.5
        assert row["text"] in old.read_text() and (row["lead_in"] or "") in old.read_text()
        assert {"pledge_id", "page", "section", "subject", "level", "specificity"} <= row.keys()


def test_a_bullet_has_its_lead_in_and_that_deadline(listed):
    row = having(listed, "ferry tax")
    assert row["lead_in"] == "Within two years, a Harbour government will:"
    assert row["deadline"] == {"text": "Within two years", "year": 2032}


def test_it_comes_with_the_sentence_that_says_what_it_is(listed):
    row = having(listed, "cut it")
    assert row["lead_in"] == "The port levy is 5% today."
    assert [amount["value"] for amount in row["amounts"]] == [2]


def test_a_follow_on_joins_and_a_repeat_is_one_row(listed):
    row = having(listed, "nurses")
    assert row["text"] == "We will hire 1,500 nurses by 2033. This will cost $240 million."
    assert [amount["value"] for amount in row["amounts"]] == [1500, 240_000_000]
    assert [place["section"] for place in row["places"]] == [
        "The Harbour Party's plan, 2030",
        "Health",
    ]


def test_pledges_that_differ_in_a_word_or_a_number_stay_apart(tmp_path):
    texts = [
        "We will hire 5,000 nurses.",
        "We will hire 5,000 teachers.",
        "We will hire 6,000 teachers.",
        "We will build a hospital in Northbridge.",
        "We will build a hospital in Southgate.",
        "We will raise the fuel tax.",
        "We will cut the fuel tax.",
    ]
    assert [row["text"] for row in of_text(tmp_path, "\n\n".join(texts))] == texts


def test_one_item_under_two_lead_ins_is_two_pledges(tmp_path):
    text = "For farms we will:\n\n- abolish rates\n\nFor pubs we will:\n\n- abolish rates\n"
    assert len({row["pledge_id"] for row in of_text(tmp_path, text)}) == 2


def test_ids_survive_another_name_layout_and_company(old, examples, tmp_path):
    ids = [row["pledge_id"] for row in pledgetool.pledges(old)]
    moved = tmp_path / "other.md"
    moved.write_text(
        "A word first.\n\n" + old.read_text().replace("We will plant", "We will\nplant")
    )
    rows = pledgetool.pledges([examples / "harbour-2034.md", moved])
    assert [row["pledge_id"] for row in rows if row["doc_id"] == "other"] == ids


def test_two_parties_with_the_same_words_have_two_ids():
    records = [{"party": party, "text": "We will abolish the ferry tax."} for party in "AB"]
    assert len({row["pledge_id"] for row in pledgetool.pledges(records)}) == 2


def test_japanese(tmp_path):
    text = "地域の暮らしは厳しさを増しています。令和12年度までに保育所を500か所新設します。"
    (row,) = of_text(tmp_path, "# 子育て\n\n" + text)
    assert (row["language"], row["deadline"]["year"], row["amounts"][0]["value"]) == (
        "ja",
        2030,
        500,
    )


def test_saved_scores_give_the_same_list(run, old):
    scores = run("score", old).stdout
    piped = run("pledges", "-", stdin=scores)
    assert piped.stderr == ""
    names = "pledge_id", "text", "lead_in", "subject", "amounts", "places"
    direct = run("pledges", old).rows
    assert [[r[n] for n in names] for r in piped.rows] == [[r[n] for n in names] for r in direct]


@pytest.mark.parametrize("name", ["saved.csv", "saved.xlsx", "saved.jsonl"])
def test_a_saved_list_is_read_back_as_it_is(run, old, tmp_path, name):
    assert run("pledges", old, "-o", tmp_path / name).code == 0
    again = run("pledges", tmp_path / name)
    assert again.stderr == ""
    unstamped = [
        [row | {"made_by": None} for row in one.rows] for one in (again, run("pledges", old))
    ]
    assert unstamped[0] == unstamped[1]


def test_a_trackers_own_row_is_a_pledge_whatever_it_says():
    text = "Fairness for all. That is our aim. It always was. " * 2 + "So it is in 12 towns."
    (row,) = pledgetool.pledges([{"pledge_id": "T-1", "text": text}])
    assert (row["pledge_id"], row["text"], row["amounts"][0]["value"]) == ("T-1", text, 12)


def test_a_users_field_is_set_aside(caplog):
    (row,) = pledgetool.pledges([{"text": "We will hire 40 nurses.", "amounts": "some"}])
    assert row["input_amounts"] == "some" and "input_amounts" in caplog.text


def test_filters(run, old):
    assert [r["subject"] for r in run("pledges", old, "--subject", "Health").rows] == ["health"]
    assert len(run("pledges", old, "--search", "WAGE minimum").rows) == 1
    assert {r["level"] for r in run("pledges", old, "--min-level", "7").rows} == {7}
    with pytest.raises(UsageError, match="'sport' is not a subject"):
        pledgetool.pledges(old, subjects="sport")


def test_summary(listed):
    rows = list(pledgetool.summarize_pledges(listed))
    assert sum(row["pledges"] for row in rows) == len(listed)
    (health,) = [row for row in rows if row["subject"] == "health"]
    assert (health["party"], health["share_with_amount"], health["share_with_deadline"]) == (
        "Harbour",
        1,
        1,
    )


def test_the_terminal_shows_a_table(run, old):
    assert "2033" in run("pledges", old, "--format", "table").stdout
    assert "health" in run("pledges", old, "--summary", "--format", "table").stdout


def test_nothing_to_list_is_said(run):
    assert "no testable pledge" in run("pledges", "-", stdin="Thank you for reading.").stderr
    with pytest.raises(InputError, match="cannot read the language"):
        list(pledgetool.pledges([{"text": "Zbudujemy sto szkół.", "language": "pl"}]))


def test_a_resumed_run_reads_only_the_unfinished_manifestos(run, tmp_path, monkeypatch):
    path, out = tmp_path / "three.jsonl", tmp_path / "out.jsonl"
    records = [
        {"doc_id": doc_id, "text": f"We will open {number} schools."}
        for doc_id in "abc"
        for number in range(2, 62)
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    whole, seen, once_each = run("pledges", path).stdout, [], api.once_each

    def interrupted(pledges, reading):
        seen.append(pledges[0].row["doc_id"])
        if seen == ["a", "b"]:
            raise KeyboardInterrupt
        return once_each(pledges, reading)

    monkeypatch.setattr(api, "once_each", interrupted)
    assert run("pledges", path, "-o", out).code == 130
    assert run("pledges", path, "-o", out, "--resume").code == 0
    assert (seen, out.read_text()) == (["a", "b", "b", "c"], whole)
