import pytest
from hypothesis import given
from hypothesis import strategies as st

from pledgetool.manifesto.codes import SIDES
from pledgetool.plugin import HEADING, THEMES, InputError, read_code


@pytest.mark.parametrize(
    ("written", "theme"),
    [
        *[(code, "504") for code in ("504", 504, 504.0, "504.0", " 504 ", "５０４", "per504")],
        *[(code, "000") for code in ("000", 0, "0", "0.0", "202.2", 605.2, "703,2", "605_2")],
        *[(code, None) for code in (None, "", "NA", "n/a", float("nan"))],
        ("605.1", "605"),
        ("305.6", "305"),
        ("6011", "601"),
        ("h", HEADING),
    ],
)
def test_codes_as_people_save_them(written, theme):
    assert read_code(written, "here") == theme


@pytest.mark.parametrize("written", ["999", "50", "504.3", "5040", "health", True, [504], -504])
def test_an_unknown_code_is_named_with_its_place(written):
    with pytest.raises(InputError, match=r"coded\.csv, line 7: cmp_code .* is not"):
        read_code(written, "coded.csv, line 7")


@given(st.text("0123456789.,_HNAper ", max_size=8) | st.text(max_size=5) | st.floats())
def test_any_value_is_a_code_or_an_input_error(value):
    try:
        assert read_code(value, "here") in {*THEMES, HEADING, None}
    except InputError as error:
        assert str(error).startswith("here: ")


def test_the_scheme_is_whole():
    assert len(THEMES) == 57
    assert sorted(SIDES["rile"].values()) == [-1] * 13 + [1] * 13
    assert all(sides.keys() <= THEMES.keys() for sides in SIDES.values())
