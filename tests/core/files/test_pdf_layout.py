import shutil

import pytest
from core.files import pdf_designs
from core.files.samples import column, pdf

from pledgetool.manifesto.text.units import is_body

PROSE = (
    "Our harbours have been neglected for twenty years, and the fleet that\nuses them has halved."
)


def test_drawn_marks_are_bullets(save, sentences):
    lines = "Dredge the three northern harbours and rebuild every one of the old\n"
    lines += "Piers Road sheds\nBuy two ferries"
    marks = [f"76 {842 - y + 2} 4 4 re f" for y in (260, 287.5)]
    page = column(72, 200, f"{PROSE}\n\nWe will:") + column(90, 260, lines) + marks
    found = sentences(save("m.pdf", pdf(page)))
    assert [(one.text[-15:], one.lead_in) for one in found[2:]] == [
        ("iers Road sheds", "We will:"),
        ("Buy two ferries", "We will:"),
    ]


def test_a_raised_number_is_a_footnotes_mark(save, sentences):
    line = "BT /R 11 Tf 72 600 Td (We will train 300) Tj /R 7 Tf 4 Ts (3) Tj "
    line += "/R 11 Tf 0 Ts ( teachers.) Tj ET"
    page = [*column(72, 200, PROSE), line, *column(72, 700, "3 We will count them in May.", 8)]
    found = sentences(save("m.pdf", pdf(page)))
    assert [(one.fields["unit"], one.text) for one in found[1:]] == [
        ("sentence", "We will train 300 teachers."),
        ("footnote", "3 We will count them in May."),
    ]


def test_a_spread_has_two_printed_pages(save, sentences):
    def side(x, number):
        return column(x, 200, f"We will open {number} clinics in the north\nby 2030.") + column(
            x, 810, str(number)
        )

    found = sentences(save("m.pdf", pdf(*(side(40, n) + side(340, n + 1) for n in (2, 4, 6)))))
    assert [(one.fields["page"], one.fields["printed_page"]) for one in found] == [
        (number // 2, str(number)) for number in range(2, 8)
    ]


def test_the_cells_of_a_table_do_not_mix(save, sentences):
    page = column(72, 150, PROSE)
    for y, area, year in ((220, "Buses and\nferries", "2027"), (260, "Rail", "2029")):
        promise = "We will cap the weekly fare at $25 and make\nit free for children."
        page += column(72, y, area) + column(150, y, promise) + column(420, y, year)
    found = [one for one in sentences(save("m.pdf", pdf(page))) if is_body(one.fields)]
    assert [(one.fields["section"], one.text) for one in found[1:]] == [
        (area, promise.replace("\n", " ")) for area in ("Buses and ferries", "Rail")
    ]


def test_vertical_text_is_read_from_right_to_left(root, texts):
    found = texts(root / "tests" / "cases" / "documents" / "vertical.pdf")
    assert found.index("これより本日の会議を開きます。") < found.index(
        "本案は記名投票により採決いたします。"
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("design", ["ticks", "circles", "german", "vertical-tiers"])
def test_other_designs(design, tmp_path):
    missing, extra, count = pdf_designs.compare(design, tmp_path)
    assert missing.total() + extra.total() <= 0.03 * count
