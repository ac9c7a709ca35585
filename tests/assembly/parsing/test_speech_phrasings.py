"""The many ways to word a stance, a roll and a speaker's label, in one invented council."""

import pytest
from assembly.council import AOKI, CHAIR, STAND, sit

ROLL = "出席議員（４名）\n１番　青木一郎　２番　白川花子\n３番　黒田次郎　４番　山田太郎"
TITLES = [
    "令和６年度青葉市一般会計予算",
    "令和６年度青葉市国民健康保険特別会計予算",
    "令和６年度青葉市水道事業会計予算",
    "青葉市手数料条例の一部を改正する条例",
    "青葉市立保育所条例の一部を改正する条例",
    "令和６年度青葉市下水道事業会計補正予算（第１号）",
]
LETTERS = {"for": "F", "against": "A", "abstain": "B", "absent": "X", "unknown": "-"}


def debate(speech, titles=TITLES[3:4], roll=ROLL, speaker=AOKI, chair=CHAIR, call="", bills=()):
    """The rows of a joint debate with one speech, and then a standing vote on each bill."""
    bills = bills or [f"議案第{number}号" for number in range(1, len(titles) + 1)]
    agenda = "¶".join(f"{bill}　{title}" for bill, title in zip(bills, titles, strict=True))
    lines = [
        f">{roll}¶議事日程¶{agenda}",
        f"{chair}>{'、'.join(bills)}を議題とします。これより討論に入ります。{call}",
        f"{speaker}>{speech}",
        *(f"{chair}>{bill}に{STAND}起立多数。よって可決されました。" for bill in bills),
    ]
    return sit(*lines, roster=None, by="member").rows


def stances(rows, member="青木一郎"):
    return "".join(LETTERS[row["stance"]] for row in rows if row["member"] == member)


def table(text):
    return [tuple(line.split(maxsplit=1)) for line in text.strip().splitlines()]


ON_ONE_BILL = """
A 本案には到底賛成できるものではありません。
A 負担を押しつける本議案を認めるわけにはいきません。
A 議案第１号は否決されるべきものと考えます。
A 議案第１号には反対と言わざるを得ません。
A 議案第１号に断固反対する。
A 議案第１号に反対し、撤回を強く求めます。
F 反対の立場から白川議員が討論されましたが、私は議案第１号に賛成いたします。
A 議案第１号に反対する第一の理由は、負担増です。
A 趣旨には賛成ですが、議案第１号には反対です。
A 議案第１号に賛成の立場はとれません。
A 私は委員会では賛成しましたが、考えを改め、本案に反対いたします。
A 制度そのものに賛成の立場ではないことも含め、反対の討論とします。
A 会派で協議した結果、本案には反対することに決めました。
F 賛成の討論をします。議案第１号に反対です、という意見も出たところです。
- 賛成の立場でも反対の立場でもなく、意見を申し上げます。
- 国の法案には反対です。
- 県の条例には賛成できません。
F 議案第１号に賛同する立場から討論します。
F 議案第１号は原案のとおり可決すべきものと考えます。
F 白川議員の反対討論を踏まえ、本案に賛成いたします。
F 反対討論にもありましたように負担は増えますが、やむを得ず賛成いたします。
F 賛成討論をします。反対討論を行った議員は財源を示していません。
F 賛成の立場で討論します。議案第１号に反対する理由は、負担増とのことです。
F 値上げには反対ということで申し上げてきたのですが、全体としては賛成といたします。
- 白川党は議案第１号に反対し、対案も出しませんが、我が会派は賛成します。
- 議案第１号に反対の立場ではありませんが、意見を申し上げます。
- 議案第１号に反対の立場をとるものではありません。
- 議案第１号に賛成の討論をすることはできません。
- 議案第１号に反対する理由は見当たりません。
- 議案第１号には全面的には賛成できません。
- 議案第１号に賛成したいと思っていても、迷いが残ります。
- 地元の自治会は議案第１号に反対であります。
- 医師会も反対の立場です。
- 白川議員は議案第１号に反対です。
- 減免が実現するのであれば、議案第１号に賛成します。
- 説明がなければ、議案第１号には賛成できません。
"""

ON_SIX_BILLS = """
AAA--- 議案第１～３号に反対します。
AAA--- 議案第１から第３号までに反対します。
A-A-A- 議案第１号、同第３号並びに同第５号について、一括して反対討論を行います。
AA-AA- 議案第１号から第５号までのうち、第３号を除く４件に反対します。
AA---- 議案第１号から議案第６号までのうち、議案第１号と議案第２号について反対討論を行います。
AFFFFF 議案第１号から第６号について、第１号に反対、その他に賛成の立場で討論します。
AFFFFF 議案第１号に反対、残りの５議案に賛成の立場で討論します。
A----- 議案第１号に反対、残りの２議案に賛成の立場で討論します。
AFFFFF 議案第１号には反対ですが、それ以外には賛成です。
AFFFFF 議案第１号に反対し、他は賛成します。
A----- 議案第１号に反対の討論をします。そのほか多々ありますが、以上で反対討論とします。
F----- 議案第１号に賛成の討論をします。ほかの自治体に負けない施策を期待し、賛成討論とします。
AAAAAA 議案第１号など６議案に反対します。
FFFAAF 議案第１号を初めとする全議案に賛成し、条例案２件には反対します。
AAAAAA 議案第１号を初め６議案に反対します。
AA---- 一般会計及び国保特別会計の両予算に反対します。
AAF--- 一般会計、国民健康保険特別会計の予算に反対し、水道事業会計予算に賛成します。
---AA- 二つの条例案に反対します。
---A-- 手数料条例の一部改正について、反対の立場で討論します。
---AF- 手数料条例改正案に反対、保育所条例改正案に賛成の立場から討論いたします。
AAA--- 来年度予算案は、手数料条例による負担増を含むので反対します。
---AA- 反対する議案は、議案第４号及び議案第５号の２件であります。
---AF- 議案第５号には賛成しますが、議案第４号には賛成できません。
---A-- 議案第５号は評価しますが、議案第４号には反対します。
---A-- 議案第５号はともかく、議案第４号には反対します。
---A-- 議案第５号ではなく、議案第４号に反対します。
---A-- 議案第１号の財源とされる議案第４号に反対します。
---A-- 議案第４号は議案第１号の前提となるものであり、反対します。
---A-- 議案第４号は、福祉及び教育の負担を増やすものであり、本案に反対します。
---A-- 議案第４号は、手数料及び使用料を上げて来年度予算案の財源とするもので、反対です。
A----- 議案第１号ですが、福祉が不十分な予算案には反対します。
A----- 議案第５号の民営化経費を計上している議案第１号には反対します。
FFFAFF 議案第４号に反対するほかは、全議案に賛成します。
FFFAFF 議案第４号には反対、これを除く全議案に賛成の立場で討論します。
---AF- 議案第４号は、値上げです。よって反対です。議案第５号は、役立っています。よって賛成です。
AAA--- 議案第５号は評価しますが、来年度予算案には反対します。
AAAA-A 議案第５号は評価しますが、その他の議案には反対します。
---AA- 議案第４号は値上げであり、議案第５号は民営化であり、いずれも反対します。
"""


@pytest.mark.parametrize(("expected", "speech"), table(ON_ONE_BILL))
def test_only_the_speakers_own_stance_counts(expected, speech):
    assert stances(debate(speech)) == expected


@pytest.mark.parametrize(("expected", "speech"), table(ON_SIX_BILLS))
def test_a_stance_covers_exactly_the_bills_meant(expected, speech):
    assert stances(debate(speech, TITLES)) == expected


@pytest.mark.parametrize(
    ("expected", "speech"),
    [
        ("FF-", "市長が今定例会に提案した全議案に賛成します。"),
        ("AF-", "議案第１号に反対し、その他には賛成します。"),
        ("FFF", "市長提出の全議案及び議員提出議案に賛成します。"),
        ("FFA", "議案第１号を初めとする全議案に賛成し、議員提出議案には反対します。"),
    ],
)
def test_all_the_bills_means_the_executives_where_members_have_some_too(expected, speech):
    bills = ["議案第１号", "議案第２号", "議員提出議案第１号"]
    assert stances(debate(speech, TITLES[2:5], bills=bills)) == expected


@pytest.mark.parametrize(
    ("expected", "speech"),
    [
        ("-", "値上げは子育て世帯を直撃するものであり、反対です。"),
        ("A", "私は反対です。"),
        ("A", "趣旨は分かりますが、採択には反対です。"),
        ("F", "値上げは中止すべきであり、賛成の立場で討論します。"),
    ],
)
def test_to_oppose_what_a_petition_complains_of_is_not_to_oppose_it(expected, speech):
    rows = debate(speech, ["保育料の値上げの中止を求める請願"], bills=["請願第１号"])
    assert stances(rows) == expected


def test_a_name_that_fits_two_titles_means_the_one_without_additions():
    titles = ["青葉市下水道事業会計予算", "青葉市水道事業会計予算"]
    assert stances(debate("水道事業会計予算に反対します。", titles)) == "-A"
    assert stances(debate("下水道事業会計予算に反対します。", titles)) == "A-"


@pytest.mark.parametrize(
    ("expected", "call"),
    [
        ("A", "まず、原案に反対者の発言を許します。１番、青木議員。"),
        ("F", "反対者の発言を許します。（「なし」の声あり）次に、賛成者の発言を許します。"),
        ("-", "まず、反対者の発言を許します。（「なし」の声あり）ほかに討論はありませんか。"),
    ],
)
def test_a_speaker_is_on_the_side_that_the_chair_called(expected, call):
    assert stances(debate("暮らしへの影響を考え、御賛同をお願いします。", call=call)) == expected


def test_what_a_speaker_says_outweighs_the_chairs_call():
    assert stances(debate("私は賛成です。", call="反対者の発言を許します。")) == "F"


ROLLS = [
    "出席議員　３名\n青木一郎　白川花子　山田太郎\n欠席議員　１名\n赤井三郎",
    "出席議員：青木一郎、白川花子、山田太郎\n欠席議員：赤井三郎",
    "出席者　青木一郎、白川花子、山田太郎\n欠席者　赤井三郎",
    "〇出席議員（３人）\n　１　青木　一郎　　２　白川　花子\n"
    "　４　山田　太郎\n〇欠席議員（１人）\n　３　赤井　三郎",
    "１．出席議員は次のとおりである。（３名）\n１番　青木一郎\n２番　白川花子\n４番　山田太郎\n"
    "２．欠席議員は次のとおりである。（１名）\n３番　赤井三郎",
    "出席議員（３名）\n青　木　一　郎　　　白　川　花　子\n"
    "山　田　太　郎\n欠席議員（１名）\n赤　井　三　郎",
    "出席議員\n青木　一郎　議員　　白川　花子　議員\n山田　太郎　議員\n欠席議員\n赤井　三郎　議員",
    "出席議員\n青木一郎君（１番）　白川花子君（２番）\n"
    "山田太郎君（４番）\n欠席議員\n赤井三郎君（３番）",
    "【出席議員】\n│１番│青木一郎│２番│白川花子│\n"
    "│４番│山田太郎│５番│欠番│\n【欠席議員】\n│３番│赤井三郎│",
    "出席議員\n第１番　青木一郎　第２番　白川花子　第４番　山田太郎\n欠席議員\n第３番　赤井三郎\n"
    "会議録署名議員\n第１番　青木一郎",
    "出席議員\n青木一郎君　白川花子君　山田太郎君\n欠席議員\n赤井三郎君\n市長　森田五郎君",
    "議員の出欠\n１番　青木一郎　出席\n２番　白川花子　出席\n"
    "３番　赤井三郎　欠席\n４番　山田太郎　出席",
    "出席議員（３名）　１番　青木一郎　２番　白川花子　４番　山田太郎　欠"
    "席議員（１名）　３番　赤井三郎",
]


@pytest.mark.parametrize("roll", ROLLS)
def test_a_roll_is_read_in_any_layout(roll):
    found = {row["member"]: row["stance"] for row in debate("反対です。", roll=roll)}
    assert set(found) == {"青木一郎", "白川花子", "赤井三郎"}
    assert (found["青木一郎"], found["赤井三郎"]) == ("against", "absent")


def test_headings_after_an_empty_list_are_not_names():
    rows = debate("反対です。", roll=f"{ROLL}\n欠席議員　なし\n出席説明員\n市長　森田五郎")
    assert {row["member"] for row in rows} == {"青木一郎", "白川花子", "黒田次郎"}


def test_a_chair_with_no_name_is_found_on_the_roll():
    roll = "出席議員\n議長　山田太郎\n副議長　黒田次郎\n１番　青木一郎"
    voters = {
        chair: {row["member"] for row in debate("反対です。", roll=roll, chair=chair)}
        for chair in ("議長", "副議長")
    }
    assert voters == {"議長": {"青木一郎", "黒田次郎"}, "副議長": {"青木一郎", "山田太郎"}}


@pytest.mark.parametrize(
    "label",
    [
        "１番",
        "青木一郎君（１番）",
        "１番（青木一郎君）（登壇）",
        "No.1（青木一郎議員）",
        "青木一郎（青葉クラブ）",
    ],
)
def test_a_member_is_known_by_any_label(label):
    assert stances(debate("反対です。", speaker=label)) == "A"


@pytest.mark.parametrize(
    "label", ["議長（４番　山田太郎君）", "議長（山田太郎）君", "市議会議長（山田君）"]
)
def test_the_chair_is_known_by_any_label(label):
    rows = debate("反対です。", chair=label)
    assert (stances(rows), stances(rows, "山田太郎")) == ("A", "")


@pytest.mark.parametrize(
    ("opening", "party"),
    [
        ("我が政和会を代表して、", "政和会"),
        ("よって私ども政和会を代表して、", "政和会"),
        ("未来をひらく会を代表して、", "未来をひらく会"),
        ("私たち青葉党市議団は、", "青葉党市議団"),
        ("青葉党市議団として、", "青葉党市議団"),
        ("子育て中の母親を代表して、", None),
        ("政権与党として、", None),
        ("漁業の仲間を代表して、", None),
        ("黒田議員が政和会を代表して賛成討論をされましたが、私は", None),
    ],
)
def test_a_partys_name_is_cut_from_its_sentence(opening, party):
    rows = debate(f"{opening}議案第１号に反対の立場で討論します。")
    assert [row["party"] for row in rows if row["member"] == "青木一郎"] == [party]
