"""Sentences, summaries, themes and positions, joined by manifesto for the page."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Inputs, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.codes import SIDES, THEMES
from pledgetool.manifesto.identity import Identity, identified
from pledgetool.manifesto.pledges.api import pledges
from pledgetool.manifesto.positions.api import position
from pledgetool.manifesto.positions.emphasis import salience_rows
from pledgetool.manifesto.positions.manifestos import gather
from pledgetool.manifesto.scores.api import process
from pledgetool.manifesto.scores.saved import counts, has_specificity, has_theme, once_each
from pledgetool.manifesto.text.units import ASIDES
from pledgetool.report.document import Document
from pledgetool.report.inputs import silenced
from pledgetool.report.measures import (
    IDENTITY,
    heading_of,
    levels_by,
    levels_of,
    named,
    position_of,
    salience_of,
    summary_of,
    theme_of,
)
from pledgetool.report.pledges import Comparisons, pledge_of
from pledgetool.report.rows import (
    BadRow,
    Keys,
    Provenance,
    WrongResults,
    over_limit,
    text,
)

log = logging.getLogger("pledgetool")

MOST_SENTENCES = 200_000
_OWNER = "report_manifesto"


class Manifestos:
    """Collects rows. What the inputs leave out is computed from their sentences."""

    def __init__(self, provenance: Provenance, workers: Workers, host: Host) -> None:
        self._provenance, self._workers, self._host = provenance, workers, host
        self._sentences: dict[object, Row] = {}
        self._manifestos: dict[tuple[tuple[str | None, ...], int], Document] = {}
        self._pledges: dict[object, Row] = {}
        self._keys = Keys()
        self._comparisons = Comparisons()
        self._repeats: Counter[object] = Counter()
        self._empty: list[str] = []
        self._disputed = 0

    def __bool__(self) -> bool:
        return bool(self._sentences or self._manifestos or self._pledges or self._comparisons)

    def add_texts(self, inputs: Inputs, read: ReadOptions) -> None:
        rows = self._annotated(inputs, read)
        for row in rows:
            self._add_sentence(row, "texts")
        self._empty += rows.empty_documents

    def add(self, row: Row, origin: object) -> None:
        """A row of any command on manifestos. `origin` tells the inputs apart."""
        if "change" in row and "text" not in row:
            self._comparisons.add(row, origin)
        elif text(row, "pledge_id") and text(row, "text"):
            self._add_pledge(row)
        elif "text" in row:
            levels_of(row)  # A bad score is refused here, where its line is known.
            self._add_sentence(row, origin)
        elif "position" in row or "rile" in row:
            given, found = position_of(row), self._find(row, origin, "position")
            found.position = found.position or given
        elif "theme" in row and "share" in row:
            code = theme_of(row)
            if code and code in THEMES:
                self._find(row, origin, code).themes.setdefault(code, salience_of(row))
        elif "mean" in row and "share_1" in row:
            given, found = summary_of(row), self._find(named(row), origin, "levels")
            found.levels = found.levels or given
        else:
            raise WrongResults(
                "is not a row of score, themes, pledges, compare, position, salience, stance or "
                "link. "
                "For stances and pledges, give the rows, not a matrix or a summary"
            )

    def to_page(self) -> Row:
        parties = self._complete() if self._sentences else []
        self._file_pledges()
        self._list_pledges()
        self._join_summaries()
        for doc_id in self._empty:
            self._find({"doc_id": doc_id}, "empty", "levels")
        if self._disputed:
            log.warning("the inputs differ on %d sentences: the first one stands", self._disputed)
        documents = [
            dict(zip(IDENTITY, identity, strict=True)) | one.to_page()
            for (identity, _), one in self._manifestos.items()
        ]
        _warn_of_codes(documents)
        return {
            "documents": documents,
            "comparisons": self._comparisons.to_page(),
            "rile": SIDES["rile"],
            "parties": parties,
            "themes": {code: theme.name for code, theme in THEMES.items()},
        }

    def _annotated(self, inputs: Inputs, read: ReadOptions) -> Results:
        reuse = {"specificity": has_specificity, "themes": has_theme}
        return process(
            inputs, list(reuse), reuse=reuse, read=read, workers=self._workers, host=self._host
        )

    def _add_sentence(self, row: Row, origin: object) -> None:
        """The results of `score` and of `themes` on one manifesto are its sentences once."""
        same = tuple(text(row, name) for name in (*IDENTITY, "pos", "text"))
        key = same, 0 if row.get("pos") is not None else self._repeat(origin, same)
        earlier = self._sentences.setdefault(key, row)
        if earlier is not row:
            both = {"specificity", "theme"} & earlier.keys() & row.keys()
            self._disputed += any(earlier[name] != row[name] for name in both)
            self._sentences[key] = row | earlier
        if len(self._sentences) > MOST_SENTENCES:
            raise over_limit(MOST_SENTENCES, "sentences")

    def _add_pledge(self, row: Row) -> None:
        pledge_of(row)  # A bad value is refused here, where its line is known.
        self._pledges.setdefault(tuple(text(row, name) for name in (*IDENTITY, "pledge_id")), row)
        if len(self._pledges) > MOST_SENTENCES:
            raise over_limit(MOST_SENTENCES, "pledges")

    def _repeat(self, *key: object) -> int:
        self._repeats[key] += 1
        return self._repeats[key] - 1

    def _find(self, row: Row, origin: object, part: str) -> Document:
        """Rows that look alike in one input, as of two elections in a year, go by their order."""
        identity = tuple(text(row, name) for name in IDENTITY)
        key = identity, self._repeat(origin, part, identity)
        return self._manifestos.setdefault(key, Document())

    def _join_summaries(self) -> None:
        """A summary has only the fields that it is by, so it joins the one manifesto they fit."""
        for key, part in list(self._manifestos.items()):
            named = [(place, value) for place, value in enumerate(key[0]) if value]
            if part.sentences or part.pledges or part.position or part.themes or not named:
                continue
            fits = [
                whole
                for (identity, _), whole in self._manifestos.items()
                if identity != key[0] and all(identity[place] == value for place, value in named)
            ]
            if len(fits) == 1:
                fits[0].levels = fits[0].levels or part.levels
                del self._manifestos[key]

    def _complete(self) -> list[Row]:
        """Fills in what no input gave. Returns the levels of each party's sentences together."""
        with silenced():  # The reading of the files has said all there is to say of them.
            rows = list(self._annotated(list(self._sentences.values()), ReadOptions()))
        found: dict[Identity, Document] = {}
        scores = list(self._file_sentences(rows, found))
        manifestos = list(found.values())
        for (place,), levels in levels_by(scores, ["manifesto"]).items():
            vars(manifestos[place]).update(levels)
        if not all(one.position for one in manifestos):
            self._add_computed(position(rows, explain=True, host=self._host))
        if not all(one.themes for one in manifestos):
            with silenced():
                self._add_computed(row for one in gather(rows) for row in salience_rows(one, 0))
        by_party = levels_by([one for one in scores if one["party"]], ["party", "country"])
        return [
            {"party": party, "country": country, **levels}
            for (party, country), levels in by_party.items()
        ]

    def _file_sentences(self, rows: list[Row], found: dict[Identity, Document]) -> Iterator[Row]:
        places: dict[Identity, int] = {}
        for identity, row in list(identified(once_each(rows), Identity)):
            fields = identity.identity()
            if identity not in found:
                places[identity] = len(found)
                found[identity] = self._find(fields, "sentences", "levels")
            manifesto = found[identity]
            manifesto.rows.append(row)
            if not counts(row):
                if row.get("unit") not in ASIDES:
                    manifesto.sentences.append(heading_of(row))
                continue
            try:
                self._provenance.add(row)
                specificity, level = levels_of(row)
                manifesto.add_sentence(row, specificity, level)
            except BadRow as error:
                raise InputError(f"{row['doc_id']}: {error}") from None
            yield {
                "manifesto": places[identity],
                "party": text(fields, "party"),
                "country": text(fields, "country"),
                "specificity": specificity,
                "level": level,
            }

    def _file_pledges(self) -> None:
        found: dict[Identity, Document] = {}
        for identity, row in list(identified(self._pledges.values(), Identity)):
            if identity not in found:
                found[identity] = self._find(identity.identity(), "pledges", "pledges")
            found[identity].add_pledge(row, self._keys)

    def _list_pledges(self) -> None:
        """For the manifestos whose pledges no input gave."""
        lacking = [one for one in self._manifestos.values() if one.needs_pledges]
        rows = [row | {_OWNER: place} for place, one in enumerate(lacking) for row in one.rows]
        if not rows:
            return
        # A user's own scores may be of a language in which no model finds pledges.
        with silenced(), suppress(InputError):
            for row in pledges(rows, workers=self._workers, host=self._host):
                self._provenance.add(row)
                lacking[row[_OWNER]].add_pledge(row, self._keys)
        for one in lacking:
            if any(row.get("p_testable") is not None for row in one.rows):
                one.pledges = one.pledges or []

    def _add_computed(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._provenance.add(row)
            self.add(row, "computed")


def _warn_of_codes(documents: list[Row]) -> None:
    parties = dict.fromkeys(one["party"] or "" for one in documents)
    if codes := [party for party in parties if party.isdecimal()]:
        log.warning(
            "no input names party %s, so the page shows its code. To name it, give --manifestos "
            "a table with the columns file and party",
            ", ".join(codes[:5]),
        )
