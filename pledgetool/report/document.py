"""All that the inputs say of one manifesto."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import read_code
from pledgetool.report.measures import pledge_level_of, sentence_of, theme_of
from pledgetool.report.pledges import pledge_of
from pledgetool.report.rows import Keys, number, text

_SAMPLES = 2


@dataclass
class Document:
    sentences: list[list[object]] = field(default_factory=list)
    levels: Row | None = None
    pledge_level: Row | None = None
    pledges: list[Row] | None = None
    position: Row | None = None
    themes: dict[str, Row] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    """As they were read, headings and all."""
    places: dict[str | None, int] = field(default_factory=dict)
    """Where in `sentences` each `pos` is."""
    by_theme: dict[str, list[tuple[bool, float, int]]] = field(default_factory=dict)
    """Each theme's sentences. Sorted, its surest pledges come first, to stand for it."""
    languages: Counter[str | None] = field(default_factory=Counter)

    def add_sentence(self, row: Row, specificity: float | None, level: int | None) -> None:
        theme = read_code(row.get("cmp_code"), str(row["doc_id"])) or theme_of(row)
        if theme:
            sureness = number(row, "p_theme", 0, 1) or 1
            self.by_theme.setdefault(theme, []).append((level == 1, -sureness, len(self.sentences)))
        if pos := text(row, "pos"):
            self.places[pos] = len(self.sentences)
        self.sentences.append(sentence_of(row, specificity, level, theme))
        self.languages[text(row, "language")] += 1

    def add_pledge(self, row: Row, keys: Keys) -> None:
        pledge = pledge_of(row)
        pledge |= {
            "key": keys.unique(pledge["pledge_id"]),
            "place": self.places.get(text(row, "pos")),
        }
        self.pledges = self.pledges or []
        self.pledges.append(pledge)
        self.languages[text(row, "language")] += 1

    @property
    def needs_pledges(self) -> bool:
        return self.pledges is None and bool(self.levels and self.levels["sentences"])

    def to_page(self) -> Row:
        shown = "sentences", "levels", "pledges", "position"
        return {name: getattr(self, name) for name in shown} | {
            "pledge_level": self.pledge_level or pledge_level_of(self.levels),
            "themes": {code: row for code, row in self.themes.items() if row["sentences"]},
            "samples": {
                theme: [place for *_, place in sorted(own)[:_SAMPLES]]
                for theme, own in self.by_theme.items()
            },
            "language": max(self.languages, key=self.languages.__getitem__, default=None),
        }
