"""Gives speaker marks to minutes that name the speakers in a table's left-hand column.

Extracted row by row, each line starts with what is in the margin: a time, a ditto mark, a label,
or the rest of a label that began on the line above.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, takewhile

from pledgetool.assembly.minutes.furniture import furniture_in
from pledgetool.assembly.packs import Hit, Pack

#: The first speech shows itself to be one within this many lines.
_OPENING_LINES = 4
_LABEL_LINES = 6


@dataclass
class _Label:
    """The lines on which one label stands, and its words."""

    lines: list[int]
    words: str


def with_margins_read(printed: Sequence[str], pack: Pack) -> dict[int, str] | None:
    """The lines by position, with each label whole before its speech; None if there is no chair."""
    lines = [pack.alphabet.fold(line) for line in printed]
    start = next((at for at in range(len(lines)) if _opens(lines, at, pack)), None)
    if start is None:
        return None
    furniture = furniture_in(lines, pack)
    marked = {at: line for at, line in enumerate(printed) if at not in furniture}
    hits = {at: pack.match_at("margin", lines[at]) for at in marked if at >= start and lines[at]}
    notes = [at for at, hit in hits.items() if hit and hit.rule.value == "note"]
    labels = [label for label in _labels(hits, lines, pack) if _kind(label, pack)]
    for at in chain(notes, *(label.lines for label in labels)):
        if hit := hits[at]:
            marked[at] = printed[at][hit.match.end() :]
    template = pack.setting("formats.speaker_mark")
    for label in labels:
        marked[label.lines[0]] = template.format(speaker=label.words) + marked[label.lines[0]]
    return {at: line for at, line in marked.items() if line.strip()}


def with_wrapped_labels(printed: Sequence[str], pack: Pack) -> dict[int, str] | None:
    """The same for a margin so narrow that a title and a name are cut at any letter."""
    lines = [pack.alphabet.fold(line) for line in printed]
    furniture = furniture_in(lines, pack)
    marked = {at: line for at, line in enumerate(printed) if at not in furniture and line.strip()}
    rows = list(marked)
    words = [pack.search("margin-word", lines[at]) for at in rows]
    reached, wraps = 0, False
    for first in range(len(rows)):
        run = list(filter(None, takewhile(bool, words[first : first + _LABEL_LINES])))
        labels = accumulate("".join(hit.match[0].split()) for hit in run)
        for count, label in enumerate(labels if first >= reached else (), 1):
            if whole := pack.search("margin-wrapped", label):
                reached, wraps = first + count, wraps or (count > 1 and bool(whole.group("chair")))
                for at, word in zip(rows[first:reached], run, strict=False):
                    marked[at] = printed[at][word.match.end() :]
                mark = pack.setting("formats.speaker_mark").format(speaker=label)
                marked[rows[first]] = mark + marked[rows[first]]
                break
    return marked if wraps else None


def _labels(hits: Mapping[int, Hit | None], lines: Sequence[str], pack: Pack) -> list[_Label]:
    labels: list[_Label] = []
    before, ended = None, True
    for at, hit in hits.items():
        part = hit.rule.value if hit else ""
        words = "".join((hit.group("label") or "").split()) if hit else ""
        # A label's lines follow one another, and a new one comes only after a speech has ended.
        kind = _kind(labels[-1], pack) if labels and labels[-1].lines[-1] == before else "whole"
        if (part == "name" and kind != "whole") or (part == "title" and kind is None):
            labels[-1].lines.append(at)
            labels[-1].words += words
        elif part in ("start", "title") and (ended or (hit and hit.group("chair"))):
            labels.append(_Label([at], words))
        elif part == "ditto" and (above := [each for each in labels[-9:] if _kind(each, pack)]):
            labels.append(_Label([at], above[-1].words))
        if text := lines[at][hit.match.end() if hit else 0 :].strip():
            ended = _may_end_speech(text, pack)
        before = at
    return labels


def _opens(lines: Sequence[str], at: int, pack: Pack) -> bool:
    hit = pack.match_at("margin", lines[at])
    if not (hit and hit.group("chair")):
        return False
    return pack.search("spoken", "".join(lines[at : at + _OPENING_LINES])) is not None


def _kind(label: _Label, pack: Pack) -> str | None:
    """None if it is no label, or only the start of one."""
    hit = pack.search("margin-label", label.words)
    return hit.rule.value if hit else None


def _may_end_speech(text: str, pack: Pack) -> bool:
    unfinished = pack.search("unfinished-line", text) and not pack.search("finished-line", text)
    return not unfinished or len(text) < pack.setting("formats.shortest_full_line")
