import random
from contextlib import suppress

import fuzz
import pytest

from pledgetool.core.errors import InputError, RuleError

RESULTS, MOST_CASES = 20, 200


@pytest.mark.slow
@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_damaged_input_gives_a_result_or_a_clear_error(target, tmp_path):
    results = 0
    for seed in range(MOST_CASES):
        with suppress(InputError, RuleError):
            fuzz.TARGETS[target](random.Random(seed), tmp_path)
            results += 1
        if results >= RESULTS and seed >= 60:
            break
    assert results >= RESULTS, "too few cases got past the first check to test what follows it"
