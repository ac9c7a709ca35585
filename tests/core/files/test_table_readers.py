import datetime
import gzip
import json

import pytest
from core.files import samples

from pledgetool import InputError

ONE, TWO = "Labor’s plan failed, twice.", "We will spend £3 more; that is fair."
CLEAN = [{"pos": 1, "text": ONE, "doc_id": "m"}, {"pos": 2, "text": TWO, "doc_id": "m"}]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in CLEAN)
CSV = f'pos,text\n1,"{ONE}"\n2,{TWO}\n'
SAME = {
    "bom.jsonl": "\ufeff" + JSONL,
    "crlf.jsonl": JSONL.replace("\n", "\r\n"),
    "blank-lines.jsonl": "\n" + JSONL.replace("\n", "\n \n"),
    "powershell.jsonl": JSONL.encode("utf-16"),
    "packed.jsonl.gz": gzip.compress(JSONL.encode()),
    "two-members.jsonl.gz": b"".join(gzip.compress(x) for x in JSONL.encode().splitlines(True)),
    "lines.json": JSONL,
    "array.json": json.dumps(CLEAN, indent=1),
    "envelope.json": json.dumps({"sentences": CLEAN}),
    "bom.csv": "\ufeff" + CSV,
    "cr.csv": CSV.replace("\n", "\r"),
    "semicolons.csv": f'pos;text\r\n1;{ONE}\r\n2;"{TWO}"\r\n',
    "hint.csv": f"sep=|\npos|text\n1|{ONE}\n2|{TWO}",
    "cp1252.csv": CSV.encode("cp1252"),
    "utf-16.csv": CSV.encode("utf-16"),
    "utf-16-be.csv": ("\ufeff" + CSV).encode("utf-16-be"),
    "title.csv": "Harbour Party pledges,\nExported:,today\n,\n" + CSV,
    "title-like-a-header.csv": "Sentences\n\n" + CSV,
    "empty-rows.csv": CSV.replace("\n", "\n,\n\n"),
    "joined.csv": CSV.replace("\n2", "\npos,text\n2"),
    "capital.csv": CSV.replace("pos,text", " Pos ,Text"),
    "sentence.csv": CSV.replace("text", "Sentence"),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "tabs.tsv": f"pos\ttext\n1\t{ONE}\n2\t{TWO}\n",
    "excel-unicode.txt": f"pos\ttext\r\n1\t{ONE}\r\n2\t{TWO}\r\n".encode("utf-16"),
    "book.xlsx": samples.xlsx(
        about=[["Notes on this file"]],
        data=[["Pledges"], [], [None, "pos", "Text"], [None, 1, ONE], [], [None, 2.0, TWO]],
    ),
    "frame.parquet": samples.parquet(CLEAN),
}


@pytest.mark.parametrize("kind", SAME)
def test_files_as_people_save_them_equal_the_clean_file(kind, save, sentences):
    found = sentences(save("m." + kind.partition(".")[2], SAME[kind]))
    assert [one.fields for one in found] == CLEAN
    assert [one.follows for one in found] == [False, True]


@pytest.mark.parametrize("kind", [kind for kind in SAME if kind != "envelope.json"])
def test_stdin_is_known_by_its_content(kind, run, measure):
    assert [row["text"] for row in run(*measure, "-", stdin=SAME[kind]).rows] == [ONE, TWO]


def test_a_line_separator_stays_in_its_string(save, texts):
    assert texts(save("m.jsonl", '{"text": "a\u2028b"}\n')) == ["a\u2028b"]


def test_pythons_nan_is_a_missing_value(save, table):
    path = save("m.jsonl", json.dumps({"text": "NaN stays", "cmp_code": float("nan")}))
    assert table(path) == [{"text": "NaN stays", "cmp_code": None}]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-16", "utf-8"])
def test_japanese_encodings(encoding, save, table):
    path = save("roster.csv", "氏名,会派\n海野一子,みなと\n".encode(encoding))
    assert table(path) == [{"氏名": "海野一子", "会派": "みなと"}]


@pytest.mark.parametrize("text", ["Labor’s", "It costs £3 now", "Café", "We’ll act", "a\xadb"])
def test_cp1252_is_not_taken_for_japanese(text, save, texts):
    assert texts(save("m.csv", f"text\n{text}\n".encode("cp1252"))) == [text]


def test_the_only_odd_byte_comes_late(save, texts):
    content = "text\n" + ("plain " * 100 + "\n") * 2000 + "Labor’s\n"
    assert texts(save("m.csv", content.encode("cp1252")))[-1] == "Labor’s"


@pytest.mark.parametrize(
    "content",
    [
        "text\nLabor’s\n".encode() + "Liberal’s\n".encode("cp1252"),
        "text\nCafé\n".encode("cp1252") + "Café\n".encode(),
        "text\nМы построим новые дома\n".encode("cp1251"),
        "text\nLabor’s\n".encode("mac_roman"),
        "text\nplain\n".encode("utf-16-le"),
    ],
)
def test_mixed_or_unknown_encodings_are_refused(content, save, texts):
    with pytest.raises(InputError, match=r"m\.csv.*--encoding"):
        texts(save("m.csv", content))


def test_a_named_encoding_is_used(save, texts):
    assert texts(save("m.csv", "text\nМы\n".encode("cp1251")), encoding="cp1251") == ["Мы"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.jsonl", '{"text": "a"}\n\n{"text": "cut\n{"text": "b"}\n'),
        ("m.jsonl", '{"text": "a"}\n\n[1]\n{"text": "b"}\n'),
        ("m.jsonl", '{"text": "a"}\n\n{"txt": "c"}\n{"text": "b"}\n'),
        ("m.jsonl", '{"text": "a"}\n\n{"text": ["c"]}\n{"text": "b"}\n'),
        ("m.jsonl", b'{"text": "a"}\n\n{"text": "\xe2\x80\n{"text": "b"}\n'),
        ("m.csv", "id,text,year\n1,a,1\n2,cut\n3,b,1\n"),
        ("m.csv", "id,text\n1,a\n2,stray, comma\n3,b\n"),
        ("m.csv", 'id,text\n1,a\n2,"odd" quote\n3,b\n'),
    ],
)
def test_a_broken_line_is_named_or_counted(name, content, save, run, measure):
    path = save(name, content)
    stopped = run(*measure, path)
    assert stopped.code == 1
    assert f"{name}, line 3: " in stopped.stderr
    skipped = run(*measure, path, "--skip-bad")
    assert [row["text"] for row in skipped.rows] == ["a", "b"]
    assert "skipped 1 bad record" in skipped.stderr


def test_piped_jsonl_with_a_broken_first_line_is_not_read_as_prose(run, measure):
    assert "stdin, line 1: " in run(*measure, "-", stdin='xt": "a"}\n' + JSONL).stderr


def test_an_open_quote_does_not_swallow_rows_silently(save, texts):
    with pytest.raises(InputError, match=r"line 2: has a quote.*up to 3"):
        texts(save("m.csv", 'id,text\n1,"open\n2,lost\n'))


def test_a_cut_off_gzip_file_is_refused(save, texts):
    with pytest.raises(InputError, match="cut off"):
        texts(save("m.jsonl.gz", gzip.compress(JSONL.encode())[:-12]))


def test_one_column_keeps_its_commas_and_quotes(save, texts):
    content = 'text\nWe act, now.\n"Quoted, properly."\n"Fair" is the word.\n'
    assert texts(save("m.csv", content)) == [
        "We act, now.",
        "Quoted, properly.",
        '"Fair" is the word.',
    ]


def test_an_unclear_text_column_lists_the_columns(save, texts, sentences):
    path = save("m.csv", "Text,Sentence\na,b\n")
    with pytest.raises(InputError, match=r"'Text', 'Sentence'.*--text-column"):
        texts(path)
    assert texts(path, text_column="sentence") == ["b"]
    with pytest.raises(InputError, match="'id', 'wording', 'type'"):
        texts(save("n.csv", "id,wording,type\n1,We act.,pledge\n2,So.,other\n"))


def test_a_sheet_for_each_party_is_a_manifesto_each(save, sentences):
    book = samples.xlsx(Harbour=[["text"], ["a"]], Meadow=[["text"], ["b"]])
    assert [one.doc_id for one in sentences(save("m.xlsx", book))] == ["m/Harbour", "m/Meadow"]


def test_a_table_without_text_finds_its_header_and_dates(save, table):
    rows = [
        ["賛否一覧"],
        ["date", "bill", "みなと"],
        [datetime.datetime(2020, 3, 27), "第1号議案", "○"],
    ]
    expected = [{"date": "2020-03-27", "bill": "第1号議案", "みなと": "○"}]
    assert table(save("v.xlsx", samples.xlsx(votes=rows))) == expected


def test_unnamed_and_repeated_columns_lose_nothing(save, table):
    assert table(save("m.csv", ",a,a,\n0,1,2,\n")) == [{"column_1": "0", "a": "1", "a_3": "2"}]


def test_a_document_is_no_table(save, table):
    with pytest.raises(InputError, match="is not a table"):
        table(save("m.md", "# Title"))


def test_the_manifesto_projects_csv_is_in_order_and_never_split(save, sentences):
    unit = "We act. " * 200
    content = f'"text","cmp_code","eu_code"\n"Homes","H",NA\n"{unit}","000",NA\n"Also",NA,NA\n'
    found = sentences(save("99999_202401.csv", content))
    assert [(one.text, one.fields["cmp_code"], one.follows) for one in found] == [
        ("Homes", "H", False),
        (unit, "000", True),
        ("Also", "NA", True),
    ]


def test_the_manifesto_projects_api_reply(save, sentences, notices):
    units = [{"text": "Homes", "cmp_code": "H"}, {"text": "We act.", "cmp_code": "504"}]
    whole = [{"content": "We will build a home. " * 60, "cmp_code": "NA"}]
    items = [{"key": "99999_202401", "items": units}, {"key": "99998_202401", "items": whole}]
    found = sentences(save("r.json", json.dumps({"items": items, "missing_items": ["1_1"]})))
    assert found[1].fields == {"doc_id": "99999_202401", "pos": 2, **units[1]}
    assert [one.doc_id for one in found].count("99998_202401") == 60
    assert "no text for ['1_1']" in notices()
    with pytest.raises(InputError, match="holds no manifesto"):
        sentences(save("none.json", '{"items": [], "missing_items": ["1_1"]}'))


@pytest.mark.slow
def test_every_real_file_reads_with_no_options(shared_data, sentences):
    assert len(sentences(shared_data / "pledges")) == 10_995
    for path in (shared_data / "documents").iterdir():
        if path.suffix != ".csv":
            assert len(sentences(path)) > 25, path
