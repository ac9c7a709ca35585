"""Debates as towns and villages hold them: calls, petitions, amendments and slips."""

import pytest
from assembly.council import AKAI, AOKI, CHAIR, MAJORITY, ROLL, STAND, debate_on, sit, vote_on
from assembly.parsing.test_speech_phrasings import LETTERS, TITLES, debate, stances, table

PETITION = "請願第1号　保育料の値上げの中止を求める請願"
REASONS = "暮らしへの影響を考えますと、そのように判断した次第です。"


def heard(*lines, question="bill"):
    """The stance of 青木 on each vote of one kind, as letters."""
    rows = sit(ROLL, *lines, roster=None, by="member").rows
    mine = (r for r in rows if (r["member"], r["question"]) == ("青木一郎", question))
    return "".join(LETTERS[row["stance"]] for row in mine)


@pytest.mark.parametrize(
    ("expected", "speech"),
    table("""
F １番青木です。私は賛成の立場でお話をさせていただきます。
F 町の将来のためですので、私は賛成の弁とします。
A 値上げの中止を願い、反対意見を述べます。
A 本案に対する反対意見の開陳を行います。
A 以上、反対意見といたします。
A まず、反対理由を３点申し上げます。
F 町長の決断に敬意を表し、賛成申し上げます。
A この提案には反対しなければなりません。
F 以上をもって賛成討論に代えさせていただきます。
A 説明が足りず、議員としては認めるわけにいきません。
A 私は、この値上げには反対です。
A 手数料の値上げに反対の立場で討論します。
- 値上げには反対です。しかし財政を考えれば、やむを得ません。
- 窓口の改善には賛成です。しかし、時期が悪すぎます。
- 全戸が対象であれば私は賛成しますが、そうはなっていません。
F 今、反対討論の出た条例ですが、私は賛成いたします。
- 先ほど反対討論ありましたけれども、財源の説明は十分でした。
- 反対討論者の御意見もよく分かります。
- 反対の立場で赤井議員が述べられましたが、事実と違います。
- 先ほど反対の意見を聞いたところです。
A 反対の討論をします。かつて賛成討論をした経験があります。
- 町民から反対意見を聞きました。
- 反対意見を述べられた方もいます。
F 本条例案に賛同するものであります。
F 原案を可決すべきものとの立場で討論します。
A 議案第１号は不承認とする討論を行います。
A 委員会の審査結果の報告に対し、反対の立場で討論します。
A 賛成の立場で討論します。失礼しました。反対の立場で討論します。
A 議案第１号に賛成の立場で討論します。すみません、反対の立場です。
A 議案第１号に賛成、失礼しました、反対の立場で討論します。
F 申し訳ありませんが、賛成の立場で討論します。
- 議案第９号に反対の立場で討論します。以上、反対討論とします。
- 附帯決議案には賛成です。
- 議案第１号について、野党提出の動議に反対します。
A 私は、この条例改正には賛成できないという立場で討論します。
A 反対せざるを得ないという立場で討論を行います。
A 議案第１号について、反対の立場を明確にして討論に参加します。
A 以上、反対する理由を申し述べました。
A 私は反対させてもらいたいというふうに思います。
F 議案第１号を支持する立場から討論します。
- 事実は全く反対であります。
- 来年度予算案に反対の立場で討論します。以上、反対討論とします。
"""),
)
def test_plain_words_on_one_bill(expected, speech):
    assert stances(debate(speech)) == expected


CLOSURE, NUCLEAR = "青葉市立病院を廃止する条例", "原発の再稼働に反対する意見書"


@pytest.mark.parametrize(
    ("expected", "title", "speech"),
    [
        ("A", CLOSURE, "病院の廃止に反対します。"),
        ("F", CLOSURE, "病院の廃止に賛成の立場で討論します。"),
        ("-", CLOSURE, "病院の存続に賛成の立場で討論します。"),
        ("-", CLOSURE, "先送りには反対です。"),
        ("-", CLOSURE, "その御意見には同意できません。"),
        ("-", NUCLEAR, "再稼働反対の立場から討論します。"),
        ("F", NUCLEAR, "再稼働反対の立場から、本案に賛成の討論をします。"),
        ("F", NUCLEAR, "意見書の提出に賛成します。"),
        ("F", "消費税の引き下げを求める意見書", "消費税の引き下げに賛成の討論をします。"),
        ("A", "赤井次郎議員に対する辞職勧告決議", "辞職勧告に反対の立場で討論します。"),
    ],
)
def test_a_stance_on_a_matter_counts_only_if_that_is_what_the_bill_does(expected, title, speech):
    assert heard(debate_on(f"議案第1号、{title}"), f"{AOKI}>{speech}", MAJORITY) == expected


def test_a_count_of_accounts_is_not_all_of_them():
    titles = [f"青葉市{name}特別会計予算" for name in ("国民健康保険", "介護保険", "港湾")]
    speech = "議案第１号及び第２号に反対します。以上、二つの特別会計予算案に反対の討論とします。"
    assert stances(debate(speech, titles)) == "AA-"


def test_a_collective_name_may_describe_the_one_bill():
    titles = ["専決処分の承認について（青葉市一般会計補正予算）"]
    assert stances(debate("補正予算に反対の立場で討論します。", titles)) == "A"


@pytest.mark.parametrize(
    ("expected", "speech"),
    table("""
---A-- 議案第４号、窓口の手数料の件について、反対します。以上、３点によって反対します。
A--A-- 反対の立場で討論します。まず、議案第１号です。借金が増えます。次に、議案第４号です。
A----- 反対の討論をします。まず、議案第１号です。次に、議案第４号については評価します。
A--A-- 議案第１号及び第４号について討論します。借金が増えます。以上、反対討論とします。
F----- 議案第１号に賛成します。議案第４号には反対の討論がありました。以上、賛成討論とします。
AA-A-- 議案第１号、２号、４号について反対、以下その理由を述べます。
AA---- 一般会計と国民健康保険特別会計に反対の立場で討論します。
------ 議案第１号には反対を貫き、残余の議案に賛成の立場で討論します。
-F---- 議案第１号には反対を貫く討論をします。議案第２号に賛成の討論をします。全議案に賛成です。
A----- 一般会計についての反対理由を述べます。
------ 水道事業会計予算など、全ての会計に反対ではありませんが、反対討論を述べます。
------ 全ての会計に反対ではありませんが、反対討論を述べます。
"""),
)
def test_a_joint_debate_speech_is_on_the_bills_that_it_names(expected, speech):
    assert stances(debate(speech, TITLES)) == expected


@pytest.mark.parametrize(
    ("expected", "calls"),
    table("""
A まず、本案に反対の方の発言を許します。|青木議員。
A 反対討論はありませんか。|青木議員。
A ほかに反対の意見の方はおられますか。|青木議員。
F 反対討論ありませんか。賛成討論ありませんか。青木君。
F 次に、原案に賛成の立場の方の発言を求めます。
A まず、議案第1号に対する反対討論の発言を許します。
- 賛成、反対の討論はありませんか。青木君。
- 反対討論、賛成討論の順に発言を許します。青木君。
- 反対討論はありませんか。（「なし」の声あり）|討論はありませんか。青木君。
"""),
)
def test_the_chairs_call_may_come_some_turns_before(expected, calls):
    calls = [f"{CHAIR}>{each}" for each in calls.split("|")]
    assert heard(debate_on("議案第1号"), *calls, f"{AOKI}>{REASONS}", MAJORITY) == expected


@pytest.mark.parametrize(
    "speech",
    [
        "議長、議事進行についてお取り計らい願います。",
        "討論は自席から行ってもよろしいでしょうか。",
        "私は大いに賛成しているところなのです。",
    ],
)
def test_a_call_says_nothing_of_one_who_does_not_answer_it(speech):
    call = f"{CHAIR}>まず、反対者の発言を許します。"
    assert heard(debate_on("議案第1号"), call, f"{AOKI}>{speech}", MAJORITY) == "-"


def test_a_call_is_for_one_speaker():
    call, first = f"{CHAIR}>反対者の発言を許します。", f"{AKAI}>{REASONS}"
    lines = debate_on("議案第1号"), call, first, f"{CHAIR}>青木君。", f"{AOKI}>{REASONS}"
    assert heard(*lines, MAJORITY) == "-"


def test_the_chair_may_say_afterwards_which_side_spoke():
    after = f"{CHAIR}>ただいま青木議員から本案に反対の発言がありました。賛成の方の発言を許します。"
    assert heard(debate_on("議案第1号"), f"{AOKI}>{REASONS}", after, MAJORITY) == "A"


def test_a_speaker_whom_the_chair_stops_may_correct_themselves():
    slip, right = "反対の立場から討論します。", "大変申し訳ありません。賛成の立場で討論します。"
    lines = f"{AOKI}>{slip}", f"{CHAIR}>青木議員、よろしいですか。", f"{AOKI}>{right}"
    assert heard(debate_on("議案第1号"), *lines, MAJORITY) == "F"


ADOPT = f"{CHAIR}>委員長の報告は不採択です。請願第1号を採択することに{STAND}起立少数です。"
REJECT = f"{CHAIR}>委員長の報告は不採択です。報告のとおり決することに{STAND}起立多数です。"


@pytest.mark.parametrize("question", [ADOPT, REJECT])
@pytest.mark.parametrize(
    ("expected", "speech"),
    table("""
F 請願第1号について、不採択に反対し、採択を求める討論を行います。
F 委員長報告に反対の立場で討論します。
A 委員長報告に賛成の立場で討論します。
F 請願第1号に賛成の立場で討論します。
F 本請願を採択されるようお願いし、討論とします。
F この請願は採択が妥当と考えます。
A 請願第1号は不採択とすべきだと考えます。
A 請願第1号について不採択とすべき、そして、残余の議案は賛成との立場で討論します。
F 審査結果報告について、反対の立場で討論します。
- 委員長報告は不採択でありますが、賛成の立場で討論します。
F 委員長報告は不採択ですが、本請願に賛成の立場で討論します。
- 反対の立場で討論します。
- 保育料の値上げに反対の討論をします。以上、反対討論とします。
F 本請願に賛成します。この条例には断固反対します。
- 青葉振興法案に反対の討論をします。
F 保育料の値上げに反対の立場から、本請願に賛成の討論をします。
"""),
)
def test_a_petition_that_the_committee_rejected(question, expected, speech):
    ending = "よって、請願第1号は不採択と決定しました。"
    assert heard(debate_on(PETITION), f"{AOKI}>{speech}", question + ending) == expected


@pytest.mark.parametrize(
    ("expected", "call"),
    [("F", "原案に賛成者"), ("F", "委員長報告に反対者"), ("A", "不採択に賛成者"), ("-", "反対者")],
)
def test_a_call_on_a_rejected_petition(expected, call):
    lines = f"{CHAIR}>まず、{call}の発言を許します。", f"{AOKI}>{REASONS}"
    ending = "よって、請願第1号は不採択と決定しました。"
    assert heard(debate_on(PETITION), *lines, REJECT + ending) == expected


def test_a_speaker_called_on_the_report_speaks_on_the_report():
    call = f"{CHAIR}>委員長報告に賛成者の発言を許します。"
    speech = f"{AOKI}>請願第1号について、賛成の立場で討論します。"
    assert heard(debate_on(PETITION), call, speech, ADOPT + "よって、不採択と決定しました。") == "A"


def test_a_joint_debate_stays_on_a_bill_from_one_call_to_the_next():
    lines = (
        debate_on("議案第1号から議案第3号まで"),
        f"{CHAIR}>議案第1号に対する討論を許します。",
        f"{CHAIR}>次に、議案第2号に対する反対討論を許します。",
        f"{AKAI}>反対です。",
        f"{CHAIR}>次に、賛成討論ありませんか。",
        f"{AOKI}>賛成討論をします。",
    )
    assert heard(*lines, *(vote_on(f"議案第{n}号") for n in "123")) == "-F-"


@pytest.mark.parametrize(
    ("expected", "speech"),
    table("""
A 趣旨採択とすべきとの結論に反対の立場から意見を述べます。
F 請願第1号は趣旨採択とすべきと考えます。
- 請願第1号は採択すべきと考えます。
"""),
)
def test_adopting_only_the_purport_is_its_own_question(expected, speech):
    vote = f"{CHAIR}>趣旨採択とすることに{STAND}起立多数。よって、趣旨採択と決定しました。"
    assert heard(debate_on(PETITION), f"{AOKI}>{speech}", vote, question="amendment") == expected


def amended(speech, passed, call=""):
    outcome = "多数です。よって、修正案は可決" if passed else "少数です。よって、修正案は否決"
    lines = (
        debate_on("議案第1号") + call,
        f"{AOKI}>{speech}",
        f"{CHAIR}>まず、修正案について採決します。修正案に{STAND}起立{outcome}されました。",
        vote_on("修正議決した部分を除く原案" if passed else "原案"),
    )
    return heard(*lines, question="amendment") + heard(*lines)


@pytest.mark.parametrize(
    ("expected", "speech"),
    table("""
F- 修正案に賛成の立場で討論します。以上、賛成討論とします。
FA 原案に反対、修正案に賛成の立場で討論します。
FA 議案第1号について、修正案に賛成、原案に反対の立場から意見を申し上げます。
FA 議案第1号の修正案に賛成します。したがって、原案には反対です。
AA 原案にも修正案にも反対です。
-A 修正案の趣旨は分かりますが、本予算に反対します。
-- 修正案について質疑がありましたが、賛成の立場で討論します。
AF 修正案に反対の立場、原案に賛成の立場から討論します。
AF 修正案に反対し、原案に賛成の立場で討論します。以上、反対討論とします。
AA 原案及び修正案に反対の立場で討論します。
F- 議案第1号に対する修正案に賛成します。
-- 賛成の立場で討論します。
"""),
)
def test_an_amendment_and_its_bill_are_told_apart(expected, speech):
    assert amended(speech, passed=False) == expected


def test_a_call_may_be_on_the_amendment():
    assert amended(REASONS, False, "修正案に賛成者の発言を許します。") == "F-"


def test_opposing_a_bill_as_brought_says_nothing_of_it_as_amended():
    assert amended("原案に反対、修正案に賛成の立場で討論します。", passed=True) == "F-"
    assert amended("原案及び修正案に反対の立場で討論します。", passed=True) == "AA"


def quotes(speech, bill):
    row = next(r for r in debate(speech, TITLES) if (r["member"], r["bill"]) == ("青木一郎", bill))
    return [each["quote"] for each in row["evidence"]]


def test_a_quote_shows_both_the_side_and_the_bill():
    likewise = f"議案第１号に反対の討論をします。{REASONS * 9}なお、議案第２号も同趣旨であります。"
    turned = "次に、議案第４号についてです。負担が増えます。よって反対です。"
    assert quotes(likewise, "議案第2号") == [likewise]
    assert quotes(turned, "議案第4号") == [turned]


def test_a_stage_sees_each_speech_with_its_speaker_and_bills():
    facts = sit(ROLL, debate_on("議案第1号"), f"{AOKI}>{REASONS}", MAJORITY).facts
    seen = [(s.member, s.stage, [b.label for b in s.bills], s.span.quote) for s in facts.speeches]
    assert seen == [("青木一郎", "debate", ["議案第1号"], REASONS)]
