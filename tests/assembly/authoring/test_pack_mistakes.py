"""Each kind of mistake names the file and the rule, before any minutes are read."""

import pytest

from pledgetool.assembly.packs import model

RULE = '[[rule]]\nid = "local.mine"\nkind = "stance"\nvalue = "for"\n'
MISTAKES = {
    "syntax": (RULE + "pattern = '賛成\n", ["local.mine", "TOML"]),
    "backslash in double quotes": (RULE + 'pattern = "\\d"\n', ["local.mine", "single quotes"]),
    "unknown key": (RULE + "patern = '賛成'\n", ["local.mine", "'patern'", "'pattern'"]),
    "unknown table": ("[[rules]]\nid = 'x'\n", ["'rules'", "'rule'"]),
    "wrong type": (RULE + "pattern = '賛成'\nmatch = '賛成'\n", ["local.mine", "a list"]),
    "no pattern": (RULE, ["local.mine", "pattern is missing"]),
    "bad pattern": (RULE + "pattern = '(賛成'\n", ["local.mine", "bad pattern"]),
    "unknown term": (RULE + "pattern = '{{numbr}}'\n", ["local.mine", "'number'"]),
    "unknown kind": (
        RULE.replace("stance", "stanse") + "pattern = 'x'",
        ["local.mine", "'stance'"],
    ),
    "unknown value": (RULE.replace('"for"', '"yes"') + "pattern = 'x'", ["local.mine", "against"]),
    "missing group": (
        '[[rule]]\nid = "local.mine"\nkind = "bill-number"\nvalue = "bill"\npattern = "号"',
        ["local.mine", "(?P<n>"],
    ),
    "same id twice": ((RULE + "pattern = 'x'\n") * 2, ["local.mine", "already used"]),
    "runaway": (RULE + "pattern = '(a+)+$'\n", ["local.mine", "nested repeats"]),
    "runaway before a word": (RULE + "pattern = '(.+)+賛成$'\n", ["local.mine", "nested repeats"]),
    "runaway choice": (RULE + "pattern = '(?:ええ|え)+$'\n", ["local.mine", "nested repeats"]),
    "newer format": ("format = 2\nsomething_new = true\n", ["format 2", "format 1"]),
    "extends itself": ('extends = "local.toml"', ["loop"]),
    "unknown parent": ('extends = "tokio"', ["'tokyo'"]),
    "unknown rule disabled": ('disable = ["stance.fro"]', ["'stance.for'"]),
    "unknown setting": ("[settings.cascade]\nmin_confidense = 1", ["cascade.min_confidence"]),
    "unknown stage": ('[cascade]\nskip = ["bill_name"]', ["'bill_names'"]),
    "quoted date": ('[[party]]\nname = "緑"\nfrom = "2020-01-01"', ["緑", "without quotes"]),
    "dates reversed": ('[[party]]\nname = "緑"\nfrom = 2021-01-01\nuntil = 2020-01-01', ["after"]),
    "code": (RULE + "pattern = 'x'\nrun = 'import os'\n", ["local.mine", "unknown key 'run'"]),
}


@pytest.fixture
def not_minutes(tmp_path):
    """An input that stops any run which gets as far as reading it."""
    (tmp_path / "broken.jsonl").write_text("{broken\n")
    return tmp_path / "broken.jsonl"


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_named_before_any_work(mistake, run, pack, not_minutes, monkeypatch):
    monkeypatch.setattr(model, "PATTERN_TIMEOUT", 0.2)
    text, expected = MISTAKES[mistake]
    path = pack(text)
    for command in (["stance", not_minutes, "--rules", path], ["rules", "test", path]):
        done = run(*command)
        assert (done.code, done.stdout) == (1, "")
        assert [part for part in [str(path), *expected] if part not in done.stderr] == []


def test_a_loop_of_extends_names_each_pack_in_it(run, pack):
    pack('extends = "b.toml"', "a.toml")
    done = run("rules", "test", pack('extends = "a.toml"', "b.toml"))
    assert done.code == 1
    assert all(part in done.stderr for part in ("loop", "a.toml", "b.toml"))


GOOD = RULE + "pattern = '賛成に回ります'\nmatch = ['賛成に回ります']\nno_match = ['回覧']\n"


def test_notepads_byte_order_mark_and_line_ends_change_nothing(run, pack):
    path = pack(GOOD)
    clean = run("rules", "show", "local.mine", "--rules", path).rows
    path.write_bytes(GOOD.replace("\n", "\r\n").encode("utf-8-sig"))
    assert run("rules", "show", "local.mine", "--rules", path).rows == clean


@pytest.mark.parametrize("encoding", ["cp932", "utf-16"])
def test_notepads_other_encodings_are_named(encoding, run, pack):
    path = pack("")
    path.write_bytes(GOOD.encode(encoding))
    done = run("rules", "test", path)
    assert done.code == 1
    assert str(path) in done.stderr and "UTF-8" in done.stderr
