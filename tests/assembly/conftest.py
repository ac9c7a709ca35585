import logging

import pytest


@pytest.fixture
def said(caplog):
    """Gives all that has been logged."""
    caplog.set_level(logging.INFO, "pledgetool")
    return lambda: "\n".join(caplog.messages)
