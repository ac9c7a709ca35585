import csv
import gzip

import pytest

from pledgetool import Host, InputError
from pledgetool.core.files.sources import Source
from pledgetool.links.parties import Parties

FORUM = "立憲民主・国民・社保・無所属フォーラム"


@pytest.mark.parametrize(
    ("party", "group", "date", "is_joint"),
    [
        ("立憲民主党", FORUM, "2020-03-01", True),
        ("国民民主党", FORUM, "2020-03-01", True),
        ("立憲民主党", "立憲民主党・無所属", "2021-03-01", True),
        ("自民党", "自由民主党・無所属の会", "2020-03-01", False),
        ("LDP", "自由民主党", None, False),
        ("維新", "おおさか維新の会", "2016-03-01", False),
        ("共産党", "日本共産党青葉市議団", None, False),
        ("公明党", "青葉市議会公明党", None, False),
        ("自由民主党", "自民党・青葉クラブ", None, True),
        ("青葉党", "青葉党・無所属の会", None, False),
        ("The Harbour Party", "HARBOUR", None, False),
    ],
)
def test_a_party_is_found_in_its_group(party, group, date, is_joint):
    assert Parties([], Host()).seats(party, [group, "みどりの会"], date) == [(group, is_joint)]


@pytest.mark.parametrize(
    ("party", "group", "date"),
    [
        ("民主党", "国民民主党・無所属クラブ", "2019-03-01"),
        ("自由党", "自由民主党", "2018-03-01"),
        ("日本維新の会", "維新の党", "2015-03-01"),
        ("国民民主党", FORUM, "2021-03-01"),
        ("Harbour", "New Harbour", None),
    ],
)
def test_a_like_name_or_another_time_is_not_enough(party, group, date):
    assert Parties([], Host()).seats(party, [group], date) == []


def test_a_users_table_adds_to_the_shipped_one(tmp_path):
    path = tmp_path / "parties.csv"
    path.write_text("Party,Group,From,Until\nHarbour,Coast,2031/1/1,\nCove,Coast,,2031-12-31\n")
    parties = Parties([Source(path)], Host())
    seats = [parties.seats("Harbour", ["Coast"], f"{year}-06-01") for year in (2030, 2031, 2032)]
    assert seats == [[], [("Coast", True)], [("Coast", False)]]
    assert parties.seats("自民", ["自由民主党"], None)
    path.write_text("party,group,from\nHarbour,Coast,spring\n")
    with pytest.raises(InputError, match=r"line 2.*spring"):
        Parties([Source(path)], Host())


@pytest.mark.parametrize(
    ("party", "first"),
    [("自民党", "1998"), ("公明党", "1998"), ("立憲民主党", "2018"), ("維新", "2016")],
)
def test_the_large_parties_have_one_group_on_each_day(shared_data, party, first):
    parties, days = Parties([], Host()), {}
    for name, opener in (("councillors.csv.gz", gzip.open), ("representatives.csv", open)):
        with opener(shared_data / "diet/votes" / name, "rt", encoding="utf-8") as lines:
            for row in csv.DictReader(lines):
                days.setdefault((name, row["date"]), set()).add(row["party"])
    counts = [
        len(parties.seats(party, groups, day)) for (_, day), groups in days.items() if day > first
    ]
    assert max(counts) == 1 and sum(counts) > 0.98 * len(counts)
