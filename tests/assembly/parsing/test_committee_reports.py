"""Questions on a committee's report, a petition or an amendment."""

# One script a line reads better than wrapped ones.
# ruff: noqa: E501

import pytest
from assembly.chair_scripts import (
    AGREED,
    ANY,
    ASK,
    CONSENT,
    FIRST,
    PASSED,
    PETITION,
    REPORTED,
    read,
)
from assembly.council import AOKI, STAND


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
