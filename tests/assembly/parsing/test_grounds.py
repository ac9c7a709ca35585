"""`grounds`: the speaker's own reasons on that bill, verbatim, or none."""

import csv

from assembly.council import AOKI, CONSENT, MAJORITY, ROLL, debate_on, sit
from assembly.parsing.test_speech_phrasings import TITLES, debate

import pledgetool

FEES = "窓口の手数料が２倍になり、年金で暮らす方の負担が重くなるからです。"
NURSERY = "民営化で保育士が入れ替わることには、大きな懸念があります。"
HALL = "反対の理由は、新庁舎の建設費が当初の３倍に膨らんだことです。"
PREMIUM = "基金が５億円もあるのですから、国保税は引き下げるべきです。"


def grounds(speech, titles=TITLES[3:4]):
    rows = (row for row in debate(speech, titles) if row["member"] == "青木一郎")
    return {int(row["bill"][3:-1]): row["grounds"] for row in rows if row["grounds"]}


def test_reasons_are_quoted_without_formulas_or_concessions():
    speech = (
        "議案第１号に反対の立場で討論します。職員の皆さんの日頃の努力は高く評価します。"
        f"以下、理由を述べます。{FEES}以上の理由から、この条例には反対いたします。"
    )
    assert grounds(speech) == {1: [FEES]}


def test_at_most_three_in_the_order_spoken():
    reasons = [f"第{n}の理由は、{n}丁目の住民に説明がなかったことです。" for n in "一二三四"]
    assert grounds(f"反対の討論をします。{''.join(reasons)}") == {1: reasons[:3]}


def test_each_bill_of_a_joint_speech_has_its_own_or_none():
    speech = (
        "議案第３号、第４号及び第５号に反対の立場で討論します。"
        f"¶まず、議案第４号についてです。{FEES}¶次に、議案第５号についてです。{NURSERY}"
        "¶最後に、国の政治にも大きな問題があります。"
    )
    assert grounds(speech, TITLES) == {4: [FEES], 5: [NURSERY]}


def test_the_general_account_takes_what_is_about_no_other_budget():
    speech = f"議案第１号、第２号、第３号に反対の立場で討論します。¶{HALL}¶{PREMIUM}"
    assert grounds(speech, TITLES) == {1: [HALL], 2: [PREMIUM]}


def test_the_other_bills_get_no_reasons_of_the_one_opposed():
    assert grounds(f"議案第４号に反対し、その他の議案に賛成します。{FEES}", TITLES) == {4: [FEES]}


def test_a_bill_said_to_be_alike_shares_the_reasons():
    speech = f"議案第４号に反対の討論をします。なお、議案第５号も同趣旨であります。¶{FEES}"
    assert grounds(speech, TITLES) == {4: [FEES], 5: [FEES]}


def test_a_supporters_wishes_are_no_reasons():
    merit = "申請の手間が半分になる点を高く評価します。"
    wish = "今後は、夜間の窓口も開くようにすべきです。"
    assert grounds(f"賛成の討論をします。{merit}{wish}") == {1: [merit]}


def test_a_recorded_vote_keeps_its_speakers_grounds_and_nobody_else_gets_them():
    speech = f"{AOKI}>青葉会を代表して、賛成の討論をします。申請の手間が半分になる点を評価します。"
    for vote in (CONSENT, MAJORITY):
        rows = sit(ROLL, debate_on("議案第1号"), speech, vote, by="member").rows
        assert [row["member"] for row in rows if row["grounds"]] == ["青木一郎"]


def test_grounds_need_explain_and_get_a_column_each(tmp_path):
    turns = debate_on("議案第1号"), f"{AOKI}>反対の討論をします。{FEES}", MAJORITY
    records = [dict(zip(("speaker", "text"), each.split(">"), strict=True)) for each in turns]
    one_core = pledgetool.Workers(1)
    assert "grounds" not in next(iter(pledgetool.stance(records, workers=one_core)))
    pledgetool.stance(records, explain=True, workers=one_core).write(tmp_path / "out.csv")
    row = next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert row["grounds_1"] == FEES
