"""Reads text inputs as one stream of sentences."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pledgetool.core.files.blocks import BULLET, GLYPHS, Block
from pledgetool.core.files.sources import ReadOptions, Source
from pledgetool.core.files.values import plain_value
from pledgetool.core.hooks import Sentence
from pledgetool.core.host import Host
from pledgetool.core.reading import choose_reader, read_records
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import is_missing_code
from pledgetool.manifesto.text.boundaries import sentence_starts
from pledgetool.manifesto.text.documents import LanguageOf, with_languages
from pledgetool.manifesto.text.fields import (
    add_fields,
    set_aside,
    standard_names,
    text_columns,
    warn_of_clashes,
)
from pledgetool.manifesto.text.origins import Attribution, Origin, find_origins, memory_origin
from pledgetool.manifesto.text.plain import text_blocks
from pledgetool.manifesto.text.splitting import Splitter
from pledgetool.manifesto.text.writing import writing_of

SENTENCE_CHARACTERS = 1000
"""A longer record is a document. One with a `pos` or a score may be twice as long."""
DOCUMENT_SENTENCES = 4
"""So is a shorter one with this many sentences, unless they are a slogan."""
SLOGAN_CHARACTERS = 100
_INLINE_LIST = re.compile(rf"[:：]\s*(?:[{GLYPHS}①].+[{GLYPHS}②]|1[.)] .+ 2[.)] )")


def read_sentences(
    sources: list[Source],
    records: Iterable[Mapping[str, Any]],
    options: ReadOptions,
    host: Host,
    *,
    on_empty: Callable[[str], None] | None = None,
) -> Iterator[Sentence]:
    """The sentences of the files, then those of the records held in memory.

    `on_empty` is called with the `doc_id` of each file that has no records.
    """
    stream = _Stream(options)
    for origin in find_origins(sources, options, host):
        if choose_reader(origin.source, host) is None:
            continue
        sentences = stream.read(origin, read_records(origin.source, host))
        if first := next(sentences, None):
            yield first
            yield from sentences
        elif on_empty and not origin.is_results:
            on_empty(origin.fields["doc_id"])
    memory = memory_origin(options)
    yield from stream.read(memory, _numbered(records, memory.source))
    memory.source.report_skipped()


def _numbered(records: Iterable[Any], source: Source) -> Iterator[tuple[str, Row]]:
    for number, record in enumerate(records, 1):
        if isinstance(record, Mapping):
            yield f"record {number}", plain_value(record)
        else:
            source.bad_record(f"record {number}", "is not a mapping of fields")


class _Stream:
    """Turns records into sentences, and remembers what the next one could follow."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.attribution = Attribution()
        self.previous: tuple[str, object] | None = None
        self.lead_in: str | None = None
        self.numbered: tuple[str, int] = ("", 0)
        self.reported: set[str] = set()

    def read(self, origin: Origin, records: Iterable[tuple[str, Row]]) -> Iterator[Sentence]:
        splitter: Splitter | None = None
        source = origin.source
        settled = self.attribution.attribute(origin, self._with_text(source, records))
        for place, row, language_of in with_languages(settled, source):
            text, doc_id, where = row["text"], str(row["doc_id"]), f"{source.name}, {place}"
            if isinstance(text, Block):
                follows = splitter is not None and self.numbered[0] == doc_id
                splitter = splitter or Splitter(source.name)
                pieces = splitter.split(text, language_of(text.text))
                sentences = self._split(row, doc_id, where, pieces, follows)
            elif isinstance(text, str) and _is_document(text, row, language_of):
                pieces = _pieces(text, language_of, where)
                sentences = self._split(row, doc_id, where, pieces, self._follows(row, doc_id))
            else:
                sentences = iter([self._whole(row, doc_id, where, language_of)])
            for sentence in sentences:
                sentence.language = language_of(sentence.text)
                yield sentence

    def _with_text(
        self, source: Source, records: Iterable[tuple[str, Row]]
    ) -> Iterator[tuple[str, Row]]:
        """The good records, each with a `text`."""
        columns: tuple[str, ...] | None = None
        names: dict[str, str] = {}
        for place, row in records:
            if tuple(row) != columns:
                found = self._names(source, place, row, first=columns is None)
                if found is None:
                    continue
                columns, names = tuple(row), found
            if names:
                row = self._renamed(row, names)
            text = row["text"]
            if not (text is None or isinstance(text, str | Block | int | float)):
                source.bad_record(place, f"its text is a {type(text).__name__}, not a string")
                continue
            yield place, row

    def _names(self, source: Source, place: str, row: Row, first: bool) -> dict[str, str] | None:
        columns = list(row)
        found = text_columns(columns, self.options.text_column)
        if len(found) == 1:
            return standard_names(columns) | ({found[0]: "text"} if found != ["text"] else {})
        listed = ", ".join(repr(column[:40]) for column in columns[:30]) or "none"
        wanted = self.options.text_column or "text"
        cause = "more than one field could be the text" if found else f"has no field {wanted!r}"
        cause += f" (its fields: {listed})"
        # In the first record it is the whole file's fault, which skipping would not cure.
        if first and not self.options.skip_bad:
            raise source.error(place, f"{cause}. Name the one with the text with --text-column")
        source.bad_record(place, cause)
        return None

    def _renamed(self, row: Row, names: dict[str, str]) -> Row:
        if "text" in row and "text" in names.values():
            set_aside(row, "text")
            warn_of_clashes({"text"}, self.reported)
        return {names.get(name, name): value for name, value in row.items()}

    def _in_order(self, row: Row) -> bool:
        # The Manifesto Project's files are whole manifestos, in order.
        return self.options.in_order or ("eu_code" in row and row.get("pos") is None)

    def _follows(self, row: Row, doc_id: str) -> bool:
        pos, previous = row.get("pos"), self.previous
        self.previous = (doc_id, pos)
        if previous is None or previous[0] != doc_id:
            return False
        return (type(pos) is int and previous[1] == pos - 1) or self._in_order(row)

    def _whole(self, row: Row, doc_id: str, place: str, language_of: LanguageOf) -> Sentence:
        text = "" if row["text"] is None else str(row["text"])
        # A lead-in and its items are plainly in order, even in rows that have no numbers.
        is_next = self.previous == (doc_id, None) and row.get("pos") is None
        follows = self._follows(row, doc_id)
        listed = self.lead_in and (follows or is_next) and _is_item(text, self.lead_in, language_of)
        lead_in = row.get("lead_in", self.lead_in if listed else None)
        if not listed:
            self.lead_in = text if text.rstrip().endswith((":", "：")) else None
        open_ended = type(row.get("pos")) is int or self._in_order(row)
        lead_in = lead_in if isinstance(lead_in, str) else None
        return Sentence(text, row, doc_id, place, follows, open_ended, lead_in)

    def _split(
        self, record: Row, doc_id: str, place: str, pieces: Iterable[Row], follows: bool
    ) -> Iterator[Sentence]:
        shared = {name: value for name, value in record.items() if name != "text"}
        # A gap in `pos` keeps two records apart for the next command in a pipe, too.
        pos = self.numbered[1] + (not follows) if self.numbered[0] == doc_id else 0
        self.lead_in = None
        for piece in pieces:
            row = dict(shared)
            pos += 1
            if row.get("pos") is None:
                row["pos"] = pos
            found = {name: one for name, one in piece.items() if one is not None or name not in row}
            if clashes := add_fields(row, found):
                warn_of_clashes(clashes, self.reported)
            self.numbered = (doc_id, pos)
            yield Sentence(piece["text"], row, doc_id, place, follows, True, piece["lead_in"])
            follows = True


def _is_item(text: str, lead_in: str, language_of: LanguageOf) -> bool:
    return bool(BULLET.match(text)) or writing_of(language_of(lead_in)).is_bare_item(text, lead_in)


def _pieces(text: str, language_of: LanguageOf, name: str | None = None) -> Iterator[Row]:
    splitter, language = Splitter(name), language_of(text)
    for block in text_blocks(io.StringIO(text, newline=""), language):
        yield from splitter.split(block, language_of(block.text))


def _is_document(text: str, row: Row, language_of: LanguageOf) -> bool:
    one_unit = row.get("pos") is not None or "specificity" in row or "theme" in row
    if (
        "made_by" in row
        or "pledge_id" in row
        or (one_unit and len(text) <= 2 * SENTENCE_CHARACTERS)
    ):
        return False
    if not is_missing_code(row.get("cmp_code")):
        return False
    if len(text) > SENTENCE_CHARACTERS or "\n" in text:
        pieces = _pieces(text, language_of)
        return next(pieces, None) is not None and next(pieces, None) is not None
    if (":" in text or "：" in text) and _INLINE_LIST.search(text):
        return True
    stops = text.count(". ") + text.count("? ") + text.count("! ") + text.count("。")
    return (
        stops + 1 >= DOCUMENT_SENTENCES
        and len(text) > SLOGAN_CHARACTERS
        and len(sentence_starts(text, language_of(text))) + 1 >= DOCUMENT_SENTENCES
    )
