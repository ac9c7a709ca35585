"""Works out a sitting's assembly, session, date and meeting from its own words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import canonical
from pledgetool.assembly.records.dates import parse_date, session_name

_TITLE_LINES = 12
_FRONT_CHARACTERS = 4000
_DECLARING_TURNS = 5
_DECLARING_CHARACTERS = 400


class Clues(NamedTuple):
    """The parts of a sitting that name it, without spaces."""

    title: str
    front_matter: str
    declarations: list[str]


def find_clues(
    heading: str, speakers: Sequence[str | None], text_of: Callable[[int], str], pack: Pack
) -> Clues:
    unspoken = sum(1 for _ in takewhile(lambda speaker: speaker is None, speakers))
    front = _squeezed("\n".join(map(text_of, range(unspoken)))[:_FRONT_CHARACTERS])
    end = pack.search("title-end", front)
    title = front[: end.match.start() if end else None].split("\n")[:_TITLE_LINES]
    spoken = range(unspoken, len(speakers))
    opening = [text_of(at)[:_DECLARING_CHARACTERS] for at in spoken[:_DECLARING_TURNS]]
    closing = [text_of(at)[-_DECLARING_CHARACTERS:] for at in spoken[-_DECLARING_TURNS:]]
    declared = pack.find_all("declaration", _squeezed("\n".join(opening + closing)))
    return Clues(
        "\n".join([_squeezed(canonical(heading, pack)), *title]).strip(),
        front,
        [hit.match["name"] for hit in declared],
    )


def find_assembly(clues: Clues, texts: Iterable[str], pack: Pack) -> str | None:
    searches = [("assembly-name", text) for text in (clues.title, *clues.declarations)]
    for kind, text in chain(searches, (("assembly-clue", text) for text in texts)):
        if hit := pack.search(kind, text):
            return f"{hit.match['name']}{hit.rule.value}"
    return None


def find_session(clues: Clues, pack: Pack) -> str | None:
    # A title is often spread over lines, as in a year above a session's number.
    texts = clues.title, clues.title.replace("\n", ""), *clues.declarations
    return next(filter(None, (session_name(text, pack) for text in texts)), None)


def find_meeting(clues: Clues, pack: Pack) -> str:
    # After its own opening, a plenary may well announce that a committee will meet.
    hits = (pack.search("meeting-name", text) for text in (clues.title, *clues.declarations[:1]))
    return next((hit.match["name"] for hit in hits if hit), pack.setting("formats.plenary"))


def find_date(clues: Clues, pack: Pack) -> str | None:
    if date := parse_date(clues.title, pack):
        return date
    if hit := pack.search("title-date", clues.title):
        return parse_date(hit.match["year"] + hit.match["day"], pack)
    return parse_date(clues.front_matter, pack)


def _squeezed(text: str) -> str:
    lines = ("".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))
