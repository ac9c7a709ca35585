import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.core.errors import RuleError
from pledgetool.manifesto.codes import IDEOLOGY_RULES, SIDES
from pledgetool.manifesto.positions.psl.rulefile import parse_program

SHIPPED = (IDEOLOGY_RULES / "position.psl").read_text("utf-8")
START = 'format 1\ngroup G "a group" weight 1\n'


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("rule r 1: Manifesto(X) pos(X)", "line 3, column 24: expected '&', '->' or '<->'"),
        ("rule r 1: Manifesto(X)\n\n  # why\n  & -> pos(X)", "line 6, column 5: expected"),
        ("rule r -1: Manifesto(X) -> pos(X)", "line 3, column 8: expected a weight"),
        ("rule r 1: Manifesto(X) -> pos(X) ^3", "line 3, .*expected 1 or 2"),
        ("rul r 1: Manifesto(X) -> pos(X)", "line 3, .*expected one of format"),
        ("rule r 1: SpecW(X, I) -> pos(X)", "line 3 .*Did you mean Specw"),
        ("rule r 1: Specw(X) -> pos(X)", r"line 3 .*Specw\(manifesto, theme\)"),
        ("rule r 1: Specw(I, X) -> pos(X)", "line 3 .*X is a theme earlier"),
        ("rule r 1: Manifesto(X) -> pos(Y)", "line 3 .*Y is after the arrow"),
        ('rule r 1: Specw(X, "999") -> pos(X)', "line 3 .*unknown theme '999'"),
        ('rule r 1: Party(X, "Harbour") -> pos(X)', "line 3 .*cannot name a party"),
        ("rule r 1: Specw(X, I) -> Share(X, I)", "line 3 .*decides nothing"),
        ("rule G 1: Manifesto(X) -> pos(X)", "line 3: 'G' is defined already, at my.psl, line 2"),
        ('themes "economic left": 504 999', "line 3: unknown theme '999'"),
        ("default G+H\nrule r 1: Manifesto(X) -> pos(X)", "line 3: unknown group 'H'"),
    ],
)
def test_a_mistake_is_named_with_its_line(statement, message):
    with pytest.raises(RuleError, match=f"^my.psl, {message}"):
        parse_program(START + statement, "my.psl")


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "has no rules"), ("format 2", "only format 1"), ("default I", "starts with the line")],
)
def test_a_file_of_another_kind_is_refused(text, message):
    with pytest.raises(RuleError, match=message):
        parse_program(text, "my.psl")


def test_the_version_follows_the_rules_and_not_their_layout():
    version = parse_program(SHIPPED, "a").version
    assert parse_program(f"# Mine\n{SHIPPED}".replace("\n", " \r\n"), "a").version == version
    assert parse_program(SHIPPED.replace("0.125", "0.5"), "a").version != version


@given(st.integers(0, len(SHIPPED)), st.integers(0, 12), st.text('()&~^:#" \nXI1-', max_size=3))
def test_a_slip_of_the_hand_never_crashes_the_parser(start, length, typed):
    try:
        assert parse_program(SHIPPED[:start] + typed + SHIPPED[start + length :], "my.psl").rules
    except RuleError as error:
        assert str(error).startswith("my.psl, line ")


def test_the_ideology_map_is_the_published_one(shared_data):
    program = parse_program(SHIPPED, "position.psl")
    with (shared_data / "positions" / "ideology-map.csv").open() as stream:
        rows = {(f"{r['dimension']} {r['side']}", r["code"]) for r in csv.DictReader(stream)}
    assert {(side, code) for side, codes in program.sides.items() for code in codes} == rows
    assert program.side_signs("economic") | program.side_signs("social") == SIDES["rile"]
