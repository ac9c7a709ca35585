"""Sentences, summaries, themes and positions, joined by manifesto for the page."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from pledgetool.core.errors import InputError
from pledgetool.core.files.sources import Inputs, ReadOptions
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers
from pledgetool.manifesto.codes import THEMES, read_code
from pledgetool.manifesto.identity import Identity, identified
from pledgetool.manifesto.positions.api import position, salience
from pledgetool.manifesto.scores.api import process
from pledgetool.manifesto.scores.saved import counts, has_specificity, has_theme, once_each
from pledgetool.manifesto.scores.summary import LEVELS, summarize
from pledgetool.report.inputs import silenced
from pledgetool.report.rows import (
    BadRow,
    Provenance,
    WrongResults,
    number,
    objects,
    over_limit,
    text,
)

log = logging.getLogger("pledgetool")

MOST_SENTENCES = 200_000
PULLS_SHOWN = 8
_IDENTITY = "doc_id", "party", "year", "country"
_MEASURES = "position", "economic", "social", "rile"


@dataclass
class _Manifesto:
    sentences: list[list[object]] = field(default_factory=list)
    levels: Row | None = None
    position: Row | None = None
    themes: dict[str, Row] = field(default_factory=dict)


class Manifestos:
    """Collects rows. What the inputs leave out is computed from their sentences."""

    def __init__(self, provenance: Provenance, workers: Workers, host: Host) -> None:
        self._provenance, self._workers, self._host = provenance, workers, host
        self._sentences: dict[object, Row] = {}
        self._manifestos: dict[tuple[tuple[str | None, ...], int], _Manifesto] = {}
        self._repeats: Counter[object] = Counter()
        self._empty: list[str] = []
        self._disputed = 0

    def __bool__(self) -> bool:
        return bool(self._sentences or self._manifestos)

    def add_texts(self, inputs: Inputs, read: ReadOptions) -> None:
        rows = self._annotated(inputs, read)
        for row in rows:
            self._add_sentence(row, "texts")
        self._empty += rows.empty_documents

    def add(self, row: Row, origin: object) -> None:
        """A row of any command on manifestos. `origin` tells the inputs apart."""
        if "text" in row:
            _levels_of(row)  # A bad score is refused here, where its line is known.
            self._add_sentence(row, origin)
        elif "position" in row or "rile" in row:
            given, found = _position(row), self._find(row, origin, "position")
            found.position = found.position or given
        elif "theme" in row and "share" in row:
            code = _theme(row)
            if code and code in THEMES:
                self._find(row, origin, code).themes.setdefault(code, _salience(row))
        elif "mean" in row and "share_1" in row:
            given, found = _summary(row), self._find(_named(row), origin, "levels")
            found.levels = found.levels or given
        else:
            raise WrongResults(
                "is not a row of score, themes, position, salience or stance. "
                "For stances, give the rows themselves rather than a matrix"
            )

    def to_page(self) -> Row:
        parties = self._complete() if self._sentences else []
        self._join_summaries()
        for doc_id in self._empty:
            self._find({"doc_id": doc_id}, "empty", "levels")
        if self._disputed:
            log.warning("the inputs differ on %d sentences: the first one stands", self._disputed)
        return {
            "documents": [
                dict(zip(_IDENTITY, identity, strict=True))
                | vars(one)
                | {"themes": {code: row for code, row in one.themes.items() if row["sentences"]}}
                for (identity, _), one in self._manifestos.items()
            ],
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
        same = tuple(text(row, name) for name in (*_IDENTITY, "pos", "text"))
        key = same, 0 if row.get("pos") is not None else self._repeat(origin, same)
        earlier = self._sentences.setdefault(key, row)
        if earlier is not row:
            both = {"specificity", "theme"} & earlier.keys() & row.keys()
            self._disputed += any(earlier[name] != row[name] for name in both)
            self._sentences[key] = row | earlier
        if len(self._sentences) > MOST_SENTENCES:
            raise over_limit(MOST_SENTENCES, "sentences")

    def _repeat(self, *key: object) -> int:
        self._repeats[key] += 1
        return self._repeats[key] - 1

    def _find(self, row: Row, origin: object, part: str) -> _Manifesto:
        """Rows that look alike in one input, as of two elections in a year, go by their order."""
        identity = tuple(text(row, name) for name in _IDENTITY)
        key = identity, self._repeat(origin, part, identity)
        return self._manifestos.setdefault(key, _Manifesto())

    def _join_summaries(self) -> None:
        """A summary has only the fields that it is by, so it joins the one manifesto they fit."""
        for key, part in list(self._manifestos.items()):
            named = [(place, value) for place, value in enumerate(key[0]) if value]
            if part.sentences or part.position or part.themes or not named:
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
        rows = list(self._annotated(list(self._sentences.values()), ReadOptions()))
        found: dict[int, _Manifesto] = {}
        scores = list(self._file_sentences(rows, found))
        for summary in summarize(scores, ["manifesto"]):
            found[summary["manifesto"]].levels = _summary(summary)
        if not all(one.position for one in found.values()):
            self._add_computed(position(rows, explain=True, host=self._host))
        if not all(one.themes for one in found.values()):
            with silenced():
                self._add_computed(salience(rows, draws=0, host=self._host))
        return [
            {"party": row["party"], "country": row["country"], "levels": _summary(row)}
            for row in summarize((one for one in scores if one["party"]), ["party", "country"])
        ]

    def _file_sentences(self, rows: list[Row], found: dict[int, _Manifesto]) -> Iterator[Row]:
        for manifesto, row in list(identified(once_each(rows), Identity)):
            if not counts(row):
                continue
            identity = manifesto.identity()
            if id(manifesto) not in found:
                found[id(manifesto)] = self._find(identity, "sentences", "levels")
            try:
                self._provenance.add(row)
                specificity, level = _levels_of(row)
                found[id(manifesto)].sentences.append(_sentence(row, specificity, level))
            except BadRow as error:
                raise InputError(f"{row['doc_id']}: {error}") from None
            yield {
                "manifesto": id(manifesto),
                "party": text(identity, "party"),
                "country": text(identity, "country"),
                "specificity": specificity,
                "level": level,
            }

    def _add_computed(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._provenance.add(row)
            self.add(row, "computed")


def _levels_of(row: Row) -> tuple[float | None, int | None]:
    specificity, level = (number(row, name, 1, LEVELS[-1]) for name in ("specificity", "level"))
    return (None, None) if specificity is None else (specificity, round(level or specificity))


def _theme(row: Row) -> str | None:
    try:
        return read_code(row.get("theme"), "", "theme")
    except InputError as error:
        raise BadRow(str(error).removeprefix(": ")) from None


def _sentence(row: Row, specificity: float | None, level: int | None) -> list[object]:
    """In the order that `readSentence` in reader.js takes it apart."""
    coded = read_code(row.get("cmp_code"), str(row["doc_id"]))
    theme = coded or _theme(row)
    fields = [
        text(row, "text") or "",
        level,
        specificity and round(specificity, 2),
        theme if theme in THEMES else None,
        text(row, "page"),
        text(row, "unit"),
        text(row, "lead_in"),
        None if level else text(row, "reason"),
    ]
    while fields[-1] is None:
        fields.pop()
    return list(fields)


def _estimate(row: Row, name: str) -> Row | None:
    value, low, high = (number(row, name + ending) for ending in ("", "_low", "_high"))
    return None if value is None else {"value": value, "low": low, "high": high}


def _named(summary: Row) -> Row:
    """A summary by other fields, such as `section`, goes by their values."""
    groups = list(takewhile(lambda name: name != "sentences", summary))
    if set(groups) <= {*_IDENTITY}:
        return summary
    return {"doc_id": ", ".join(str(summary[name]) for name in groups if summary[name])}


def _summary(row: Row) -> Row:
    return {
        "sentences": number(row, "sentences", 0) or 0,
        "unscored": number(row, "unscored", 0) or 0,
        "mean": _estimate(row, "mean"),
        "shares": [number(row, f"share_{level}", 0, 1) or 0 for level in LEVELS],
    }


def _salience(row: Row) -> Row:
    share = number(row, "share", 0, 1) or 0
    return {
        "sentences": number(row, "sentences", 0) if "sentences" in row else share,
        "specificity": number(row, "specificity_weight", 1, LEVELS[-1]),
    }


def _position(row: Row) -> Row:
    pulls = [{"theme": _theme(one), "pull": number(one, "pull")} for one in objects(row, "themes")]
    return {
        **{name: _estimate(row, name) for name in _MEASURES},
        "predicted_share": number(row, "predicted_share", 0, 1),
        "note": text(row, "note"),
        "pulls": pulls[:PULLS_SHOWN],
    }
