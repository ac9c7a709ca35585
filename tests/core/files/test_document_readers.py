import gzip
from itertools import chain

import pytest
from core.files import pdf_agreement
from core.files.samples import PICTURE, UNMAPPED, column, docx, paragraph, pdf, run

from pledgetool.core.files.sources import Source
from pledgetool.plugin import InputError, pdf_pages

EXPECTED = [
    ("Homes", "heading", None),
    ("Towns need homes & jobs.", "sentence", None),
    ("Rents are high.", "sentence", None),
    ("We will:", "sentence", None),
    ("build 5,000 homes", "bullet", "We will:"),
    ("cap rents", "bullet", "We will:"),
]
DOCUMENTS = {
    "m.txt": "Homes\n=====\nTowns need homes & jobs. Rents are high.\n\n"
    "We will:\n* build 5,000 homes\n* cap rents",
    "m.md": "---\ntitle: x\n---\n# Homes\nTowns need **homes** & [jobs](http://example.org).\n"
    "Rents are high.\n\nWe will:\n\n- build 5,000 homes\n- cap rents\n",
    "m.html": "<!doctype html><title>x</title><script>var a</script><nav>Menu</nav><h1>Homes</h1>"
    "<p>Towns <ruby>need<rt>n</rt></ruby> ho<b>mes</b> &amp; jobs.<sup><a href='#n'>1</a></sup> "
    "Rents are\n high.<p>We will:<ul><li>build 5,000 homes<li><p>cap rents</ul><footer>©</footer>",
    "breaks.html": "<div><b>Homes</b><br>Towns need<br>homes &amp; jobs. Rents are high.<br>"
    "We will:<br>• build 5,000 homes<br>• cap rents</div>",
    "m.docx": docx(
        paragraph("Homes", "Heading1")
        + paragraph("Towns need homes &amp; jobs. Rents are high.")
        + paragraph("We will:")
        + paragraph("build 5,000 homes", level=0)
        + paragraph("cap rents", "ListBullet")
    ),
    "m.pdf": pdf(
        column(72, 150, "Homes", 18, "B")
        + column(72, 180, "Towns need homes & jobs. Rents are\nhigh.\n\nWe will:")
        + column(90, 240, "build 5,000 homes\ncap rents")
        + column(72, 240, "•\n•")
    ),
}
LEFT = """Our towns need homes that people can
afford, and the roads and other infra-
structure to go with them. The Harbour"""
RIGHT = """Party will build 5,000 homes in each
year of the next parliament. Rents will
rise no faster than wages do."""
COLUMNS = [
    "Our towns need homes that people can afford, and the roads and other infrastructure to go "
    "with them.",
    "The Harbour Party will build 5,000 homes in each year of the next parliament.",
    "Rents will rise no faster than wages do.",
]


@pytest.mark.parametrize("name", DOCUMENTS)
def test_every_format_gives_the_same_sentences(name, save, sentences):
    found = sentences(save(name, DOCUMENTS[name]))
    assert [(one.text, one.fields["unit"], one.lead_in) for one in found] == EXPECTED
    assert {one.fields["section"] for one in found} == {"Homes"}
    assert [one.follows for one in found] == [False] + [True] * 5


@pytest.mark.parametrize("name", ["m.txt", "m.html", "m.docx", "m.pdf"])
def test_documents_can_be_piped_and_packed(name, run, measure):
    content = DOCUMENTS[name]
    packed = gzip.compress(content.encode() if isinstance(content, str) else content)
    rows = run(*measure, "-", stdin=packed).rows
    assert [(row["doc_id"], row["text"]) for row in rows] == [("stdin", one[0]) for one in EXPECTED]


def test_hard_wrapped_text_gives_whole_sentences(save, sentences):
    text = f"Homes\n\n{LEFT}\n{RIGHT}\n".replace("\n", "\r\n")
    found = sentences(save("m.txt", text))
    assert [one.text for one in found] == ["Homes", *COLUMNS]
    last = found[-1].fields
    assert text[last["start"] : last["end"]] == "Rents will\r\nrise no faster than wages do."


def test_a_hyphen_that_belongs_to_its_word_stays(save, texts):
    text = "Our long-\nterm plan has short-\nand mid-term aims for COVID-\n19 and 2024-\n25."
    assert texts(save("m.txt", text)) == [
        "Our long-term plan has short- and mid-term aims for COVID-19 and 2024-25."
    ]


def test_a_sentence_a_line_needs_no_full_stops(save, texts):
    lines = ["We will cut the tax on small shops", "We will hire 500 nurses", "Trains run late"]
    assert texts(save("m.txt", "\n".join(lines))) == lines


def test_an_open_quote_swallows_nothing(save, texts):
    parts = ['He said "wait.', "We did not.", "(Nor will we.)", "“Why?” they ask.", "Ask Dr. Lee."]
    assert texts(save("m.txt", " ".join(parts))) == parts


def test_text_with_form_feeds_has_pages_and_each_running_head_once(save, sentences):
    text = f"Harbour Party 2024\n\n{LEFT}\n\n1\n\fHarbour Party 2024\n\n{RIGHT}\n\n2\n\f"
    found = sentences(save("m.txt", text))
    assert (found[0].text, found[0].fields["unit"]) == ("Harbour Party 2024", "running_head")
    assert [(one.text, one.fields["page"]) for one in found[1:]] == list(
        zip(COLUMNS, [1, 1, 2], strict=True)
    )


def test_folded_panels_are_read_and_other_hidden_text_is_not(save, texts):
    html = "<main><p hidden>Thanks!</p><div role=region hidden>We will act.</div></main><p>Cookies"
    assert texts(save("m.html", html)) == ["We will act."]


def test_docx_tracked_changes_tables_and_links(save, texts):
    changed = (
        run("We will build ")
        + "<w:del><w:r><w:delText>some</w:delText></w:r></w:del>"
        + f"<w:ins>{run('5,000')}</w:ins><w:moveFrom>{run(' soon')}</w:moveFrom>"
        + f'<w:hyperlink w:anchor="a">{run(" homes")}</w:hyperlink>'
        + '<w:r><w:footnoteReference w:id="2"/></w:r>'
        + run(".")
    )
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Rail", "£2bn a year"))
    body = paragraph(changed) + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>" + paragraph("The end.")
    expected = ["We will build 5,000 homes.", "Rail", "£2bn a year", "The end."]
    assert texts(save("m.docx", docx(body))) == expected


TITLE = column(180, 120, "Homes for every town and village", 18, "B")
ORDERS = {
    "column by column": TITLE + column(72, 160, LEFT) + column(300, 160, RIGHT),
    "backwards": column(300, 160, RIGHT) + column(72, 160, LEFT) + TITLE,
    "line by line": TITLE
    + list(chain(*zip(column(72, 160, LEFT), column(300, 160, RIGHT), strict=True))),
    "staggered": TITLE + column(72, 195, LEFT) + column(300, 160, RIGHT),
}


@pytest.mark.parametrize("order", ORDERS)
def test_pdf_columns_are_read_in_order_however_they_are_drawn(order, save, texts):
    assert texts(save("m.pdf", pdf(ORDERS[order]))) == [
        "Homes for every town and village",
        *COLUMNS,
    ]


def test_pdf_sections_in_columns_are_read_one_after_the_other(save, texts):
    page = []
    for top, title in ((150, "Homes"), (300, "More homes")):
        page += (
            column(72, top, title, 16, "B")
            + column(72, top + 25, LEFT)
            + column(300, top + 25, RIGHT)
        )
    assert texts(save("m.pdf", pdf(page))) == ["Homes", *COLUMNS, "More homes", *COLUMNS]


def test_a_pdf_sentence_runs_past_a_footnote_and_running_heads(save, sentences):
    def page(number, text):
        head = column(72, 40, "Harbour Party manifesto", 9) + column(
            290, 810, f"Page {number} of 2", 9
        )
        return head + column(72, 200, text)

    first, _, rest = f"{LEFT}\n{RIGHT}".partition("\nyear")
    note = column(72, 700, "Source: our own count.", 7)
    found = sentences(save("m.pdf", pdf(page(1, first) + note, page(2, "year" + rest))))
    assert {one.text: one.fields["page"] for one in found} == {
        **dict(zip(COLUMNS, [1, 1, 2], strict=True)),
        "Source: our own count.": 1,
        "Harbour Party manifesto": 1,
    }


@pytest.mark.parametrize(("content", "cause"), [(PICTURE, "scanned"), (UNMAPPED, "no Unicode map")])
def test_a_pdf_without_usable_text_is_refused(content, cause, save, texts):
    with pytest.raises(InputError, match=cause):
        texts(save("m.pdf", pdf([content])))


def test_a_few_unreadable_pages_are_named(save, notices):
    pages = pdf_pages(
        Source(save("m.pdf", pdf([PICTURE], [UNMAPPED], *[column(72, 200, RIGHT)] * 8)))
    )
    assert pages == ["", "", *[RIGHT] * 8]
    assert "page 1: only pictures" in notices()
    assert "page 2: left out" in notices()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "least"), [("uk_green_2024.pdf", 0.98), ("uk_conservative_2024.pdf", 0.954)]
)
def test_real_pdfs_agree_with_their_cleaned_text(name, least, shared_data):
    path = shared_data / "documents" / name
    missed, every = pdf_agreement.missed(path, pdf_agreement.our_rows(path))
    assert 1 - len(missed) / len(every) >= least


@pytest.mark.slow
def test_a_pdf_is_as_specific_as_its_cleaned_text(shared_data, run):
    path = shared_data / "documents" / "uk_green_2024"
    of_pdf, of_text = (
        run("score", path.with_suffix(suffix), "--summary").rows[0]["mean"]
        for suffix in (".pdf", ".txt")
    )
    assert of_pdf == pytest.approx(of_text, abs=0.1)
