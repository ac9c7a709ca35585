"""Stances on the terminal: each vote's bills, who took which side, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from pledgetool.assembly.messages import DEFAULT_LANGUAGE, Message
from pledgetool.assembly.messages.fields import language_of, rule_of
from pledgetool.assembly.messages.message import label
from pledgetool.assembly.packs import Pack, pack_for
from pledgetool.cli.messages import printable
from pledgetool.cli.table import Terminal
from pledgetool.core.rows import Row

# Each stance has a sign as well as a colour, so that it shows without colour too.
_LOOKS = {
    "for": ("+", "green"),
    "against": ("x", "red"),
    "split": ("/", "magenta"),
    "abstain": ("-", "yellow"),
    "absent": ("-", "yellow"),
    "unknown": ("?", "dim"),
}
_LONGEST_QUOTE = 400


def show_stances(rows: Iterable[Row]) -> None:
    console = Terminal()
    predicted: Row | None = None
    for (assembly, session), of_session in groupby(rows, lambda r: (r["assembly"], r["session"])):
        console.rule(_text(assembly, session, style="bold"), align="left")
        for _, of_vote in groupby(of_session, key=lambda row: row["vote_id"]):
            vote = list(of_vote)
            predicted = predicted or next((r for r in vote if r["basis"] == "predicted"), None)
            for bills, stances in _alike(vote):
                console.print(Text("\n").join(map(_bill, bills)))
                console.print(
                    Padding(_stances(stances, pack_for(assembly)), (0, 0, 1, 2), expand=False)
                )
    if predicted:
        console.print(Text(_words(predicted, "predictions")))


def _words(row: Row, code: str, **values: object) -> str:
    return Message(f"shown.{code}", **values).worded(language_of(row))


def _label(row: Row, field: str) -> str | None:
    return row[field] and label(row[field], language_of(row), field)


def _text(*parts: object, style: str = "") -> Text:
    return Text(printable(" ".join(str(part) for part in parts if part)), style=style)


def _alike(vote: Sequence[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    """A vote's bills, one row each, grouped where their stances would print the same."""
    groups: dict[str, tuple[list[Row], list[Row]]] = {}
    for _, of_bill in groupby(vote, key=lambda row: (row["bill"], row["title"])):
        rows = list(of_bill)
        key = repr([(_voter(row), _shown(row)) for row in rows])
        groups.setdefault(key, ([], rows))[0].append(rows[0])
    return iter(groups.values())


def _voter(row: Row) -> str:
    return str(row.get("member") or row["party"] or "")


def _shown(row: Row) -> tuple[object, ...]:
    """What is printed about a row. Without --explain, that is little, and more rows share it."""
    shown = [row["stance"], row["basis"], row.get("conflict"), row.get("member_stances")]
    if row["basis"] == "predicted":
        shown.append(row["confidence"] and round(row["confidence"], 2))
    if "evidence" in row:
        shown += [row["stage"], row["rule"], row.get("reason"), repr(row["evidence"])]
        shown += row.get("grounds", ())
    return tuple(shown)


def _bill(row: Row) -> Text:
    question = row["question"] != "bill" and _words(row, "question", question=row["question"])
    result = row.get("outcome") or _label(row, "result")
    counts = {side: row.get(side) for side in ("ayes", "noes")}
    tally = None not in counts.values() and _words(row, "tally", **counts)
    tie_break = row.get("tie_break") and _words(row, "tie-break")
    parts = row["date"], row.get("meeting"), question, result, tally, tie_break
    about = ", ".join(str(part) for part in parts if part)
    return Text.assemble(_text(row["bill"], row["title"], style="bold"), "  ", _text(about))


def _stances(rows: Sequence[Row], pack: Pack) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    groups: dict[tuple[object, ...], list[Row]] = {}
    for row in sorted(rows, key=lambda row: list(_LOOKS).index(row["stance"])):
        groups.setdefault(_shown(row), []).append(row)
    for group in groups.values():
        row = group[0]
        sign, colour = _LOOKS[row["stance"]]
        side = _text(sign, _label(row, "stance"), style=colour)
        if row["basis"] == "predicted":
            sure = row["confidence"] is not None and f"{row['confidence']:.0%}"
            side.append("? ").append(_text(_words(row, "predicted"), sure, style="reverse"))
        elif row["basis"]:
            side.append(f" ({_label(row, 'basis')})", style="dim")
        voters = _text(", ".join(map(_voter, group)))
        table.add_row(side, Text("\n").join([voters, *_explanation(row, pack)]))
    return table


def _explanation(row: Row, pack: Pack) -> Iterator[Text]:
    if row.get("conflict"):
        yield _text(_words(row, "conflict", conflict=row["conflict"]), style="yellow")
    if row.get("member_stances"):
        yield _text(_words(row, "members", stances=row["member_stances"]), style="yellow")
    if "evidence" not in row:
        return
    if row["stage"]:
        language = language_of(row)
        rule = row["rule"] if language == DEFAULT_LANGUAGE else rule_of(row, language)
        yield _text(_words(row, "rule", stage=row["stage"], rule=rule), style="cyan")
    if row.get("reason"):
        yield _text(row["reason"])
    for item in row["evidence"]:
        quote = " ".join(item["quote"].split())
        if len(quote) > _LONGEST_QUOTE:
            quote = f"{quote[: _LONGEST_QUOTE // 2]} […] {quote[-_LONGEST_QUOTE // 2 :]}"
        words = _text(quote, style="bold")
        for _, match in pack.find_all("highlight", words.plain):
            words.stylize("black on yellow", *match.span())
        but = item.get("conflict") and _words(row, "contrary")
        who = _text(but, item["speaker"] and f"{item['speaker']}:")
        where = _text(f"({Path(item['file']).name}, {item['place']})", style="dim")
        yield Text(" ").join(filter(None, [who, Text.assemble("“", words, "”"), where]))
    for sentence in row.get("grounds", ()):
        yield _text(_words(row, "grounds"), f"“{' '.join(sentence.split())}”")
