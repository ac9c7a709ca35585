import gzip
import random

import pytest
from core.files import samples
from core.files.test_document_readers import DOCUMENTS
from core.files.test_table_readers import SAME

from pledgetool.plugin import InputError, limits

ENTITIES = '<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.jsonl", '{"text": "a", "x": ' + "[" * 101 + "]" * 101 + "}"),
        ("m.jsonl", '{"text": "a", "x": ' + "[" * 100_000),
        ("m.json", "[" * 100_000),
        ("m.md", "> " * 200 + "Deep."),
        ("m.html", "<div>" * 100_000),
        ("m.docx", samples.docx("<w:sdt>" * 200 + "</w:sdt>" * 200)),
    ],
    ids=range(6),
)
def test_deep_nesting_is_refused(name, content, save, texts):
    with pytest.raises(InputError, match="nested deeper than the limit"):
        texts(save(name, content))


@pytest.mark.parametrize("name", ["m.jsonl", "m.csv", "m.txt"])
def test_a_line_past_the_limit_is_refused(name, save, texts, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 100_000)
    with pytest.raises(InputError, match="line 2: is longer than the limit"):
        texts(save(name, '{"text": "a"}\n' + "word " * 30_000))


def test_a_cell_may_hold_a_whole_manifesto(save, texts):
    assert (
        len(texts(save("m.csv", 'id,text\n1,"' + "We will act today. " * 8_000 + '"\n'))) == 8_000
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.jsonl.gz", lambda: gzip.compress((" " * 999 + "\n").encode() * 5000)),
        ("m.docx", lambda: samples.docx(" " * 5_000_000)),
        ("m.xlsx", lambda: samples.archive({"xl/sharedStrings.xml": " " * 5_000_000})),
    ],
)
def test_a_file_that_unpacks_too_far_is_refused(name, content, save, texts, monkeypatch):
    monkeypatch.setattr(limits, "FREE_BYTES", limits.MEGABYTE)
    with pytest.raises(InputError, match=r"unpacks to .*limit"):
        texts(save(name, content()))


def test_a_pdf_with_too_many_pages_is_refused(save, texts):
    with pytest.raises(InputError, match="limit of 5000 pages"):
        texts(save("m.pdf", samples.pdf(*[[]] * 5001)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.docx", samples.docx(samples.paragraph("&b;"), ENTITIES)),
        ("m.xlsx", samples.archive({"xl/sharedStrings.xml": ENTITIES.encode("utf-16")})),
    ],
    ids=["docx", "xlsx"],
)
def test_xml_entities_are_not_expanded(name, content, save, texts):
    with pytest.raises(InputError, match="XML entities"):
        texts(save(name, content))


def damaged(data, chance):
    data = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(chance.choice([1, 1, 3, 10])):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice(
            [b"", chance.randbytes(1), bytes([chance.choice(b'"\n\r\f,;{[<-9 ')])]
        )
        data[at : at + chance.choice([0, 1, 1, 1, 20])] = piece
    return bytes(data)


@pytest.mark.parametrize("name", SAME | DOCUMENTS)
def test_a_damaged_file_is_read_or_named(name, save, sentences):
    chance = random.Random(name)
    for _ in range(15):
        path = save(name, damaged((SAME | DOCUMENTS)[name], chance))
        try:
            assert all(one.text == str(one.fields["text"] or one.text) for one in sentences(path))
        except InputError as error:
            assert name in str(error)
