import gzip
import json
import re

import pytest
from assembly.minutes import samples
from assembly.minutes.samples import NAMING, TURNS, save, sittings, spoken, utterances
from core.files.samples import docx
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pledgetool import InputError, ReadOptions

FORMATS = {
    "a.jsonl": samples.jsonl(samples.records()),
    "list.json": json.dumps(samples.records()),
    "ntcir.json": samples.ntcir(),
    "kaigiroku.json": samples.kaigiroku(),
    "frames.html": samples.dbsearch(),
    "view.html": samples.dbsearch("voice__text", "visible-print-block"),
    "other.html": samples.dbsearch("unknown", "unknown"),
    "a.txt": samples.printed(),
}
DIET = {
    "meeting.json": json.dumps(samples.diet_reply("meeting")),
    "speech.json": json.dumps(samples.diet_reply("speech")),
    "meeting.xml": samples.diet_xml("meeting"),
    "speech.xml": samples.diet_xml("speech"),
}
SAVED_AS = {
    "plain": str.encode,
    "gzip": lambda text: gzip.compress(text.encode()),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sitting(tmp_path, name, saved):
    path = save(tmp_path, name, SAVED_AS[saved](FORMATS[name]))
    assert spoken(path) == TURNS
    assert sittings(path) == [NAMING]
    assert all(each.file == str(path) and each.place for each in utterances(path))


@pytest.mark.parametrize("name", ["a.txt", "ntcir.json", "view.html"])
def test_cp932(tmp_path, name):
    assert spoken(save(tmp_path, name, FORMATS[name].encode("cp932"))) == TURNS


@pytest.mark.parametrize("shift", range(3))
def test_one_huge_line(tmp_path, monkeypatch, shift):
    monkeypatch.setattr("pledgetool.core.files.limits.LINE_BYTES", 100_000)
    turns = [("議長", f"{n}番。" + "会議を開きます。" * 2000) for n in range(30)]
    text = " " * shift + json.dumps([samples.ntcir_sitting(turns=turns)], ensure_ascii=False)
    assert spoken(save(tmp_path, "a.json", text)) == turns


def test_a_table_with_our_columns(tmp_path):
    lines = [f'{",".join(NAMING)},{speaker},"{text}"\n' for speaker, text in TURNS]
    path = save(
        tmp_path, "a.csv", "".join(["Assembly,Session,Date,Meeting,Speaker,Text\n", *lines])
    )
    assert (spoken(path), sittings(path)) == (TURNS, [NAMING])


def test_docx(tmp_path):
    lines = samples.printed().splitlines()
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
    path = save(tmp_path, "a.docx", docx(body))
    assert [speaker for speaker, _ in spoken(path)] == [speaker for speaker, _ in TURNS]
    assert sittings(path) == [NAMING]


def test_records_in_memory():
    assert spoken(samples.records()) == TURNS


@pytest.mark.parametrize("nobody", ["null", "", None])
def test_no_speaker(nobody):
    assert utterances(samples.records([(nobody, "出席議員")]))[0].speaker is None


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        ("〇議長(山川君)　開会します。", "議長(山川君)"),
        ("◆３番（山川太郎）開会します。", "３番（山川太郎）"),
        ("○（山川　太郎副議長）　開会します。", "（山川　太郎副議長）"),
        ("○議長（山川太郎さん）\n開会します。", "議長（山川太郎さん）"),
        ("○山川（太）委員長　開会します。", "山川（太）委員長"),
        ("12: ◯委員長 開会します。", "委員長"),
        ("○山川太郎君　開会します。", "山川太郎君"),
    ],
)
def test_speaker_marks(tmp_path, line, speaker):
    path = save(tmp_path, "a.txt", f"○議事日程（第１号）\n〇出席議員（９人）\n{line}\n")
    assert spoken(path) == [(speaker, "開会します。")]


def test_places_are_lines_and_headings_are_nobodys(tmp_path):
    text = '表題\n○議長（山川君）　一。\n<PAGE="2">\n二。\n△日程第１\n○１番（青木君）　三。'
    assert [(u.place, u.speaker, u.text) for u in utterances(save(tmp_path, "a.txt", text))] == [
        ("line 1", None, "表題"),
        ("line 2", "議長（山川君）", "一。\n二。"),
        ("line 5", None, "△日程第１"),
        ("line 6", "１番（青木君）", "三。"),
    ]


def test_a_pdf_is_unwrapped_across_pages(tmp_path):
    speech = (
        "私は、みどりの会を代表して、ただいま議題となりました議案に反対の立場から討論します。" * 4
    )
    whole = f"○３番（青木一郎君）{speech}"
    lines = [whole[at : at + 25] for at in range(0, len(whole), 25)]
    head, date = samples.TITLE.split("\n")
    parts = [date, *lines[:2]], lines[2:5], lines[5:]
    pages = [[head, *part, f"- {number} -"] for number, part in enumerate(parts, 1)]
    path = save(tmp_path, "a.pdf", samples.pdf(pages))
    assert spoken(path) == [("３番（青木一郎君）", speech)]
    assert sittings(path) == [NAMING]
    assert utterances(path)[-1].place == "page 1"


@pytest.mark.parametrize(
    "second",
    [
        "令和５年第２回青葉市議会定例会会議録（第２号）\n令和５年６月12日",
        "令和５年６月12日（月曜日）",
        "開催日：令和 5年 6月12日\n会議名：令和 5年第2回定例会",
    ],
)
def test_a_file_of_several_days(tmp_path, second):
    path = save(tmp_path, "a.txt", samples.printed() + samples.printed(second))
    assert sittings(path) == [NAMING, (*NAMING[:2], "2023-06-12", "本会議")]


@pytest.mark.parametrize(
    ("title", "opening", "naming"),
    [
        (
            "令和　２年　　３月定例会（第１回）－03月02日-01号",
            "ただいまから、みなと野町議会定例会を開会します。",
            ("みなと野町議会", "令和2年第1回定例会", "2020-03-02", "本会議"),
        ),
        (
            "平成31年２月４日\n第三委員会室",
            "ただいまから総務常任委員会を開会いたします。",
            ("", "平成31年2月", "2019-02-04", "総務常任委員会"),
        ),
        (
            "青 葉 県 議 会\n令和元年６月定例会\n令和元年６月３日\n議事日程\n議会運営委員会",
            "会議を開きます。",
            ("青葉県議会", "令和元年6月定例会", "2019-06-03", "本会議"),
        ),
    ],
)
def test_a_sitting_names_itself(tmp_path, title, opening, naming):
    text = samples.printed(title, [("議長（山川君）", opening)])
    assert sittings(save(tmp_path, "a.txt", text)) == [naming]


def test_what_the_minutes_lack_is_said_and_can_be_given(tmp_path, said):
    assert sittings(save(tmp_path, "a.txt", samples.printed(""))) == [("", "a.txt", None, "本会議")]
    assert all(f"do not give their {what}" in said() for what in ("assembly", "session", "date"))
    named = save(tmp_path, "令和5年第2回定例会_2023-06-09.txt", samples.printed(""))
    assert sittings(named, assembly="青葉市議会") == [NAMING]


@pytest.mark.parametrize("name", DIET)
def test_diet_replies(tmp_path, name, said):
    path = save(tmp_path, name, DIET[name])
    assert spoken(path) == TURNS
    assert sittings(path) == [("参議院", "第200回国会", "2019-10-04", "本会議")]
    assert utterances(path)[0].party == "緑"
    assert not said()


def test_pages_of_a_search(tmp_path, said):
    pages = [
        save(tmp_path, f"{first}.json", json.dumps(samples.diet_reply("speech", first, last)))
        for first, last in [(1, 3), (3, 4)]
    ]
    assert spoken(pages) == TURNS
    assert not said()
    spoken(pages[0])
    assert "3 of its 4 records" in said()
    assert "startRecord=4" in said()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '{"numberOfRecords": 0, "numberOfReturn": 0, "startRecord": 1}', "no hits"),
        ("a.xml", "<data><numberOfRecords>0</numberOfRecords></data>", "no hits"),
        ("a.json", '{"message": "条件の誤り", "details": ["日付"]}', "error.*条件の誤り 日付"),
        ("a.xml", "<data><diagnostics><message>混雑</message></diagnostics></data>", "error.*混雑"),
        ("a.json", json.dumps({"meetingRecord": [samples.MEETING]}), "without their text"),
        ("a.xml", '<!DOCTYPE d [<!ENTITY a "b">]><d><speechRecord>&a;</speechRecord></d>', "entit"),
        ("a.xml", DIET["meeting.xml"][:-9], "a.xml: is damaged"),
        ("a.json", samples.ntcir().replace('"Speaker"', "Speaker"), "a.json, line 8: is not valid"),
        ("a.json", samples.ntcir()[:-9], r"a.json, line \d+: is not valid JSON"),
        ("a.json", '[{"Proceeding": ' + "[" * 100_000, "nested deeper"),
        ("a.json", samples.kaigiroku()[:-9], "a.json, line 1: is not valid JSON"),
        ("a.jsonl", FORMATS["a.jsonl"][:-9], "a.jsonl, line 4: "),
        ("a.jsonl", FORMATS["a.jsonl"] + '{"speaker": "議長"}', "line 5: has no text"),
        ("a.jsonl", samples.jsonl(samples.records(date="6/9")), "line 1: '6/9' is not a date"),
        ("a.jsonl", '{"text": "We will build homes."}', "holds no minutes"),
        ("a.txt", "ただのメモです。", "found no minutes"),
        ("a.txt", "", "found no minutes"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_bad_input_is_said_plainly(tmp_path, run, name, content, message):
    result = run("stance", save(tmp_path, name, content))
    assert (result.code, result.stdout) == (1, "")
    assert re.search(message, result.stderr)


def test_skip_bad_counts_what_it_skips(tmp_path, said):
    rows = [*samples.records(), *samples.records([("議長", None), (3, "三")])]
    path = save(tmp_path, "a.jsonl", samples.jsonl(rows) + "{")
    assert spoken(path, read=ReadOptions(skip_bad=True)) == TURNS
    assert "skipped 3 bad records" in said()


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted((FORMATS | DIET).items())), st.data())
def test_damaged_files_are_read_or_refused(tmp_path, sample, data):
    name, text = sample
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "null", "[]", "{}", "0", '"', "<", "\n○", "\0"]))
    damaged = text[:start] + patch + text[start + data.draw(st.integers(0, 40)) :]
    try:
        found = utterances(save(tmp_path, name, damaged))
    except InputError as error:
        assert name in str(error)
    else:
        assert found
        assert all(isinstance(each.text, str) for each in found)


def test_real_files_of_each_system(shared_data):
    assert sittings([shared_data / "formats", shared_data / "takasago"]) == [
        ("", "令和5年6月定例会", "2023-06-30", "本会議"),
        ("仙台市議会", "令和6年12月", "2024-12-26", "DX推進調査特別委員会"),
        ("函館市議会", "令和6年第1回定例会", "2024-02-22", "本会議"),
        ("弘前市議会", "令和5年第1回定例会", "2023-02-17", "本会議"),
        ("横浜市会", "令和6年第4回定例会", "2024-11-29", "本会議"),
        ("葛飾区議会", "令和7年第1回定例会", "2025-02-14", "本会議"),
        ("青森市議会", "令和6年第4回定例会", None, "本会議"),
    ]
