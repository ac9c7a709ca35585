"""What is kept on disk saves work, and is never needed."""

import pytest

from pledgetool.assembly.packs import cache


@pytest.fixture
def calls(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", lambda: tmp_path / "cache")
    made = []

    def upper(text):
        made.append(text)
        return text.upper()

    return lambda text: (cache.kept(upper, text), len(made))


def test_each_text_is_worked_out_once(calls):
    assert [calls("a"), calls("a"), calls("b")] == [("A", 1), ("A", 1), ("B", 2)]


def test_an_entry_that_was_cut_short_is_made_again(calls, tmp_path):
    calls("a")
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:5])
    assert [calls("a"), calls("a")] == [("A", 2), ("A", 2)]


def test_a_cache_that_cannot_be_written_is_no_error(calls, tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    assert calls("a") == ("A", 1)
