import json

import pytest

from pledgetool import Host, InputError
from pledgetool.core.files.sources import Source
from pledgetool.links.bills import Bill
from pledgetool.links.outlines import add_outlines

PORTS = "港湾法の一部を改正する法律案"


def described(tmp_path, outline, *bills):
    (tmp_path / "outlines.jsonl").write_text(json.dumps({"text": "岸壁を直す。", **outline}))
    bills = [Bill(*names, None) for names in bills]
    add_outlines(bills, [Source(tmp_path / "outlines.jsonl")], Host())
    return [bool(bill.passages) for bill in bills]


def test_a_number_with_a_session_tells_namesakes_apart(tmp_path):
    bills = [(f"第{n}回国会", None, f"日程第１　{PORTS}（内閣提出）") for n in (190, 221)]
    assert described(tmp_path, {"bill": "221-閣法-9", "title": PORTS}, *bills) == [False, True]
    assert described(tmp_path, {"bill": "221-衆法-9", "title": PORTS}, *bills) == [False, False]


def test_a_number_that_comes_each_year_needs_more(tmp_path, caplog):
    bills = [("令和6年", "議案第1号", "港湾条例"), ("令和7年", "議案第1号", "公園条例")]
    assert described(tmp_path, {"bill": "議案第１号"}, *bills) == [False, False]
    assert "fits several bills" in caplog.text
    assert described(tmp_path, {"bill": "議案第1号", "title": "公園条例"}, *bills) == [False, True]
    assert described(tmp_path, {"bill": "議案第1号", "session": "令和６年"}, *bills) == [
        True,
        False,
    ]


def test_a_table_that_names_no_bill_is_refused(tmp_path):
    with pytest.raises(InputError, match="bill or title column"):
        described(tmp_path, {})
