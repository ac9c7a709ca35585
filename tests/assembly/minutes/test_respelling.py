"""How minutes are spelled and wrapped changes no row, and quotes stay as printed."""

from random import Random

import pytest
from assembly.council import MAJORITY, ROLL, SHIRAKAWA, debate_on, pack_with, sit
from assembly.respell import CASES, LINE_ENDS, RESPELLINGS, in_two_columns, mixed, rows_of, wrapped

CLEAN = (CASES / "clean.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    rows = rows_of(CLEAN, tmp_path_factory.mktemp("clean"))
    assert len(rows) == 9 * 11
    return rows


@pytest.mark.parametrize("name", RESPELLINGS | LINE_ENDS)
def test_each_respelling_leaves_the_rows(name, clean, tmp_path):
    assert rows_of((RESPELLINGS | LINE_ENDS)[name](CLEAN), tmp_path) == clean


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_and_wrap_leaves_the_rows(seed, clean, tmp_path):
    text, names = mixed(CLEAN, Random(seed))
    assert rows_of(text, tmp_path) == clean, names


@pytest.mark.parametrize("seed", range(8))
def test_evidence_is_verbatim_and_points_to_its_line(seed, tmp_path):
    text, _ = mixed(CLEAN, Random(seed))
    lines = text.splitlines(keepends=True)
    evidence = [each for row in rows_of(text, tmp_path, explain=True) for each in row["evidence"]]
    assert evidence
    for each in evidence:
        line = int(each["place"].removeprefix("line ")) - 1
        assert 0 <= "".join(lines[line:]).find(each["quote"]) < len(lines[line])


@pytest.mark.parametrize("mark", ["－ {} －", "{}\n", "- {} -\n\f"])
def test_page_numbers_inside_sentences_are_left_out(mark, clean, tmp_path):
    lines = wrapped(CLEAN, 24).split("\n")
    pages = ["\n".join([*lines[at : at + 9], mark.format(at)]) for at in range(0, len(lines), 9)]
    assert rows_of("\n".join(pages), tmp_path) == clean


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("論外の極みです．", "論外の極みです．"),
        ("１００％論外", "１００％論外です。"),
        ("[０-９]+割方論外", "９割方論外です。"),
        (r"[\uff10-\uff19]割方論外", "９割方論外です。"),
        ("断固　+論外", "断固　　論外です。"),
        (r"断固\s*論外{{hereby}}", "断固　論外です。"),
        (r"論外\(断固\)", "論外(断固)。"),
        ("論外の第　１歩", "論外の第　１歩です。"),
        ("断固[，]論外", "断固，論外です。"),
        ("{{ours}}論外", "ＮＧで論外です。"),
    ],
)
def test_a_users_pattern_may_spell_as_their_minutes_do(pattern, said, tmp_path):
    rule = f"id = 'stance.assent'\nvalue = 'against'\npattern = '{pattern}'"
    pack = pack_with(tmp_path, f"format = 1\n[terms]\nours = 'ＮＧで'\n[[rule]]\n{rule}")
    lines = ROLL, debate_on("議案第1号"), f"{SHIRAKAWA}>議案第１号は{said}", MAJORITY
    assert sit(*lines, by="member", pack=pack).stances() == {"白川花子": "against"}


def test_tabs_in_a_title_do_not_make_a_table_of_it(clean, tmp_path):
    assert rows_of(CLEAN.replace("令和７年第１回", "令和７年\t第１回\t", 1), tmp_path) == clean


@pytest.mark.slow
@pytest.mark.parametrize("council", ["fukuoka", "hokkaido", "numazu", "sapporo"])
def test_any_mix_and_wrap_of_real_minutes_leaves_the_rows(council, shared_data, tmp_path):
    real = min((shared_data / "councils" / council).iterdir()).read_text(encoding="utf-8")
    rows = rows_of(real, tmp_path)
    for seed in range(12):
        text, names = mixed(real, Random(seed))
        assert rows_of(text, tmp_path) == rows, names


@pytest.mark.parametrize("rows", [37, 41], ids=["names cut in two", "a question's bills lost"])
def test_columns_that_are_untangled_wrongly_give_no_false_fact(rows, tmp_path):
    def facts(text):
        found = rows_of(text, tmp_path)
        return {(r["bill"], r["result"], r["member"], r["stance"]) for r in found if r["basis"]}

    text = (CASES / "clean.txt").read_text("utf-8")
    assert set() < facts(in_two_columns(text, 42, rows)) <= facts(text)
