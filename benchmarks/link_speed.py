"""Times `link` on 2,000 pledges and the upper house's votes, against encoding both.

python benchmarks/link_speed.py [--tenfold]
"""

import csv
import gzip
import json
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared/data"
VOTES = DATA / "diet/votes/councillors.csv.gz"
ENCODE = """
import json, sys
from pledgetool.inference.model import Model
Model("level").meanings(json.load(open(sys.argv[1])), "ja")
"""
API = """
import sys, pledgetool
list(pledgetool.link(sys.argv[1], votes=sys.argv[2], workers=pledgetool.Workers(jobs=1)))
"""


def sentences():
    for path in sorted(ROOT.glob("labels/references/ja-*.csv")):
        rows = list(csv.DictReader(path.read_text().splitlines()))
        files = {name: (DATA / name).read_bytes().decode() for name in {r["file"] for r in rows}}
        yield from (files[row["file"]][int(row["start"]) : int(row["end"])] for row in rows)


def measure(name, *arguments, base=None):
    """Processor time, which other work on the machine disturbs least."""
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    seconds = usage.ru_utime + usage.ru_stime
    ratio = seconds / (base or seconds)
    print(
        f"| {name} | {seconds:.1f} s | {ratio:.2f} | {usage.ru_maxrss / 1024:.0f} MB |", flush=True
    )
    return seconds


def main(folder):
    texts = list(islice(cycle(sentences()), 2000))
    about = {"party": "自由民主党", "date": "1997-01-01"}
    rows = ({"pledge_id": f"p{at}", "text": text, **about} for at, text in enumerate(texts))
    pledges = folder / "pledges.jsonl"
    pledges.write_text("".join(json.dumps(row) + "\n" for row in rows))
    with gzip.open(VOTES, "rt") as lines:
        votes = list(csv.DictReader(lines))
    titles = list({row["vote_id"]: row["title"] for row in votes}.values())
    (folder / "texts.json").write_text(json.dumps(texts + titles))

    command = "-m", "pledgetool", "link", pledges, "--jobs", 1, "--votes"
    encoding = measure("Encoding both", "-c", ENCODE, folder / "texts.json")
    once = measure("`link`", *command, VOTES, base=encoding)
    measure("`pledgetool.link`", "-c", API, pledges, VOTES, base=encoding)
    if "--tenfold" in sys.argv:
        with (folder / "more.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, votes[0])
            writer.writeheader()
            for mark in "甲乙丙丁戊己庚辛壬癸":
                # A title of its own, so that no vote is spared for being like another.
                names = "session", "vote_id", "title"
                writer.writerows(row | {n: mark + row[n] for n in names} for row in votes)
        measure("Ten times the votes, against `link`", *command, folder / "more.csv", base=once)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
