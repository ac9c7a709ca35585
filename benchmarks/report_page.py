"""Times `pledgetool report` on 20,000 sentences and on 50,000 cells, and the page in Chromium.

Run from the repository's root: python benchmarks/report_page.py
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import pledgetool

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from report import report_samples as samples

# Changes a control as a user would, and waits until the result is painted.
USE = """async ([selector, value]) => {
    const control = document.querySelector(selector);
    if (value === null) control.click();
    else {
        control.value = value;
        control.dispatchEvent(new Event(control.tagName === "INPUT" ? "input" : "change"));
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""
ON_SENTENCES = [
    ("#text .next", None),
    ("#text [name=query]", "ferries"),
    ("#text [name=level]", "6"),
    ("#pledges [name=scope]", "year:2014"),
    ("#pledges .link", None),
    ("#themes [value=specificity]", None),
]
ON_CELLS = [
    ("#matrix .next", None),
    ("#matrix [name=query]", "公園"),
    ("#matrix [name=stance]", "against"),
    ("#matrix [name=order]", "date"),
    ("#agreement [value=all]", None),
    (".matrix .mark", None),
]
CASES = {
    "20,000 sentences": (lambda: samples.many_sentences(20_000), ON_SENTENCES),
    "50,000 cells, 25 members": (lambda: samples.many_stances(50_000, 25), ON_CELLS),
    "50,000 cells, 500 members": (lambda: samples.many_stances(50_000, 500), ON_CELLS),
}


def measure(browser, rows, steps, folder):
    results, path = samples.save(folder / "results.jsonl", rows), folder / "report.html"
    start = time.process_time()
    pledgetool.write_report(results, path)
    writing = time.process_time() - start

    page = browser.new_page(offline=True)
    tools = page.context.new_cdp_session(page)
    # The page's own processor time, which other work on the machine does not stretch.
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    page.goto(path.as_uri())
    page.evaluate(USE, ["h1", None])
    opening, slowest = busy(), 0
    for step in steps:
        before = busy()
        page.evaluate(USE, step)
        slowest = max(slowest, busy() - before)
    page.close()
    megabytes = path.stat().st_size / 1e6
    return f"{writing:.1f} s | {megabytes:.1f} MB | {opening:.2f} s | {1000 * slowest:.0f} ms"


def main():
    print("| Results | Writing | File | Opening | Slowest step |\n|---|---|---|---|---|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
        browser = playwright.chromium.launch(executable_path=chromium, args=samples.CHROMIUM_FLAGS)
        for name, (rows, steps) in CASES.items():
            print(f"| {name} | {measure(browser, rows(), steps, Path(folder))} |")


if __name__ == "__main__":
    main()
