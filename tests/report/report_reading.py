"""What a reader sees of a page, and takes away from it."""

import csv
import io
import re


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def bills(page, within=".matrix"):
    return [int(re.search(r"\d+", name)[0]) for name in texts(page, f"{within} .bill b")]


def downloaded(page, format, within="main"):
    with page.expect_download() as download:
        page.locator(f"{within} .save", has_text=format).first.click()
    assert download.value.suggested_filename.endswith(f".{format.lower()}")
    return download.value.path().read_bytes()


def csv_rows(page, within="main"):
    saved = downloaded(page, "CSV", within)
    assert saved.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"), newline="")))


def focus_is_in_view(page):
    return page.evaluate("""() => {
        const box = document.activeElement.getBoundingClientRect();
        const menu = document.querySelector("nav").getBoundingClientRect();
        return document.activeElement !== document.body
            && box.top >= menu.bottom - 1 && box.top < innerHeight;
    }""")


def views(page):
    """Goes through the menu."""
    for place in range(page.locator("nav a").count()):
        page.locator("nav a").nth(place).click()
        yield page.inner_text("nav [aria-current]")
