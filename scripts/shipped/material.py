"""The labelled sentences that the shipped models learn from."""

import csv
import gzip
import json
import random
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pledgetool.manifesto.scores.subjects import NO_SUBJECT
from pledgetool.training.corpora import in_order, read_examples, read_label
from pledgetool.training.examples import Example

ROOT = Path(__file__).parents[2]
LABELS, DATA = ROOT / "labels", ROOT.parent / "shared" / "data"
WORDING = tomllib.loads((LABELS / "wording.toml").read_text("utf-8"))

_LABELS = ("level", "testable", "subject", "theme")
_MARKUP = re.compile(r"\*\*|<br ?/?>|\[(?=[^\]]*\]\()|\]\([^)]*\)|\\(?=\W)|\xad\s*")
_CUT_WORD = re.compile(r"(?<=[^\W\d])- ?\r?\n\s*(?!(?:und|oder|och|eller)\b)(?=[a-zåäöüáéíóú])")
_BLANK = re.compile(
    r"(\b(?:[Aa]n?|[Tt]he|[Oo]ur|[Tt]his|next|re-elected|majority) )?\{(party|rival)\}"
)


def first_labels() -> list[Example]:
    """English sentences with a level and a theme."""
    labels, texts = ("level", "theme"), [DATA / "manifestos"]
    examples = read_examples(
        [LABELS / "manifestos.csv", LABELS / "written.csv"], labels, texts=texts
    )
    return [
        replace(one, language="en", testable=False if one.level in (1, 2) else None)
        for one in examples
    ]


def references(folder: str = "references") -> list[Example]:
    """Real sentences with all the labels, in every language."""
    examples = []
    for row in csv_rows(sorted((LABELS / folder).glob("*.csv"))):
        text, lead_in = _referred(row)
        examples.append(_example(row, text, lead_in, row["doc_id"], int(row["pos"])))
    return in_order(examples)


def written(folder: str = "written") -> list[Example]:
    """Written sentences with names filled in, in a random order: context must not overrule them."""
    dice = random.Random(0)
    rows = list(csv_rows(sorted((LABELS / folder).glob("*.csv"))))
    dice.shuffle(rows)
    rows.sort(key=lambda row: row["language"])
    examples = []
    for pos, row in enumerate(rows):
        texts, language = [row["text"], row["lead_in"]], row["language"]
        if "{party}" not in "".join(texts):
            rival = dice.choice(WORDING[language]["rivals"])
            texts = [_filled(text, {"rival": rival}) for text in texts]
        text, lead_in = with_names(texts, language, dice)
        examples.append(_example(row, text, lead_in, "written", pos))
    return examples


def with_names(texts: Sequence[str], language: str, dice: random.Random) -> list[str]:
    """The texts with a party's name for `{party}`, and another's for `{rival}`."""
    names = dict(zip(("party", "rival"), dice.sample(WORDING[language]["parties"], 2), strict=True))
    return [_filled(text, names) for text in texts]


def _filled(text: str, names: dict[str, str]) -> str:
    def fill(blank: re.Match[str]) -> str:
        name = names[blank[2]]
        if blank[1]:
            return blank[1] + name.removeprefix("the ").removesuffix("s")
        return name if blank.start() else name[0].upper() + name[1:]

    return _BLANK.sub(fill, text)


def _example(row: dict[str, str], text: str, lead_in: str, doc_id: str, pos: int) -> Example:
    row = row | {"subject": row["subject"] or NO_SUBJECT}
    labels: dict[str, Any] = {label: read_label(label, row[label]) for label in _LABELS}
    return Example(text, doc_id, pos, lead_in=lead_in or None, language=row["language"], **labels)


def _referred(row: dict[str, str]) -> tuple[str, str]:
    """The text and the lead-in that a row refers to."""
    name = row["file"]
    if row["start"]:
        spans = [(row["start"], row["end"]), (row["lead_start"] or 0, row["lead_end"] or 0)]
        text, lead_in = (_tidy(file_text(name)[int(start) : int(end)]) for start, end in spans)
        return text, lead_in
    return _tidy(_sentences(name)[row["doc_id"] if ".jsonl" in name else "", int(row["pos"])]), ""


def _tidy(text: str) -> str:
    return " ".join(_CUT_WORD.sub("", _MARKUP.sub("", text)).split())


@cache
def _sentences(name: str) -> dict[tuple[str, int], str]:
    if ".jsonl" in name:
        return {(one["doc_id"], one["pos"]): one["text"] for one in json_lines(name)}
    with (DATA / name).open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = [{key.lower(): cell for key, cell in row.items()} for row in csv.DictReader(file)]
    return {("", pos): row.get("sentence") or row["text"] for pos, row in enumerate(rows)}


@cache
def file_text(name: str) -> str:
    content = (DATA / name).read_bytes()
    return (gzip.decompress(content) if name.endswith(".gz") else content).decode()


def json_lines(name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file_text(name).split("\n") if line]


def csv_rows(paths: Iterable[Path]) -> Iterator[dict[str, str]]:
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            yield from csv.DictReader(file)
