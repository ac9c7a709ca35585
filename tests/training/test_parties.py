import random

import pytest

from pledgetool.training.parties import PARTIES, swap_parties


def swaps(*passage):
    return [swap_parties(passage, random.Random(seed)) for seed in range(200)]


def test_a_party_keeps_one_name_in_a_passage_and_its_rival_another():
    for before, alone, rival in swaps("a Labour government", "vote Labour", "not the Greens"):
        party = before.removeprefix("a ").removesuffix(" government")
        assert alone == f"vote {PARTIES[party]}"
        assert rival.removeprefix("not ") in set(PARTIES.values()) - {PARTIES[party]}


def test_any_party_can_take_any_name():
    names = {text.removesuffix(" will act.") for (text,) in swaps("The Conservatives will act.")}
    assert names == {name[0].upper() + name[1:] for name in PARTIES.values()}


@pytest.mark.parametrize(
    "text",
    [
        "The Labour Market Council will meet.",
        "Skilled labour is scarce in a liberal, green and democratic country.",
        "We will protect the Green Belt and the National Gallery.",
        "Laboratories will reopen.",
    ],
)
def test_other_uses_of_the_words_stay(text):
    assert {swapped for (swapped,) in swaps(text)} == {text}
