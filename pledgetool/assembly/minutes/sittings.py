"""Reads one input, through the minutes readers, into packed sittings.

A reader gives records with `text`, `speaker`, and whichever of `party`, `assembly`, `session`,
`date` and `meeting` its format has. What is left out is worked out from the text. It may add:

- `transcript`, in place of `speaker` and `text`: printed minutes, to be cut at speaker marks.
  `line` is the number of its first line, and `continues` joins it to the record before.
- `heading`: the sitting's title.
- `sitting`: any value that differs between the sittings of a file.
- `order`: the speech's number in its sitting, by which search results are put together.

A record with only `hits`, as (first, last, total), says which page of a search the file is.
"""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple, cast

from pledgetool.assembly.minutes import identify
from pledgetool.assembly.minutes.transcripts import Record, split_transcript
from pledgetool.assembly.minutes.wraps import layout_cuts, may_be_wrapped
from pledgetool.assembly.packs import Pack, load_pack, pack_for
from pledgetool.assembly.records.canonical import Layout, Printed
from pledgetool.assembly.records.dates import parse_date, session_name
from pledgetool.assembly.records.names import name_key, parse_speaker
from pledgetool.core.errors import blame
from pledgetool.core.files.sources import Source
from pledgetool.core.hooks import Reader
from pledgetool.core.host import Host
from pledgetool.core.reading import choose_reader, read_records
from pledgetool.core.rows import Row

_NAMING = "assembly", "session", "date", "meeting"


@dataclass(slots=True)
class PackedSitting:
    """What the index keeps of a run of utterances from one meeting."""

    file: str
    assembly: str
    session: str | None
    date: str | None
    meeting: str
    label: str
    """Tells it from other sittings in the same file."""
    preliminary: bool
    numbered: bool
    """Its speeches have an `order`, and `label` is the same in every file."""
    surnames: frozenset[str] = frozenset()
    """The first letters of its members' names, where the input does not name the assembly."""
    chair: str = ""
    """Likewise the name of the plenary's first chair."""


class Turns(NamedTuple):
    """A sitting's utterances, column by column."""

    places: Sequence[str]
    speakers: Sequence[str | None]
    parties: Sequence[str | None]
    orders: Sequence[int | None]
    layouts: Sequence[Layout | None]
    texts: Sequence[str]

    def whole(self, at: int, pack: Pack) -> str:
        """The canonical text of one."""
        return Printed(self.texts[at], self.layouts[at], pack).canonical()

    def packed(self) -> bytes:
        # As one UTF-16 string, Japanese is a third smaller and several times quicker to unpack.
        ends = list(accumulate(map(len, self.texts), initial=0))
        text = "".join(self.texts).encode("utf-16", "surrogatepass")
        return pickle.dumps((self[:-1], ends, text))

    @classmethod
    def unpacked(cls, data: bytes) -> Turns:
        columns, ends, encoded = pickle.loads(data)
        text = encoded.decode("utf-16", "surrogatepass")
        return cls._make([*columns, [text[start:end] for start, end in pairwise(ends)]])


@dataclass
class Contents:
    """What an input holds. `hits` and `unspoken` are complete once `sittings` is used up."""

    source: Source
    sittings: Iterable[tuple[PackedSitting, bytes]] = ()
    hits: list[tuple[int, int, int]] = field(default_factory=list)
    unspoken: list[str] = field(default_factory=list)
    """The places of pages on which nobody speaks, such as tables of contents."""
    recognised: bool = False
    """It is empty, or a minutes reader took it. Naming it is no error, even if it holds none."""


@dataclass(frozen=True)
class SittingReader:
    host: Host
    rules: Pack | None = None
    assembly: str | None = None

    def __call__(self, source: Source) -> Contents:
        """The whole of a small file, for a worker to send back."""
        contents = self.stream(source)
        contents.sittings = list(contents.sittings)
        contents.source = replace(source)  # without the bytes that it has cached
        return contents

    def stream(self, source: Source, records: Iterable[Record] | None = None) -> Contents:
        contents = Contents(source)
        contents.sittings = self._sittings(records or self._records(contents), contents)
        return contents

    def _records(self, contents: Contents) -> Iterator[Record]:
        source = contents.source
        if source.is_pipe:
            source.spool()
        if not source.head.strip():
            contents.recognised = True
        elif reader := self._reader(source):
            contents.recognised = True
            with blame(self.host.describe("minutes_readers", reader.name)):
                yield from reader.read(source)
        elif choose_reader(source, self.host):
            yield from _from_general_reader(read_records(source, self.host))

    def _reader(self, source: Source) -> Reader | None:
        name = source.options.input_format
        if name:
            general = name in self.host.readers() and name not in self.host.minutes_readers()
            return None if general else self.host.find("minutes_readers", name)
        for reader in self.host.minutes_readers().values():
            with blame(self.host.describe("minutes_readers", reader.name)):
                if reader.accepts(source):
                    return reader
        return None

    def _sittings(
        self, records: Iterable[Record], contents: Contents
    ) -> Iterator[tuple[PackedSitting, bytes]]:
        source = contents.source
        for _, group in groupby(records, key=_sitting_key):
            run = list(group)
            while run and isinstance(run[0][1].get("hits"), tuple):
                contents.hits.append(run.pop(0)[1]["hits"])
            if not run:
                continue
            shared = run[0][1]
            printed = all(isinstance(row.get("transcript"), str) for _, row in run)
            parts = split_transcript(run, load_pack(self.rules)) if printed else [run]
            earlier = None
            for number, part in enumerate(parts):
                turns = self._turns(part, source)
                if turns.texts and not shared.get("date") and not any(turns.speakers):
                    contents.unspoken.append(turns.places[0])
                elif turns.texts and (sitting := self._name(shared, turns, source, earlier)):
                    sitting.label += f"/{number}"
                    earlier = sitting
                    yield sitting, turns.packed()
        source.report_skipped()

    def _turns(self, records: Sequence[Record], source: Source) -> Turns:
        rows = [row for _, row in records]
        speakers, parties, orders, texts = (
            [row.get(name) for row in rows] for name in ("speaker", "party", "order", "text")
        )
        # Whole columns are checked at once, as a check for each record costs more than reading it.
        if {*map(type, texts)} - {str} or {*map(type, speakers + parties)} - {str, type(None)}:
            return self._turns(list(_usable(records, source)), source)
        pack = load_pack(self.rules)
        nobody = {each for each in {*speakers} if each is None or pack.match_at("no-speaker", each)}
        return Turns(
            [place for place, _ in records],
            [None if speaker in nobody else speaker for speaker in speakers],
            [(party and party.strip()) or None for party in parties],
            orders,
            _layouts(rows, cast(list[str], texts), pack),
            cast(list[str], texts),
        )

    def _name(
        self, shared: Row, turns: Turns, source: Source, earlier: PackedSitting | None
    ) -> PackedSitting | None:
        """`earlier` is the day before in the same transcript, whose title may serve for both."""
        assembly, session, written, meeting = (_text(shared.get(name)) for name in _NAMING)
        assembly = assembly or self.assembly
        pack = self.rules or pack_for(assembly)
        date = parse_date(written, pack) if written else None
        if written and not date:
            for place in turns.places:
                source.bad_record(place, f"{written[:40]!r} is not a date like 2020-03-27")
            return None
        title = _text(shared.get("heading")) or ""
        if session:
            session = session_name(f"{assembly} {session}", pack) or session
        if not (assembly and session and date and meeting):
            text_of = partial(turns.whole, pack=pack)
            clues = identify.find_clues(title, turns.speakers, text_of, pack)
            title = clues.title
            assembly = assembly or identify.find_assembly(
                clues, map(text_of, range(len(turns.texts))), pack
            )
            pack = self.rules or pack_for(assembly)
            meeting = meeting or identify.find_meeting(clues, pack)
            date = date or identify.find_date(clues, pack)
            session = session or identify.find_session(clues, date, pack)
            if earlier:
                assembly, session = assembly or earlier.assembly, session or earlier.session
            else:
                date = date or parse_date(source.stem.replace("_", "-"), pack)
                session = session or session_name(source.stem, pack)
        elif turns.speakers[0] is None:
            title += turns.texts[0][:200]
        preliminary = pack.search("preliminary", f"{title} {Path(source.name).name}") is not None
        numbered = "sitting" in shared and all(type(order) is int for order in turns.orders)
        naming = assembly or "", session, date, meeting
        labels = () if shared.get("assembly") or self.assembly else dict.fromkeys(turns.speakers)
        return PackedSitting(
            source.name,
            *naming,
            str(shared.get("sitting")),
            preliminary,
            numbered,
            *_members(labels, pack),
        )


def _members(labels: Iterable[str | None], pack: Pack) -> tuple[frozenset[str], str]:
    speakers = filter(None, (parse_speaker(label, pack) for label in labels))
    named = [(name_key(s.name, pack), s.role) for s in speakers if s.name and s.role != "official"]
    chair = next((name for name, role in named if role == "chair"), "")
    return frozenset(name[:2] for name, _ in named), chair


def _layouts(rows: Sequence[Row], texts: Sequence[str], pack: Pack) -> Sequence[Layout | None]:
    if rows and isinstance(rows[0].get("layout"), Layout):
        return [row["layout"] for row in rows]
    if may_be_wrapped(texts):
        return [Layout(tuple(cuts)) if cuts else None for cuts in layout_cuts(texts, pack)]
    return [None] * len(texts)


def _sitting_key(record: Record) -> tuple[Any, ...]:
    get = record[1].get
    return get("date"), get("meeting"), get("session"), get("assembly"), get("sitting")


def _text(value: object) -> str | None:
    # A data frame turns whole numbers into floats.
    return None if value is None else str(value).strip().removesuffix(".0") or None


def _usable(records: Iterable[Record], source: Source) -> Iterator[Record]:
    for place, row in records:
        odd = [name for name in ("speaker", "party") if not isinstance(row.get(name), str | None)]
        if not isinstance(row.get("text"), str):
            source.bad_record(place, "has no text")
        elif odd:
            source.bad_record(place, f"its {odd[0]} is not text")
        else:
            kept = {name: row.get(name) and str(row[name]) for name in ("speaker", "party", "text")}
            yield place, kept | {"order": row.get("order")}


def _from_general_reader(records: Iterator[Record]) -> Iterator[Record]:
    """A table with our columns, or a document such as DOCX. Any other table is not minutes."""
    from pledgetool.core.files.blocks import Block

    first = next(records, None)
    if first is None:
        return
    for place, row in chain([first], records):
        row = {name.strip().lower(): value for name, value in row.items()}
        if isinstance(row.get("text"), Block):
            yield place, {"transcript": row["text"].text, "continues": True}
        elif {"speaker", "text"} <= {name.strip().lower() for name in first[1]}:
            yield place, row | {"text": row.get("text") or ""}
        else:
            return
