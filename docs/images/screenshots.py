"""Takes the pictures in this folder again: python docs/images/screenshots.py"""

import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import pledgetool

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from report.report_samples import CHROMIUM_FLAGS  # noqa: E402

WIDTH = 1150
ROSTER_AND_HISTORY = {"members": EXAMPLES / "members.csv", "history": EXAMPLES / "votes.csv"}
PICTURES = [
    ("report-votes.png", "minutes", ROSTER_AND_HISTORY, "", 780),
    ("report-manifestos.png", "elections.csv", {}, "year=2030", 600),
]

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
    browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
    page = browser.new_page(offline=True)
    for name, example, options, address, height in PICTURES:
        report = Path(folder, f"{name}.html")
        pledgetool.write_report(EXAMPLES / example, report, **options)
        page.goto(f"{report.as_uri()}#lang=en&{address}")
        page.set_viewport_size({"width": WIDTH, "height": height})
        page.evaluate("document.querySelector('h2').scrollIntoView()")
        page.screenshot(path=HERE / name)
        picture = Image.open(HERE / name).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(HERE / name, optimize=True)
