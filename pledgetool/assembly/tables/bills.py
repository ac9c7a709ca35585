"""What the cells beside the marks say of a vote: its bill, its day and its result."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.dates import session_name
from pledgetool.assembly.records.numerals import bill_number
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import cell_date, cell_text, meaning
from pledgetool.assembly.tables.printed import PublishedVote
from pledgetool.core.files.sources import Source

Fields = Mapping[str, str]


def vote_of(
    fields: Fields, source: Source, place: str, caption: Caption, pack: Pack, *, printed: bool
) -> PublishedVote:
    """A `printed` table is for people to read, and may put two things in a cell."""

    def text(name: str) -> str | None:
        return cell_text(fields.get(name), pack)

    written = text("date")
    date = written and (cell_date(written, pack) or caption.day(written, pack))
    if written and not date and not (printed and _is_undated(written, pack)):
        raise source.error(place, f"{written[:40]!r} is not a date. Write it like 2020-03-27")
    number, title = text("bill"), text("title")
    if printed:
        number, title = _parted(number, title, pack)
    if number and not title and not any(each.isnumeric() for each in number):
        number, title = None, number
    kind = text("kind") or ""
    about = (
        [text("question")] if "question" in fields else [text("part"), title, number, *kind.split()]
    )
    question = next(
        filter(None, (_question(each, "question" in fields, pack) for each in about)), None
    )
    if question == "amendment" and printed:
        number = _amended(title or "", pack) or number
    series = [*kind.split(), text("proponent") or "", caption.heading] if printed else []
    said = " ".join(filter(None, map(text, ("result", "tally", "method", "remarks"))))
    outcome = text("outcome") or text("result")
    vote = PublishedVote(
        source.name,
        place,
        text("assembly") or caption.assembly,
        _session(text("session") or caption.session or "", pack),
        date or caption.date,
        number and _numbered(number, series, pack),
        title,
        question or "bill",
        meaning("cell-proponent", text("proponent") or (kind if printed else ""), pack),
        meaning("cell-result", text("result"), pack),
        _outcome(outcome or "", pack),
        meaning("cell-method", said, pack),
        meeting=text("meeting") or caption.committee,
        id=text("id"),
        marks_on=meaning("table-direction", said, pack) or caption.marks_on,
        report=meaning("cell-result", text("report"), pack),
    )
    if "stamp" in fields:  # Our own results are told from the bill's side.
        vote.marks_on = "item"
    found = {hit.rule.value for hit in pack.find_every("cell-margin", squeezed(said, pack))}
    if meaning("cell-margin", title, pack) == "special":
        found.add("special")
    vote.unanimous, vote.tie_break = "unanimous" in found, "tie" in found
    vote.special_majority, vote.by_majority = "special" in found, "majority" in found
    if hit := pack.search("cell-tally", squeezed(said.replace(" ", "、"), pack)):
        vote.ayes, vote.noes = int(hit.match["ayes"]), int(hit.match["noes"])
    return vote


def _is_undated(written: str, pack: Pack) -> bool:
    """A remark in place of a date, or a day of no known year."""
    return not any(map(str.isdigit, written)) or meaning("cell-day", written, pack) is not None


def _question(text: str | None, is_its_column: bool, pack: Pack) -> str | None:
    return meaning("cell-question" if is_its_column else "title-question", text, pack)


def _parted(number: str | None, title: str | None, pack: Pack) -> tuple[str | None, str | None]:
    """A number and a title from one cell that holds both."""
    if number and title:
        return number, title
    hit = pack.search("cell-numbered-title", number or title or "")
    return (hit.match["number"], hit.match["title"] or None) if hit else (number, title)


def _amended(title: str, pack: Pack) -> str | None:
    hit = pack.search("title-amends", squeezed(title, pack))
    return hit.match["number"] if hit else None


def _bare(number: str | None, pack: Pack) -> str | None:
    hit = pack.search("cell-bare-number", squeezed(number or "", pack))
    return hit.match["serial"] if hit else None


def _numbered(number: str, kinds: list[str], pack: Pack) -> str | None:
    """A bare number, with the series that a column or a heading gives."""
    if not any(each.isnumeric() for each in number):
        return None
    serial = _bare(number, pack)
    hits = (pack.search("cell-series", squeezed(kind, pack)) for kind in kinds if kind)
    if serial and (hit := next(filter(None, hits), None)):
        number = hit.rule.value.format(serial=serial, **hit.match.groupdict())
    return bill_number(number, pack)


@lru_cache(maxsize=1024)
def _outcome(written: str, pack: Pack) -> str | None:
    return pack.rewrite("outcome-noise", squeezed(written, pack)) or None


@lru_cache(maxsize=1024)
def _session(written: str, pack: Pack) -> str:
    merged = pack.search("cell-separator", written)
    return written if merged else session_name(written, pack) or written
