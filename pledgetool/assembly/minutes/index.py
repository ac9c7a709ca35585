"""The first pass over minutes, which finds out which inputs hold which session.

Each input is read once. Its sittings wait, packed, in a temporary file, and only their names stay
in memory. So a bad file stops a run before any row is written.
"""

from __future__ import annotations

import logging
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import IO, Any

from pledgetool.assembly.minutes.calendar import assign_sessions
from pledgetool.assembly.minutes.sittings import Contents, PackedSitting, SittingReader
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, load_pack, pack_for
from pledgetool.assembly.records.inputs import Session
from pledgetool.core.errors import InputError
from pledgetool.core.files import limits
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, Source, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.workers import Workers, ordered_map

log = logging.getLogger("pledgetool")

_Entry = tuple[PackedSitting, int, int]
"""A sitting, with its offset and size in the spool."""

# A worker sends back a file whole, so larger ones are streamed in this process instead.
_LARGEST_FOR_WORKER = 4 * limits.MEGABYTE
# Below this, starting workers costs more than they save.
_LEAST_FOR_WORKERS = 2 * limits.MEGABYTE
_FORMATS = (
    "Minutes are JSONL or a table with speaker and text, NTCIR JSON, a reply of the Diet's API, "
    "kaigiroku.net JSON, or HTML, PDF or text with a mark such as ○ before each speaker"
)


def read_sessions(
    inputs: Inputs,
    *,
    rules: PathLike | Pack | None = None,
    assembly: str | None = None,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(jobs=1),
    host: Host | None = None,
) -> Iterator[Session]:
    """The sessions in the inputs, one at a time, by assembly and then by date."""
    pack = load_pack(rules) if rules else None
    reader = SittingReader(host or Host(), pack, assembly)
    with indexed(*resolve_inputs(inputs, read), reader, read, workers) as index:
        for packed in index.sessions():
            yield packed.load(pack or pack_for(packed.assembly))


@dataclass(frozen=True)
class Index:
    spool: IO[bytes]
    entries: Sequence[Sequence[_Entry]]
    """The sittings of each session."""

    def names(self) -> list[tuple[str, str]]:
        """Each session's assembly and name."""
        return [(each[0][0].assembly, each[0][0].session or "") for each in self.entries]

    def session(self, number: int) -> PackedSession:
        sittings = []
        for sitting, offset, size in self.entries[number]:
            self.spool.seek(offset)
            sittings.append((sitting, self.spool.read(size)))
        return PackedSession(sitting.assembly, sitting.session or "", sittings)

    def sessions(self, skip: int = 0) -> Iterator[PackedSession]:
        return map(self.session, range(skip, len(self.entries)))


@contextmanager
def indexed(
    sources: Sequence[Source],
    records: Iterable[Mapping[str, Any]],
    reader: SittingReader,
    read: ReadOptions,
    workers: Workers,
) -> Iterator[Index]:
    """Index files or, if there are none, records held in memory."""
    if sources:
        inputs = _read_all(sources, reader, workers)
    else:
        numbered = ((f"record {number}", dict(row)) for number, row in enumerate(records, 1))
        inputs = iter([reader.stream(Source(Path("records"), read), numbered)])
    with tempfile.TemporaryFile(prefix="pledgetool-") as spool:
        entries: list[_Entry] = []
        seen = []
        for contents in inputs:
            before = len(entries)
            for sitting, data in contents.sittings:
                entries.append((sitting, spool.tell(), len(data)))
                spool.write(data)
            contents.sittings = ()
            seen.append((contents, len(entries) > before))
        _report_left_out(seen)
        _report_missing_pages([contents for contents, _ in seen])
        yield Index(spool, _by_session(entries, reader.rules))


def _read_all(
    sources: Sequence[Source], reader: SittingReader, workers: Workers
) -> Iterator[Contents]:
    sizes = {each: each.path.stat().st_size for each in sources if each.path and not each.is_pipe}
    small = {each: size for each, size in sizes.items() if size <= _LARGEST_FOR_WORKER}
    # A cluster's workers may not see our files.
    local = Workers(jobs=workers.cores if sum(small.values()) >= _LEAST_FOR_WORKERS else 1)
    # Fresh sources, so that the bytes read to tell each file's format are not kept for the run.
    fresh = map(replace, small)
    streamed = (reader.stream(each) for each in sources if each not in small)
    return chain(ordered_map(reader, fresh, local), streamed)


def _report_left_out(seen: Sequence[tuple[Contents, bool]]) -> None:
    strays = [contents for contents, has_minutes in seen if not has_minutes]
    for contents in strays:
        if not (contents.source.in_folder or contents.recognised):
            raise contents.source.error(None, f"holds no minutes. {_FORMATS}")
    names = some([contents.source.name for contents in strays])
    if len(strays) == len(seen):
        raise InputError(f"found no minutes in {names}. {_FORMATS}")
    if strays:
        log.warning("left out, as they hold no minutes: %s", names)
    pages = [
        f"{each.source.name}, {place}" for each, kept in seen if kept for place in each.unspoken
    ]
    if pages:
        log.info("Left out, as they have no date and nobody speaks: %s", some(pages, "; "))


def _report_missing_pages(inputs: Iterable[Contents]) -> None:
    searches: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
    for contents in inputs:
        for first, last, total in contents.hits:
            searches[total].append((first, last, contents.source.name))
    for total, pages in sorted(searches.items()):
        held, missing = len({n for first, last, _ in pages for n in range(first, last + 1)}), 1
        for first, last, _ in sorted(pages):
            missing = max(missing, last + 1) if first <= missing else missing
        if held < total:
            log.warning(
                "%s: only part of the search was saved, %d of its %d records. "
                "Save the next page too, with startRecord=%d",
                *(some(sorted({name for _, _, name in pages})), held, total, missing),
            )


def _by_session(entries: Sequence[_Entry], rules: Pack | None) -> list[list[_Entry]]:
    sittings = [sitting for sitting, _, _ in entries]
    _share_assemblies(sittings)
    councils: dict[tuple[str, str], list[PackedSitting]] = defaultdict(list)
    for sitting in sittings:
        councils[_council(sitting)].append(sitting)
    unplaced = []
    for (assembly, _), own in councils.items():
        unplaced += assign_sessions(own, rules or pack_for(assembly))
    for lacking, outcome in [
        ([each for each in sittings if not each.assembly], "assembly. Name it with --assembly"),
        (unplaced, "session, so their month or the file's name stands in for it"),
        ([each for each in sittings if not each.date], "date. Put it in the file's name"),
    ]:
        if files := sorted({each.file for each in lacking}):
            log.warning("%s: the minutes do not give their %s", some(files), outcome)
    sessions = defaultdict(list)
    for entry in entries:
        sessions[_council(entry[0]), entry[0].session].append(entry)

    def order(key: tuple[tuple[str, str], str | None]) -> tuple[Any, ...]:
        return (
            key[0],
            min((each.date for each, _, _ in sessions[key] if each.date), default=""),
            key,
        )

    return [own for key in sorted(sessions, key=order) for own in _apart(sessions[key])]


def _apart(entries: list[_Entry]) -> list[list[_Entry]]:
    """Two councils that give no name may each have a session of the same name."""
    if entries[0][0].assembly:
        return [entries]
    plenaries = [each for each, _, _ in entries if each.chair]
    others = [{*map(id, council)} for council in _by_members(plenaries)[1:]]
    first = [entry for entry in entries if not any(id(entry[0]) in each for each in others)]
    return [first, *([entry for entry in entries if id(entry[0]) in each] for each in others)]


def _council(sitting: PackedSitting) -> tuple[str, str]:
    """Nameless assemblies in different folders are taken to differ."""
    return sitting.assembly, "" if sitting.assembly else str(Path(sitting.file).parent)


def _share_assemblies(sittings: Sequence[PackedSitting]) -> None:
    """Often only a session's first and last day name the assembly."""
    beside: dict[tuple[Path, str], list[PackedSitting]] = defaultdict(list)
    for sitting in sittings if not all(each.assembly for each in sittings) else ():
        if sitting.session:
            beside[Path(sitting.file).parent, sitting.session].append(sitting)
    for own in beside.values():
        for council in _by_members(own):
            if len(names := {each.assembly for each in council} - {""}) == 1:
                for sitting in council:
                    (sitting.assembly,) = names


def _by_members(sittings: Iterable[PackedSitting]) -> list[list[PackedSitting]]:
    """Sittings are one council's if they share their chair, or half of those who speak."""
    councils: list[tuple[set[str], list[PackedSitting]]] = []
    for sitting in sorted(sittings, key=lambda each: -len(each.surnames)):
        own = sitting.surnames
        same = (
            each
            for each in councils
            if 2 * len(own & each[0]) >= len(own) or sitting.chair in each[0]
        )
        if (council := next(same, None)) is None:
            councils.append(council := (set(), []))
        council[0].update(own, filter(None, [sitting.chair]))
        council[1].append(sitting)
    return [members for _, members in councils]
