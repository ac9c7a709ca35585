"""The labelled pledges of labels/links, each set with the bills that it was labelled against."""

import csv
from dataclasses import dataclass
from pathlib import Path

from pledgetool import Host, Workers
from pledgetool.assembly.tables.cells import table_sources
from pledgetool.links.bills import bills_of
from pledgetool.links.outlines import add_outlines
from pledgetool.links.votes import read_all_votes

ROOT = Path(__file__).resolve().parent.parent
LABELS, DATA = ROOT / "labels/links", ROOT.parent / "shared/data"
LOWER_HOUSE = DATA / "diet/votes/representatives.csv"
# For each set of written pledges: its votes, the days that they lie between, and its language.
WRITTEN = {
    "outlines": (LOWER_HOUSE, "2025-07-20", "2026-12-31", "ja"),
    "kiryu": (DATA / "kiryu/minutes", "2019-04-21", "2022-12-31", "ja"),
    "tokyo": (DATA / "tokyo/minutes-2020", "2017-07-02", "2020-12-31", "ja"),
    "english": (LABELS / "english-votes.csv", "2030-05-01", "2031-12-31", "en"),
}
# Real pledges that were labelled against the same votes as a written set.
BESIDE = {"outlines": ("mirai", "2025.csv"), "english": ("green", "2024.csv")}


@dataclass
class LabelledSet:
    name: str
    language: str
    bills: list
    after: str
    until: str
    texts: list
    answers: list
    """For each pledge, the names of its bills."""


def names_of(bill):
    """A council's numbers start again each year."""
    return {bill.number, f"{bill.date[:7]}/{bill.number}"}


def labelled_sets():
    real, written = _rows("2019.csv"), _rows("written.csv")
    lower = _bills(LOWER_HOUSE)
    for party in dict.fromkeys(row["party"] for row in real):
        rows = [row for row in real if row["party"] == party]
        texts = [*map(_quoted, rows)]
        yield LabelledSet(
            Path(rows[0]["file"]).stem,
            "ja",
            lower,
            rows[0]["date"],
            "2022-04-30",
            texts,
            _answers(rows),
        )
    for name, (votes, after, until, language) in WRITTEN.items():
        rows, bills = [row for row in written if row["set"] == name], _bills(votes)
        if name == "outlines":
            add_outlines(bills, table_sources(DATA / "diet/votes/outlines-2026.jsonl"), Host())
        texts = [row["text"] for row in rows]
        yield LabelledSet(name, language, bills, after, until, texts, _answers(rows))
        if name in BESIDE:
            party, rows = BESIDE[name][0], _rows(BESIDE[name][1])
            texts = [" ".join(_quoted(row).split()) for row in rows]
            yield LabelledSet(party, language, bills, after, until, texts, _answers(rows))


def _quoted(row):
    return (DATA / row["file"]).read_bytes().decode()[int(row["start"]) : int(row["end"])]


def _bills(path):
    return bills_of(read_all_votes(table_sources(path), None, None, Workers(jobs=1), Host()))


def _rows(name):
    with (LABELS / name).open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines))


def _answers(rows):
    return [set(row["bills"].split()) for row in rows]
