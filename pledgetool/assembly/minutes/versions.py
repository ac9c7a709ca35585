"""Puts a session together from its files, so that each sitting counts once."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from unicodedata import normalize

from pledgetool.assembly.minutes.sittings import PackedSitting, Turns
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.inputs import Session, Utterance

log = logging.getLogger("pledgetool")

_Passages = set[tuple[str, ...]]

_CLAUSE = re.compile(r"\w+")
_CLAUSES_IN_PASSAGE = 3
# Fewer utterances than this can recur in a sitting without being a copy of it.
_SHORTEST_COPY = 3


@dataclass(frozen=True)
class PackedSession:
    """A session's text, in a form that is cheap to send to another process."""

    assembly: str
    name: str
    sittings: Sequence[tuple[PackedSitting, bytes]]

    @property
    def label(self) -> str:
        return " ".join(filter(None, (self.assembly, self.name)))

    def load(self, pack: Pack) -> Session:
        plenary = pack.setting("formats.plenary")

        def when(item: tuple[PackedSitting, bytes]) -> tuple[bool, str, bool, str]:
            # On one day, a committee meets before the plenary that hears its report.
            date, meeting = item[0].date, item[0].meeting
            return date is None, date or "", meeting == plenary, meeting

        utterances: list[Utterance] = []
        for _, day in groupby(sorted(self.sittings, key=when), key=when):
            utterances += _once(self._versions(list(day)), pack)
        return Session(self.assembly, self.name, utterances)

    def _versions(self, day: Sequence[tuple[PackedSitting, bytes]]) -> list[_Version]:
        versions: dict[tuple[str, str], _Version] = {}
        for sitting, data in day:
            version = versions.setdefault((sitting.file, sitting.label), _Version(sitting))
            turns = Turns.unpacked(data)
            shared = self.assembly, self.name, sitting.date, sitting.meeting
            version.orders += turns.orders
            version.utterances += [
                Utterance(*shared, speaker, text, party, sitting.file, place, layout)
                for place, speaker, party, _, layout, text in zip(*turns, strict=True)
            ]
        return sorted(versions.values(), key=lambda version: _natural(version.sitting.file))


@dataclass
class _Version:
    """One file's record of a day's meeting, or of a part of it."""

    sitting: PackedSitting
    utterances: list[Utterance] = field(default_factory=list)
    orders: list[int | None] = field(default_factory=list)

    @property
    def where(self) -> str:
        return f"{self.sitting.file}, {self.utterances[0].place}"

    def passages(self) -> _Passages:
        """Runs of clauses that were said. Single ones are too often the chair's set phrases."""
        said = [each for each in self.utterances if each.speaker] or self.utterances
        text = "".join("".join(each.text for each in said).split())
        clauses = _CLAUSE.findall(normalize("NFKC", text))
        starts = range(max(1, len(clauses) - _CLAUSES_IN_PASSAGE + 1))
        return {tuple(clauses[start : start + _CLAUSES_IN_PASSAGE]) for start in starts}


def _once(versions: list[_Version], pack: Pack) -> list[Utterance]:
    share = pack.setting("formats.same_sitting_share")
    versions = [copy for each in _merge_numbered(versions) for copy in _copies(each, share)]
    if len(versions) == 1:
        return versions[0].utterances
    passages = [version.passages() for version in versions]
    kept: list[int] = []
    longest = max(map(len, passages))

    def merit(at: int) -> tuple[bool, bool, int]:
        # An excerpt of the final version does not displace the whole of a preliminary one.
        excerpt = len(passages[at]) < share * longest
        return excerpt, versions[at].sitting.preliminary, -len(passages[at])

    for at in sorted(range(len(versions)), key=merit):
        same = next((other for other in kept if _same(passages[at], passages[other], share)), None)
        if same is None:
            kept.append(at)
        else:
            message = "%s: this sitting is also in %s, and is counted once, from there"
            log.info(message, versions[at].where, versions[same].where)
    return [utterance for at in sorted(kept) for utterance in versions[at].utterances]


def _merge_numbered(versions: list[_Version]) -> list[_Version]:
    """Pages of a search give a sitting's speeches in any order, some more than once."""
    merged: dict[str, tuple[PackedSitting, dict[int | None, Utterance]]] = {}
    others = []
    for version in versions:
        if version.sitting.numbered:
            _, speeches = merged.setdefault(version.sitting.label, (version.sitting, {}))
            speeches.update(zip(version.orders, version.utterances, strict=True))
        else:
            others.append(version)
    return others + [
        _Version(sitting, [speeches[order] for order in sorted(speeches, key=lambda n: n or 0)])
        for _, (sitting, speeches) in sorted(merged.items())
    ]


def _copies(version: _Version, share: float) -> Iterator[_Version]:
    """Files that were joined can hold one sitting twice in a row."""
    texts = [each.text for each in version.utterances]
    cuts = [0]
    for at in range(len(texts)) if texts.count(texts[0]) > 1 else ():
        if texts[at] == texts[0] and min(at - cuts[-1], len(texts) - at) >= _SHORTEST_COPY:
            cuts.append(at)
    parts = [_Version(version.sitting, version.utterances[a:b]) for a, b in pairwise([*cuts, None])]
    if len(parts) > 1:
        first, *others = (part.passages() for part in parts)
        if all(_same(first, other, share, max) for other in others):
            yield from parts
            return
    yield version


def _same(one: _Passages, other: _Passages, share: float, base: Callable[..., int] = min) -> bool:
    """Whether `share` of the shorter recurs in the other or, with `max`, of the longer."""

    def numbered(passages: _Passages) -> _Passages:
        return {each for each in passages if any(map(str.isnumeric, "".join(each)))}

    def recurs(first: _Passages, second: _Passages) -> bool:
        return len(first & second) >= share * base(len(first), len(second))

    # Votes on different bills can be worded alike but for their numbers.
    return recurs(one, other) and recurs(numbered(one), numbered(other))


def _natural(name: str) -> list[str]:
    """Puts part2 before part10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]
