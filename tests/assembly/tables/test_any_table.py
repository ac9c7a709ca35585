"""Seeded random tables: any order of columns, either way up, any legend, and any damage."""

import contextlib
import csv
import random

import pytest

import pledgetool

SEEDS = 60
SURNAMES = ["青木", "井原", "会田", "江藤", "大野", "民谷", "森", "長谷川", "佐々木", "国見"]
GIVEN = ["一郎", "花子", "進", "さくら", "未来", "公明"]
WORDS = {"for": "賛成", "against": "反対", "absent": "欠席", "abstain": "退席"}
LEGENDS = [
    "{mark}：{word}",
    "{word}＝{mark}",
    "{mark}は{word}",
    "「{mark}」{word}",
    "{word}…{mark}",
]


def made_up(seed):
    rng = random.Random(seed)
    names = [each + rng.choice(GIVEN) for each in rng.sample(SURNAMES, rng.randint(5, 10))]
    marks = dict(zip(WORDS, rng.sample("○×●△▲□◇", 4), strict=True))
    form = rng.choice(LEGENDS)
    entries = [form.format(mark=marks[each], word=WORDS[each]) for each in WORDS]
    legend = [rng.choice(["、", "　", " "]).join(rng.sample(entries, 4))]
    about = rng.sample(["議案番号", "件名", "結果", "賛成", "反対"], 5)
    cut, lines, right = rng.choice([0, 2, 5]), [], {}
    for number in range(1, rng.randint(3, 7)):
        stances = ["for", *rng.choices(list(WORDS), [6, 3, 1, 1], k=len(names) - 1)]
        ayes, noes, bill = stances.count("for"), stances.count("against"), f"議案第{number}号"
        result = "可決" if ayes > noes else "否決"
        cells = {"議案番号": bill, "件名": "公園条例", "結果": result, "賛成": ayes, "反対": noes}
        own = [cells[name] for name in about]
        lines.append([*own[:cut], *(marks[each] for each in stances), *own[cut:]])
        right |= {(bill, name): each for name, each in zip(names, stances, strict=True)}
    lines.insert(0, [*about[:cut], *names, *about[cut:]])
    if cut == 5 and rng.random() < 0.5:
        lines = [list(each) for each in zip(*lines, strict=True)]
    lines = [legend, *lines] if rng.random() < 0.5 else [*lines, legend]
    return [["令和6年第1回定例会"], *lines], right


def reading(lines, path):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(lines)
    rows = pledgetool.stance(published=path, by="member")
    return {(row["bill"], row["member"]): row["stance"] for row in rows}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_table_means_what_its_legend_says(seed, tmp_path):
    lines, right = made_up(seed)
    assert reading(lines, tmp_path / "table.csv") == right


@pytest.mark.parametrize("seed", range(SEEDS))
def test_damage_is_no_crash(seed, tmp_path):
    lines, _ = made_up(seed)
    rng, cells = (
        random.Random(seed),
        ["", "賛否", "会派", "議員名", "件名", "○×", "〃", "12", "全会一致"],
    )
    for _ in range(rng.randint(1, 8)):
        line = rng.choice(lines)
        line[rng.randrange(len(line))] = rng.choice(cells)
    with contextlib.suppress(pledgetool.InputError):
        assert set(reading(lines, tmp_path / "table.csv").values()) <= {*WORDS, "split", "unknown"}
