"""Bills that are taken up together, and voted together or apart."""

# One script a line reads better than wrapped ones.
# ruff: noqa: E501

import pytest
from assembly.chair_scripts import (
    AGREED,
    ASK,
    CONSENT,
    PASSED,
    REPORTED,
    read,
)
from assembly.council import STAND

THREE = "日程第2、議案第1号から日程第4、議案第3号までの3件を一括議題とします。"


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
