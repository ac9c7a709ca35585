"""Messages about a whole run, each said once however many sessions it concerns."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Sequence

from pledgetool.assembly.messages import DEFAULT_LANGUAGE, Message

log = logging.getLogger("pledgetool")

MOST_NAMED = 5


def some(names: Sequence[str], separator: str = ", ") -> str:
    """The first few names, and a count of the rest."""
    rest = len(names) - MOST_NAMED
    return separator.join(names[:MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


class Notices:
    """Logs the first of each kind of notice at once, and where else it held when asked."""

    def __init__(self, lang: str = DEFAULT_LANGUAGE) -> None:
        self._lang = lang
        self._repeats: dict[str, list[str]] = {}

    def add(self, session: str, files: Iterable[str], notices: Iterable[str]) -> None:
        """A notice about a place in one of `files` is always logged."""
        places = tuple(f"{file}, " for file in files)
        any_number = Message("notice.any-number").worded(self._lang)
        for notice in notices:
            message = notice.removeprefix(f"{session}: ")
            kind = re.sub(r"\d+", any_number, re.split(r"[.:] |。", message)[0])
            if message.startswith(places):
                log.warning("%s", message)
            elif kind in self._repeats:
                self._repeats[kind].append(session)
            else:
                self._repeats[kind] = []
                log.warning("%s", notice)

    def sum_up(self) -> None:
        for kind, sessions in self._repeats.items():
            if sessions:
                message = Message(
                    "notice.repeated", count=len(sessions), notice=kind, sessions=some(sessions)
                )
                log.warning("%s", message.worded(self._lang))
