import pytest
from assembly.habit_cases import past, predict, stances, vote

from pledgetool.core.errors import RuleError

# The tokyo pack's rules name its parties; the votes and the independent are invented.
CITIZENS, SELF_RULE, LONER = "無（市民の党）", "無（自治市民）", "無（青葉の風）"
SEATS = ["自民党", "公明党", "都ファースト", "民主党", "日本共産党", "ネット", "東京維新"]
SEATS += [CITIZENS, SELF_RULE, LONER]


def tokyo(known, history=(), others=(), **fields):
    taken = vote(seats=SEATS, **{"date": "2010-03-30", **fields})
    rows = predict("party_propagation", taken, known, pack="tokyo", history=history, others=others)
    return {name: row["stance"] for name, row in rows.items() if row["basis"] == "predicted"}


def test_two_small_parties_follow_any_major_party_into_opposition():
    assert tokyo({"民主党": "against"}) == {CITIZENS: "against", SELF_RULE: "against"}


def test_the_communists_and_independents_lead_nobody():
    assert tokyo({"日本共産党": "against", LONER: "against"}) == {}


def test_that_rule_is_for_the_governors_bills_only():
    assert tokyo({"民主党": "against"}, proponent="member") == {}


def test_an_independent_who_has_opposed_before_follows_two_parties():
    two = {"民主党": "against", "ネット": "against"}
    opposed = past((1, "条例", [LONER]), voters=SEATS)
    assert tokyo(two, opposed)[LONER] == "against"
    assert tokyo(two, others=[(vote(seats=SEATS), {LONER: "against"})])[LONER] == "against"
    assert LONER not in tokyo(two, past((1, "条例", []), voters=SEATS))
    assert LONER not in tokyo({"民主党": "against"}, opposed)


def test_reform_parties_back_a_members_bill_that_two_parties_back():
    two = {"民主党": "for", "都ファースト": "for"}
    assert tokyo(two, proponent="member") == {"ネット": "for", "東京維新": "for"}
    assert tokyo({"民主党": "for", "日本共産党": "for"}, proponent="member") == {}
    assert tokyo(two) == {}


@pytest.mark.parametrize(
    ("date", "partners"),
    [
        ("2001-06-24", []),
        ("2001-06-25", ["自民党"]),
        ("2017-07-01", ["自民党"]),
        ("2017-07-02", ["都ファースト"]),
        (None, []),
    ],
)
def test_governing_parties_vote_as_one_between_their_dates(date, partners):
    assert tokyo({"公明党": "for"}, date=date) == dict.fromkeys(partners, "for")


def test_the_base_pack_names_no_party():
    rows = predict("party_propagation", vote(seats=SEATS), {"民主党": "against", "公明党": "for"})
    assert not any(row["basis"] == "predicted" for row in rows.values())


def followers_pack(tmp_path, right):
    path = tmp_path / "aoba.toml"
    path.write_text(
        '[settings.habits.followers.harbour]\nparties = ["みなと"]\nproponent = "executive"\n'
        f'stance = "against"\nleaders = 1\n{right}',
        encoding="utf-8",
    )
    return path


@pytest.mark.parametrize(("right", "shown"), [("[20, 20]", "against"), ("[3, 3]", "unknown")])
def test_a_users_rule_is_as_sure_as_its_record(tmp_path, right, shown):
    pack = followers_pack(tmp_path, f"right = {right}")
    rows = predict("party_propagation", vote(), {"あかね": "against"}, pack=pack, guess=False)
    assert stances(rows)["みなと"] == shown


@pytest.mark.parametrize("right", ["", "right = [5, 2]", "right = [1, 2]\nleader = 1"])
def test_a_faulty_rule_is_named(tmp_path, right):
    with pytest.raises(RuleError, match=r"habits\.followers\.harbour"):
        predict(
            "party_propagation", vote(), {"あかね": "against"}, pack=followers_pack(tmp_path, right)
        )
