"""What a user would run instead of pledgetool, and the floor of only reading the input.

Usage: python benchmarks/peers.py PEER PATH [MODEL]
"""

import gzip
import json
import sys
from pathlib import Path


def transformers(path: Path, model: str = "sentence-transformers/all-MiniLM-L6-v2") -> None:
    """A classifier of MiniLM's size. Its head is untrained, which does not change its speed."""
    from transformers import pipeline

    classify = pipeline("text-classification", model, device=-1)
    with path.open(encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    for result in classify(texts, batch_size=32, truncation=True):
        print(json.dumps(result))


def decode(path: Path) -> None:
    """Unpack and JSON-decode, with the standard library."""
    for file in sorted(path.iterdir()) if path.is_dir() else [path]:
        with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as text:
            if file.suffix == ".json":
                json.load(text)
            else:
                for line in text:
                    json.loads(line)


if __name__ == "__main__":
    {"transformers": transformers, "decode": decode}[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
