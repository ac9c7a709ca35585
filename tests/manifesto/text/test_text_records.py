import json

import numpy
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pledgetool import Host, InputError, ReadOptions
from pledgetool.core.files.blocks import GLYPHS
from pledgetool.core.files.sources import PathName, find_sources, resolve_inputs
from pledgetool.manifesto.text.sentences import read_sentences

SPEECH = "Towns need homes. We will build them by 2030. Rents must fall. Nobody should wait. " * 2


def test_a_record_of_sentence_length_is_one_row(sentences):
    records = [{"text": "We act. Now.", "id": 7}, {"text": ""}, {"text": None}, {"text": 2030}]
    found = sentences(records=records)
    assert [one.fields for one in found] == [row | {"doc_id": "records"} for row in records]
    assert [one.text for one in found] == ["We act. Now.", "", "", "2030"]


def test_a_document_is_split_with_its_fields_and_offsets(sentences):
    found = sentences(records=[{"text": SPEECH, "party": "Harbour", "section": "Homes"}])
    assert [one.follows for one in found] == [False] + [True] * 7
    for pos, one in enumerate(found, 1):
        row = one.fields
        assert SPEECH[row["start"] : row["end"]] == row["text"]
        assert (row["party"], row["section"], row["pos"]) == ("Harbour", "Homes", pos)


@pytest.mark.parametrize("field", [{"cmp_code": 0}, {"pos": 1}, {"made_by": "pledgetool/0"}])
def test_coded_numbered_and_scored_rows_are_not_split(field, texts):
    assert texts(records=[{"text": SPEECH, **field}]) == [SPEECH]


def test_only_known_neighbours_follow_each_other(sentences):
    places = [("a", 1), ("a", 2), ("a", 4), ("b", 5), ("b", None), ("b", None)]
    records = [{"text": "x", "doc_id": doc_id, "pos": pos} for doc_id, pos in places]
    found = sentences(records=records)
    assert [one.follows for one in found] == [False, True, False, False, False, False]
    assert [one.open_ended for one in found] == [True] * 4 + [False] * 2
    found = sentences(records=records, in_order=True)
    assert [one.follows for one in found] == [False, True, True, False, True, True]


def test_two_documents_stay_strangers_down_a_pipe(sentences):
    first = sentences(records=[{"text": SPEECH}, {"text": SPEECH}])
    again = sentences(records=[one.fields for one in first])
    assert [one.follows for one in first].count(False) == 2
    assert [one.follows for one in again] == [one.follows for one in first]


@pytest.mark.parametrize(
    "text",
    [
        "We will:\n• build homes\n• cap rents",
        "We will:\r\n\r\n  - build homes\r\n\r\n  - cap rents\r\n",
        "We will:\n1. build homes\n2. cap rents",
        "We will:\n\uf0b7 build\nhomes\n\uf0b7 cap rents",
        "We will:\n\uf07d  build\nhomes\n\uf07d  cap rents",
        "We will:\nbuild homes\ncap rents",
        "We will: • build homes • cap rents",
    ],
)
def test_bullets_keep_their_lead_in(text, sentences):
    assert [(one.text, one.lead_in) for one in sentences(records=[{"text": text}])] == [
        ("We will:", None),
        ("build homes", "We will:"),
        ("cap rents", "We will:"),
    ]


def test_nested_lists_and_the_end_of_a_list(sentences):
    text = "We will:\n- cut bills by:\n  - insulating homes\n- cap rents\n\nThat is all.\n- Thanks"
    found = [one.lead_in for one in sentences(records=[{"text": text}])]
    assert found == [None, "We will:", "We will: cut bills by:", "We will:", None, None]


def test_items_that_lost_their_bullets_keep_the_lead_in(sentences):
    text = "We will:\nBuild homes by 2030.\nCap rents\n\nSupport for carers\n\nEnd of story."
    found = sentences(records=[{"text": text}])
    assert [one.lead_in for one in found] == [None, "We will:", "We will:", None, None]
    assert [one.fields["unit"] for one in found[1:4]] == ["bullet", "bullet", "heading"]


def test_a_heading_after_bullets_is_no_item(sentences):
    found = sentences(records=[{"text": "We will:\n- cap rents\n\nProtect our coast"}])
    assert (found[-1].fields["unit"], found[-1].lead_in) == ("heading", None)


def test_rows_that_are_bullets_get_the_row_before_as_lead_in(sentences):
    lines = ["We will:", "• build homes", "cap rents", "Hire nurses", "That is all."]
    found = sentences(records=[{"text": line, "pos": pos} for pos, line in enumerate(lines)])
    assert [one.lead_in for one in found] == [None, *["We will:"] * 3, None]


def test_a_lead_in_and_its_items_need_no_numbers(sentences):
    rows = [("a", "We will:"), ("a", "• build homes"), ("a", "cap rents"), ("b", "cut fares")]
    found = sentences(records=[{"doc_id": doc_id, "text": text} for doc_id, text in rows])
    assert [one.lead_in for one in found] == [None, "We will:", "We will:", None]


def test_a_field_that_we_write_is_kept_and_named(sentences, notices):
    row = sentences(records=[{"text": SPEECH, "start": "May", "input_start": 1}])[0].fields
    assert (row["start"], row["input_start"], row["input_input_start"]) == (0, "May", 1)
    row = sentences(records=[{"text": "Hallo", "en": "Hello"}], text_column="en")[0].fields
    assert (row["text"], row["input_text"]) == ("Hello", "Hallo")
    assert notices().count("is kept as 'input_") == 2


def test_values_of_data_frames_become_plain(sentences):
    record = {"text": float("nan"), "pos": numpy.int64(3), "party": "Harbour "}
    (found,) = sentences(records=[record])
    assert json.loads(json.dumps(found.fields)) == {
        "text": None,
        "pos": 3,
        "party": "Harbour",
        "doc_id": "records",
    }


def test_a_folder_with_empty_files_litter_and_namesakes(save, tmp_path, host, notices):
    for name in ("2019/harbour.txt", "2024/harbour.txt", "meadow.md", ".hidden.txt", "~$lock.docx"):
        save(name, "We act.")
    save("empty.jsonl", ""), save("header.csv", "id,text\n"), save("logo.png", b"\x89PNG\0")
    options, empty = ReadOptions(), []
    sources = find_sources([tmp_path, tmp_path / "meadow.md"], options)
    found = list(read_sentences(sources, (), options, host, on_empty=empty.append))
    namesakes = [str(tmp_path / year / "harbour.txt") for year in ("2019", "2024")]
    assert [one.doc_id for one in found] == [*namesakes, "meadow"]
    assert empty == ["empty", "header"]
    for notice in ("empty.jsonl is empty", "header.csv is empty", "logo.png is left out", "twice"):
        assert notice in notices()


def test_a_named_file_in_no_known_format_is_refused(save, texts):
    with pytest.raises(InputError, match="none of the formats"):
        texts(save("old.doc", b"\xd0\xcf\x11\xe0\0\0"))


WORDS = [
    "We",
    "will",
    "build",
    "homes.",
    "U.S.",
    "£3.5bn",
    "infra-",
    "“Fair",
    "it.”",
    "(so",
    "é😀",
    "日本。",
    "Why?",
    "to:",
    "•",
]
SPACES = [" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\t", "\f", "\u2028", ""]
documents = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(SPACES)), max_size=80).map(
    lambda pairs: "".join(word + space for word, space in pairs)
)
HOST = Host()


def split(text):
    return [
        one.fields for one in read_sentences([], [{"text": text + " " * 1001}], ReadOptions(), HOST)
    ]


def letters(text):
    return [character for character in text if character.isalnum()]


@given(documents)
def test_nothing_but_bullets_and_spaces_lies_between_sentences(text):
    rows, end = split(text), 0
    for row in rows:
        start, stop = row.get("start", 0), row.get("end", len(text))
        assert end <= start <= stop
        assert set("".join(text[end:start].split())) <= set(GLYPHS)
        assert letters(text[start:stop]) == letters(row["text"])
        end = stop
    assert set("".join(text[end:].split())) <= set(GLYPHS)


@given(st.text() | documents)
def test_offsets_point_at_the_text_of_an_unwrapped_sentence(text):
    for row in split(text):
        original = text[row.get("start", 0) : row.get("end", 0)]
        if original and not set(original) & set("\r\n\f\xad"):
            assert original == row["text"]


@pytest.mark.parametrize("hold", [list, iter, numpy.array, pandas.Series])
def test_strings_in_memory_are_texts(hold):
    lines = ["We will cap rents.", "消費税廃止", "Homes"]
    sources, records = resolve_inputs(hold(lines), ReadOptions())
    assert (sources, [record["text"] for record in records]) == ([], lines)


@pytest.mark.parametrize("paths", [["our plan.pdf"], ["plans"], [PathName("Our plans")]])
def test_a_mistyped_path_is_no_text(paths):
    with pytest.raises(InputError, match="no such file"):
        resolve_inputs(paths, ReadOptions())


def test_a_trackers_column_is_the_text(save, texts):
    table = "ID,Commitment,Lead\n1,We will cap rents.,Housing\n"
    assert texts(save("m.csv", table)) == ["We will cap rents."]
