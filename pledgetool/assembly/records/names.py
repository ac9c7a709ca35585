"""Members' names, and the labels that minutes put before each speech."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast
from unicodedata import normalize

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import squeezed
from pledgetool.assembly.records.numerals import parse_number

Role = Literal["chair", "committee-chair", "member", "official", "name"]


class Speaker(NamedTuple):
    """What a label says. Role `name` is a bare name: it may be a member's or an official's."""

    name: str
    role: Role
    initial: str = ""  # the start of the given name, where a surname alone would not do
    party: str | None = None
    seat: int | None = None
    office: str = ""  # of one who presides; or the label itself, if it gives no name


@lru_cache(maxsize=8192)
def member_name(text: str, pack: Pack) -> str:
    """A name as rows give it: without spaces or honorific."""
    return pack.rewrite("honorific", squeezed(text, pack))


@lru_cache(maxsize=8192)
def name_key(text: str, pack: Pack) -> str:
    """What two spellings of one name share. For matching, never for output."""
    return folded(member_name(text, pack), pack)


@lru_cache(maxsize=8192)
def is_name(text: str, pack: Pack, surname: bool = False) -> bool:
    """Whether it can be one person's name. A `surname` alone may be a single letter."""
    name = member_name(text, pack)
    return len(name) > (not surname) and not pack.search("impossible-name", name)


@lru_cache(maxsize=8192)
def surname_in(printed: str, pack: Pack) -> str:
    """The key of a name's first part; empty unless its spacing shows where that ends."""
    words = printed.split()
    if len(words) == 2 or (words[1:] and len(words[0]) > 1):
        return folded(words[0], pack)
    gaps = sorted(re.finditer(r"(?<=\S) +(?=\S)", printed), key=lambda gap: -len(gap[0]))
    widest = len(gaps) > 1 and len(gaps[0][0]) > len(gaps[1][0])
    return folded(printed[: gaps[0].start()], pack) if widest else ""


def folded(text: str, pack: Pack) -> str:
    """`text` without spaces, and with one form for each character that has several."""
    return normalize("NFKC", squeezed(text, pack)).translate(_variants(pack))


@cache
def _variants(pack: Pack) -> dict[int, str | None]:
    table: dict[int, str | None] = dict.fromkeys(range(0xE0100, 0xE01F0))  # variation selectors
    for usual, *variants in pack.setting("members.variant_kanji"):
        table.update(dict.fromkeys(map(ord, variants), usual))
    return table


@lru_cache(maxsize=8192)
def parse_speaker(label: str | None, pack: Pack) -> Speaker | None:
    """Read a speaker's label; None for front matter and headings."""
    label = pack.rewrite("speaker-noise", squeezed(label or "", pack))
    hit = pack.search("speaker", label) if label else None
    if hit is None:
        return None
    name = member_name(hit.group("name") or "", pack)
    role, seat = cast(Role, hit.rule.value), parse_number(hit.group("seat") or "", pack)
    office = hit.group("office") or ("" if name else label)
    return Speaker(name, role, hit.group("initial") or "", hit.group("party"), seat, office)
