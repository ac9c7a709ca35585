"""Votes tables in any format and layout, as votes with their marks or as a record for each cell."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pledgetool.assembly.messages import DEFAULT_LANGUAGE
from pledgetool.assembly.notices import some
from pledgetool.assembly.packs import Pack, load_pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.inputs import VoteRecord
from pledgetool.assembly.tables.answer_sheet import answers, is_sheet_row, sheet_bill
from pledgetool.assembly.tables.captions import captioned
from pledgetool.assembly.tables.cells import (
    TableRow,
    cell_text,
    column,
    meaning,
    table_rows,
    table_sources,
    voter_name,
)
from pledgetool.assembly.tables.checksums import checked, checked_vote
from pledgetool.assembly.tables.grids import read_grids, texts_of
from pledgetool.assembly.tables.legend import entry_for
from pledgetool.assembly.tables.long import long_votes, no_stance
from pledgetool.assembly.tables.printed import STANCES, Mark, PublishedVote
from pledgetool.assembly.tables.repeats import of_parts, once_each
from pledgetool.assembly.tables.sections import NAMING, Section, labels, sections
from pledgetool.assembly.tables.wide import WideReader
from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import PathLike, ReadOptions, Source
from pledgetool.core.host import Host
from pledgetool.core.reading import choose_reader
from pledgetool.core.rows import Row

log = logging.getLogger("pledgetool")

Tables = PathLike | Source | Iterable[PathLike | Source]

_PROSE = ("text", "markdown", "docx")


class NoTable(InputError):
    """The file holds no table of votes at all, as against one that cannot be read."""


def read_votes(
    table: Tables,
    host: Host | None = None,
    read: ReadOptions = ReadOptions(),
    rules: PathLike | Pack | None = None,
) -> list[VoteRecord]:
    """The votes in a table, or a folder of them. Cells with no vote, as the chair's, give none."""
    sources, records = table_sources(table, read), []
    for vote in read_published(sources, host or Host(), load_pack(rules)):
        if vote.marks and not (vote.session or vote.date):
            cause = "has no session or date. Add a column for one of them"
            raise InputError(f"{vote.file}, {vote.place}: {cause}")
        about = vote.session, vote.date, vote.bill, vote.title
        more = vote.proponent, vote.result, vote.question, vote.assembly
        records += [
            VoteRecord(*about, mark.sense, mark.party, mark.member, *more)
            for mark in vote.marks
            if mark.sense in STANCES
        ]
    if not records:
        raise InputError(f"{_named(sources)}: holds no votes of a party or member")
    return records


def read_published(
    sources: Sequence[Source], host: Host, pack: Pack, lang: str = DEFAULT_LANGUAGE
) -> list[PublishedVote]:
    """Each vote once, checked against what its table prints beside it."""
    votes: list[PublishedVote] = []
    for source in sources:
        try:
            found = checked(of_parts(_votes_in(source, host, pack)), pack)
        except NoTable as error:
            if not source.in_folder:
                raise
            log.warning("%s (left out)", error)
            continue
        source.report_skipped()
        votes += found
    if not votes:
        raise InputError(f"{_named(sources)}: holds no votes")
    if len(sources) > 1:
        # Another file may give the results that a table's marks were not yet checked against.
        unchecked = {vote for vote in votes if vote.result is None or not vote.marks}
        votes = [checked_vote(v, pack) if v in unchecked else v for v in once_each(votes)]
    for vote in votes:
        if vote.doubt:
            log.warning("%s", vote.warning().worded(lang))
    return votes


def _named(sources: Sequence[Source]) -> str:
    return some([source.name for source in sources])


def _votes_in(source: Source, host: Host, pack: Pack) -> list[PublishedVote]:
    reader = choose_reader(source, host)
    if reader is None:
        return []
    if reader.name in _PROSE:
        raise NoTable(f"{source.name}: is not a table. Give PDF, HTML, CSV, XLSX, Parquet or JSONL")
    rows: Iterator[TableRow] = iter(())
    if not reader.sheets and reader.name not in ("pdf", "html"):
        rows = table_rows(source, host, pack)
        if (first := next(rows, None)) is None:
            return []
        rows = chain([first], rows)
        if is_sheet_row(first):
            return list(map(_of_answer_sheet, rows))
    found = sections(read_grids(source, reader, pack, lambda: map(_flat, rows)), pack)
    votes: list[PublishedVote] = []
    wide = WideReader(source, pack)
    for section, caption in captioned(found, source.stem, pack):
        if meaning("table-other", caption.heading, pack) is not None and not _names_bills(
            section, pack
        ):
            continue
        if section.is_long:
            votes += long_votes(section, caption, source, pack)
        else:
            votes += wide.votes(section, caption)
    if not votes:
        raise _no_table(source, [each for each in found if isinstance(each, Section)], pack)
    if not any(vote.assembly or vote.id for vote in votes) and reader.name in ("pdf", "html"):
        _name_assembly(votes, pack)
    for note in found:
        if isinstance(note, str) and meaning("table-stray", note, pack) is not None:
            log.warning(
                "%s: marks outside any ruled table are not read: %s", source.name, note[:80]
            )
            break
    if wide.unread:
        log.info("%s: no votes are in the columns %s.", source.name, some(list(wide.unread)))
    # As in minutes, a committee's vote counts only on a bill that has no other.
    plenary = None, pack.setting("formats.plenary")
    decided = {(vote.session, vote.label) for vote in votes if vote.meeting in plenary}
    return [v for v in votes if v.meeting in plenary or v.id or (v.session, v.label) not in decided]


def _names_bills(section: Section, pack: Pack) -> bool:
    return any({*NAMING} & {*labels(row, pack)} for row in section.header)


def _name_assembly(votes: Sequence[PublishedVote], pack: Pack) -> None:
    """A council seldom names itself on its own table, but its budgets do."""
    hits = (pack.search("assembly-clue", squeezed(vote.title or "", pack)) for vote in votes)
    names = {f"{hit.match['name']}{hit.rule.value}" for hit in hits if hit}
    for vote in votes if len(names) == 1 else ():
        (vote.assembly,) = names


def _flat(row: TableRow) -> tuple[str, Row]:
    """A record whose `votes` maps voters to stances has a column for each of them."""
    nested = row.fields.get("votes")
    if not isinstance(nested, dict):
        return row.place, row.cells
    return row.place, {
        k: v for k, v in row.cells.items() if column(k, row.pack) and v is not nested
    } | nested


def _no_table(source: Source, found: Sequence[Section], pack: Pack) -> InputError:
    headed = [each for each in found if each.header]
    if not headed:
        hint = ". A table needs ruled lines" * source.head.startswith(b"%PDF")
        cause = f"holds no votes: no table was found in it{hint}"
        return NoTable(f"{source.name}: {cause}")
    section = max(headed, key=lambda each: len(each.header[0]))
    if section.is_long:
        return NoTable(f"{source.name}: holds no votes")
    row = max(section.header, key=lambda row: sum(map(bool, labels(row, pack))))
    lack = "a bill or title column"
    if {*NAMING} & {*labels(row, pack)}:
        lack = "a stance or result column, or a column of marks for each party or member"
    names = ", ".join("".join(text.split())[:30] for text in texts_of(row)[:40])
    cause = f"a votes table needs {lack}, but its columns are: {names}"
    return NoTable(str(source.error(section.place, cause)))


def _of_answer_sheet(row: TableRow) -> PublishedVote:
    bill, pack = sheet_bill(row), row.pack
    about = bill.assembly, bill.session, bill.end, bill.number, bill.title
    vote = PublishedVote(row.source.name, row.place, *about, proponent=bill.proponent, id=bill.id)
    vote.marks_on = "item"
    for party, answer in answers(row).items():
        written = cell_text(answer, pack) or ""
        if entry := entry_for(written, {}, pack):
            vote.marks.append(Mark(voter_name(party, pack), None, entry.sense, written, row.place))
        elif written:
            row.source.bad_record(row.place, no_stance(written, party))
    return vote
