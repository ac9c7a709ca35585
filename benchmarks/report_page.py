"""Times `pledgetool report` on 20,000 sentences and on 50,000 cells, and the page in Chromium.

Run from the repository's root: python benchmarks/report_page.py
"""

import json
import shutil
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from playwright.sync_api import sync_playwright

import pledgetool

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from report import report_samples as samples

# Changes a control as a user would, and waits until the result is painted.
USE = """async ([selector, value]) => {
    const control = document.querySelector(selector);
    control.focus();
    if (value === null) control.click();
    else {
        control.value = value;
        control.dispatchEvent(new Event(control.tagName === "INPUT" ? "input" : "change"));
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


def view(name):
    return f'nav [href*="view={name}"]', None


NEXT, JAPANESE = ("[data-key=page-next]", None), ("header [lang=ja]", None)
CSV = ".save", None
ON_SENTENCES = [
    ("[name=year]", "all"),
    ("[name=q]", "clinic"),
    ("[name=q]", ""),
    (".more", None),
    *map(view, ["levels", "topics", "positions"]),
    (".name a", None),
    ("dialog [autofocus]", None),
    view("text"),
    CSV,
    NEXT,
    ("[name=q]", 'ferries OR "the roads"'),
    ("[name=level]", "6"),
    JAPANESE,
    ("[name=q]", ""),
]
ON_CELLS = [
    CSV,
    NEXT,
    ("[name=bill]", "公園"),
    ("[name=stance]", "against"),
    ("[name=order]", "date"),
    JAPANESE,
    (".matrix .bill", None),
    ("dialog .side button", None),
    ("dialog .verdict a", None),
    *map(view, ["voters", "agreement"]),
    CSV,
    ("[value=all]", None),
    ("[name=voter]", "議員3"),
    view("votes"),
]


def sentences():
    return samples.many_sentences(20_000) + samples.many_pledges(20_000)


CASES = {
    "20,000 sentences": (sentences, ON_SENTENCES),
    "50,000 cells, 25 members": (lambda: samples.many_stances(50_000, 25), ON_CELLS),
    "50,000 cells, 500 members": (lambda: samples.many_stances(50_000, 500), ON_CELLS),
    "Both, 25 members": (
        lambda: sentences() + samples.many_stances(50_000, 25),
        [*ON_SENTENCES, view("votes"), *ON_CELLS],
    ),
}


def measure(browser, rows, steps, folder):
    results, path = samples.save(folder / "results.jsonl", rows), folder / "report.html"
    start = time.process_time()
    with results.open("rb") as lines:
        deque(map(json.loads, lines), maxlen=0)
    reading, start = time.process_time() - start, time.process_time()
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
    opening, times = busy(), {}
    for step in steps:
        before = busy()
        page.evaluate(USE, step)
        times[step[0]] = max(times.get(step[0], 0), busy() - before)
    page.close()
    megabytes = path.stat().st_size / 1e6
    saving = times.pop(CSV[0])
    written = f"{writing:.1f} s | {writing / reading:.0f}× | {megabytes:.1f} MB"
    steps = f"{1000 * max(times.values()):.0f} ms | {1000 * saving:.0f} ms"
    return f"{written} | {opening:.2f} s | {steps}"


def main():
    print("| Results | Writing | Against parsing | File | Opening | Slowest step | Largest CSV |")
    print("|---|---|---|---|---|---|---|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = shutil.which("chromium") or sys.exit("there is no chromium on PATH")
        browser = playwright.chromium.launch(executable_path=chromium, args=samples.CHROMIUM_FLAGS)
        for name, (rows, steps) in CASES.items():
            print(f"| {name} | {measure(browser, rows(), steps, Path(folder))} |")


if __name__ == "__main__":
    main()
