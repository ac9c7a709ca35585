from string import Formatter

import pytest

from pledgetool.assembly.messages import Message
from pledgetool.assembly.messages.message import wordings


def test_a_message_is_worded_with_those_inside_it():
    message = Message("and-more", first=Message("for"), count=2)
    assert (str(message), message.worded("ja")) == ("for and 2 more", "賛成ほか2件")
    assert message.worded("fr") == str(message)


@pytest.mark.parametrize("code", wordings())
def test_every_language_uses_the_same_values(code):
    used = [
        {name for _, name, _, _ in Formatter().parse(wording) if name}
        for wording in (wordings()[code]["en"], *wordings()[code].values())
    ]
    assert all(names == used[0] for names in used)
