"""The evidence stages on real minutes."""

import json
import re

import pytest

import pledgetool
from pledgetool.assembly.packs import load_pack
from pledgetool.assembly.parsing.session import parse_session
from pledgetool.assembly.records.numerals import bill_number

ONE_CORE = pledgetool.Workers(1)
ANNOUNCED = re.compile(
    r"よって、?(\w{1,2}第\d+号(?:議案)?)は[^。]*(?:可決|否決|採択|承認|同意|認定|回答)[^。]*た。"
)


def test_takasago_with_the_base_pack(shared_data):
    table = shared_data / "takasago" / "votes.json"
    items = json.loads(table.read_text(encoding="utf-8"))["items"]
    minutes = shared_data / "takasago" / "2023-06-30-excerpt.txt"
    rows = list(pledgetool.stance(minutes, by="member", members=table, workers=ONE_CORE))
    spoke = set()
    for item in items:
        found = [row for row in rows if row["title"] == item["title"]]
        question = "deferral" if item["question_put"] == "継続審議" else "bill"
        assert {row["question"] for row in found} == {question}
        for row in (row for row in found if row["stance"] != "unknown"):
            assert item["votes"][row["member"]] == {"for": "賛成", "against": "反対"}[row["stance"]]
            spoke.add((item["agenda"], row["member"]))
    assert len(spoke) >= 7


@pytest.mark.slow
def test_the_archives_announcements_are_tied_to_their_bills(shared_data):
    files = sorted((shared_data / "kiryu" / "archive").glob("h*-1-teireikai.jsonl.gz"))
    announced = tied = 0
    for session in pledgetool.read_sessions(files):
        facts = parse_session(session, load_pack("kiryu"))
        votes = facts.votes
        found = {(id(v.spans[-1].utterance), bill.number) for v in votes for bill in v.bills}
        for utterance in (each for each in facts.utterances if "議長" in (each.speaker or "")):
            for number in ANNOUNCED.findall(utterance.text):
                announced += 1
                tied += (id(utterance), bill_number(number, load_pack())) in found
    assert announced > 500
    assert tied / announced >= 0.99
