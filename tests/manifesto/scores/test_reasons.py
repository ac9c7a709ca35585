import pytest

DUTCH = "Wij zullen de belastingen verlagen en meer woningen bouwen voor het hele land."


@pytest.mark.parametrize("command", ["score", "themes"])
@pytest.mark.parametrize(
    ("text", "message"),
    [(DUTCH, "does not read their language"), ("123 456", "no sentence with words")],
)
def test_text_that_cannot_be_judged_is_said_to_be_so(command, text, message, run):
    done = run(command, "-", stdin=f'{{"text": "{text}"}}\n')
    assert len(done.rows) == 1
    assert message in done.stderr


def test_a_blank_row_among_good_ones_needs_no_warning(run):
    done = run("score", "-", stdin='{"text": "We will build homes."}\n{"text": ""}\n')
    assert (len(done.rows), done.stderr) == (2, "")
