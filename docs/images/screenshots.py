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
    ("report-votes.png", "minutes", ROSTER_AND_HISTORY, "#matrix", "#matrix"),
    ("report-manifestos.png", "elections.csv", {}, "#levels", "#time"),
]

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
    browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
    page = browser.new_page(viewport={"width": WIDTH, "height": 800}, offline=True)
    for name, example, options, first, last in PICTURES:
        report = Path(folder, f"{name}.html")
        pledgetool.write_report(EXAMPLES / example, report, **options)
        page.goto(report.as_uri())
        top, bottom = (page.locator(section).bounding_box() for section in (first, last))
        height = bottom["y"] + bottom["height"] - top["y"]
        clip = {"x": 0, "y": top["y"], "width": WIDTH, "height": height}
        page.screenshot(path=HERE / name, full_page=True, clip=clip)
        picture = Image.open(HERE / name).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(HERE / name, optimize=True)
