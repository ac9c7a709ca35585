"""CPU time of `stance --published`, against only getting the cells out of the same files.

Run from the repository's root: python benchmarks/published.py TABLE.pdf... TABLE.csv...
It needs pdfplumber, which a project of its own would start from.
"""

import csv
import logging
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pdfplumber

import pledgetool


def seconds(work: Callable[[], object]) -> float:
    """The best of three runs, so that loading code and rules is left out."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def cells(path: Path) -> list[object]:
    """A PDF's pages, or a CSV file's rows."""
    if path.suffix == ".pdf":
        with pdfplumber.open(path) as document:
            return [page.extract_tables() for page in document.pages]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def compare(paths: list[Path], peer: str, unit: str) -> None:
    count = sum(len(cells(path)) for path in paths)
    theirs = seconds(lambda: [cells(path) for path in paths])
    ours = seconds(lambda: [list(pledgetool.stance(published=p, by="member")) for p in paths])
    print(f"{count:,} {unit}: {ours:.2f} s, {ours / theirs:.2f} times {peer} ({theirs:.2f} s)")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    for suffix, peer, unit in (".pdf", "pdfplumber", "pages"), (".csv", "csv.DictReader", "rows"):
        if paths := [Path(each) for each in sys.argv[1:] if each.endswith(suffix)]:
            compare(paths, peer, unit)
