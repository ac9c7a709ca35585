from pathlib import Path

import pytest
from pledgetool_example.committee_unanimous import STAGE
from pledgetool_example.hedges import PROCESSOR

from pledgetool.testing import check_processor, check_stage, read_cases

HERE = Path(__file__).parent


@pytest.mark.parametrize("case", read_cases(HERE / "committee_unanimous.toml"), ids=str)
def test_stage(case):
    check_stage(STAGE, case)


@pytest.mark.parametrize("case", read_cases(HERE / "hedges.toml"), ids=str)
def test_processor(case):
    check_processor(PROCESSOR, case)
