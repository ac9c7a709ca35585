import pytest
from assembly.habit_cases import PARTIES, PORT, past, predict, stances, vote

DISSENTER = past((30, PORT, ["あかね"]), (40, PORT, []))


@pytest.mark.parametrize(
    ("result", "side"), [("passed", "for"), ("rejected", "against"), (None, "for")]
)
def test_a_guess_answers_every_cell_with_the_winning_side(result, side):
    assert stances(predict("vote_result", vote(result=result))) == dict.fromkeys(PARTIES, side)


@pytest.mark.parametrize("noes", [None, 1])
def test_with_no_history_nothing_is_published_about_a_contested_vote(noes):
    seats = {f"議員{number}": None for number in range(30)}
    rows = predict("vote_result", vote(seats=seats, noes=noes), guess=False, by="member")
    assert set(stances(rows).values()) == {"unknown"}


@pytest.mark.parametrize(
    ("result", "losing", "winning"), [("passed", "against", "for"), ("rejected", "for", "against")]
)
def test_a_party_whose_habit_it_is_goes_against_the_result(result, losing, winning):
    rows = predict("vote_result", vote(result=result), history=DISSENTER)
    assert stances(rows) == {**dict.fromkeys(PARTIES, winning), "あかね": losing}
    assert "30 of 30" in rows["あかね"]["reason"]


def test_a_dissent_is_published_only_where_the_vote_is_known_to_be_divided():
    def shown(**fields):
        return stances(predict("vote_result", vote(**fields), history=DISSENTER, guess=False))

    assert shown(noes=1)["あかね"] == "against"
    assert shown()["あかね"] == "unknown"
    assert shown(support=None)["あかね"] == "unknown"


def test_the_tokyo_pack_lists_its_habitual_dissenters_and_governing_parties():
    taken = vote(seats=["自民党", "民主党", "日本共産党"], date="2010-03-30")
    rows = predict("vote_result", taken, pack="tokyo")
    assert stances(rows) == {"自民党": "for", "民主党": "for", "日本共産党": "against"}
    assert rows["自民党"]["confidence"] > 0.9 > rows["民主党"]["confidence"]


def test_an_unexplained_dissent_is_put_down_to_the_sessions_dissenter():
    others = [(vote(), {"あかね": "against"}) for _ in range(3)]
    row = predict("vote_result", vote(), others=others)["あかね"]
    assert (row["stance"], row["confidence"] < 0.9) == ("against", True)
    explained = predict("vote_result", vote(), {"清流": "against"}, others=others)
    assert explained["あかね"]["stance"] == "for"


def test_a_tally_says_which_side_most_of_the_rest_took():
    seats = dict.fromkeys("一二三四五六七")
    known = dict.fromkeys("一二三", "for")
    row = predict("vote_result", vote(seats=seats, noes=3), known, by="member")["七"]
    assert (row["stance"], row["confidence"], row["rule"]) == ("against", 0.75, "result.tally")
