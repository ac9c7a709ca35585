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
    context, faults = browser.new_context(offline=True), []

    def open_report(rows, width=1200, **options):
        path = tmp_path / "report.html"
        pledgetool.write_report(rows, path, **options)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert faults == []
