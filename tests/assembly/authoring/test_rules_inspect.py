"""`rules init`, `list`, `show` and `test`."""

import re

import pytest

from pledgetool.assembly.authoring.inventory import LISTS
from pledgetool.assembly.packs import load_pack, shipped_packs

EDITS = """
disable = ["stance.assent"]
[settings.cascade]
min_confidence = 0.5
[[rule]]
id = "support.tie"
pattern = '同数{{does}}'
[[rule]]
id = "local.tie"
kind = "vote-support"
value = "tie"
pattern = '[/b]相半ば'
"""


def test_a_new_pack_changes_nothing(run, tmp_path):
    folder = tmp_path / "packs" / '青葉 "市"'
    assert run("rules", "init", folder, "--from", "kiryu").code == 0
    started, parent = load_pack(folder), load_pack("kiryu")
    assert started.lineage == (folder.name, "kiryu", "base")
    assert (list(started.by_id), started.settings) == (list(parent.by_id), parent.settings)


def test_each_commented_example_works_once_uncommented(run, tmp_path):
    run("rules", "init", tmp_path)
    path = tmp_path / "pack.toml"
    path.write_text(re.sub("(?m)^# ", "", path.read_text(encoding="utf-8")), encoding="utf-8")
    done = run("rules", "test", tmp_path)
    assert (done.code, done.stderr) == (0, "")
    pack = load_pack(tmp_path)
    assert pack.disabled and pack.parties and pack.cascade.skip
    assert pack.search("vote-put", "賛成の方は札をお上げください。").rule.origin.file == str(path)


def test_a_new_pack_extends_a_path_from_any_folder(run, pack, tmp_path, monkeypatch):
    pack(EDITS)
    monkeypatch.chdir(tmp_path)
    run("rules", "init", "deep/child", "--from", "local.toml")
    monkeypatch.chdir("deep")
    assert load_pack("child").lineage == ("child", "local", "base")


def test_init_loses_nothing(run, pack, tmp_path):
    path = pack(EDITS, "pack.toml")
    assert run("rules", "init", tmp_path).code == 1
    assert path.read_text(encoding="utf-8") == EDITS
    assert run("rules", "init", tmp_path / "new", "--from", "nowhere").code == 1
    assert not (tmp_path / "new").exists()


def test_list_says_what_is_in_force_and_from_where(run, pack):
    path = pack(EDITS)
    rows = {row["id"]: (row["status"], row["pack"]) for row in run("rules", "list", path).rows}
    assert rows["local.tie"] == ("in force", "local")
    assert rows["support.tie"] == ("replaces base", "local")
    assert rows["stance.assent"] == ("disabled", "local")
    assert rows["stance.for"] == ("in force", "base")
    of_kind = run("rules", "list", "--rules", path, "--kind", "vote-support").rows
    assert of_kind[0]["id"] == "local.tie"
    assert {row["kind"] for row in of_kind} == {"vote-support"}


@pytest.mark.parametrize("of", LISTS)
def test_each_list_has_rows_and_a_table(of, run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    first = run("rules", "list", "tokyo", "--of", of).rows[0]
    assert first["id"] in run("rules", "list", "tokyo", "--of", of, "--format", "table").stdout


@pytest.mark.slow
def test_show_a_rule_a_setting_and_a_near_miss(run, pack):
    path = pack(EDITS)
    (rule,) = run("rules", "show", "support.tie", "--rules", path).rows
    assert (rule["file"], rule["kind"], rule["value"]) == (str(path), "vote-support", "tie")
    assert rule["terms"]["does"] == load_pack().terms["does"]
    (setting,) = run("rules", "show", "cascade.min_confidence", "--rules", path).rows
    assert (setting["value"], setting["file"]) == (0.5, str(path))
    assert "[/b]" in run("rules", "show", "local.tie", "--rules", path, "--format", "table").stdout
    missed = run("rules", "show", "suport.tie")
    assert missed.code == 1 and "'support.tie'" in missed.stderr


@pytest.mark.slow
def test_every_shipped_and_example_pack_passes(run, examples):
    assert [row["pack"] for row in run("rules", "test").rows] == [*shipped_packs(), "pledges"]
    done = run("rules", "test", *(examples / "packs").iterdir())
    assert (done.code, done.stderr) == (0, "")


def rule(match, no_match):
    head = "[[rule]]\nid = 'local.mine'\nkind = 'stance'\nvalue = 'for'\npattern = '是と'\n"
    return f"{head}match = {match}\nno_match = {no_match}\n"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (rule(["非とします"], ["否"]), "rule local.mine: must match '非とします'"),
        (rule(["是とします"], ["是としない"]), "rule local.mine: must not match '是としない'"),
        (rule(["是とします"], []), "rule local.mine: has no example under no_match"),
        ("[terms]\nthose = 'の同志'", "rule put.standing: must match"),
    ],
)
def test_a_failing_example_is_named(text, named, run, pack):
    done = run("rules", "test", pack(text))
    assert done.code == 1 and named in done.stderr
