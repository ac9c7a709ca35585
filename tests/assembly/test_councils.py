"""Councils that no pack was written for, against the stances that their text shows."""

import csv

import pytest

import pledgetool

#: How many bills are voted on, and the fewest of the known stances that must be found.
COUNCILS = {
    "abashiri": (13, 7),
    "abira": (5, 13),
    "fukuoka": (78, 83),
    "hokkaido": (27, 15),
    "numazu": (7, 7),
    "sapporo": (51, 17),
    "suginami": (9, 15),
}


@pytest.mark.parametrize("council", COUNCILS)
def test_every_vote_is_found_and_no_known_stance_is_contradicted(shared_data, council):
    folder = shared_data / "councils"
    rows = list(pledgetool.stance(folder / council, by="member", workers=pledgetool.Workers(1)))
    found = {}
    for row in (row for row in rows if row["stance"] != "unknown"):
        found.setdefault((row["bill"], row["member"]), []).append(row)
    right = 0
    with (folder / f"{council}-known.csv").open(encoding="utf-8-sig") as table:
        for known in csv.DictReader(table):
            mine = found.get((known["bill"], known["member"]), ())
            stances = {row["stance"] for row in mine if known["date"] in ("", row["date"])}
            assert not stances or known["stance"] in stances, known
            right += bool(stances)
    votes, least = COUNCILS[council]
    assert len({(row["vote_id"], row["bill"]) for row in rows}) == votes
    assert right >= least
