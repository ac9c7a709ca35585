import random

import fuzz
import pytest

from pledgetool.core.errors import InputError, RuleError


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_damaged_input_gives_a_result_or_a_clear_error(target, tmp_path):
    refused = 0
    for seed in range(60):
        try:
            fuzz.TARGETS[target](random.Random(seed), tmp_path)
        except (InputError, RuleError):
            refused += 1
    assert refused < 60, "no case got past the first check, so nothing was tested"
