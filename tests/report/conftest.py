import shutil

import pytest
from playwright.sync_api import sync_playwright
from report.report_samples import CHROMIUM_FLAGS

import pledgetool


@pytest.fixture(scope="module")
def browser(missing):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        missing("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the report on some rows. A script error, or any request, fails the test."""
    pages, faults = [], []

    def open_report(rows, address="", width=1200, locale="en-GB", **options):
        path = tmp_path / "report.html"
        pledgetool.write_report(rows, path, **options)
        page = browser.new_page(
            offline=True, locale=locale, viewport={"width": width, "height": 800}
        )
        pages.append(page)
        page.on("pageerror", faults.append)
        own = path.as_uri(), "blob:", "data:"
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(f"{path.as_uri()}#{address}")
        return page

    yield open_report
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(params=[1200, 360], ids=["desktop", "phone"])
def width(request):
    return request.param
