"""What each mark of a table means: what its legend says, or else what the mark always means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.records.canonical import compact
from pledgetool.assembly.tables.cells import meaning


class Entry(NamedTuple):
    sense: str
    words: str = ""
    tied: bool = False


Legend = Mapping[str, Entry]
"""By `mark_key`. The empty key is an empty cell."""


@lru_cache(maxsize=4096)
def mark_key(written: str, pack: Pack) -> str:
    """What the look-alikes of a mark share."""
    return pack.rewrite("mark-spelling", compact(written))


def entry_for(written: str, legend: Legend, pack: Pack) -> Entry | None:
    key = mark_key(written, pack)
    if key in legend:
        return legend[key]
    sense = meaning("cell-stance", key, pack)
    return Entry(sense) if sense else None


def legend_in(lines: Iterable[str], pack: Pack) -> dict[str, Entry]:
    """A mark that is explained in two ways is unclear."""
    legend: dict[str, Entry] = {}
    for line in lines:
        for key, entry in entries_in(line, pack):
            if legend.setdefault(key, entry).sense != entry.sense:
                legend[key] = Entry("unclear", f"{legend[key].words} / {entry.words}")
    return legend


@lru_cache(maxsize=4096)
def entries_in(line: str, pack: Pack) -> tuple[tuple[str, Entry], ...]:
    clauses = pack.rewrite("legend-break", normalize("NFKC", line)).split("\n")
    return tuple(entry for clause in clauses for entry in _entries(clause, pack))


def _entries(clause: str, pack: Pack) -> Iterator[tuple[str, Entry]]:
    marks = pack.find_all("legend-mark", clause)
    if not marks:
        return
    edges = [0, *(edge for hit in marks for edge in hit.match.span()), len(clause)]
    between = [clause[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    before = [_explained("before", text, pack) for text in between[:-1]]
    after = [_explained("after", text, pack) for text in between[1:]]
    # Read the wrong way round, a legend gives each mark its neighbour's meaning.
    entries = max(after, before, key=lambda each: _fit(marks, each, pack))
    is_whole = len(entries) > 1 and all(entries)
    for hit, entry in zip(marks, entries, strict=True):
        # Words that merely stand beside a mark do not change its side, unless they are a full key.
        usual = meaning("cell-stance", hit.match["mark"], pack)
        if entry and (is_whole or entry.tied or not _changes_side(usual, entry.sense)):
            yield "" if hit.rule.value == "blank" else mark_key(hit.match["mark"], pack), entry


def _changes_side(usual: str | None, sense: str) -> bool:
    return {usual, sense} == {"for", "against"}


def _fit(marks: Sequence[Hit], entries: Sequence[Entry | None], pack: Pack) -> tuple[int, ...]:
    """The marks that are tied to a meaning, that are explained, and that are as usual."""
    usual = (meaning("cell-stance", hit.match["mark"], pack) for hit in marks)
    found = [(each, sense) for each, sense in zip(entries, usual, strict=True) if each]
    tied = sum(each.tied and each.sense != "unclear" for each, _ in found)
    return tied, len(found), sum(each.sense == sense for each, sense in found)


def _explained(side: str, text: str, pack: Pack) -> Entry | None:
    hit = pack.search(f"legend-{side}", text)
    if hit is None:
        return None
    words = "".join(hit.match["words"].split())
    senses = {each.rule.value for each in pack.find_all("legend-meaning", words)}
    if "against" in senses:
        senses -= {"seated"}
    if "unvoted" in senses and len(senses) > 1:  # The others say why there was no vote.
        senses -= {"unvoted"}
    if not senses:
        return Entry("unclear", words) if hit.group("tie") else None
    if len(senses) > 1:
        return Entry("seated" if senses & {"against", "seated"} else "unclear", words)
    return Entry(senses.pop(), words, bool(hit.group("tie")))
