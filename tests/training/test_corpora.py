import json

import pytest

from pledgetool.training.corpora import read_examples


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";"])
def test_labels_as_a_spreadsheet_saves_them(tmp_path, encoding, separator):
    lines = ["Sentence,Labels", "Harbour’s plan is that we will:,1.0", "build a pier.,6", "Later.,"]
    path = tmp_path / "harbour.csv"
    path.write_bytes("\r\n".join(lines).replace(",", separator).encode(encoding))
    first, second = read_examples([path])
    assert (first.text, first.doc_id, first.level) == (lines[1][:-4], "harbour", 1)
    assert (second.pos - first.pos, second.level, second.lead_in) == (1, 6, first.text)


def test_references_are_looked_up_by_place_or_by_offsets(tmp_path):
    records = [
        {"doc_id": "harbour", "pos": 4, "text": "We will build a pier."},
        {"doc_id": "meadow", "text": "Fields matter. We will drain them."},
    ]
    texts, labels = tmp_path / "texts.jsonl", tmp_path / "labels.csv"
    texts.write_text("\n".join(map(json.dumps, records)))
    labels.write_text("doc_id,pos,start,end,theme\nharbour,4,,,411\nmeadow,1,0,14,703.1\n")
    found = [(one.text, one.theme) for one in read_examples([labels], ["theme"], texts=[texts])]
    assert found == [("We will build a pier.", "411"), ("Fields matter.", "703")]


def test_the_papers_sentences_all_load(shared_data):
    examples = read_examples([shared_data / "pledges"])
    assert (len(examples), len({one.doc_id for one in examples})) == (10995, 19)
    assert not any("\ufffd" in one.text for one in examples)


def test_every_reference_in_our_labels_resolves(root, shared_data):
    path = root / "labels" / "manifestos.csv"
    examples = read_examples([path], ["theme"], texts=[shared_data / "manifestos"])
    assert len(examples) > 0.99 * (len(path.read_text().splitlines()) - 1) > 6000


@pytest.mark.parametrize(
    ("table", "labels"),
    [
        ("text,pledge\nWe will build a pier.,yes", (True, None)),
        ("text,label\nFares rose.,0", (False, None)),
        ("pledge,testable\nWe will build a pier.,1", (None, True)),
    ],
)
def test_pledge_or_not_labels(tmp_path, table, labels):
    (tmp_path / "labels.csv").write_text(table)
    (example,) = read_examples([tmp_path / "labels.csv"])
    assert (example.is_pledge, example.testable) == labels
