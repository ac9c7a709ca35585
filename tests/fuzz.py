"""Damages our own samples at random. Each must give a result or a clear error, and quickly.

Usage: python tests/fuzz.py TARGET SECONDS [SEED]
The test suite runs a few cases of each target.
"""

import json
import logging
import random
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path

from assembly.minutes import samples
from core.files.test_document_readers import DOCUMENTS
from core.files.test_table_readers import SAME

import pledgetool
from pledgetool.core.errors import InputError, RuleError
from pledgetool.core.files.sources import Source
from pledgetool.manifesto.text.sentences import read_sentences

ROOT = Path(__file__).parent.parent
HOST = pledgetool.Host()
SLOW_SECONDS = 2
PIECES = [
    *'"\n\r\f\t,;{}[]<>()-9.=&~^\\\0　○（）、。「」第号〇十百外',
    *[
        "",
        "から",
        "まで",
        "を除く",
        "及び",
        "に反対",
        "に賛成",
        "修正案",
        "令和",
        "9" * 30,
        "1e999",
    ],
    *["（" * 300, "第1号、" * 200, "あ" * 2000, " " * 500, "null", "true", "[]", "{}", "\\ud800"],
]


def damaged(text, chance):
    """Inserts, overwrites, cuts and repeats, in text or in bytes."""
    for _ in range(chance.choice([1, 1, 2, 5, 20])):
        at, other = (chance.randrange(len(text) + 1) for _ in range(2))
        piece = chance.choice(PIECES)
        if isinstance(text, bytes):
            piece = chance.choice([piece.encode(), chance.randbytes(1)])
        piece = chance.choice([piece, text[other : other + chance.choice([3, 15, 80])]])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 5, 40]) :]
    return text


@cache
def sample(name):
    return (ROOT / name).read_text(encoding="utf-8")


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def documents(chance, folder):
    name, content = chance.choice(list((SAME | DOCUMENTS).items()))
    source = Source(save(folder / name, damaged(content, chance)))
    for sentence in read_sentences([source], (), source.options, HOST):
        json.dumps(sentence.fields, ensure_ascii=False).encode()


def minutes_files(chance, folder):
    name, content = chance.choice(
        [
            ("minutes.txt", samples.printed()),
            ("minutes.jsonl", samples.jsonl(samples.records())),
            ("ntcir.json", samples.ntcir(samples.ntcir_sitting())),
            ("kaigiroku.json", samples.kaigiroku()),
            ("page.html", samples.dbsearch()),
            ("diet.xml", samples.diet_xml("meeting")),
            ("diet.json", samples.diet_reply("speech")),
            ("votes.csv", sample("examples/votes.csv")),
            ("members.csv", sample("examples/members.csv")),
        ]
    )
    if isinstance(content, dict | list):
        content = json.dumps(content, ensure_ascii=False)
    path = save(folder / name, damaged(content, chance))
    if table := {"votes.csv": pledgetool.read_votes, "members.csv": pledgetool.read_roster}.get(
        name
    ):
        table(path, HOST)
    else:
        list(pledgetool.read_sessions(path, host=HOST))


def proceedings(chance, folder):
    name = chance.choice(["minutes/2025-03-21-plenary.txt", "new-council/minutes.txt"])
    path = save(folder / "minutes.txt", damaged(sample(f"examples/{name}"), chance))
    options = {"by": chance.choice(["party", "member"]), "guess": chance.random() < 0.5}
    rows = list(pledgetool.stance(path, explain=True, host=HOST, **options))
    said = [
        one.text for each in pledgetool.read_sessions(path, host=HOST) for one in each.utterances
    ]
    for quote in {item["quote"] for row in rows for item in row["evidence"]}:
        assert any(quote in text for text in said), quote
    assert all(row["evidence"] for row in rows if row["basis"] in ("recorded", "stated"))


def rule_files(chance, folder):
    if chance.random() < 0.5:
        path = save(folder / "rules.psl", damaged(sample("rules/ideology/position.psl"), chance))
        coded = [
            {"doc_id": party, "party": party, "year": 2030, "text": "", "cmp_code": code}
            for party, code in [("Ash", "504"), ("Elm", "401")]
        ]
        list(pledgetool.position(coded, rules=path, draws=0, host=HOST))
    else:
        pack = chance.choice(["examples/packs/takasago.toml", "rules/tokyo/habits.toml"])
        path = save(folder / "pack.toml", damaged(sample(pack), chance))
        list(pledgetool.stance(ROOT / "examples/new-council/minutes.txt", rules=path, host=HOST))


TARGETS = {each.__name__: each for each in (documents, minutes_files, proceedings, rule_files)}


def main(target, seconds, seed=0):
    logging.disable()
    faults, first, seed = set(), int(seed), int(seed)
    with tempfile.TemporaryDirectory() as folder:
        while (began := time.process_time()) < float(seconds):
            try:
                with suppress(InputError, RuleError):
                    TARGETS[target](random.Random(seed), Path(folder))
                assert time.process_time() - began < SLOW_SECONDS, "slow"
            except Exception as error:
                cause = error.__cause__ or error
                place = str(traceback.extract_tb(cause.__traceback__)[-1])
                if place not in faults:
                    faults.add(place)
                    print(f"seed {seed}: {cause!r:.200} at {place}", flush=True)
            seed += 1
    print(f"{target}: {seed - first} cases, {len(faults)} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
