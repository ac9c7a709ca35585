"""Messages on stderr, and making users' text safe to show on a terminal."""

import logging
import re
import sys

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spells out the control characters that a terminal would obey."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        label = "Warning: " if record.levelno >= logging.WARNING else ""
        # Looked up each time, because the progress display swaps stderr.
        print(label + printable(record.getMessage()), file=sys.stderr)


def show_messages() -> None:
    log = logging.getLogger("pledgetool")
    log.handlers = [_Stderr()]
    log.setLevel(logging.INFO)
