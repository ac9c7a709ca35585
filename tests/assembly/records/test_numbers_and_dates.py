from datetime import date

import pytest
from assembly.council import ROLL, debate_on, sit, vote_on
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.records.dates import era_year, parse_date, session_name
from pledgetool.assembly.records.numerals import bill_number, parse_number

DIGITS = "〇一二三四五六七八九"


def with_units(number):
    places = zip(f"{number:04}", ["千", "百", "十", ""], strict=True)
    return "".join(
        ("" if digit == "1" and unit else DIGITS[int(digit)]) + unit
        for digit, unit in places
        if digit != "0"
    )


def positional(number):
    return str(number).translate(str.maketrans("0123456789", DIGITS))


def full_width(number):
    return str(number).translate(str.maketrans("0123456789", "０１２３４５６７８９"))


STYLES = st.sampled_from([str, with_units, positional, full_width])


@given(st.integers(1, 9999), STYLES)
def test_every_way_to_write_a_number_reads_back(number, style):
    assert parse_number(style(number), load_pack()) == number
    assert bill_number(f"議案第　{style(number)}号", load_pack()) == f"議案第{number}号"


@given(st.text("一二三十百千", min_size=1, max_size=6))
def test_a_numeral_is_read_only_if_it_is_how_that_number_is_written(text):
    number = parse_number(text, load_pack())
    plain = text.replace("一千", "千").replace("一百", "百").replace("一十", "十")
    assert number is None or text == positional(number) or plain == with_units(number)


@pytest.mark.parametrize("text", ["三十二十", "十百", "二三十", "", "二、三", "½", "9" * 5000])
def test_a_malformed_numeral_has_no_value(text):
    assert parse_number(text, load_pack()) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H20/4/1", "2008-04-01"),
        ("平成20.4.1", "2008-04-01"),
        ("令和元年五月七日", "2019-05-07"),
        ("令和 5年 6月30日（金曜日）", "2023-06-30"),
        ("2020/3/27", "2020-03-27"),
        ("令和2年2月30日", None),
        ("令和2年度", None),
        ("令和2年3月99999999999日", None),
    ],
)
def test_dates(text, expected):
    assert parse_date(text, load_pack()) == expected


@given(st.dates(date(1927, 1, 1), date(2099, 12, 31)), STYLES)
def test_any_date_reads_back_from_its_era(day, style):
    text = f"{era_year(day.isoformat(), load_pack())}{style(day.month)}月{style(day.day)}日"
    assert parse_date(text, load_pack()) == day.isoformat()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("令和二年第一回青葉市議会定例会", "令和2年第1回定例会"),
        ("令和1年第２回臨時会", "令和元年第2回臨時会"),
        ("令和 5年 6月定例会", "令和5年6月定例会"),
        ("会議録", None),
    ],
)
def test_session_names(text, expected):
    assert session_name(text, load_pack()) == expected


RUNS = st.lists(st.tuples(st.integers(1, 220), st.integers(0, 4)), min_size=1, max_size=4)


@given(
    RUNS,
    STYLES,
    st.sampled_from(["、", "及び", "並びに"]),
    st.sampled_from(["議案第{}号", "第{}号議案"]),
)
def test_any_list_of_ranges_names_exactly_its_bills(runs, style, joiner, form):
    def written(first, more):
        last = f"から{form.format(style(first + more))}まで" if more else ""
        return form.format(style(first)) + last

    words = joiner.join(written(*run) for run in runs)
    expected = {form.format(n) for first, more in runs for n in range(first, first + more + 1)}
    [(bills, _, _)] = sit(ROLL, debate_on(words), vote_on(words)).votes()
    assert sorted(bills) == sorted(expected)
