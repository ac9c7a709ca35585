"""Which way a table of marks runs, and what each of its columns holds."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.tables.captions import Caption
from pledgetool.assembly.tables.cells import column, meaning
from pledgetool.assembly.tables.grids import same_cell, texts_of
from pledgetool.assembly.tables.legend import entry_for, mark_key
from pledgetool.assembly.tables.sections import (
    NAMING,
    VOTERS,
    Cells,
    Section,
    has_marks,
    is_data,
    is_mark,
    labels,
    names_bill,
)

#: Labels that may stand over members' names, or beside them.
ABOUT_VOTERS = (*VOTERS, "stance", "seat", "seats")
SIDES = ("ayes", "noes")


@dataclass
class Layout:
    """A table with a row for each bill, turned if it was printed the other way."""

    header: list[Cells]
    body: list[Cells]
    places: list[str]
    """Of each row of the body."""
    drawn: bool
    column_places: Sequence[str] = ()
    """Of each column, if it was printed as a row."""
    fields: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    marked: list[int] = field(default_factory=list)
    """The columns that hold a voter's marks."""
    counted: list[int] = field(default_factory=list)
    """Parties' columns of numbers that nothing explains."""
    unread: list[str] = field(default_factory=list)

    def stack(self, at: int) -> list[str]:
        """The texts that head a column, from the top."""
        return texts_of(row[at] for row in self.header)

    def cells(self, at: int) -> list[str]:
        return [row[at] for row in self.body if row[at]]


def layout_of(section: Section, caption: Caption, pack: Pack) -> Layout:
    layout = Layout(list(section.header), list(section.body), list(section.places), section.drawn)
    if _bills_run_across(layout, pack):
        layout = _turned(layout, pack)
    _lift_footers(layout, pack)
    _classify(layout, caption, pack)
    # Before the title, "No" numbers the rows.
    first = min((n for name in NAMING for n in layout.fields.get(name, ())), default=0)
    layout.fields["noes"] = [
        n for n in layout.fields["noes"] if n > first or not layout.stack(n)[-1].isascii()
    ]
    _guess_naming(layout, pack)
    return layout


def _bills_run_across(layout: Layout, pack: Pack) -> bool:
    marked = {n for row in layout.body for n, cell in enumerate(row) if is_mark(cell, pack)}
    rows = [row for row in layout.body if any(is_mark(cell, pack) for cell in row)]
    if not rows or 2 * sum(any(names_bill(c, pack) for c in row) for row in rows) > len(rows):
        return False
    across = sum(any(names_bill(cell, pack) for cell in layout.stack(n)) for n in marked)
    stacked = any({*NAMING} <= {*labels(layout.stack(n), pack)} for n in range(min(marked)))
    return stacked or 2 * across >= len(marked)


def _turned(layout: Layout, pack: Pack) -> Layout:
    lines = [list(line) for line in zip(*layout.header, *layout.body, strict=True)]
    top = len(layout.header)
    start = next(
        (
            n
            for n, line in enumerate(lines)
            if any(names_bill(cell, pack) for cell in line[:top]) or has_marks(line[top:], pack)
        ),
        next((n for n, line in enumerate(lines) if is_data(line, lines[:n], pack)), len(lines)),
    )
    places = [f"column {n + 1}" for n in range(start, len(lines))]
    rows = [layout.places[0]] * top + layout.places
    return replace(
        layout, header=lines[:start], body=lines[start:], places=places, column_places=rows
    )


def _lift_footers(layout: Layout, pack: Pack) -> None:
    """Parties may be named under the last row, in place of above the names."""
    while layout.body and not any(is_mark(cell, pack) for cell in layout.body[-1][1:-1]):
        if not {*ABOUT_VOTERS} & {*labels(layout.body[-1], pack)}:
            return
        layout.header.append(layout.body.pop())
        layout.places.pop()


def _classify(layout: Layout, caption: Caption, pack: Pack) -> None:
    width = len(layout.body[0]) if layout.body else 0
    counted = sum(labels(layout.stack(n)[-1:], pack) == ["ayes"] for n in range(width))
    for at in range(width):
        stack, cells = layout.stack(at), layout.cells(at)
        if at and layout.header and _repeats_last(layout, at):
            continue
        found = labels(stack, pack)
        named = [each for each in found if each and each not in ABOUT_VOTERS]
        if "committee" in found and "result" in found:
            layout.fields["report"].append(at)
        elif _is_voter(layout, at, caption, pack) or (
            counted > 2 and _counts_a_party(layout, at, found)
        ):
            layout.marked.append(at)
        elif named:
            # In a corner cell, or under a band, what names the bill counts for most.
            layout.fields[next((e for e in named if e in NAMING), named[-1])].append(at)
        elif cells and "stance" in found and not layout.marked:
            layout.fields["tally"].append(at)
        elif cells:
            layout.fields["unknown"].append(at)


def _counts_a_party(layout: Layout, at: int, found: Sequence[str | None]) -> bool:
    """Under each party stand a count for and a count against."""
    if not found or found[-1] not in SIDES:
        return False
    return not found[-2] if len(found) > 1 else found == ["noes"] and at - 1 in layout.marked


def _repeats_last(layout: Layout, at: int) -> bool:
    """A line that only crosses merged cells starts no column."""
    rows = [layout.header[-1], *layout.body]
    return all(same_cell(row[at], row[at - 1]) for row in rows)


def _is_voter(layout: Layout, at: int, caption: Caption, pack: Pack) -> bool:
    stack, cells = layout.stack(at), layout.cells(at)
    found = labels(stack, pack)
    if {"committee", "report", "legend"} & {*found} or (stack and all(found)):
        return False
    if found and found[-1] and found[-1] not in ABOUT_VOTERS:
        return False
    if not cells:
        return bool(stack) and "" in caption.legend
    # A voter whose marks are all unknown ones must stop the run, not pass for a column of notes.
    marks = sum(
        is_mark(cell, pack)
        or entry_for(cell, caption.legend, pack) is not None
        or (len(mark_key(cell, pack)) == 1 and not mark_key(cell, pack).isdigit())
        for cell in cells
        if meaning("cell-ditto", cell, pack) is None
    )
    spanning = sum(at > 0 and same_cell(row[at], row[at - 1]) for row in layout.body)
    return (
        marks > 0
        and 2 * marks >= len(cells) - spanning
        and (bool(stack) or not layout.marked or layout.marked[-1] == at - 1)
    )


def _guess_naming(layout: Layout, pack: Pack) -> None:
    """Columns with no known header may still plainly hold numbers, titles or kinds."""
    for at in layout.fields.pop("unknown", []):
        cells = layout.cells(at)
        name = _content(cells, pack)
        if name and (name == "kind" or not layout.fields.get(name)):
            layout.fields[name].append(at)
        elif meaning("party-header", "".join(layout.stack(at)[-1:]), pack) == "sure" and any(
            map(str.isdigit, cells[0])
        ):
            layout.counted.append(at)
        else:
            layout.unread.append(" ".join(layout.stack(at)) or f"number {at + 1}")


def _content(cells: Sequence[str], pack: Pack) -> str | None:
    def mostly(kind: str, value: str | None = None) -> bool:
        found = [meaning(kind, cell, pack) for cell in cells if not column(cell, pack)]
        return 2 * sum(e is not None and value in (None, e) for e in found) > len(found)

    if mostly("cell-part"):
        return "part"
    if mostly("cell-bill", "number"):
        return "bill"
    if mostly("cell-series"):
        return "kind"
    if mostly("cell-bill"):
        return "title"
    return "result" if mostly("cell-result") else None
