"""Builds the benchmark's inputs from the real data, in a scratch folder."""

import gzip
import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path


def manifesto_sentences(data: Path, folder: Path, total: int) -> Path:
    """The first so many UK sentences. Past the file's end it repeats, under new ids."""

    def lines() -> Iterator[str]:
        for lap in count():
            with gzip.open(data / "manifestos/uk-1945-2019.jsonl.gz", "rt", encoding="utf-8") as uk:
                for record in map(json.loads, uk):
                    record["doc_id"] += f"_{lap}"
                    yield json.dumps(record) + "\n"

    path = folder / f"sentences-{total}.jsonl"
    if not path.exists():
        with path.open("w", encoding="utf-8") as file:
            file.writelines(islice(lines(), total))
    return path


def tenth_of_archive(data: Path, folder: Path) -> Path:
    """Every tenth session of the Kiryu archive."""
    tenth = folder / "tenth"
    tenth.mkdir(exist_ok=True)
    for session in sorted((data / "kiryu/archive").iterdir())[3::10]:
        (tenth / session.name).write_bytes(session.read_bytes())
    return tenth


def decades_of_ntcir(data: Path, folder: Path) -> Path:
    """One NTCIR file of 100 MB: Tokyo's sittings of 2020, as forty different years."""
    from kanjize import number2kanji

    text = (data / "tokyo/minutes-2020/regular.json").read_text(encoding="utf-8")
    sittings = text.strip().removeprefix("[").removesuffix("]")
    path = folder / "decades.json"
    with path.open("w", encoding="utf-8") as file:
        for year in range(2, 42):
            moved = sittings.replace("令和二年", f"令和{number2kanji(year)}年")
            for printed in ('"2020/', "/2020-"):
                moved = moved.replace(printed, printed.replace("2020", str(2018 + year)))
            file.write(("[" if year == 2 else ",") + moved)
        file.write("]")
    return path


def two_long_manifestos(data: Path, folder: Path) -> list[Path]:
    """The first and the last 5,000 UK sentences since 2015, each as one manifesto."""
    with gzip.open(data / "manifestos/uk-1945-2019.jsonl.gz", "rt", encoding="utf-8") as uk:
        texts = [one["text"] for one in map(json.loads, uk) if one["year"] >= 2015]
    sides = {folder / "old.jsonl": texts[:5000], folder / "new.jsonl": texts[-5000:]}
    for path, own in sides.items():
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in own))
    return list(sides)
