import subprocess
import sys

import numpy as np
import pytest
from assembly.habit_cases import PARTIES, PORT, SCHOOL, past, predict, stances, vote

from pledgetool_plugins.stages.precedent.regression import fit

SEVEN = [*PARTIES, "さくら", "大地", "新風"]
# みなと goes with あかね, and never with 清流.
FOLLOWER = past(
    (30, PORT, ["あかね", "みなと"]), (30, PORT, ["清流"]), (60, PORT, []), voters=SEVEN
)
MEMBERS = dict.fromkeys(["春野", "夏川", "秋山", "冬木", "高田", "森", "林"])


@pytest.mark.parametrize(("leader", "expected"), [("あかね", "against"), ("清流", "for")])
def test_it_learns_who_follows_whom(leader, expected):
    rows = predict(
        "precedent", vote(seats=SEVEN), {leader: "against"}, history=FOLLOWER, guess=False
    )
    assert (rows["みなと"]["stance"], rows["みなと"]["stage"]) == (expected, "precedent")
    assert f"of 30 past votes where {leader} did" in rows["みなと"]["reason"]
    assert rows["若葉会"]["stance"] == "for"


def test_members_follow_members_however_their_names_are_spelt():
    spelt = [name.replace("高", "髙") for name in MEMBERS]
    history = past((20, PORT, ["春野", "髙田"]), (20, PORT, []), voters=spelt, kind="member")
    rows = predict(
        "precedent", vote(seats=MEMBERS), {"春野": "against"}, history=history, by="member"
    )
    assert [name for name, row in rows.items() if row["stance"] == "against"] == ["春野", "高田"]


def test_parties_are_judged_by_a_history_of_members():
    history = past((20, PORT, ["春野", "夏川"]), voters=MEMBERS, kind="member")
    taken = vote(seats={"春野": "あかね", "夏川": "みなと", "秋山": "若葉会"})
    rows = predict("precedent", taken, {"あかね": "against"}, history=history)
    assert stances(rows) == {"あかね": "against", "みなと": "against", "若葉会": "for"}


def test_a_rejected_bill_turns_the_sides_round():
    taken = vote(seats=SEVEN, result="rejected")
    rows = predict("precedent", taken, {"あかね": "for"}, history=FOLLOWER)
    assert (rows["みなと"]["stance"], rows["若葉会"]["stance"]) == ("for", "against")


@pytest.mark.parametrize(("title", "dissenter"), [(SCHOOL, "あかね"), (PORT, "清流")])
def test_titles_tell_dissenters_apart(title, dissenter):
    history = past((8, SCHOOL, ["あかね"]), (8, PORT, ["清流"]))
    rows = predict("precedent", vote(title), history=history)
    assert [name for name, row in rows.items() if row["stance"] == "against"] == [dissenter]


def test_recent_votes_count_for_more():
    history = past((10, PORT, ["あかね"]), date="2015-06-20") + past((10, PORT, ["清流"]))
    rows = predict("precedent", vote(), history=history)
    assert (rows["あかね"]["stance"], rows["清流"]["stance"]) == ("for", "against")


def test_a_thin_record_is_not_published():
    history = past((3, PORT, ["あかね", "みなと"]), (50, PORT, []), voters=SEVEN)
    rows = predict(
        "precedent", vote(seats=SEVEN), {"あかね": "against"}, history=history, guess=False
    )
    assert rows["みなと"]["stance"] == "unknown"


def test_a_history_with_no_dissent_says_nothing_about_a_divided_vote():
    rows = predict("precedent vote_result", vote(), history=past((99, PORT, [])), guess=False)
    assert set(stances(rows).values()) == {"unknown"}


def test_a_dissent_is_not_published_on_a_vote_that_may_have_been_unanimous():
    history = past((30, PORT, ["あかね"]), (200, PORT, []))

    def shown(**fields):
        return stances(predict("precedent", vote(**fields), history=history, guess=False))["あかね"]

    assert (shown(noes=1), shown()) == ("against", "unknown")


def test_a_tally_larger_than_habit_explains_lowers_the_confidence():
    history = past((30, PORT, ["春野"]), voters=MEMBERS, kind="member")

    def shown(noes):
        taken = vote(seats=MEMBERS, noes=noes)
        return stances(predict("precedent", taken, history=history, by="member", guess=False))

    assert (shown(1)["森"], shown(3)["森"]) == ("for", "unknown")


def test_it_overrules_a_name_habit_that_the_other_voters_contradict():
    history = FOLLOWER + past((6, SCHOOL, []), voters=SEVEN, date="2023-09-20")
    arguments = vote(SCHOOL, seats=SEVEN), {"あかね": "against"}
    assert predict("bill_names", *arguments, history=history)["みなと"]["stance"] == "for"
    rows = predict("bill_names precedent", *arguments, history=history)
    assert (rows["みなと"]["stance"], rows["みなと"]["stage"]) == ("against", "precedent")
    assert (rows["若葉会"]["stance"], rows["若葉会"]["stage"]) == ("for", "bill_names")


def test_the_fit_is_the_optimum_of_its_objective():
    random = np.random.default_rng(0)
    features = np.column_stack([np.ones(80), random.integers(2, size=(80, 2))])
    outcomes = (random.random((80, 3)) < [0, 0.3, 0.8]).astype(float)
    weights = random.random((80, 3))
    found = fit(features, outcomes, weights, np.full(3, 3.0), np.full(3, 2.0))
    slope = (weights * (outcomes - found.fitted)).T @ features
    assert slope == pytest.approx(found.own / 4, abs=1e-3)
    assert slope.sum(axis=0) == pytest.approx(found.shared / 9, abs=1e-3)


@pytest.mark.slow
def test_without_a_history_neither_numpy_nor_mecab_is_loaded(examples):
    code = (
        "import sys, pledgetool as p;"
        "list(p.stance(sys.argv[1], guess=True, workers=p.Workers(jobs=1)));"
        "sys.exit(len({'numpy', 'MeCab'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code, examples / "minutes"]).returncode == 0


@pytest.mark.parametrize(("pack", "expected"), [("base", "against"), ("kiryu", "for")])
def test_silence_counts_only_where_the_pack_has_measured_it(pack, expected):
    history = past((7, PORT, ["あかね", "みなと"]), (3, PORT, ["あかね"]), voters=SEVEN)
    arguments = "precedent", vote(seats=SEVEN), {"あかね": "against"}
    assert (
        predict(*arguments, history=history, pack=pack, basis="stated")["みなと"]["stance"]
        == expected
    )
    assert predict(*arguments, history=history, pack=pack)["みなと"]["stance"] == "against"


def test_a_silent_dissenter_is_guessed_but_not_published_where_dissenters_speak():
    history = past((30, PORT, ["あかね"]), voters=SEVEN)
    row = predict("precedent", vote(seats=SEVEN), history=history, pack="kiryu")["あかね"]
    assert (row["stance"], row["confidence"] < 0.9) == ("against", True)


def test_nothing_is_published_about_a_newcomer_or_a_kind_of_vote_never_seen():
    def shown(taken, side):
        return stances(predict("precedent", taken, {"あかね": side}, history=FOLLOWER, guess=False))

    passed = shown(vote(seats=[*SEVEN, "新党"]), "against")
    assert (passed["若葉会"], passed["新党"]) == ("for", "unknown")
    assert shown(vote(seats=SEVEN, result="rejected"), "for")["若葉会"] == "unknown"


def test_a_history_of_strangers_is_reported_and_not_used(caplog):
    rows = predict("precedent", vote(seats=["東", "西", "南"]), history=FOLLOWER)
    assert set(stances(rows).values()) == {"unknown"}
    assert "no party of the history" in caplog.text


def test_parties_that_lose_may_outnumber_the_one_that_wins():
    history = past((9, PORT, ["清流", "あかね", "みなと"]), (9, SCHOOL, ["あかね", "みなと"]))
    rows = predict("precedent", vote(), {"清流": "against"}, history=history)
    assert (rows["あかね"]["stance"], rows["若葉会"]["stance"]) == ("against", "for")
