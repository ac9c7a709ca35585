"""Times `score` beside a transformers pipeline, in English and Japanese, and beside `process`.

Usage: python benchmarks/models.py [--data FOLDER] [--sentences N]
Needs the `train` extra. Every run is a whole process on one thread, and its CPU time counts.
"""

import argparse
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import inputs
from run import Command, cli, peer

from pledgetool.training.recipe import MINI_LM, MULTILINGUAL


def japanese_sentences(data: Path, folder: Path, total: int) -> Path:
    """Sentences of the Kiryu council's speeches, none of which a model learned from."""

    def records():
        for session in sorted((data / "kiryu/archive").iterdir()):
            with gzip.open(session, "rt", encoding="utf-8") as file:
                speeches = " ".join(json.loads(line)["text"] for line in file)
            texts = dict.fromkeys(re.findall(r"(?<![^。\s])[^。\s]{15,120}。", speeches))
            for pos, text in enumerate(texts):
                yield json.dumps({"doc_id": session.name, "pos": pos, "text": text}) + "\n"

    path = folder / "japanese.jsonl"
    path.write_text("".join(islice(records(), total)), encoding="utf-8")
    return path


def cpu_seconds(command: Command) -> float:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=one_thread)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sentences", type=int, default=6000)
    arguments = parser.parse_args()
    print("| Language | `score`, seconds | Pipeline ÷ `score` | With themes ÷ `score` |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for language, make, model in (
            ("English", inputs.manifesto_sentences, MINI_LM),
            ("Japanese", japanese_sentences, MULTILINGUAL),
        ):
            path = make(arguments.data, Path(scratch), arguments.sentences)
            score = cpu_seconds(cli("score", "-j1", path))
            both = cpu_seconds(cli("process", "-j1", "-pspecificity", "-pthemes", path))
            pipeline = cpu_seconds((*peer("transformers", path)[0], model))
            print(f"| {language} | {score:.2f} | {pipeline / score:.1f} | {both / score:.2f} |")


if __name__ == "__main__":
    main()
