"""Measures `pledges` against the model-labelled answers in benchmarks/pledges.

Usage: python benchmarks/pledge_accuracy.py [--data FOLDER] [--only figures|lists|tracker ...]
The answers name each sentence by a hash, so they hold none of the manifestos' words.
"""

import argparse
import csv
import hashlib
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

import pledgetool
from pledgetool.manifesto.pledges.figures import Figures

ANSWERS = Path(__file__).with_name("pledges")


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def key(text: str) -> str:
    return hashlib.sha256(letters(text).encode()).hexdigest()[:10]


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@cache
def sentences(path: Path) -> dict[str, dict]:
    return {key(row["text"]): row for row in pledgetool.process(path, [])}


def figures(data: Path) -> None:
    right, total = Counter(), Counter()
    for answer in table(ANSWERS / "figures.csv"):
        if row := sentences(data / answer["file"]).get(answer["sentence"]):
            read = Figures(row["text"], answer["language"])
            deadline = read.deadline(int(answer["year"]))
            got = [one["value"] for one in read.amounts()], deadline and deadline["year"]
            due = answer["deadline"]
            wanted = (
                list(map(float, answer["amounts"].split())),
                int(due) if due.isdigit() else None,
            )
            total[answer["sample"]] += 1
            right[answer["sample"]] += got == wanted and bool(deadline) == bool(due)
    for sample, count in total.items():
        print(f"figures, sample {sample}: {right[sample]} of the {count} that were found again")


def lists(data: Path) -> None:
    """A row is right if it is the first to have a sentence of a listed pledge."""
    answers = defaultdict(list)
    for answer in table(ANSWERS / "lists.csv"):
        answers[answer["file"], answer["pages"]].append(answer["sentences"].split())
    for (name, pages), wanted in answers.items():
        known = sentences(data / name)
        first, last = map(int, pages.split("-")) if pages else (0, 0)
        pledges = [[letters(known[one]["text"]) for one in keys if one in known] for keys in wanted]
        found, right, again, rows = set(), 0, 0, 0
        for row in pledgetool.pledges(data / name):
            places = [one for one in row["places"] if first <= one.get("page", 0) <= last]
            quotes = [letters(one["text"]) for one in places]
            hits = {
                number
                for number, texts in enumerate(pledges)
                if any(text in quote for text in texts for quote in quotes)
            }
            rows += bool(places)
            right += bool(hits - found)
            again += bool(hits) and hits <= found
            found |= hits
        print(
            f"{name} {pages}: {len(pledges)} pledges, {rows} rows, {again} of them repeats. "
            f"Precision {right / rows:.2f} ({(right + again) / rows:.2f} with those), "
            f"recall {len(found) / len(pledges):.2f}"
        )


def tracker(data: Path) -> None:
    """A commitment and a row match if they share a run of eight words, or one holds the other."""

    def runs(text: str) -> set[str]:
        words = re.findall(r"\w+", text.casefold())
        return {"".join(words[at : at + 8]) for at in range(max(len(words) - 7, 1))}

    listed = [
        row["Commitment"] for row in table(data / "documents/ca_liberal_2025_commitments.csv")
    ]
    rows = pledgetool.pledges(data / "documents/ca_liberal_2025.pdf")
    ours = [" ".join(place["text"] for place in row["places"]) for row in rows]
    for name, own, others in (("commitments", listed, ours), ("rows", ours, listed)):
        whole = letters(" ".join(others))
        matched = sum(any(letters(run) in whole for run in runs(text)) for text in own)
        print(f"tracker: {matched} of {len(own)} {name} are matched")


def main() -> None:
    measures = {measure.__name__: measure for measure in (figures, lists, tracker)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    arguments = parser.parse_args()
    for name in arguments.only:
        measures[name](arguments.data)


if __name__ == "__main__":
    main()
