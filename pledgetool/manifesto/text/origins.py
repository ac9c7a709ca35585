"""Where text comes from: each file's manifesto, party and election."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from pledgetool.core.errors import InputError, UsageError
from pledgetool.core.files.sources import ReadOptions, Source, find_sources
from pledgetool.core.host import Host
from pledgetool.core.reading import read_records, read_table
from pledgetool.core.rows import Row
from pledgetool.manifesto.text.fields import plain_name, whole_number

log = logging.getLogger("pledgetool")

_ABOUT = "party", "year", "date", "country"
_FILE_COLUMNS = "file", "filename", "file_name", "path", "doc_id"
_DATE = re.compile(r"(\d{4})\D(\d\d?)\D(\d\d?)(?:\D.*)?")
_OUR_REPORT = '<meta name="generator" content="pledgetool '


class Origin(NamedTuple):
    source: Source
    fields: Row
    """What its records get, where they do not say otherwise. There is always a `doc_id`."""
    is_results: bool = False
    """It is an earlier run's output, found in a folder."""


def find_origins(sources: Sequence[Source], options: ReadOptions, host: Host) -> list[Origin]:
    """The files to read, with earlier results last, so that they yield to what they came from."""
    given = _given(options)
    table = find_sources([options.manifestos], ReadOptions()) if options.manifestos else []
    kept = []
    for source in sources:
        if source.path and any(one.path and one.path.samefile(source.path) for one in table):
            continue
        saved = _first_saved_row(source, host)
        if saved is None or "text" in saved:
            kept.append((source, saved is not None))
        else:
            log.info("%s is left out: it is an earlier run's output", source.name)
    listed = _listed(table, [source for source, _ in kept], host)
    # Two files that share a stem are not one manifesto.
    stems = Counter(source.stem for source, is_results in kept if not is_results)
    origins = []
    for source, is_results in kept:
        doc_id = source.stem if stems[source.stem] < 2 else source.name
        fields = {"doc_id": doc_id} | given | listed.get(source, {})
        origins.append(Origin(source, fields, is_results))
    return sorted(origins, key=lambda origin: origin.is_results)


def memory_origin(options: ReadOptions) -> Origin:
    return Origin(Source(Path("records"), options), {"doc_id": "records"} | _given(options))


class Attribution:
    """Gives the records of a run their manifestos, each manifesto from one file."""

    def __init__(self) -> None:
        self._first_files: dict[tuple[str, ...], Source] = {}

    def attribute(
        self, origin: Origin, records: Iterable[tuple[str, Row]]
    ) -> Iterator[tuple[str, Row]]:
        """The records have their standard names already."""
        above: Row = {}
        repeated: dict[tuple[str, ...], bool] = {}
        for place, row in records:
            _settle(row, above, origin.fields)
            above = {name: row.get(name) for name in ("doc_id", *_ABOUT)}
            key = str(row["doc_id"]), str(above["party"]), str(above["year"])
            if key not in repeated:
                repeated[key] = self._is_repeat(origin, key)
            if not repeated[key]:
                yield place, row

    def _is_repeat(self, origin: Origin, key: tuple[str, ...]) -> bool:
        # Results that were saved with a party are still those of the file that has none.
        first = self._first_files.get((key[0], "None", "None"))
        first = first or self._first_files.setdefault(key, origin.source)
        if not origin.is_results or first is origin.source or key[0] in ("stdin", "records"):
            return False
        log.info("%s: its %s is left out, as %s has it", origin.source.name, key[0], first.name)
        return True


def _settle(row: Row, above: Row, given: Row) -> None:
    for name in ("pos", "year"):
        if type(row.get(name)) in (str, float):
            row[name] = whole_number(row[name])
    for name in ("doc_id", "party"):
        if type(row.get(name)) is str:
            row[name] = row[name].strip()  # A stray space would make it another manifesto.
    column = _id_column(tuple(row))
    if column and not _is_blank(row[column]):
        row["doc_id"] = row[column]
    elif column and all(_is_blank(row.get(n)) or row[n] == above.get(n) for n in _ABOUT):
        # A merged cell has its value in the first row only.
        row.update({name: value for name, value in above.items() if value is not None})
    for name, value in given.items():
        if _is_blank(row.get(name)):
            row[name] = value


def _is_blank(value: object) -> bool:
    return value is None or value == ""


@lru_cache(maxsize=256)
def _id_column(columns: tuple[str, ...]) -> str | None:
    named = {plain_name(column): column for column in columns}
    return named.get("doc_id") or named.get("manifesto_id")


def is_earlier_report(source: Source) -> bool:
    """It often lies in the folder that it was made from."""
    is_page = source.suffix in (".html", ".htm")
    return source.in_folder and is_page and _OUR_REPORT in source.head_text


def _first_saved_row(source: Source, host: Host) -> Row | None:
    """None unless the file is our own output, lying in a folder of inputs."""
    if not source.in_folder:
        return None
    with suppress(InputError):  # The real reading will report it.
        if is_earlier_report(source):
            return {}
        if source.suffix in (".xlsx", ".parquet") or "made_by" in source.head_text:
            look = Source(source.path, ReadOptions(encoding=source.options.encoding))
            _, row = next(read_records(look, host), ("", {}))
            return row if "pledgetool/" in str(row.get("made_by")) else None
    return None


def _given(options: ReadOptions) -> Row:
    try:
        return _checked({"party": options.party, "year": options.year, "date": options.date})
    except ValueError as error:
        raise UsageError(f"--{error}") from None


def _checked(about: Row) -> Row:
    """Raises ValueError, starting with the field's name."""
    about = {name: one.strip() if isinstance(one, str) else one for name, one in about.items()}
    about = {name: value for name, value in about.items() if not _is_blank(value)}
    if "year" in about:
        about["year"] = whole_number(about["year"])
        if not re.fullmatch(r"[12]\d{3}", str(about["year"])):
            raise ValueError(f"year {about['year']!r} is not a year. Write it with four digits")
    if "date" in about:
        parts = _DATE.fullmatch(str(about["date"]))
        try:
            day = date(*map(int, parts.groups() if parts else "000"))
        except ValueError:
            raise ValueError(f"date {about['date']!r} is not a date like 2024-07-04") from None
        about["date"] = day.isoformat()
        if about.setdefault("year", day.year) != day.year:
            raise ValueError(f"date {day} is not in the year {about['year']}")
    return about


def _listed(tables: Sequence[Source], sources: Sequence[Source], host: Host) -> dict[Source, Row]:
    listed: dict[Source, Row] = {}
    for table in tables:
        for place, cells in read_table(table, host):
            row = {plain_name(name): value for name, value in cells.items()}
            name = next((str(row[c]).strip() for c in _FILE_COLUMNS if row.get(c)), None)
            if name is None:
                raise table.error(place, f"needs a `file`, but has only: {', '.join(cells)}")
            try:
                about = _checked({field: row.get(field) for field in ("doc_id", *_ABOUT)})
            except ValueError as error:
                raise table.error(place, str(error)) from None
            named = [source for source in sources if _is_named(source, name)]
            if len(named) > 1:
                raise table.error(place, f"{name} fits {named[0].name} and {named[1].name}")
            if named and listed.setdefault(named[0], about) != about:
                raise table.error(place, f"{name} is listed twice, differently")
    if tables and (unlisted := [source.name for source in sources if source not in listed]):
        log.warning("%s has no row for %s", tables[0].name, ", ".join(unlisted[:5]))
    return listed


def _is_named(source: Source, name: str) -> bool:
    # macOS stores an accent apart from its letter, and a spreadsheet does not.
    name, stem, path = (normalize("NFC", one) for one in (name, source.stem, source.name))
    parts = Path(name.replace("\\", "/")).parts
    return name == stem or Path(path).absolute().parts[-len(parts) :] == parts
