"""Each layout is read right, or is refused by name, in each format that can hold it."""

import csv

import pypdfium2
import pytest
from assembly.tables import layouts
from assembly.tables.odd_layouts import ODD_LAYOUTS
from assembly.tables.rough_layouts import ROUGH_LAYOUTS
from openpyxl import Workbook
from report.conftest import browser  # noqa: F401

import pledgetool
from pledgetool.assembly.tables.grids import Merged
from pledgetool.assembly.tables.grids.html import html_parts
from pledgetool.core.files.sources import Source

LAYOUTS = layouts.LAYOUTS | ODD_LAYOUTS | ROUGH_LAYOUTS
IN_CELLS = [name for name, each in LAYOUTS.items() if not each.is_drawn_only]


def reading(path):
    rows = pledgetool.stance(published=path, by="member")
    voters = [(row, row["member"] or row["party"]) for row in rows]
    assert {row["session"] for row, _ in voters} == {"令和6年第1回定例会"}
    found = {(r["bill"], r["question"], who): (r["stance"], r["party"]) for r, who in voters if who}
    assert len(found) == sum(bool(who) for _, who in voters)
    return found


def check(path, right):
    if isinstance(right, str):
        with pytest.raises(pledgetool.InputError, match=f"{path.name}.*{right}"):
            reading(path)
    else:
        assert reading(path) == right


def web_page(name, folder):
    path = folder / "table.html"
    path.write_text(LAYOUTS[name].html, encoding="utf-8")
    return path


def workbook(name, folder):
    """The page's lines and tables, one under another on one sheet."""
    sheet, areas = Workbook().active, {}
    parts = html_parts(Source(web_page(name, folder)))
    lines = [line for part in parts for line in ([[part]] if isinstance(part, str) else part.rows)]
    for down, line in enumerate(lines, 1):
        for across, text in enumerate(line, 1):
            sheet.cell(down, across, str(text) or None)
            if isinstance(text, Merged):
                areas.setdefault(id(text), []).append((down, across))
    for area in areas.values():
        sheet.merge_cells(None, *area[0], *area[-1])
    return sheet.parent


@pytest.fixture(scope="module")
def tab(browser):  # noqa: F811
    return browser.new_page()


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_pdf(name, tab, tmp_path):
    tab.set_content(LAYOUTS[name].html)
    tab.pdf(path=tmp_path / "table.pdf", prefer_css_page_size=True)
    check(tmp_path / "table.pdf", LAYOUTS[name].right)


@pytest.mark.slow
def test_a_page_that_was_shrunk_onto_another_and_turned(tab, tmp_path):
    tab.set_content(LAYOUTS["bands"].html)
    printed = pypdfium2.PdfDocument(tab.pdf(prefer_css_page_size=True))
    document = pypdfium2.PdfDocument.new()
    page, form = document.new_page(600, 800), printed.page_as_xobject(0, document).as_pageobject()
    form.transform(pypdfium2.PdfMatrix().scale(0.7, 0.7).translate(5, 100))
    page.insert_obj(form)
    page.gen_content()
    page.set_rotation(90)
    document.save(tmp_path / "table.pdf")
    check(tmp_path / "table.pdf", LAYOUTS["bands"].right)


@pytest.mark.parametrize("name", IN_CELLS)
def test_web_page(name, tmp_path):
    check(web_page(name, tmp_path), LAYOUTS[name].right)


@pytest.mark.parametrize("name", IN_CELLS)
def test_workbook(name, tmp_path):
    workbook(name, tmp_path).save(tmp_path / "table.xlsx")
    check(tmp_path / "table.xlsx", LAYOUTS[name].right)


@pytest.mark.parametrize("name", IN_CELLS)
def test_workbook_saved_as_csv(name, tmp_path):
    with (tmp_path / "table.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(workbook(name, tmp_path).active.values)
    check(tmp_path / "table.csv", LAYOUTS[name].right)
