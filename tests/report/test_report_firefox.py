"""The page in Firefox. Playwright cannot drive a stock one, so a script in the page uses it."""

import json
import os
import shutil
import subprocess
import time

import pytest
from report import report_samples as samples

import pledgetool

FAULTS = """<script>
const faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
</script>"""
USE = """<script type="module">
const one = (selector) => document.querySelector(selector);
const seen = { faults, views: [] };
try {
  for (let place = 1; one(`nav a:nth-child(${place})`); place++) {
    one(`nav a:nth-child(${place})`).click();
    seen.views.push(one(".results").innerText.length > 100);
  }
  one('nav [href*="view=positions"]').click();
  for (const button of document.querySelectorAll(".save")) button.click();
  one('nav [href*="view=votes"]').click();
  one("[name=bill]").value = "第三号";
  one("[name=bill]").dispatchEvent(new Event("input"));
  one(".matrix .mark.against").click();
  seen.opened = one("dialog[open] .verdict b").innerText;
  history.back();
  await new Promise((done) => addEventListener("popstate", done));
  seen.back = [one("dialog").open, one(".count").innerText];
} catch (error) {
  faults.push(String(error));
}
dump(`SEEN ${JSON.stringify(seen)}\\n`);
</script>"""


@pytest.mark.slow
def test_views_search_back_and_downloads_work_in_firefox(missing, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        missing("there is no firefox on PATH")
    page, profile, saved = (tmp_path / name for name in ("report.html", "profile", "saved"))
    pledgetool.write_report(samples.everything(), page, language="en")
    html = page.read_text("utf-8").replace("<body>", f"<body>{FAULTS}", 1)
    page.write_text(html.replace("</body>", f"{USE}</body>"), "utf-8")
    settings = {
        "browser.dom.window.dump.enabled": True,
        "browser.download.dir": str(saved),
        "browser.download.folderList": 2,
        "browser.download.viewableInternally.enabledTypes": "",
        "browser.helperApps.neverAsk.saveToDisk": "text/csv,image/svg+xml,image/png",
    }
    profile.mkdir()
    saved.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in settings.items())
    (profile / "user.js").write_text("".join(lines))
    command = ["timeout", "120", firefox, "--headless", "--offline", "--profile", profile, page]
    home = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=home) as browser:
        seen = next((line[5:] for line in browser.stdout if line.startswith("SEEN ")), "null")
        for _ in range(200):
            endings = sorted(path.suffix for path in saved.iterdir() if path.stat().st_size)
            if endings == [".csv", ".png", ".svg"]:
                break
            time.sleep(0.1)
        browser.terminate()
    assert json.loads(seen) == {
        "faults": [],
        "views": [True] * 11,
        "opened": "Against (Stated)",
        "back": [False, "1–1 of 1"],
    }
    assert endings == [".csv", ".png", ".svg"]
