"""A table with a row for each party's or member's stance on each bill."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.names import member_name
from pledgetool.assembly.tables.bills import vote_of
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import cell_text, meaning, voter_name
from pledgetool.assembly.tables.legend import Entry, entry_for
from pledgetool.assembly.tables.printed import Mark, PublishedVote
from pledgetool.assembly.tables.sections import NAMING, Section, labels, names_bill
from pledgetool.core.files.sources import Source

log = logging.getLogger("pledgetool")

_OF_THE_VOTER = ("party", "member", "stance", "basis", "ayes", "noes", "seats")
_NOT_READ = (None, "other", "seat", "remarks")


def long_votes(
    section: Section, caption: Caption, source: Source, pack: Pack
) -> Iterator[PublishedVote]:
    section = _headed(_stacked(section, pack), caption, source, pack)
    header = section.header[0]
    # Of two columns with one meaning, the later is the fuller: a row's number comes first.
    columns = {name: n for n, name in enumerate(labels(header, pack)) if name not in _NOT_READ}
    if "member" in columns and all(row[columns["member"]].isdecimal() for row in section.body):
        columns["seats"] = columns.pop("member")
    if not columns.keys() & {"party", "member"}:
        names = ", ".join(header)
        cause = f"a votes table needs a party or member column, but its columns are: {names}"
        raise source.error(section.place, cause)
    about = [name for name in columns if name and name not in _OF_THE_VOTER]
    key_of = itemgetter(*(columns[name] for name in about), columns[about[0]])
    own = [columns.get(name) for name in _OF_THE_VOTER]
    votes: dict[tuple[str, ...], PublishedVote] = {}
    counts: dict[PublishedVote, list[tuple[str, str]]] = {}
    guesses = 0
    for row, place in zip(_filled(section, pack), section.places, strict=True):
        party, member, written, basis, ayes, noes, _ = (
            "" if at is None else cell_text(row[at], pack) or "" for at in own
        )
        if (key := key_of(row)) not in votes:
            fields = dict(zip(about, key, strict=False))
            votes[key] = vote_of(fields, source, place, caption, pack, printed=section.drawn)
        vote, entry = votes[key], entry_for(written, caption.legend, pack) if written else None
        if not vote.label:
            raise source.error(place, "names no bill")
        basis = meaning("cell-basis", basis, pack) or ""
        counts.setdefault(vote, []).append((ayes, noes))
        if written and not entry:
            source.bad_record(place, no_stance(written, "stance"))
        elif entry and (party or member):
            guesses += basis == "predicted"
            entry = Entry("unknown") if basis == "predicted" else entry
            who = voter_name(party, pack), member_name(voter_name(member, pack), pack)
            # Our own results, read back, are no surer than they were.
            mark = Mark(who[0] or None, who[1] or None, entry.sense, written, place, entry.words)
            vote.marks.append(mark._replace(basis=basis) if basis else mark)
        elif entry and entry.sense != "unknown":
            source.bad_record(place, "names no party or member")
    if guesses:
        log.info("%s: %d predictions are not taken as votes.", source.name, guesses)
    for vote in votes.values():
        _count(vote, counts[vote], "seats" in columns)
        members = [mark for mark in vote.marks if mark.member and not mark.written.isascii()]
        vote.whole = len(members) >= pack.setting("tables.least_members")
        yield vote


def _stacked(section: Section, pack: Pack) -> Section:
    """A list that is printed in several blocks side by side, as one block."""
    header = section.header[0]
    blocks = labels(header, pack).count("stance")
    width = len(header) // blocks
    if blocks == 1 or header != header[:width] * blocks:
        return section
    starts = range(0, len(header), width)
    body = [row[start : start + width] for start in starts for row in section.body]
    kept = [
        (row, place) for row, place in zip(body, section.places * blocks, strict=True) if any(row)
    ]
    rows, places = map(list, zip(*kept, strict=True))
    return replace(section, header=[header[:width]], body=rows, places=places)


def _headed(section: Section, caption: Caption, source: Source, pack: Pack) -> Section:
    """The table of one bill names it in the heading above."""
    header, heading = section.header[0], caption.heading
    found = labels(header, pack)
    if found.count("stance") > 1:
        raise source.error(section.place, "the table cannot be read: two columns give a stance")
    if {*NAMING} & {*found}:
        return section
    if not names_bill(heading, pack):
        cause = (
            f"a votes table needs a bill or title column, but its columns are: {', '.join(header)}"
        )
        raise source.error(section.place, cause)
    hit = pack.search("title-result", heading)
    added = [hit.match["title"], hit.match["result"]] if hit else [heading, ""]
    body = [[*added, *row] for row in section.body]
    return replace(section, header=[["title", "result", *header]], body=body, drawn=True)


def no_stance(written: str, header: str) -> str:
    return (
        f"{written[:40]!r} under {header} is no stance, and no legend explains it. "
        "Write ○ or for, × or against, abstain, absent or split"
    )


def _filled(section: Section, pack: Pack) -> Iterator[list[str]]:
    dittos = {
        cell
        for cell in set().union(*section.body)
        if len(cell) < 3 and meaning("cell-ditto", cell, pack) is not None
    }
    above = [""] * len(section.header[0])
    for row in section.body:
        if dittos:
            row = [up if cell in dittos else cell for cell, up in zip(row, above, strict=True)]
        yield (above := row)


def _count(vote: PublishedVote, counts: list[tuple[str, str]], has_seats: bool) -> None:
    """The tally is on every row, or else each party's row has its own part of it."""
    if all(ayes.isdecimal() and noes.isdecimal() for ayes, noes in counts):
        parts = set(counts) if len(set(counts)) == 1 and not has_seats else counts
        vote.ayes, vote.noes = (sum(map(int, side)) for side in zip(*parts, strict=True))
