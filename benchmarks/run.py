"""Times every command and API call beside its peer, in one run, and prints Markdown tables.

Usage: python benchmarks/run.py [--data FOLDER] [--only GROUP ...]
Needs the `train` extra, for the transformers peer.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import inputs

# Short runs are noisy, so they are repeated for this long and the fastest counts.
REPEAT_SECONDS = 3

Command = tuple[str | Path, ...]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Case:
    name: str
    ours: Command
    peer_name: str
    peers: tuple[Command, ...]
    """Their times are added up."""


@cache
def measure(command: Command) -> Timing:
    """Wall time of the whole process, and the peak memory of its largest process."""
    timings: list[Timing] = []
    while sum(timing.seconds for timing in timings) < REPEAT_SECONDS and len(timings) < 10:
        with tempfile.TemporaryFile() as errors:
            began = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            timings.append(Timing(time.perf_counter() - began, usage.ru_maxrss / 1024))
            if status:
                errors.seek(0)
                sys.exit(f"{command} failed:\n{errors.read().decode()}")
    return min(timings, key=lambda timing: timing.seconds)


def cli(*arguments: str | Path) -> Command:
    return (Path(sys.executable).with_name("pledgetool"), *arguments)


def api(function: str, path: Path, keywords: str = "") -> Command:
    call = f"for _ in pledgetool.{function}({str(path)!r}, {keywords}): pass"
    return (sys.executable, "-c", f"import pledgetool\n{call}")


def peer(name: str, path: Path) -> tuple[Command]:
    return ((sys.executable, Path(__file__).with_name("peers.py"), name, path),)


def start_up(data: Path, scratch: Path) -> Iterator[Case]:
    python = ((sys.executable, "-c", "pass"),)
    one = inputs.manifesto_sentences(data, scratch, 1)
    for arguments in (["--help"], ["plugins"], ["rules", "list"], ["rules", "test"]):
        yield Case(f"`{' '.join(arguments)}`", cli(*arguments), "bare Python", python)
    yield Case("`score`, one sentence", cli("score", one), "pipeline", peer("transformers", one))


def sentences(data: Path, scratch: Path) -> Iterator[Case]:
    for total in (500, 20_000):
        path = inputs.manifesto_sentences(data, scratch, total)
        pipeline = peer("transformers", path)
        for name in ("score", "themes"):
            yield Case(f"`{name}`, {total:,} sentences", cli(name, path), "pipeline", pipeline)
            yield Case(f"API `{name}`, {total:,}", api(name, path), "pipeline", pipeline)


def politics(data: Path, scratch: Path) -> Iterator[Case]:
    for total in (500, 77_600):
        path = inputs.manifesto_sentences(data, scratch, total)
        both = "`score` + `themes`", (cli("score", path), cli("themes", path))
        for name in ("position", "salience"):
            yield Case(f"`{name}`, {total:,} sentences", cli(name, path), *both)
            yield Case(f"API `{name}`, {total:,}", api(name, path), *both)


def documents(data: Path, scratch: Path) -> Iterator[Case]:
    path = inputs.manifesto_sentences(data, scratch, 20_000)
    plain = "plain `score`", (cli("score", path),)
    yield Case("`score --summary`, 20,000", cli("score", "--summary", path), *plain)
    for name in ("out.csv", "out.xlsx", "out.parquet"):
        yield Case(f"`score -o {name}`, 20,000", cli("score", path, "-o", scratch / name), *plain)
    both = "`score` + `themes`", (cli("score", path), cli("themes", path))
    yield Case("`report`, 20,000", cli("report", path, "-o", scratch / "out.html"), *both)
    pdf = data / "documents/uk_conservative_2024.pdf"
    text = (cli("score", pdf.with_suffix(".txt")),)
    yield Case("`score`, a PDF", cli("score", pdf), "its text", text)


def pledges(data: Path, scratch: Path) -> Iterator[Case]:
    for name in ("documents/ca_liberal_2021.pdf", "japanese/2025-team-mirai"):
        plain = "`score`", (cli("score", data / name),)
        yield Case(f"`pledges`, {name}", cli("pledges", data / name), *plain)
        yield Case(f"API `pledges`, {name}", api("pledges", data / name), *plain)
    sides = inputs.two_long_manifestos(data, scratch)
    both = "`score` of each", tuple(cli("score", side) for side in sides)
    yield Case("`pledges`, 5,000", cli("pledges", sides[0]), "`score`", both[1][:1])
    yield Case("`compare`, 5,000 each", cli("compare", *sides), *both)


def stances(data: Path, scratch: Path) -> Iterator[Case]:
    for size, path in (
        ("one session", data / "kiryu/minutes/r4-1-teireikai.jsonl"),
        ("89 sessions", data / "kiryu/archive"),
    ):
        floor = "decoding", peer("decode", path)
        yield Case(f"`stance --by member`, {size}", cli("stance", "--by=member", path), *floor)
        yield Case(f"API `stance`, {size}", api("stance", path, "by='member'"), *floor)
    path = inputs.decades_of_ntcir(data, scratch)
    yield Case("`stance`, 100 MB NTCIR file", cli("stance", path), "decoding", peer("decode", path))
    minutes, votes = data / "kiryu/minutes", data / "kiryu/votes.csv"
    plain = "plain `stance`", (cli("stance", "--by=member", minutes),)
    for name, option in (("stance", "--history"), ("eval stance", "--gold")):
        ours = cli(*name.split(), "--by=member", minutes, option, votes)
        yield Case(f"`{name} {option}`, 13 sessions", ours, *plain)
    yield Case("`rules coverage`, 13 sessions", cli("rules", "coverage", minutes), *plain)


def growth(data: Path, scratch: Path) -> Iterator[Case]:
    tenth = (cli("stance", "--by=member", inputs.tenth_of_archive(data, scratch)),)
    whole = cli("stance", "--by=member", data / "kiryu/archive")
    yield Case("`stance --by member`, 89 sessions", whole, "a tenth", tenth)
    small, large = (inputs.manifesto_sentences(data, scratch, n) for n in (20_000, 200_000))
    yield Case("`score`, 200,000 sentences", cli("score", large), "a tenth", (cli("score", small),))


GROUPS: dict[str, Callable[[Path, Path], Iterator[Case]]] = {
    group.__name__: group
    for group in (start_up, sentences, politics, documents, pledges, stances, growth)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    arguments = parser.parse_args()
    print("| Run | Seconds | MB | Peer | Peer's seconds | Our time ÷ peer's |")
    print("|---|--:|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for group in arguments.only:
            for case in GROUPS[group](arguments.data, Path(scratch)):
                ours = measure(case.ours)
                theirs = sum(measure(command).seconds for command in case.peers)
                ratio = ours.seconds / theirs
                shown = f"{ratio:.2f}" if ratio > 0.5 else f"1/{1 / ratio:.1f}"
                print(
                    f"| {case.name} | {ours.seconds:.2f} | {ours.megabytes:.0f} "
                    f"| {case.peer_name} | {theirs:.2f} | {shown} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
