import csv
import gzip
import io
import json

import openpyxl
import pyarrow.csv
import pyarrow.parquet
import pytest

from pledgetool import PledgetoolError, Results, UsageError

STAMP = "pledgetool/0.1.0 results/1 pack/abc"
SCORES = [
    {"text": None, "theme": None, "rile": -12.5, "probs": None, "made_by": STAMP},
    {
        "text": 'Labor’s "plan",\n日本',
        "theme": "504",
        "rile": 3,
        "probs": [0.25, 0.75],
        "words": [{"word": "plan", "start": 9}],
        "coded": True,
        "made_by": STAMP,
    },
]
HOSTILE = [
    "=1+1",
    "+SUM(A1)",
    "- a bullet",
    "@x",
    "\t=1",
    "'=1",
    "<r>a&b</r>",
    "\x1b[31m[/b]",
    "_x0041_",
]


def stance(party, value, basis, bill="第1号議案", **more):
    return {
        "assembly": "港町議会",
        "session": "令和2年第1回定例会",
        "date": "2020-03-27",
        "vote_id": "v1",
        "bill": bill,
        "title": "港の条例",
        "question": "bill",
        "result": "passed",
        "party": party,
        "stance": value,
        "basis": basis,
        "confidence": basis and 0.95,
        "made_by": STAMP,
    } | more


QUOTE = {"file": "m.jsonl", "place": "line 3", "speaker": None, "quote": "反対します"}
STANCES = [
    stance("みなと", "against", "stated", evidence=[QUOTE, QUOTE | {"speaker": "海野"}]),
    stance("みどり", "for", "predicted"),
    stance("そら", "unknown", None),
    stance("みなと", "split", "inferred", bill="第2号議案", question="deferral", result="rejected"),
]


@pytest.fixture
def write(tmp_path, host):
    def to_file(rows, name):
        Results.of(rows, host=host).write(tmp_path / name)
        return tmp_path / name

    return to_file


def sheet_rows(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def arrow_rows(path):
    delimiter = "\t" if path.suffix == ".tsv" else ","
    parse = pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True)
    convert = pyarrow.csv.ConvertOptions(strings_can_be_null=True, column_types={"theme": "string"})
    return pyarrow.csv.read_csv(path, parse_options=parse, convert_options=convert).to_pylist()


def filled(rows):
    return [{name: value for name, value in row.items() if value is not None} for row in rows]


@pytest.mark.parametrize(
    ("name", "read"), [("r.csv", arrow_rows), ("r.tsv", arrow_rows), ("r.xlsx", sheet_rows)]
)
def test_an_independent_reader_gets_flat_columns(name, read, write):
    flat = SCORES[1] | {"probs": None, "probs_1": 0.25, "probs_2": 0.75}
    flat["words"] = '[{"word":"plan","start":9}]'
    assert filled(read(write(SCORES, name))) == filled([SCORES[0], flat])


@pytest.mark.parametrize("rows", [SCORES, STANCES])
def test_parquet_and_json_keep_nested_values(rows, write):
    assert filled(pyarrow.parquet.read_table(write(rows, "r.parquet")).to_pylist()) == filled(rows)
    assert json.loads(write(rows, "r.json").read_bytes()) == rows
    lines = gzip.decompress(write(rows, "r.jsonl.gz").read_bytes()).splitlines()
    assert list(map(json.loads, lines)) == rows


def test_a_parquet_column_of_mixed_types_is_text(write):
    rows = [{"code": 504, "odd": {}}, {"code": "H", "odd": None}]
    expected = [{"code": "504", "odd": "{}"}, {"code": "H", "odd": None}]
    assert pyarrow.parquet.read_table(write(rows, "r.parquet")).to_pylist() == expected


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx", "parquet", "json", "jsonl", "csv.gz"])
def test_results_read_back_as_they_were(kind, write, table):
    hostile = [{"text": text, "made_by": STAMP} for text in HOSTILE]
    for rows in (SCORES, STANCES, hostile, []):
        assert filled(table(write(rows, f"r.{kind}"))) == filled(rows)


def test_formulas_stay_text_and_numbers_stay_numbers(write):
    rows = [{"=name": text, "n": -1.5, "typed": "-3"} for text in HOSTILE[:5]]
    expected = [{"'=name": f"'{text}", "n": "-1.5", "typed": "-3"} for text in HOSTILE[:5]]
    assert csv_rows(write(rows, "r.csv")) == expected
    sheet = openpyxl.load_workbook(write(rows, "r.xlsx")).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]][1:] == [
        (text, "s") for text in HOSTILE[:5]
    ]


def test_csv_has_a_byte_order_mark_only_where_excel_needs_one(write):
    assert write(SCORES, "r.csv").read_bytes().startswith(b"\xef\xbb\xbftext,")
    assert write([{"text": "plain"}], "r.csv").read_bytes() == b"text\r\nplain\r\n"


def test_text_too_long_for_excel_is_not_cut(write, tmp_path):
    with pytest.raises(PledgetoolError, match="more than Excel can hold"):
        write([{"text": "x" * 40_000}], "r.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "read"), [("r.matrix.csv", csv_rows), ("r.matrix.xlsx", sheet_rows)]
)
def test_the_matrix_marks_predictions(name, read, write):
    first, second = read(write(STANCES, name))
    assert [first[party] for party in ("みなと", "みどり", "そら")] == [
        "against",
        "for (predicted)",
        "unknown",
    ]
    assert (second["bill"], second["みなと"], second["made_by"]) == (
        "第2号議案",
        "split (inferred)",
        STAMP,
    )
    assert not second["みどり"]


def test_popolo_keeps_predictions_out_of_the_votes(write):
    data = json.loads(write(STANCES, "r.popolo.json").read_bytes())
    names = {one["id"]: one["name"] for one in data["organizations"] + data["events"]}
    first, second = data["vote_events"]
    assert (first["result"], first["start_date"], first["made_by"]) == ("pass", "2020-03-27", STAMP)
    assert names[first["organization_id"]] == "港町議会"
    assert names[first["legislative_session_id"]] == "令和2年第1回定例会"

    def listed(name):
        return [
            (names[one["voter_id"]], one.get("option"), one.get("basis")) for one in first[name]
        ]

    assert listed("votes") == [("みなと", "no", "stated")]
    assert listed("predicted_votes") == [("みどり", "yes", "predicted")]
    assert listed("other_stances") == [("そら", None, None)]
    assert (second["result"], second["motion"]["text"]) == ("fail", "deferral: 第2号議案 港の条例")
    assert first["id"] != second["id"]


def test_popolo_by_member_names_persons_and_their_groups(write):
    rows = [stance("みなと", "absent", "recorded", member="海野一子")]
    data = json.loads(write(rows, "r.popolo.json").read_bytes())
    (vote,), (person,) = data["vote_events"][0]["votes"], data["persons"]
    assert (vote["voter_id"], vote["option"], person["name"]) == (
        person["id"],
        "absent",
        "海野一子",
    )
    assert vote["group_id"] == data["organizations"][1]["id"]


@pytest.mark.parametrize("format", ["matrix", "popolo"])
def test_stance_formats_refuse_other_results(format, host):
    with pytest.raises(UsageError, match="results of `stance`"):
        Results.of(SCORES, host=host).stream(io.BytesIO(), format)
