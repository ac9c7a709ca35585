"""Unlabelled text, which the teachers label for the students."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from shipped.material import DATA, LABELS, csv_rows, file_text, json_lines

from pledgetool.training.corpora import read_pool
from pledgetool.training.examples import Example
from pledgetool.training.splits import choose_pool

_RECENT = (
    "uk_green_2024.txt",
    "uk_conservative_2024.txt",
    "ie_pbp_2024.pdf",
    "sg_workers_2025.pdf",
    "uk_labour_2015.md",
)
_SENTENCES_OF = {"de": 11_000, "sv": 5000, "es": 3000}


def english() -> list[Example]:
    """Recent manifestos, runs of older ones, and fictional ones in other countries' styles."""
    recent = read_pool([DATA / "documents" / name for name in _RECENT])
    british = read_pool([DATA / "manifestos" / "uk-1945-2019.jsonl.gz"])
    since_1997 = [one for one in british if one.doc_id[-4:] >= "1997"]
    pool = [*read_pool([LABELS / "passages.csv"]), *recent, *choose_pool(since_1997, 16_000, 0)]
    return [replace(one, language="en") for one in pool]


def european() -> list[Example]:
    """Runs of German, Swedish and Spanish manifestos."""
    return [
        replace(one, language=language)
        for language, size in _SENTENCES_OF.items()
        for one in choose_pool(read_pool([DATA / "europe" / language]), size, 0)
    ]


def japanese() -> list[Example]:
    """Manifestos, and the speeches and bills that pledges are matched with."""
    folder, votes = DATA / "japanese", DATA / "diet" / "votes"
    names = "2025-team-mirai", "2024-tokyo-anno", "member-page.txt"
    titles = {row["title"] for row in csv_rows([votes / "representatives.csv"])} | {
        re.sub(r"^日程第\S+\s|（[^）]*(提出|送付)）", "", row["title"])
        for row in csv_rows([votes / "councillors.csv.gz"])
    }
    minutes = json.loads(file_text("tokyo/minutes-2020/regular.json"))
    speeches = [one.replace("\\n", "\n") for one in _utterances(minutes) if len(one) > 300]
    pool = [
        *read_pool([folder / name for name in names]),
        *_sentences((one["text"] for one in json_lines("diet/debate-speeches.jsonl.gz")), 3000),
        *_sentences((one["text"] for one in json_lines("diet/votes/outlines-2026.jsonl")), 900),
        *_sentences(sorted(titles), 3000),
        *_sentences(speeches, 4000),
    ]
    return [replace(one, language="ja") for one in pool]


def _sentences(passages: Iterable[str], size: int) -> list[Example]:
    sentences = [
        Example(text, str(number), pos)
        for number, passage in enumerate(passages)
        for pos, sentence in enumerate(re.findall(r"[^。\n]+。?", passage))
        if 5 <= len(text := " ".join(sentence.split())) <= 130
    ]
    return choose_pool(sentences, size, 0)


def _utterances(part: Any) -> Iterator[str]:
    if isinstance(part, dict) and "Utterance" in part:
        yield part["Utterance"]
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _utterances(inner)
