"""Rows in Japanese, and back."""

import csv
import json
import re
from pathlib import Path

import pytest

import pledgetool
from pledgetool.assembly.messages import LANGUAGES, Message
from pledgetool.assembly.messages.fields import reason_of, reworded, rule_of
from pledgetool.assembly.messages.message import wordings
from pledgetool.core.host import Host

EXAMPLES = Path(__file__).parents[3] / "examples"
ENGLISH = re.compile("[A-Za-z]{3}")


def stance(**options):
    options = {"explain": True, "guess": True, "history": EXAMPLES / "votes.csv", **options}
    return pledgetool.stance(EXAMPLES / "minutes", workers=pledgetool.Workers(1), **options)


def test_every_code_has_every_language():
    assert [code for code, each in wordings().items() if set(each) != set(LANGUAGES)] == []


def test_every_stage_has_a_name():
    assert [name for name in Host().stages() if f"stage.{name}" not in wordings()] == []


def test_a_message_survives_json():
    message = Message("reason.members-divided", stances=(Message("for"), Message("against")))
    assert Message.restored(json.loads(json.dumps(message.saved()))) == message
    assert message.worded("ja") == "所属議員の態度が分かれた（賛成、反対）"


@pytest.mark.parametrize(
    ("field", "english", "japanese"),
    [
        ("place", "sitting 2, utterance 31", "2番目の会議, 31番目の発言"),
        ("place", "sheet for, row 3", "シート「for」, 表の3行"),
        ("place", "a plugin's own", "a plugin's own"),
        ("conflict", "stated against (plenary_parse)", "発言では反対（本会議での発言）"),
        ("member_stances", "青木一郎: for (recorded)", "青木一郎：賛成（記録）"),
    ],
)
def test_a_saved_field_is_reworded_either_way(field, english, japanese):
    assert reworded(field, english, "ja") == japanese
    assert reworded(field, japanese, "en") == english


def test_a_reason_without_a_known_code_keeps_its_words():
    assert reason_of({"reason": "why", "reason_code": None}, "ja") == "why"
    assert reason_of({"reason": "why", "reason_code": {"code": "from-later"}}, "ja") == "why"
    assert rule_of({"stage": "mine", "rule": "my-rule"}, "ja") == "my-rule"


def test_saved_english_rows_give_the_japanese_reasons():
    english, japanese = list(stance()), list(stance(lang="ja"))
    assert any(row["reason"] for row in english)
    assert [reason_of(row, "ja") for row in english] == [row["reason"] for row in japanese]
    assert [row["stance"] for row in english] == [row["stance"] for row in japanese]


@pytest.mark.parametrize("format", ["csv", "matrix"])
def test_a_japanese_sheet_has_no_english(tmp_path, format):
    stance(lang="ja").write(tmp_path / "out.csv", format)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert not ENGLISH.search("".join(rows[0]))
    worded = [v for row in rows for k, v in row.items() if not k.endswith(("ファイル", "作成元"))]
    assert [each for each in worded if ENGLISH.search(each)] == []
    assert "賛成（予測）" in worded


def test_a_japanese_terminal_has_no_english(run):
    arguments = "--explain", "--guess", "--lang", "ja", "--format", "table", "-j1"
    shown = run("stance", EXAMPLES / "minutes", *arguments).stdout
    assert "異議がなかった" in shown
    assert not ENGLISH.search(re.sub(r"\(\S+\.(txt|jsonl),", "", shown))


def test_an_unknown_language_is_refused():
    with pytest.raises(pledgetool.UsageError, match="en, ja"):
        stance(lang="fr")
