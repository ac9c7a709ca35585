"""Scores, themes and positions, checked and in the form that the page reads."""

from __future__ import annotations

from itertools import takewhile
from typing import Any

from pledgetool.core.errors import InputError
from pledgetool.core.rows import Row
from pledgetool.manifesto.codes import THEMES, read_code
from pledgetool.manifesto.scores.summary import LEVELS, summarize
from pledgetool.report.rows import BadRow, number, objects, present, text

IDENTITY = "doc_id", "party", "year", "country"
_MEASURES = "position", "economic", "social", "rile"
_PULLS = {"position": "pull", "economic": "economic_pull", "social": "social_pull"}


def levels_of(row: Row) -> tuple[float | None, int | None]:
    specificity, level = (number(row, name, 1, LEVELS[-1]) for name in ("specificity", "level"))
    return (None, None) if specificity is None else (specificity, round(level or specificity))


def theme_of(row: Row) -> str | None:
    try:
        return read_code(row.get("theme"), "", "theme")
    except InputError as error:
        raise BadRow(str(error).removeprefix(": ")) from None


def sentence_of(
    row: Row, specificity: float | None, level: int | None, theme: str | None
) -> list[object]:
    """In the order that `readSentence` in documents.js takes it apart."""
    fields = [
        text(row, "text") or "",
        level,
        specificity and round(specificity, 2),
        theme if theme in THEMES else None,
        text(row, "subject"),
        text(row, "printed_page") or text(row, "page"),
        None if row.get("unit") == "sentence" else text(row, "unit"),
        text(row, "lead_in"),
        None if level else text(row, "reason"),
    ]
    while fields[-1] is None:
        fields.pop()
    return list(fields)


def heading_of(row: Row) -> list[object]:
    """It is shown in the full text, and counted nowhere."""
    return [text(row, "text") or "", *[None] * 5, "heading"]


def _estimate(row: Row, name: str) -> Row | None:
    value, low, high = (number(row, name + ending) for ending in ("", "_low", "_high"))
    return None if value is None else {"value": value, "low": low, "high": high}


def named(summary: Row) -> Row:
    """A summary by other fields, such as `section`, goes by their values."""
    groups = list(takewhile(lambda name: name != "sentences", summary))
    if set(groups) <= {*IDENTITY}:
        return summary
    return {"doc_id": ", ".join(str(summary[name]) for name in groups if summary[name])}


def summary_of(row: Row) -> Row:
    return {
        "sentences": number(row, "sentences", 0) or 0,
        "unscored": number(row, "unscored", 0) or 0,
        "mean": _estimate(row, "mean"),
        "shares": [number(row, f"share_{level}", 0, 1) or 0 for level in LEVELS],
    }


def pledge_level_of(levels: Row | None) -> Row | None:
    """A summary's shares give the mean level of its pledges, but no interval."""
    shares = dict(zip(LEVELS[1:], levels["shares"][1:], strict=True)) if levels else {}
    if not levels or not (pledged := sum(shares.values())):
        return None
    mean = sum(level * share for level, share in shares.items()) / pledged
    return {"value": round(mean, 4), "sentences": round(pledged * levels["sentences"])}


def salience_of(row: Row) -> Row:
    share = number(row, "share", 0, 1) or 0
    return {
        "sentences": number(row, "sentences", 0) if "sentences" in row else share,
        "specificity": number(row, "specificity_weight", 1, LEVELS[-1]),
    }


def position_of(row: Row) -> Row:
    pulls = [
        present({"theme": theme_of(one)} | {key: number(one, name) for key, name in _PULLS.items()})
        for one in objects(row, "themes")
    ]
    return {
        **{name: _estimate(row, name) for name in _MEASURES},
        "predicted_share": number(row, "predicted_share", 0, 1),
        **{name: number(row, name, 0) for name in ("sentences", "left_out")},
        **{name: text(row, name) for name in ("note", "variant")},
        "pulls": pulls,
    }


def levels_by(scores: list[Row], by: list[str]) -> dict[tuple[Any, ...], Row]:
    """For each group, the levels of all its sentences, and the mean level of its pledges alone."""
    found = {
        tuple(row[name] for name in by): {"levels": summary_of(row)}
        for row in summarize(scores, by)
    }
    pledged = [one | {"specificity": one["level"]} for one in scores if (one["level"] or 1) > 1]
    for row in summarize(pledged, by):
        mean = summary_of(row)["mean"] | {"sentences": row["sentences"]}
        found[tuple(row[name] for name in by)]["pledge_level"] = mean
    return found
