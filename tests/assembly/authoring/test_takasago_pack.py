"""The figures that docs/evaluation/minutes.md gives for the example pack."""

import re

import pytest

import pledgetool


@pytest.fixture
def takasago(shared_data, examples):
    folder = shared_data / "takasago"
    pack = examples / "packs" / "takasago.toml"
    return folder / "2023-06-30-excerpt.txt", folder / "votes.json", pack


def test_the_pack_is_short(examples):
    text = (examples / "packs" / "takasago.toml").read_text(encoding="utf-8")
    assert len(text.splitlines()) < 40


def test_the_pack_improves_on_base(run, takasago):
    minutes, votes, pack = takasago
    given = ["eval", "stance", minutes, "--gold", votes, "--members", votes, "--rules"]
    base, fitted = run(*given, "base").rows[0], run(*given, pack).rows[0]
    assert (base["right"], base["wrong"], base["cells"]) == (7, 0, 90)
    assert (fitted["right"], fitted["wrong"]) == (90, 0)


def test_it_holds_for_each_vote_with_the_habit_counted_on_the_others(takasago, tmp_path):
    minutes, votes, pack = takasago
    gold = pledgetool.read_votes(votes, pledgetool.Host())
    titles = list(dict.fromkeys(record.title for record in gold))
    sides = {title: [each.stance for each in gold if each.title == title] for title in titles}
    losers = {title: min(map(cast.count, ("for", "against"))) for title, cast in sides.items()}
    text = pack.read_text(encoding="utf-8")
    assert f"anyone_dissents = [{sum(losers.values())}, {len(gold)}]" in text
    for title in titles:
        counts = [sum(losers.values()) - losers[title], len(gold) - len(sides[title])]
        fold = tmp_path / "fold.toml"
        fold.write_text(re.sub(r"(?<=anyone_dissents = ).*", str(counts), text), encoding="utf-8")
        rows = pledgetool.stance(minutes, by="member", members=votes, rules=fold)
        found = {row["member"]: row["stance"] for row in rows if row["title"] == title}
        assert found == {each.member: each.stance for each in gold if each.title == title}
