import pytest
from manifesto.positions.manifesto_rows import election, positions

from pledgetool import InputError

HEADER = "country,cabinet,start_date,party,cabinet_party\n"


def gap(tmp_path, lines):
    path = tmp_path / "cabinets.csv"
    path.write_text(HEADER + lines)
    found = positions(election(), cabinets=path)
    return found["summit_2030"]["position"] - found["harbour_2030"]["position"]


def cabinet(start, country="ISL", governs=1):
    return f"{country},A,{start},Harbour,1\n{country},A,{start},SP | summit,{governs}\n"


def test_each_earlier_coalition_draws_the_partners_closer(tmp_path):
    apart = gap(tmp_path, "ISL,A,2020,Harbour,1\n")
    once = gap(tmp_path, cabinet("2020-05-01"))
    assert gap(tmp_path, cabinet("2020-05-01") + cabinet("1/6/2024")) < once < apart
    assert gap(tmp_path, cabinet("2030-07-01")) == apart
    assert gap(tmp_path, cabinet("2020-05-01", governs=0)) == apart


def test_the_country_with_the_manifestos_parties_is_used(tmp_path, caplog):
    apart = gap(tmp_path, cabinet(2020, "FAR") + cabinet(2020))
    assert "fit more than one country" in caplog.text
    assert gap(tmp_path, cabinet(2020, "FAR") + cabinet(2020) + "ISL,B,2010,Meadow,1\n") < apart


def test_mistakes_in_the_file_are_named(tmp_path):
    with pytest.raises(InputError, match="line 2: start_date 'May' has no four-digit year"):
        gap(tmp_path, cabinet("May"))
    (tmp_path / "other.csv").write_text("cabinet,party\nA,Harbour\n")
    with pytest.raises(InputError, match="has no column start_date"):
        positions(election(), cabinets=tmp_path / "other.csv")
