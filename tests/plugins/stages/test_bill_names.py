import pytest
from assembly.habit_cases import PORT, SCHOOL, past, predict, vote

from pledgetool.assembly.history.titles import ngrams, plain_title
from pledgetool.assembly.packs import load_pack

NEW_SCHOOL = "中学校設置基準"
HOSPITAL = "令和六年度青葉市病院会計予算"


def verdict(title, *bills):
    return predict("bill_names", vote(title), history=past(*bills))["あかね"]["stance"]


def test_titles_are_split_into_words_and_their_runs():
    found = ngrams("青葉市立学校設置条例", load_pack())
    assert {"学校", "学校設置", "設置条例", "青葉市立学校設置条例"} <= found
    assert "校設" not in found
    assert "の" not in ngrams(SCHOOL, load_pack())


@pytest.mark.parametrize(
    ("against", "backed", "expected"),
    [
        (3, 0, "against"),
        (2, 0, "unknown"),
        (18, 2, "against"),
        (17, 3, "unknown"),
        (0, 6, "for"),
        (0, 5, "unknown"),
        (1, 30, "unknown"),
    ],
)
def test_the_papers_thresholds_for_words(against, backed, expected):
    assert verdict(NEW_SCHOOL, (against, SCHOOL, ["あかね"]), (backed, SCHOOL, [])) == expected


def test_agreement_wins_where_words_point_both_ways():
    assert verdict("港湾学校", (5, SCHOOL, ["あかね"]), (6, PORT, [])) == "for"


@pytest.mark.parametrize(
    "title",
    [
        "平成二十八年度青葉市病院会計予算",
        "平成14年度青葉市病院会計補正予算（第一号）",
        "令和元年度　青葉市病院会計補正予算(第２号)",
        "青葉市病院会計",
    ],
)
def test_a_budget_has_one_name_every_year(title):
    assert plain_title(title, load_pack()) == "青葉市病院会計予算"


@pytest.mark.parametrize(
    ("against", "backed", "expected"),
    [
        (2, 0, "against"),
        (1, 0, "unknown"),
        (4, 1, "against"),
        (3, 1, "unknown"),
        (0, 2, "for"),
        (0, 1, "unknown"),
    ],
)
def test_the_papers_thresholds_for_budgets(against, backed, expected):
    earlier = "令和五年度青葉市病院会計補正予算（第一号）"
    assert verdict(HOSPITAL, (against, earlier, ["あかね"]), (backed, earlier, [])) == expected


def test_budgets_are_not_split_into_words():
    assert verdict(HOSPITAL, (9, "令和五年度青葉市水道会計予算", ["あかね"])) == "unknown"


def test_the_reason_gives_the_words_and_the_count():
    row = predict("bill_names", vote(NEW_SCHOOL), history=past((4, SCHOOL, ["あかね"])))["あかね"]
    assert (row["stage"], row["basis"], row["rule"]) == (
        "bill_names",
        "predicted",
        "bill-name.ngram",
    )
    assert "4 of 4" in row["reason"]
    assert row["confidence"] < 0.9


def test_a_member_is_judged_by_a_history_of_parties():
    taken = vote(NEW_SCHOOL, seats={"春野": "あかね", "夏川": None})
    rows = predict("bill_names", taken, history=past((4, SCHOOL, ["あかね"])), by="member")
    assert (rows["春野"]["stance"], rows["夏川"]["stance"]) == ("against", "unknown")


def test_without_a_history_it_says_nothing():
    assert verdict(SCHOOL) == "unknown"


def test_bills_voted_together_take_the_side_that_most_of_them_point_to():
    history = past((5, SCHOOL, ["あかね"]), (6, PORT, []))
    rows = predict("bill_names", vote("港湾使用料", NEW_SCHOOL, "学校給食費"), history=history)
    assert rows["あかね"]["stance"] == "against"
