"""The many ways in which chairs take up a bill, put a question and announce its result."""

# One script a line reads better than wrapped ones.
# ruff: noqa: E501

import pytest
from assembly.council import AOKI, CHAIR, ROLL, STAND, sit

ASK = "原案のとおり決定することに御異議ありませんか。"
AGREED = "¶（「異議なし」の声あり）¶異議なしと認めます。"
ANY = f"御異議ありませんか。{AGREED}"
PASSED = "したがって、本件は原案のとおり可決されました。"
CONSENT = f"本件は{ASK}{AGREED}{PASSED}"
FIRST = "日程第2、議案第1号、公園条例の制定についてを議題とします。"
PETITION = "日程第2、請願第1号、通学路の整備を求める請願を議題とします。"
THREE = "日程第2、議案第1号から日程第4、議案第3号までの3件を一括議題とします。"
NEXT = f"日程第9、議案第9号を議題とします。{CONSENT}"


def read(*turns):
    """Each vote as `bills [question] result stance`, where the stance is everyone's or `?`."""
    lines = [turn if ">" in turn else f"{CHAIR}>{turn}" for turn in turns]
    outcome = sit(ROLL, *lines, f"{CHAIR}>{NEXT}", by="member")
    found = []
    for vote in outcome.facts.votes:
        stances = {row["stance"] for row in outcome.rows if row["vote_id"] == vote.id}
        words = ["+".join(bill.label for bill in vote.bills), vote.question, str(vote.result)]
        everyone = stances.pop() if len(stances) == 1 and "unknown" not in stances else "?"
        found.append(" ".join([*(word for word in words if word != "bill"), everyone]))
    # No phrasing may spill over into the next item.
    assert found.pop() == "議案第9号 passed for"
    return found


@pytest.mark.parametrize(
    "words",
    [
        "日程第2、議案第1号「公園条例の制定について」を議題といたします。",
        "日程第2 議案第1号 公園条例の制定の件を議題に供します。",
        "日程の2、議案第1号を議題と致します。",
        "日程番号2、議案第1号、公園条例についてを上程いたします。",
        "日程2、議案第1号を上程し、議題とします。",
        "日程第2、議案第1号を議題とし、提案理由の説明を求めます。",
        "日程第2、議案第1号、公園条例について、提案理由の説明を求めます。",
        "続きまして、日程第2、議案第1号の審議に入ります。",
        "次は、日程第2、議案第1号を議題にいたします。",
        "日程第2、議案第1号について議題といたします。",
        "日程第2に入ります。議案第1号、公園条例を議題とさせていただきます。",
        "日程第2、議案第1号、これを議題といたします。",
        "議案第1号、公園条例の制定について。本件を議題とします。",
        "日程第2、議案第1号、公園条例の制定について¶本件について説明を求めます。",
        "日程第2、委員長報告、議案第1号を議題とします。",
        "日程第2、令和5年第4回定例会において付託の議案第1号を議題とします。",
        "日程第2、議案第1号、令和6年度一般会計補正予算第3号を議題とします。",
        "日程第2、議案第1号、令和6年度一般会計補正予算(3号)を議題とします。",
        "日程第2、議案第1号、町道3号線の認定についてを議題とします。",
        "日程第2、議案第1号、専決処分の承認について(専決第4号)を議題とします。",
        "日程第2、議案第1号、専決第4号、税条例の一部改正についてを議題とします。",
        "日程第2、議案第1号、議員の派遣についてを議題とします。",
        "日程第2、議案第1号、訴えの取下げについてを議題とします。",
        "日程第2、議案第1号、第2号被保険者の保険料に関する条例を議題とします。",
    ],
)
def test_taking_up_a_bill(words):
    earlier = f"日程第1、議案第8号を議題とします。{CONSENT}"
    assert read(earlier, words, CONSENT)[1:] == ["議案第1号 passed for"]


@pytest.mark.parametrize(
    "number",
    [
        "議第1号", "第1号議案", "発議第1号", "発議案第1号", "発委第1号", "意見書案第1号", "意見書第1号",
        "要望意見書案第1号", "要望意見案第1号", "決議案第1号", "会議案第1号", "議会案第1号", "議員提案第1号",
        "議員提出議案第1号", "委員会提出議案第1号", "同意第1号", "同意案第1号", "諮問第1号", "認定第1号",
        "承認第1号", "報告第1号", "要望第1号", "要請第1号", "建議案第1号", "提案第1号", "協議案第1号",
        "議員発議案第1号", "議員提出第1号議案", "発案第1号", "議提議案第1号", "推薦第1号", "議発第1号",
        "議員案第1号", "委員会案第1号", "市会案第1号", "意第1号", "請第1号", "陳情第6-1号", "請願6第1号", "報告承認第1号",
        "予算議案第1号", "協議第1号", "委員会提出第1号議案", "議員提出意見書第1号", "議員提案第1号",
    ],
)  # fmt: skip
def test_a_series_keeps_its_name(number):
    taken_up = f"日程第2、{number}、公園の整備についてを議題とします。"
    assert read(taken_up, CONSENT) == [f"{number} passed for"]
    named = f"{number}は、{ASK}{AGREED}よって、{number}は可決されました。"
    assert read(taken_up, named) == [f"{number} passed for"]


@pytest.mark.parametrize(
    "words",
    [
        f"本案は原案のとおり決することにご異議ございませんでしょうか。{AGREED}{PASSED}",
        f"本案は原案どおり決定してよろしいですか。¶（「異議なし」の声）¶{PASSED}",
        f"本案は原案のとおり可決することでよろしいでしょうか。{AGREED}{PASSED}",
        f"原案のとおり決して御異議ありませんか。{AGREED}よって、原案どおり決しました。",
        f"本案は{ASK}¶（異議なし）¶{PASSED}",
        f"本案は{ASK}¶（「なし」の声あり）¶{PASSED}",
        f"本案は{ASK}¶〔「異議なし」と呼ぶ者あり〕¶よって、議案第1号は原案可決と決定しました。",
        f"本案は{ASK}¶（全員異議なし）¶全員異議なしと認め、本案は原案のとおり可決されました。",
        f"本案は{ASK}御異議なしと認め、議案第1号は原案のとおり可決決定いたしました。",
        f"本案は{ASK}異議なしと認めます。議案第1号は、原案のとおり可決。",
        f"本案は{ASK}異議なしであります。{PASSED}",
        f"本案は{ASK}異議がありませんので、原案のとおり可決します。",
        f"本案は{ASK}御異議ないものと認めます。よって、さよう決しました。",
        f"本案は{ASK}なしと認めます。{PASSED}",
        f"本案は{ASK}異議なしの声がありますので、原案のとおり決定をいたしました。",
        f"本案は{ASK}御異議もないようでありますので、本案は原案のとおり議決されました。",
        f"本案は{ASK}{AGREED}よって、本案は原案のとおり可決確定しました。",
        f"本案は原案のとおり決したいと思います。御異議ありませんか。{AGREED}そのように決します。",
        f"本案は原案のとおり決したいと思いますが、これに御異議ありませんか。{AGREED}{PASSED}",
        f"本案は原案のとおり決定することに、御異議は、ございませんか。{AGREED}{PASSED}",
        f"質疑、討論を省略し、原案のとおり決することに御異議ありませんか。{AGREED}{PASSED}",
        f"討論を省略し、採決いたします。本案に御異議ありませんか。{AGREED}{PASSED}",
        f"本件は、提案のとおり決することに御異議ありませんか。{AGREED}よって、そのように決しました。",
        f"本案を可決することに御異議ありませんか{AGREED}{PASSED}",
        f"この採決は簡易表決により行います。本案は{ASK}{AGREED}{PASSED}",
        f"本案に賛成の方は起立願います。¶（全員起立）¶{PASSED}",
        f"本案に賛成の方、起立願います。¶（起立全員）¶お座りください。起立全員です。{PASSED}",
        f"本案に賛成される議員の起立をお願いします。¶（賛成者起立）¶全員起立です。{PASSED}",
        f"本案に賛成者の起立を求めます。¶（賛成者起立）¶はい、全員です。{PASSED}",
        f"本案に賛成諸君の御起立を願います。¶（総員起立）¶起立総員。{PASSED}",
        f"本案に賛成の方はお立ちください。¶（賛成者起立）¶全員の起立であります。{PASSED}",
        f"本案に賛成の議員は挙手願います。¶（挙手全員）¶挙手全員です。{PASSED}",
        f"本案に賛成の方は手を挙げてください。¶（賛成者挙手）¶全員賛成です。{PASSED}",
        f"本案に賛成とする議員の起立を求めます。¶（賛成者起立）¶満場一致であります。{PASSED}",
        f"本案に{STAND}総員であります。{PASSED}",
        f"本案に賛成の皆様のご起立をお願いいたします。¶（全員起立）¶ご起立全員と認めます。{PASSED}",
        f"本案に反対の方の挙手を求めます。¶（挙手なし）¶挙手なしです。{PASSED}",
        f"本案を可とする方の起立を求めます。¶（起立全員）¶{PASSED}",
        f"本案に賛成の議員は、賛成ボタンをタップしてください。表決を締め切ります。全員賛成と認めます。{PASSED}",
        f"本案を原案のとおり決することについて、賛成または反対のボタンを押してください。出席5人、賛成5人であります。{PASSED}",
        f"本案について、賛成の方は、御起立をお願い申し上げます。¶（賛成者起立）¶起立全員でございます。{PASSED}",
        f"本案を可決することに賛成の方の起立をお願いいたします。¶（起立　全員）¶起立、全員。{PASSED}",
        f"本案に{STAND}全員起立と認めます。よって、本案は原案のとおり可決することに決まりました。",
        f"本案に{STAND}全員の賛成により、本案は原案のとおり可決と決定させていただきます。",
        "本案を可決することに異議はないですか。¶（「異議なし」の声）¶異議ないものと認め、可決します。",
        f"本案は{ASK}¶〔「異議なし」と言う人あり〕¶御異議ありませんので、さよう決定します。",
        f"本案は{ASK}¶＜「異議なし」と呼ぶ者あり＞¶{PASSED}",
        f"本案は{ASK}¶「異議なし」の声あり¶{PASSED}",
        f"本案は{ASK}¶（「異議なし」と呼ぶ者あり）¶全員異議なしであります。よって、可決と決します。",
        f"本案は{ASK}¶（「はい」の声）¶ご異議が無いものと認めます。{PASSED}",
        f"本案は{ASK}¶（「異議無し」の声）¶異議無しと認めます。{PASSED}",
        f"本案は原案のとおり決定することに御異議御座いませんか。{AGREED}{PASSED}",
        f"本案は原案のとおり決定することに、ご異議有りませんか。{AGREED}{PASSED}",
        f"本案は原案のとおり決定することにご異議ありませんか？{AGREED}{PASSED}",
        f"本案は原案のとおり決定することに御異議ありませんね。{AGREED}{PASSED}",
        f"本案に{STAND}起立全員により、本案は原案のとおり可決されました。",
        f"本案に{STAND}全員が起立されました。{PASSED}",
        f"本案に{STAND}起立5名、全員であります。{PASSED}",
        f"本案に{STAND}ありがとうございます。全会一致です。{PASSED}",
        f"本案に賛成の方は賛成ボタンを押してください。確定します。賛成5人、反対0人です。{PASSED}",
        f"本案に賛成の方は賛成ボタンを押してください。確定します。賛成5人、反対なしです。{PASSED}",
        f"本案について、電子表決により賛否の表決を求めます。表決を確定します。賛成全員です。{PASSED}",
    ],
)
def test_everyone_is_for(words):
    assert read(FIRST, words) == ["議案第1号 passed for"]


@pytest.mark.parametrize(
    "words",
    [
        f"本案に{STAND}起立多数です。{PASSED}",
        f"本案に{STAND}{PASSED}",
        f"議案第1号の件を決議することに{STAND}起立多数であり、決議することに決定し、送付します。",
        f"本案に賛成の方は起立願います。¶（起立多数）¶{PASSED}",
        f"本案に賛成の方は起立願います。¶（起立3名）¶着席願います。{PASSED}",
        f"本案に{STAND}賛成3名、反対2名、よって本案は可決されました。",
        f"本案に{STAND}起立多数と認め、本案は原案のとおり決定いたしました。",
        f"本案に賛成の方はボタンを押してください。賛成者4名・反対者1名。{PASSED}",
        f"本案に賛成の方はボタンを押してください。投票総数5、賛成4、反対0、棄権1。{PASSED}",
        f"本案に賛成の方はボタンを押してください。賛成4人、反対0人、全員賛成です。{PASSED}",
        f"本案に{STAND}起立4名、起立全員です。{PASSED}",
        f"本案に{STAND}ほぼ全員の起立です。{PASSED}",
        f"本案に{STAND}1名を除く全員が賛成です。{PASSED}",
        f"本案に{STAND}委員会では全会一致でしたが、起立多数です。{PASSED}",
        f"本案に{STAND}1名を除き全員起立であります。{PASSED}",
        f"本案に{STAND}起立全員であります。失礼しました、起立多数です。{PASSED}",
        f"本案に{STAND}起立全員ではありませんが、多数であります。{PASSED}",
        f"本案は{ASK}¶（「異議あり」の声）¶異議がありますので、起立により採決します。{STAND}{PASSED}",
        f"本案は{ASK}¶（「異議なし」「異議あり」の声）¶{PASSED}",
        f"本案は{ASK}¶（「異議なし」「反対」と呼ぶ者あり）¶{PASSED}",
        f"本案は{ASK}¶（「異議なし」の声多数、「異議あり」の声あり）¶異議なし多数と認めます。{PASSED}",
        f"本案に反対の方の起立を求めます。¶（反対者起立）¶起立少数です。{PASSED}",
        f"本案に{STAND}次に、反対の方の起立を求めます。¶（反対者起立）¶賛成多数です。{PASSED}",
        f"本案に{STAND}可否同数です。よって、議長が裁決します。議長は可決と裁決します。",
        "この採決は無記名投票で行います。投票総数5票、有効投票5票、無効投票0票、"
        f"有効投票のうち賛成3票、反対2票。以上のとおり賛成が多数です。{PASSED}",
    ],
)
def test_it_passes_but_not_everyone_need_be_for(words):
    assert read(FIRST, words) == ["議案第1号 passed ?"]


@pytest.mark.parametrize(
    "words",
    [
        f"本案に{STAND}起立少数です。したがって、本案は否決されました。",
        f"本案に{STAND}起立少数。よって、否決と決しました。",
        f"本案に{STAND}起立少数です。よって、本案を可決することは否決されました。",
        f"本案に{STAND}過半数に達しません。よって、本案は否決されました。",
        f"本案に{STAND}起立2名で、過半数に満たないため、本案は否決となりました。",
        f"本案に{STAND}起立少数です。よって、本案は可決されませんでした。",
        f"本案に{STAND}起立少数です。よって、本件は同意しないことに決定しました。",
        f"本案に対する委員長の報告は否決です。したがって、原案について採決します。原案に{STAND}起立少数です。",
        f"委員長の報告は否決です。報告のとおり決することに{STAND}起立多数です。よって、報告のとおり決しました。",
        f"委員長の報告は可決です。報告のとおり決することに{STAND}起立少数です。よって、否決されました。",
        f"本案に{STAND}可否同数です。議長は本案を否とします。よって、本案は否決されました。",
    ],
)
def test_it_is_rejected(words):
    assert read(FIRST, words) == ["議案第1号 rejected ?"]


REPORTED = "委員長の報告のとおり決することに"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"委員長の報告は採択です。{REPORTED}御異議ありませんか。{AGREED}", "passed for"),
        (f"委員長の報告は不採択です。{REPORTED}御異議ありませんか。{AGREED}", "rejected against"),
        (f"委員長報告は「不採択」とするものです。{REPORTED}{STAND}起立全員です。", "rejected against"),
        (f"委員長報告は、不採択すべきものであります。{REPORTED}{STAND}起立全員です。", "rejected against"),
        (f"本件に対する委員会の決定は不採択。{REPORTED}{STAND}起立全員です。", "rejected against"),
        (f"{REPORTED}{STAND}起立全員です。よって、不採択と決定しました。", "rejected against"),
        (f"委員長の報告は不採択です。採択することに{STAND}起立なしです。よって、不採択とします。", "rejected against"),
        (f"委員長の報告は不採択です。本件に{STAND}起立少数です。よって、不採択と決しました。", "rejected ?"),
        (f"委員長の報告は不採択です。この請願に{STAND}起立多数です。よって、採択されました。", "passed ?"),
        ("本件を採択することに賛成の方は起立願います。¶（起立者なし）¶よって、不採択となりました。", "rejected against"),
        (f"本件は趣旨採択とすることに御異議ありませんか。{AGREED}", "passed for"),
        (f"本件を継続審査とすることに{STAND}起立多数です。よって、継続審査と決しました。", "deferral passed ?"),
        (f"委員長の報告は継続審査です。{REPORTED}{STAND}起立多数です。", "deferral passed ?"),
    ],
)  # fmt: skip
def test_a_petition(words, expected):
    assert read(PETITION, words) == [f"請願第1号 {expected}"]


@pytest.mark.parametrize(
    "words",
    [
        "本件は適任とすることに御異議ありませんか。",
        "本件は適任である旨答申したいと思います。これに御異議ありませんか。",
        "本件については、異議のない旨答申することに御異議ありませんか。",
        "本件は、意見なしとして答申することに御異議ありませんか。",
        "本件は、可と答申することに御異議ありませんか。",
        "本件は、お手元に配付した意見のとおり答申したいと思います。御異議ありませんか。",
        "本件は、森一郎氏を選任することに同意することに御異議ありませんか。",
        "本件は、これに同意を与えることに御異議ありませんか。",
        "本件は、森一郎氏を推薦することに御異議ありませんか。",
    ],
)
def test_a_nomination(words):
    taken_up = (
        "日程第2、諮問第1号、人権擁護委員の推薦につき意見を求めることについてを議題とします。"
    )
    assert read(taken_up, f"{words}{AGREED}よって、そのように決定しました。") == [
        "諮問第1号 passed for"
    ]


@pytest.mark.parametrize(
    "proposal",
    [
        "本案は、総務常任委員会に付託の上、審査する",
        "本案は、議長を除く全員で構成する予算審査特別委員会を設置し、これに付託の上、審査する",
        "本案は、提案理由の説明、質疑、討論を省略し、直ちに採決する",
        "本案は即決する",
        "本案は本会議で審議する",
        "本案の審議は後日とする",
        "本案は説明にとどめ、質疑は最終日に行う",
        "本案は一括して質疑を行う",
        "本案の訂正を許可する",
        "本案の採決は無記名投票で行う",
        "本案の字句の整理は議長に委任する",
        "本案は議案調査のため、審議を保留する",
        "本案は総務委員会に再付託する",
        "本案の審査期限を3月15日までとする",
        "立会人に青木一郎君を指名する",
        "本案について、提出者の発言の取消しを許可する",
        "本案は報告のみとする",
        "本日の会議時間を延長する",
        "委員長報告は、会議規則第41条第3項の規定により省略する",
    ],
)
@pytest.mark.parametrize(
    "result", ["よって、そのように決定しました。", "したがって、{}ことに決定しました。"]
)
def test_procedure_is_no_vote_on_the_bill(proposal, result):
    words = f"{proposal}ことに御異議ありませんか。{AGREED}{result.format(proposal)}"
    assert read(FIRST, words) == []
    assert read(FIRST, words, f"本案に{STAND}起立多数です。{PASSED}") == ["議案第1号 passed ?"]


@pytest.mark.parametrize(
    "proposal", ["質疑終結の動議", "討論を省略すること", "本案を委員会に付託すること", "休憩の動議"]
)
@pytest.mark.parametrize(
    "count", ["起立多数です。よって、可決されました。", "起立少数です。よって、否決されました。"]
)
def test_a_count_on_procedure_is_no_vote_on_the_bill(proposal, count):
    assert read(FIRST, f"{proposal}に{STAND}{count}", CONSENT) == ["議案第1号 passed for"]


ALL_THREE = "議案第1号+議案第2号+議案第3号 passed for"
EACH = [f"議案第{number}号 passed for" for number in (1, 2, 3)]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"これより一括して採決します。以上3件は{ASK}{AGREED}", [ALL_THREE]),
        (f"これらの案件は{ASK}{AGREED}", [ALL_THREE]),
        (f"ただいまの3件につきましては、いずれも{ASK}{AGREED}", [ALL_THREE]),
        (f"議案第1号～議案第3号は{ASK}{AGREED}", [ALL_THREE]),
        (f"議案第1号・第2号・第3号は{ASK}{AGREED}", [ALL_THREE]),
        (f"1件ずつ採決します。議案第1号について、{ASK}{AGREED}議案第2号について、{ASK}{AGREED}議案第3号について、{ASK}{AGREED}", EACH),
        ("".join(f"次に、第{n}号について採決します。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"続きまして、議案第{n}号。{ASK}{AGREED}可決されました。" for n in (1, 2, 3)), EACH),
        ("".join(f"議案第{n}号の討論に入ります。討論なしと認めます。採決します。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"議案第{n}号について、討論なしと認め、採決します。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"議案第{n}号に対する委員長の報告は可決です。{CONSENT}" for n in (1, 2, 3)), EACH),
        (f"議案第1号外2件は{ASK}{AGREED}", [ALL_THREE]),
        (f"議案第1号より第3号までは{ASK}{AGREED}", [ALL_THREE]),
        (f"議案第1号、同第2号、同第3号は{ASK}{AGREED}", [ALL_THREE]),
        (f"議案第1号から3号までの3議案は{ASK}{AGREED}", [ALL_THREE]),
        (f"日程第2から日程第4までの各案は{ASK}{AGREED}", [ALL_THREE]),
        ("".join(f"次に、議案第{n}号を採決します。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"次に、議案第{n}号について、討論はありませんか。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"議案第{n}号、公園条例。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"日程第{n + 1}について採決します。{CONSENT}" for n in (1, 2, 3)), EACH),
        ("".join(f"本案は{ASK}{AGREED}よって、議案第{n}号は可決されました。" for n in (1, 2, 3)), EACH),
        (
            f"まず、議案第2号を採決します。本案に{STAND}起立多数です。{PASSED}"
            f"次に、ただいま議決した1件を除く2件を一括して採決します。{CONSENT}",
            ["議案第2号 passed ?", "議案第1号+議案第3号 passed for"],
        ),
        (
            f"まず、議案第2号を採決します。本案に{STAND}起立多数です。{PASSED}"
            f"次に、残りの議案を一括して採決します。{CONSENT}",
            ["議案第2号 passed ?", "議案第1号+議案第3号 passed for"],
        ),
    ],
)  # fmt: skip
def test_bills_taken_up_together(words, expected):
    assert read(THREE, words) == expected


def test_the_next_number_of_a_list_is_no_title():
    taken_up = "日程第2 議案第1号、第3号を議題とします。"
    assert read(taken_up, CONSENT) == ["議案第1号+議案第3号 passed for"]


def test_a_series_is_the_same_with_or_without_the_word_for_a_draft():
    words = f"本件は{ASK}{AGREED}よって、意見書案第7号は可決されました。"
    assert read("日程第2、意見書第7号を議題とします。", words) == ["意見書第7号 passed for"]


ONE_BY_ONE = "".join(f"次に、議案第{n}号の質疑を行います。質疑なしと認めます。" for n in (1, 2, 3))
DEBATES = "".join(
    f"次に、議案第{n}号について討論はありませんか。討論なしと認めます。" for n in (1, 2, 3)
)


@pytest.mark.parametrize("before", [ONE_BY_ONE, DEBATES, ONE_BY_ONE + "これより討論を行います。"])
@pytest.mark.parametrize(
    "words",
    [
        f"これより一括して採決します。本案は{ASK}",
        f"これより採決します。以上3件は{ASK}",
        f"お諮りします。本3件は、いずれも{ASK}",
        f"これより採決します。各案は{ASK}",
        f"これより採決します。本案は、いずれも{ASK}",
        f"これより採決します。採決は一括して行います。本案は{ASK}",
    ],
)
def test_a_joint_vote_after_the_bills_were_discussed_one_by_one(before, words):
    assert read(THREE, before, words + AGREED) == [ALL_THREE]


@pytest.mark.parametrize(
    "aside",
    [
        "なお、関連する議案第5号は、後ほど議題とします。",
        "議案第5号については、明日採決します。",
        "ただいまの質疑は議案第5号に関するものですので、注意します。",
        "次に、歳出の第2款、総務費について質疑を行います。",
        "次に、第2号補正の歳入について質疑を行います。",
        "本案は、先ほど可決されました議案第8号に伴うものです。",
        "本案は、総務委員会において賛成多数で可決すべきものと決しております。",
        "本案は、さきの委員会で起立少数により否決されました。",
        "ただいまの出席議員は6名で、その過半数は4名です。",
        "先ほどの答弁に誤りがあり、訂正の申出がありますので、これを許します。",
        "採決の前に、暫時休憩します。休憩前に引き続き会議を開きます。",
        "賛成者の発言を許します。賛成者はありませんか。反対者はありませんか。",
        "ただいま青木一郎君から休憩の動議が出されました。この動議は2人以上の賛成者がありますので、成立しました。",
        "この動議に賛成の方の起立を求めます。¶（起立2名）¶所定の賛成者がありますので、動議は成立しました。",
    ],
)
def test_an_aside_leaves_the_vote_on_its_bill(aside):
    earlier = f"日程第1、議案第8号を議題とします。{CONSENT}"
    assert read(earlier, FIRST, aside, f"これより採決します。{CONSENT}") == [
        "議案第8号 passed for",
        "議案第1号 passed for",
    ]


SECOND_APART = f"まず、議案第2号を採決します。本案に{STAND}起立多数です。{PASSED}"


@pytest.mark.parametrize(
    "words",
    [
        f"次に、議案第1号及び議案第3号の2件を一括採決します。各案は{ASK}",
        f"次に、議案第1号、議案第3号、以上2案件について、簡易採決いたします。各案件は、いずれも{ASK}",
        f"次に、ただいま決定いたしました以外の各案件について、一括採決いたします。{ASK}",
        f"次に、ただいま決定をいたしました案件を除く各案件を一括採決します。各案は{ASK}",
        f"次に、議案第2号を除く各案を一括して採決します。各案は{ASK}",
        f"続いて、残余の2件について一括してお諮りします。本案はいずれも{ASK}",
        f"続いて、討論のなかった議案第1号、第3号についてお諮りします。ただいまの2件は{ASK}",
        f"次に、日程第2及び日程第4を採決します。両案は{ASK}",
    ],
)
def test_the_rest_of_a_bundle(words):
    expected = ["議案第2号 passed ?", "議案第1号+議案第3号 passed for"]
    assert read(THREE, SECOND_APART, words + AGREED) == expected


@pytest.mark.parametrize(
    "words",
    [
        f"まず、議案第1号及び議案第3号の2件を一括採決します。各案は{ASK}",
        f"まず、議案第1号及び議案第3号について。各案は{ASK}",
        f"まず、議案第2号を除く2件を一括採決します。各案は{ASK}",
        f"まず、議案第1号から議案第3号までのうち、議案第2号を除く2件を採決します。本案は{ASK}",
        f"議案第2号は分離して採決します。まず、議案第1号及び議案第3号は{ASK}",
        f"議案第2号については反対討論がありましたので、これを除く2件を採決します。本案は{ASK}",
        f"まず、反対討論のあった案件を除く各案を一括採決します。各案は{ASK}",
        f"まず、委員会で全会一致であった2件を一括採決します。本案は{ASK}",
        f"まず、討論のなかった議案を一括採決します。本案は{ASK}",
        f"まず、採決区分表の第1に掲げる議案を採決します。本案は{ASK}",
        f"まず、条例案を採決します。本案は{ASK}",
    ],
)
def test_an_unopposed_part_never_takes_in_the_bill_that_is_put_after_it(words):
    found = read(THREE, words + AGREED, SECOND_APART.replace("まず", "次に"))
    assert set(found) <= {"議案第1号+議案第3号 passed for", "議案第2号 passed ?"}


MIXED = "日程第2、議案第1号、報告第1号及び陳情第1号を一括議題とします。"


@pytest.mark.parametrize(
    "words",
    [
        "議案は可決と、報告は承認と、陳情は不採択と、それぞれ決定することに御異議ありませんか。",
        "陳情1件は不採択と、議案1件は可決と、報告1件は承認とすることに御異議ありませんか。",
        f"委員長の報告は、議案は可決、報告は承認、陳情は不採択であります。{REPORTED}御異議ありませんか。",
        f"委員長の報告は、陳情第1号は不採択、その他はいずれも可決であります。{REPORTED}御異議ありませんか。",
    ],
)
def test_one_question_with_a_verdict_for_each_series(words):
    assert set(read(MIXED, words + AGREED)) == {
        "議案第1号+報告第1号 passed for",
        "陳情第1号 rejected against",
    }


def test_a_count_on_how_to_vote_is_no_vote_on_the_bill():
    method = (
        "議案第1号について、記名投票による方法を可とする方は賛成と記載願います。"
        "賛成4票、反対1票。よって、記名投票による方法は可決されました。"
    )
    assert read(FIRST, method, CONSENT) == ["議案第1号 passed for"]


@pytest.mark.parametrize(
    "lists",
    [
        "賛成者　　　反対者¶青木一郎　　白川花子¶赤井次郎　　黒田三郎¶緑川五月",
        "賛成者（3名）¶1番　青木一郎君　2番　赤井次郎君　3番　緑川五月君¶反対者（2名）¶4番　白川花子君　5番　黒田三郎君",
        "（賛成　青木、赤井、緑川）¶（反対　白川、黒田）",
        "賛成した議員　青木一郎、赤井次郎、緑川五月¶反対した議員　白川花子、黒田三郎",
        "【賛成者】青木議員、赤井議員、緑川議員¶【反対者】白川議員、黒田議員",
        "（賛成者：1番、2番、3番）¶（反対者：4番、5番）",
        "（起立者　青木一郎君、赤井次郎君、緑川五月君）",
        "（反対者　白川花子議員、黒田三郎議員）",
        "賛成者は、青木議員、赤井議員、緑川議員です。反対者は、白川議員、黒田議員です。",
        "賛成（青木一郎、赤井次郎、緑川五月）¶反対（白川花子、黒田三郎）",
        "（賛成者　3名　青木一郎　赤井次郎　緑川五月）¶（反対者　2名　白川花子　黒田三郎）",
        "（青木議員、赤井議員、緑川議員起立）",
        "〔1番　青木一郎君、2番　赤井次郎君、3番　緑川五月君　挙手〕",
    ],
)
def test_lists_of_names(lists):
    words = f"{CHAIR}>本案に賛成の方の起立を求めます。¶{lists}¶賛成3人、反対2人です。{PASSED}"
    stances = sit(ROLL, f"{CHAIR}>{FIRST}", words, by="member").stances()
    assert [name for name, side in stances.items() if side == "against"] == ["白川花子", "黒田三郎"]
    assert len(stances) == 5


def test_a_member_who_takes_the_floor_to_object_is_heard():
    assert read(FIRST, f"本案は{ASK}", f"{AOKI}>異議あり。", AGREED + PASSED) == [
        "議案第1号 passed ?"
    ]


AMENDED = f"{AOKI}>議案第1号に対する修正案を説明します。"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            f"まず、青木議員から提出された修正案について採決します。本修正案に{STAND}起立多数です。"
            "よって、修正案は可決されました。次に、ただいま修正議決した部分を除く原案について採決します。"
            f"修正部分を除く部分を{ASK}{AGREED}よって、修正部分を除く部分は原案のとおり可決されました。",
            ["議案第1号 amendment passed ?", "議案第1号 passed for"],
        ),
        (
            f"委員長の報告は修正です。まず、委員会の修正案に{STAND}起立少数です。よって、否決されました。"
            f"次に、原案に{STAND}起立多数です。{PASSED}",
            ["議案第1号 amendment rejected ?", "議案第1号 passed ?"],
        ),
        (
            f"まず、修正の動議を採決します。この動議に{STAND}起立少数です。よって、動議は否決されました。"
            f"次に、議案第1号を採決します。本案に{STAND}起立多数です。{PASSED}",
            ["議案第1号 amendment rejected ?", "議案第1号 passed ?"],
        ),
        (
            f"委員長の報告は修正可決です。{REPORTED}{STAND}起立多数です。よって、本案は修正可決されました。",
            ["議案第1号 passed ?"],
        ),
    ],
)
def test_an_amendment(words, expected):
    assert read(FIRST, AMENDED, words) == expected


@pytest.mark.parametrize(
    "words",
    [
        "以上で報告第1号を終わります。",
        "本件は報告済みといたします。",
        f"本件は報告済みとすることに御異議ありませんか。{AGREED}よって、報告済みといたします。",
        "本件は、地方自治法第180条の規定による報告ですので、御了承願います。",
    ],
)
def test_a_report_that_is_only_heard_is_no_vote(words):
    assert read("日程第2、報告第1号、繰越計算書についてを議題とします。", words) == []


def test_a_petition_deemed_adopted_is_not_voted_on():
    words = "既に同じ内容の意見書が可決されておりますので、請願第1号は採択されたものとみなします。"
    assert read(PETITION, words) == []


@pytest.mark.parametrize(
    "words",
    [
        f"日程第2、会期の決定の件を議題とします。会期は、本日から3日間にしたいと思います。{ANY}したがって、会期は3日間に決定しました。",
        f"日程第2、会期決定について。議会運営委員長の報告のとおり決することに{ANY}よって、報告のとおり決定しました。",
        f"日程第2、議会運営委員長報告を行います。本日の運営は委員長報告のとおりとすることに{ANY}よって、報告のとおり決定しました。",
        f"日程第2、常任委員の選任を行います。名簿のとおり指名したいと思います。{ANY}したがって、名簿のとおり選任することに決定しました。",
        f"日程第2、議長の常任委員辞任の件を議題とします。申出のとおり辞任に同意することに{ANY}よって、同意することに決定しました。",
        f"日程第2、選挙第1号、副議長の選挙を行います。選挙の方法は指名推選にしたいと思います。{ANY}青木一郎君を当選人と定めることに{ANY}",
        "日程第2、副議長の選挙を行います。投票総数6票、有効投票5票、無効投票1票。青木一郎君4票、白川花子君1票。したがって、青木一郎君が当選されました。",
        f"日程第2、閉会中の所管事務調査の件を議題とします。申出のとおり承認することに{ANY}したがって、承認することに決定しました。",
        f"日程第2、委員会の閉会中の継続調査の申出についてを議題とします。これを承認することに{ANY}よって、承認されました。",
        f"日程第2、議員の派遣についてを議題とします。お手元に配付のとおり承認することに{ANY}よって、承認されました。",
        f"日程第2、青木一郎議員の辞職の件を議題とします。辞職を許可することに{STAND}起立多数です。よって、許可することに決定しました。",
        f"日程第2、請願第1号の取下げの件を議題とします。請願第1号の取下げを承認することに{ANY}よって、承認することに決定しました。",
        f"日程第2、議案第1号の撤回の件を議題とします。本件を承認することに{ANY}よって、本件は承認されました。",
        f"日程第2、議案第1号を議題とします。町長から訂正の申出があります。これを承認することに{ANY}よって、承認されました。",
        f"日程第2、陳情第1号を議題とします。本件は議員配付にとどめることに{ANY}そのように決定しました。",
        f"日程第2、陳情第1号を議題とします。議会運営委員会の決定のとおり総務委員会に付託することに{ANY}",
        f"日程第2、認定第1号を議題とします。本件は決算特別委員会に付託し、地方自治法第98条の検査権を付与することに{ANY}",
        f"日程第2、認定第1号を議題とします。委員長の申出のとおり、閉会中の継続審査とすることに{ANY}よって、申出のとおり決定しました。",
        f"日程第2、議案第1号を議題とします。本案は、特別委員会に付託の上、可決すべきかを審査することに{ANY}",
        "日程第2、諸般の報告を行います。前の定例会において、意見書案第1号は原案のとおり可決されました。",
        "日程第2、諸般の報告を行います。組合議会が開かれ、議案2件が提出されました。審議の結果、議案第1号及び議案第2号は、全会一致で可決されました。",
    ],
)
def test_the_assemblys_own_business_is_no_vote(words):
    assert read(words) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            f"日程第2、教育長の任命につき同意を求めることについてを議題とします。これに同意することに{ANY}",
            "教育長の任命につき同意を求めることについて passed for",
        ),
        (
            f"日程第2、議員派遣の件を議題とします。派遣することに{STAND}起立多数です。よって、派遣することに決しました。",
            "議員派遣の件 passed ?",
        ),
        (
            f"日程第2、青木一郎君に対する懲罰の件を議題とします。戒告の懲罰を科すことに{STAND}起立少数です。よって、懲罰を科すことは否決されました。",
            "青木一郎君に対する懲罰の件 rejected ?",
        ),
        (
            f"追加日程第1、議長不信任の動議を直ちに議題とします。この動議のとおり決定することに{STAND}起立少数です。よって、動議は否決されました。",
            "議長不信任の動議 rejected ?",
        ),
        (
            f"日程第2、同意第1号、農業委員の任命についてを議題とします。森一郎君に同意することに{ANY}次に、林二郎君に同意することに{ANY}",
            "同意第1号 passed for",
        ),
        (
            f"日程第2、報告第1号、総務委員会報告、請願第3号についてを議題とします。委員長の報告は採択です。{REPORTED}{ANY}よって、請願第3号は採択と決定しました。",
            "請願第3号 passed for",
        ),
        (
            f"日程第2、委員会報告第1号、議案第5号、公園条例を議題とします。委員長の報告は可決です。{REPORTED}{ANY}",
            "議案第5号 passed for",
        ),
        (
            f"日程第2、令和5年議案第5号、公園条例を議題とします。{CONSENT}",
            "令和5年議案第5号 passed for",
        ),
        (
            f"日程第2、発議第1号、特別委員会の設置についてを議題とします。原案のとおり設置することに{ANY}よって、発議第1号は可決されました。",
            "発議第1号 passed for",
        ),
        (
            f"日程第2、発議第1号、議員の派遣についてを議題とします。原案のとおり派遣することに{ANY}よって、発議第1号は原案のとおり可決されました。",
            "発議第1号 passed for",
        ),
        (
            f"日程第2、意見書案第1号を議題とします。本案は原案のとおり可決し、字句の整理は議長に一任することに{ANY}よって、そのように決しました。",
            "意見書案第1号 passed for",
        ),
        (
            f"日程第2、意見書案第1号を議題とします。本案は原案のとおり決定し、関係機関に送付することに{ANY}",
            "意見書案第1号 passed for",
        ),
    ],
)
def test_other_matters(words, expected):
    assert set(read(words)) == {expected}


@pytest.mark.parametrize(
    ("item", "report", "question", "expected"),
    [
        (
            "日程第2、予算審査特別委員会報告。",
            "議案第1号、一般会計予算、議案第2号、水道事業会計予算。以上2件は、可決すべきものと決しました。",
            f"付託した議案2件は、{REPORTED}{ANY}",
            ["議案第1号+議案第2号 passed for"],
        ),
        (
            "日程第2、総務常任委員会審査報告を議題とします。",
            "議案第1号は可決すべきものと決しました。陳情第1号は不採択とすべきものと決しました。",
            f"本件は、{REPORTED}{ANY}",
            ["議案第1号 passed for", "陳情第1号 rejected against"],
        ),
        (
            "日程第2「請願・陳情議案の審査結果報告について」を議題とします。",
            "陳情第8号、通学路に関することについては、不採択とすべきものと決しました。",
            f"本案は、{REPORTED}{ANY}",
            ["陳情第8号 rejected against"],
        ),
        (
            "日程第2、水道調査特別委員会報告を議題とします。",
            "昨年は議案第1号が可決されました。",
            f"本報告を承認することに{ANY}",
            ["水道調査特別委員会報告 passed for"],
        ),
        (
            "日程第2、赤井次郎議員に対する処分要求の件を議題とします。",
            "懲罰を科さないものと決定しました。",
            f"委員長の報告は、懲罰を科さないです。{REPORTED}{STAND}起立多数です。よって、本件は委員長報告のとおり可決されました。",
            ["赤井次郎議員に対する処分要求の件 rejected ?"],
        ),
    ],
)
def test_an_item_that_is_a_committees_report(item, report, question, expected):
    earlier = f"日程第1、議案第8号を議題とします。{CONSENT}"
    called = f"{item}委員長の報告を求めます。"
    assert read(earlier, called, f"{AOKI}>{report}", question)[1:] == expected


@pytest.mark.parametrize(
    "slip",
    [
        "議案第8号、失礼しました、議案第1号を採決します。",
        "議案第8号を採決します。失礼しました。議案第1号を採決します。",
    ],
)
def test_a_number_that_the_chair_takes_back(slip):
    earlier = f"日程第1、議案第8号を議題とします。{CONSENT}"
    found = read(earlier, FIRST, f"{slip}本案に{STAND}起立多数です。{PASSED}")
    assert found == ["議案第8号 passed for", "議案第1号 passed ?"]


def test_a_title_that_sounds_like_procedure():
    taken_up = "日程第2、意見書案第1号、基地移設計画の撤回を求める意見書を議題とします。"
    words = (
        f"計画の撤回を求める意見書案は、{ASK}{AGREED}よって、撤回を求める意見書案は可決されました。"
    )
    assert read(taken_up, words) == ["意見書案第1号 passed for"]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [("賛成少数でした。", []), ("不採択と決しました。", ["請願第1号 rejected against"])],
)
def test_a_view_heard_in_committee_is_not_its_verdict(ending, expected):
    report = f"{AOKI}>請願第1号は、採択すべきとの意見もありましたが、{ending}"
    assert read(f"{PETITION}委員長の報告を求めます。", report, f"本件は{REPORTED}{ANY}") == expected


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        ("議案第1号は、賛成少数で否決と決しました。", ["議案第1号 rejected ?"]),
        ("議案第1号は、賛成少数により否決。以上、報告します。", []),
        ("議案第1号は、可決に至りませんでした。", []),
    ],
)
def test_the_executives_bill_is_not_presumed_to_pass_against_the_report(report, expected):
    words = f"本件は{REPORTED}{STAND}起立多数です。よって、報告のとおり決しました。"
    assert read(f"{FIRST}委員長の報告を求めます。", f"{AOKI}>{report}", words) == expected
