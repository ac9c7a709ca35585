"""The targets of docs/evaluation/stance.md, on the real data."""

import pytest


def overall(run, *arguments):
    return run("eval", "stance", *arguments).rows[0]


def test_tokyo_2020(run, shared_data):
    tokyo = shared_data / "tokyo"
    found = overall(
        run, tokyo / "minutes-2020", "--gold", tokyo / "votes-2020-03-27.csv", "--guess", "-j1"
    )
    assert found["right"] == found["cells"] == 534


@pytest.mark.slow
def test_tokyos_small_parties_with_each_session_left_out(run, shared_data):
    sheet = shared_data / "tokyo" / "ntcir-test-gold.json"
    hide = "--hide", "無*", "--hide", "ネット*"
    found = overall(run, "--gold", sheet, "--leave-one-out", *hide, "--guess")
    assert found["cells"] == 2296
    assert found["against_f1"] >= 0.65


@pytest.mark.slow
def test_kiryu_by_member(run, shared_data):
    votes = shared_data / "kiryu" / "votes.csv"
    arguments = shared_data / "kiryu" / "minutes", "--gold", votes, "--history", votes, "-j1"
    guessed = overall(run, *arguments, "--guess")
    assert guessed["accuracy"] >= 0.998
    assert guessed["against_f1"] >= 0.93
    assert overall(run, *arguments)["against_precision"] >= 0.99
