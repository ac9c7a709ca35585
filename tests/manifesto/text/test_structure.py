"""What is body text and what is not, whatever the format."""

import pytest
from core.files.samples import WORD, archive, docx, paragraph, run

from pledgetool.manifesto.text.units import is_body


@pytest.fixture
def case(root, sentences):
    return lambda name: sentences(root / "tests" / "cases" / "documents" / name)


@pytest.fixture
def units(save, sentences):
    def read(name, content):
        return [(one.fields["unit"], one.text) for one in sentences(save(name, content))]

    return read


def items(found):
    return [one for one in found if one.fields["unit"] == "bullet"]


def test_a_list_without_bullets_keeps_its_items_pages_and_lead_ins(case):
    found = items(case("drawn-bullets.pdf"))
    places = [(one.fields["page"], one.fields["section"], one.lead_in) for one in found]
    sections = enumerate(["HARBOURS", "SCHOOLS", "CLINICS"], 1)
    assert places == [(page, name, "We will:") for page, name in sections for _ in range(3)]
    assert found[4].text == "hire 400 teachers of mathematics"


def test_a_line_that_starts_with_a_number_goes_on_with_its_item(case):
    found = items(case("wrap-before-number.pdf"))
    assert [one.lead_in for one in found] == ["We will:"] * 5
    assert found[2].text.endswith("towards 15% of the health budget by 2031.")
    assert found[4].text.endswith("to at least 2012 levels.")


def test_the_marks_of_footnotes_join_no_number(case):
    assert [one.text for one in case("footnotes.html")] == [
        "We will hire 500 nurses.",
        "We will build ten schools.",
        "We will train 300 teachers by 2030.",
        "We will cap rents.",
    ]


def test_a_lost_ligature_is_shown_and_named(case, notices):
    assert "hundred of\ufffdcers and" in case("null-ligature.pdf")[0].text
    assert "page 1: the fonts do not say which letters" in notices()


def test_contents_are_not_the_manifesto(case):
    assert [one.fields["unit"] for one in case("contents.txt")] == ["contents"] * 4


def test_a_numbered_list_in_one_line(case):
    lead_in = "Our plan has three parts:"
    assert [(one.text, one.lead_in) for one in case("inline-list.txt")] == [
        (lead_in, None),
        ("Build 500 homes.", lead_in),
        ("Hire 40 nurses.", lead_in),
        ("Cap rents by 2030.", lead_in),
    ]


def test_initials_end_no_sentence(case):
    found = case("abbreviation.txt")
    assert len(found) == 4
    assert found[1].text == "Create a $40 million B.C. Orchard Fund to replant burnt farms."


def test_a_chain_of_hyphens_stays(case):
    assert "an up-to-date register" in case("hyphen.txt")[0].text


def test_text_without_punctuation_is_cut_with_a_message(case, notices):
    found = case("no-punctuation.txt")
    assert max(len(one.text) for one in found) <= 400
    assert len(" ".join(one.text for one in found)) == 15_639
    assert notices().count("without the end of a sentence") == 1


def test_rows_after_a_lead_in_are_its_items(case):
    assert [one.lead_in for one in case("bullets-in-rows.csv")] == [None, "We will:", "We will:"]


COSTS = [("Policy", "2026", "2027"), ("Build 500 homes", "£40m", "£55m"), ("Cap fares", "3.5", "4")]
PROMISE = "We will pay for all of this without raising the sales tax."
TABLES = {
    "m.txt": "\n".join("   ".join(row) for row in [*COSTS[1:], ("Total", "43.5", "59")])
    + f"\n\n{PROMISE}",
    "m.md": "\n".join("|".join(row) for row in [COSTS[0], "---", *COSTS[1:]]) + f"\n\n{PROMISE}",
    "m.html": "<table>"
    + "".join(f"<tr><td>{'<td>'.join(row)}" for row in COSTS)
    + f"</table>{PROMISE}",
    "m.docx": docx(
        "<w:tbl>"
        + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for row in COSTS for cell in row)
        + f"</w:tbl>{paragraph(PROMISE)}"
    ),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_costing_table_is_not_the_manifesto(name, units):
    *table, last = units(name, TABLES[name])
    assert {unit for unit, _ in table} == {"table"}
    assert last == ("sentence", PROMISE)


def test_a_table_of_pledges_is(units):
    html = "<table><tr><td>1<td>Cap rents<td>2030<tr><td>2<td>Build homes<td>2031</table>"
    assert [text for unit, text in units("m.html", html) if unit != "table"] == [
        "Cap rents",
        "Build homes",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Lower the voting age to 16", "Cut class sizes to 20", "Keep the pension age at 66"],
        ["Free buses for children", "Abolish the ferry tax", "A nurse in every school"],
        ["- Free bus passes age 16", "- Open ward 20", "- Minimum wage £15"],
        ["消費税を廃止", "給食費の無償化", "最低賃金1500円"],
    ],
)
def test_a_pledge_a_line_is_no_heading_and_no_contents(lines, save, sentences):
    found = sentences(save("m.txt", "\n".join(lines)))
    assert [is_body(one.fields) for one in found] == [True] * 3


NOTES = {
    "m.txt": "Rents rose by 2030.[1] We act.²\n\n[1] Census, 2021.",
    "m.md": "Rents rose by 2030[^a]. We act.\n\n[^a]: Census, 2021.",
    "m.html": "<p>Rents rose by 2030<sup>1</sup>. We act.<p class=footnote>Census, 2021.",
    "m.docx": archive(
        {
            "word/document.xml": f"<w:document {WORD}>"
            + paragraph(
                run("Rents rose by 2030")
                + '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
                + run(". We act.")
            )
            + "</w:document>",
            "word/footnotes.xml": f"<w:footnotes {WORD}>{paragraph('Census, 2021.')}</w:footnotes>",
        }
    ),
}


@pytest.mark.parametrize("name", NOTES)
def test_footnotes_are_marked_and_their_marks_left_out(name, units):
    *body, note = units(name, NOTES[name])
    assert body == [("sentence", "Rents rose by 2030."), ("sentence", "We act.")]
    assert note[0] == "footnote"


def test_square_metres_are_no_footnote(units):
    assert units("m.html", "<p>Each home gets 50 m<sup>2</sup>.") == [
        ("sentence", "Each home gets 50 m².")
    ]


def test_links_into_the_page_are_its_contents(units):
    text = "- [Cut the tax](#a)\n- [Build homes](#b)\n\n# Cut the tax\n\nIt is too high."
    assert [unit for unit, _ in units("m.md", text)] == ["contents"] * 2 + ["heading", "sentence"]


def test_subheadings_do_not_end_a_list(save, sentences):
    text = "We will:\n\n### Homes\n\n- cap rents\n\n### Buses\n\n- cut fares\n\n"
    text += "## Our record\n\n- Froze tax"
    assert [one.lead_in for one in items(sentences(save("m.md", text)))] == [
        "We will:",
        "We will:",
        None,
    ]


def test_text_has_its_printed_page_numbers(save, sentences):
    pages = [f"Ward {name} needs a clinic.\n\n- {n} -\n" for n, name in enumerate("ABCD", 7)]
    found = sentences(save("m.txt", "\f".join(["A cover.\n", *pages])))
    assert [(one.fields["page"], one.fields["printed_page"]) for one in found] == [
        (1, None),
        *((page, str(page + 5)) for page in range(2, 6)),
    ]
