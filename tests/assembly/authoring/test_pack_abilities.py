"""What a pack can change, as seen in the rows of `stance`."""

import pytest

AGAINST = "○８番（栗原陽子君）　くらしの党を代表して、議案第１号に反対の立場で討論します。"
OBJECTS = "○８番（栗原陽子君）　くらしの党を代表して申します。議案第１号には異存がございます。"
EXAMPLES = "match = ['異存がございます']\nno_match = ['異存はございません']\n"


@pytest.fixture
def stances(run, pack, minutes):
    def decide(text, speech):
        rows = run("stance", minutes(speech), "--rules", pack(text)).rows
        return [(row["party"], row["stance"], row["rule"]) for row in rows]

    return decide


def test_add_a_rule(stances):
    rule = "[[rule]]\nid = 'local.objects'\nkind = 'stance'\nvalue = 'against'\n"
    text = f"{rule}pattern = '異存がございます'\n{EXAMPLES}"
    assert stances("", OBJECTS) == [("くらしの党", "unknown", None)]
    assert stances(text, OBJECTS) == [("くらしの党", "against", "local.objects")]
    assert stances(text, AGAINST) == [("くらしの党", "against", "stance.against")]


def test_replace_a_rule(stances):
    text = f"[[rule]]\nid = 'stance.against'\npattern = '異存がございます'\n{EXAMPLES}"
    assert stances(text, OBJECTS) == [("くらしの党", "against", "stance.against")]
    assert stances(text, AGAINST) == [("くらしの党", "unknown", None)]


def test_disable_a_rule(stances):
    assert stances('disable = ["stance.against"]', AGAINST) == [("くらしの党", "unknown", None)]


def test_a_term_changes_inherited_rules(run, pack):
    sentence = "本案に賛成をなさる同志の起立を求めます。"
    for rules, matched in (("base", False), (pack("[terms]\nthose = 'をなさる同志'"), True)):
        rows = run("rules", "try", sentence, "--kind", "vote-put", "--rules", rules).rows
        assert any(row["matched"] for row in rows) == matched


def test_name_parties_with_aliases_and_dates(stances):
    def parties(renamed):
        return (
            f"[[party]]\nname = '新'\naliases = ['くらしの党']\nfrom = {renamed}-01-01\n"
            f"[[party]]\nname = '旧'\naliases = ['くらしの党']\nuntil = {renamed - 1}-12-31\n"
        )

    assert stances(parties(2025), AGAINST) == [("新", "against", "stance.against")]
    assert stances(parties(2026), AGAINST) == [("旧", "against", "stance.against")]


def test_set_a_threshold(run, pack, examples):
    def predicted(least):
        path = pack(f"[settings.cascade]\nmin_confidence = {least}")
        rows = run("stance", examples / "minutes", "--rules", path).rows
        return [row["confidence"] for row in rows if row["basis"] == "predicted"]

    assert min(predicted(0)) < 0.9
    assert predicted(1) == []


def test_a_list_setting_can_keep_its_inherited_items(run, pack):
    path = pack('[settings.members]\nvariant_kanji = ["...", "松枩"]')
    base, extended = (
        run("rules", "show", "members.variant_kanji", "--rules", rules).rows[0]["value"]
        for rules in ("base", path)
    )
    assert extended == [*base, "松枩"]


def test_reorder_the_cascade(run, pack, minutes):
    listed = "本案に賛成の諸君の起立を求めます。\n（賛成：栗原陽子）\n起立多数です。"
    sitting = minutes(AGAINST, vote=listed)

    def first(*order):
        path = pack(f"[cascade]\norder = {[*order, 'vote_result']}")
        (row,) = run("stance", sitting, "--rules", path).rows
        return row["stage"], row["stance"]

    assert first("named_ballot", "plenary_parse") == ("named_ballot", "for")
    assert first("plenary_parse", "named_ballot") == ("plenary_parse", "against")


def test_skip_a_stage(stances):
    skipped = stances('[cascade]\nskip = ["plenary_parse"]', AGAINST)
    assert skipped == [("くらしの党", "unknown", None)]
