import tracemalloc
from itertools import permutations

import pytest
from assembly.minutes import samples
from assembly.minutes.samples import TURNS, ntcir, ntcir_sitting, save, sittings, spoken, utterances

from pledgetool import InputError, read_sessions

AFTERNOON = [("議長（高瀬正雄君）", "再開します。次に、議案第２号を議題とします。説明を求めます。")]


def day(date, turns=TURNS, **fields):
    return samples.jsonl(samples.records(turns, date=date, **fields))


def test_order_of_files_does_not_matter(tmp_path):
    files = [
        save(
            tmp_path, "a.jsonl", day("2023-09-01", session="令和五年第三回定例会") + day("R5.6.20")
        ),
        save(tmp_path, "b.jsonl", day("2023-06-20", meeting="総務委員会")),
        save(tmp_path, "c.txt", samples.printed()),
    ]
    assert [each[1:] for each in sittings(files)] == [
        ("令和5年第2回定例会", "2023-06-09", "本会議"),
        ("令和5年第2回定例会", "2023-06-20", "総務委員会"),
        ("令和5年第2回定例会", "2023-06-20", "本会議"),
        ("令和5年第3回定例会", "2023-09-01", "本会議"),
    ]
    assert all(utterances(order) == utterances(files) for order in permutations(files))


def test_the_same_sitting_in_two_formats_counts_once(tmp_path, said):
    save(tmp_path, "a.txt", samples.printed())
    save(tmp_path, "b.json", ntcir().replace("１", "1"))
    assert spoken(tmp_path) == TURNS
    assert "counted once" in said()


@pytest.mark.parametrize("text", [day("2023-06-09"), samples.printed(), ntcir()], ids=len)
def test_a_file_joined_to_itself_counts_once(tmp_path, text):
    assert spoken(save(tmp_path, "twice", text * 2)) == TURNS


@pytest.mark.parametrize("step", [1, -1])
def test_the_final_version_replaces_the_preliminary(tmp_path, step):
    draft = ntcir_sitting("令和五年第二回定例会会議録〔速報版〕", turns=[*TURNS, *AFTERNOON])
    assert spoken(save(tmp_path, "a.json", ntcir(*[draft, ntcir_sitting()][::step]))) == TURNS


def test_parts_of_one_day_are_joined_in_order(tmp_path):
    save(tmp_path, "part9.jsonl", day("2023-06-09"))
    save(tmp_path, "part10.jsonl", day("2023-06-09", AFTERNOON))
    assert spoken(tmp_path) == TURNS + AFTERNOON


def test_votes_worded_alike_are_not_copies(tmp_path):
    def vote(number):
        put = (
            f"議案第{number}号を採決します。本案は、原案のとおり、決することに、異議ありませんか。"
        )
        declared = "御異議なしと認めます。よって、本案は、原案のとおり、可決されました。"
        return [("議長", text) for text in ("次に進みます。", put, declared)]

    save(tmp_path, "1.jsonl", day("2023-06-09", vote(1) + vote(2)))
    save(tmp_path, "2.jsonl", day("2023-06-09", vote(3)))
    assert spoken(tmp_path) == vote(1) + vote(2) + vote(3)


def test_an_interrupted_sitting_keeps_its_repeated_words(tmp_path):
    text = day("2023-06-09") + day("2023-06-20", AFTERNOON) + day("2023-06-09", TURNS[-1:])
    assert spoken(save(tmp_path, "a.jsonl", text)) == TURNS + TURNS[-1:] + AFTERNOON


@pytest.mark.parametrize(
    ("place", "date", "session"),
    [
        ("東京都", "2020/3/16", "令和2年第1回定例会"),
        ("東京都", "2020/4/20", "令和2年第1回臨時会"),
        ("東京都", "2020/5/25", "令和2年第2回定例会"),
        ("東京都", "2020/12/25", "令和3年第1回定例会"),
        ("東京都", "2019/4/23", "令和元年第2回定例会"),
        ("青葉県", "2020/4/10", "令和2年第1回臨時会"),
        ("青葉県", "2020/4/24", "令和2年4月"),
    ],
)
def test_a_committee_belongs_to_the_session_it_reports_to(tmp_path, place, date, session):
    plenary = [
        ntcir_sitting("令和二年第一回臨時会会議録", f"2020/4/{n}", place=place) for n in (17, 22)
    ]
    committee = ntcir_sitting("総務委員会速記録第一号", date, place=place)
    found = sittings(save(tmp_path, "a.json", ntcir(committee, *plenary)))
    assert [each[1] for each in found if each[3] == "総務委員会"] == [session]


def test_a_day_takes_its_assembly_from_its_session_in_the_same_folder(tmp_path):
    nameless = samples.printed("令和５年第２回定例会\n令和５年６月20日")
    save(tmp_path, "here/1.txt", samples.printed())
    save(tmp_path, "here/2.txt", nameless)
    save(tmp_path, "elsewhere/2.txt", nameless)
    assert [(each[0], each[2]) for each in sittings(tmp_path)] == [
        ("", "2023-06-20"),
        ("青葉市議会", "2023-06-09"),
        ("青葉市議会", "2023-06-20"),
    ]


def test_other_files_in_a_folder_are_named_and_left_out(tmp_path, examples, said):
    strays = {
        "README.md": "# 青葉市の会議録",
        "votes.csv": (examples / "votes.csv").read_text(),
        "photo.png": b"\x89PNG\r\n\x1a\n\0\0",
        "members.json": '{"青木一郎": "みどりの会"}',
        "empty.txt": "",
    }
    for name, content in strays.items():
        save(tmp_path, name, content)
    with pytest.raises(InputError, match="found no minutes"):
        spoken(tmp_path)
    minutes = save(tmp_path, "a.txt", samples.printed())
    assert spoken(tmp_path) == TURNS
    assert all(name in said() for name in strays)
    with pytest.raises(InputError, match=r"votes\.csv: holds no minutes"):
        spoken([minutes, tmp_path / "votes.csv"])


@pytest.mark.slow
def test_a_large_file_is_not_held_in_memory(tmp_path):
    turns = [("議長（高瀬正雄君）", "あ" * 2000)] * 40
    years = [
        ntcir_sitting(f"平成{n // 4 + 1}年第{n % 4 + 1}回定例会", turns=turns) for n in range(120)
    ]
    path = save(tmp_path, "a.json", ntcir(*years))
    spoken(save(tmp_path, "imports.json", ntcir()))
    tracemalloc.start()
    try:
        assert sum(1 for _ in read_sessions(path)) == 120
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
