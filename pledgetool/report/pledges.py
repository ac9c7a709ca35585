"""Rows of `pledges` and of `compare`, as the page shows them."""

from __future__ import annotations

from pledgetool.core.rows import Row
from pledgetool.manifesto.identity import name_key
from pledgetool.manifesto.scores.summary import LEVELS
from pledgetool.report.rows import BadRow, choice, number, objects, present, text

_CHANGES = "repeated", "changed", "dropped", "new"


def pledge_of(row: Row, side: str = "") -> Row:
    """`side` starts the names of the fields, in a row that has two pledges."""
    words = "pledge_id", "text", "lead_in", "section", "subject"
    level = number(row, "level", 1, LEVELS[-1])
    pages = dict.fromkeys(filter(None, map(_page, objects(row, side + "places"))))
    return present(
        {name: text(row, side + name) for name in words}
        | {
            "page": _page(row, side),
            "pages": list(pages) if len(pages) > 1 else None,
            "level": level and round(level),
            "specificity": number(row, "specificity", 1, LEVELS[-1]),
            "amounts": [{"text": text(one, "text")} for one in _figures(row, side + "amounts")],
            "deadline": next(map(_deadline, _figures(row, side + "deadline")), None),
        }
    )


def _page(row: Row, side: str = "") -> str | None:
    return text(row, side + "printed_page") or text(row, side + "page")


def _figures(row: Row, name: str) -> list[Row]:
    """A tracker's own list has its amounts and deadlines as plain words."""
    value = row.get(name)
    if isinstance(value, str | int | float):
        return [{"text": value}] if value != "" else []
    found = [value] if isinstance(value, dict) else objects(row, name)
    return [one for one in found if text(one, "text")]


def _deadline(deadline: Row) -> Row:
    return {"text": text(deadline, "text"), "year": number(deadline, "year")}


class Comparisons:
    """Collects rows of `compare`, by the two manifestos that they are of."""

    def __init__(self) -> None:
        self._found: dict[tuple[str | None, ...], tuple[object, Row]] = {}

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, row: Row, origin: object) -> None:
        change = choice(row, "change", _CHANGES)
        sides = {side: pledge_of(row, f"{side}_") for side in ("old", "new")}
        sides = {side: pledge for side, pledge in sides.items() if "text" in pledge}
        if not change or not sides:
            raise BadRow("needs a change, and an old_text or a new_text")
        differences = [
            {name: text(one, name) for name in ("kind", "old", "new")}
            for one in objects(row, "differences")
        ]
        names = _name(row, "old_"), _name(row, "new_")
        parties = {name_key(row[name]) for name in ("old_party", "new_party") if row.get(name)}
        blank: Row = {"old": names[0], "new": names[1], "rivals": len(parties) > 1, "changes": []}
        first, comparison = self._found.setdefault(names, (origin, blank))
        if first is origin or not all(names):  # Else it is the same comparison again.
            about = {"change": change, "subject": text(row, "subject"), "differences": differences}
            comparison["changes"].append(about | sides)

    def to_page(self) -> list[Row]:
        return [comparison for _, comparison in self._found.values()]


def _name(row: Row, side: str) -> str | None:
    party, year, doc_id = (text(row, side + name) for name in ("party", "year", "doc_id"))
    return f"{party} {year}" if party and year else doc_id or party
