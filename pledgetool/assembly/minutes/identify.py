"""Works out a sitting's assembly, session, date and meeting from its own words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import canonical
from pledgetool.assembly.records.dates import era_year, parse_date, session_name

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
    front = "\n".join(map(text_of, range(unspoken)))
    # A table of contents may stand between the title and the day's own front matter.
    front = _squeezed(front[:_FRONT_CHARACTERS] + front[_FRONT_CHARACTERS:][-_FRONT_CHARACTERS:])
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
    searches = [("assembly-name", text) for text in _naming(clues, pack)]
    for kind, text in chain(searches, (("assembly-clue", text) for text in texts)):
        if hit := pack.search(kind, text):
            return f"{hit.match['name']}{hit.rule.value}"
    return None


def find_session(clues: Clues, date: str | None, pack: Pack) -> str | None:
    # A title is often spread over lines, as in a year above a session's number.
    texts = clues.title, clues.title.replace("\n", ""), *_naming(clues, pack)
    year = date and era_year(date, pack)
    undated = [year + line for line in clues.title.split("\n")] if year else []
    return next(filter(None, (session_name(text, pack) for text in (*texts, *undated))), None)


def find_meeting(clues: Clues, pack: Pack) -> str:
    # After its own opening, a plenary may well announce that a committee will meet.
    hits = (pack.search("meeting-name", text) for text in (clues.title, *clues.declarations[:1]))
    return next((hit.match["name"] for hit in hits if hit), pack.setting("formats.plenary"))


def find_date(clues: Clues, pack: Pack) -> str | None:
    """Front matter also gives the dates of the notice, of the first day and of other things."""
    hits = pack.find_every("sitting-date", clues.front_matter)
    sure = {parse_date(hit.match["date"], pack) for hit in hits if hit.rule.value == "sure"}
    written = [hit.match["date"] for hit in hits]
    apart = pack.search("title-date", clues.title)
    titles = [clues.title, *([apart.match["year"] + apart.match["day"]] if apart else [])]
    # The title may give only the day, and the chair's opening words the year.
    declared = (pack.search("title-date", f"{each}\n{clues.title}") for each in clues.declarations)
    written += [hit.match["year"] + hit.match["day"] for hit in declared if hit]
    texts = [*written[:1], *titles] if len(sure) == 1 else [*titles, *written]
    return next(filter(None, (parse_date(text, pack) for text in texts)), None)


def _naming(clues: Clues, pack: Pack) -> list[str]:
    repeated = (hit.match[0] for hit in pack.find_all("own-title", clues.front_matter))
    return [clues.title, *clues.declarations, *repeated]


def _squeezed(text: str) -> str:
    lines = ("".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))
