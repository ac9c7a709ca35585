"""The canonical form of each character, and patterns that were written for the other forms."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from unicodedata import normalize

#: Wide digits and letters, half-width kana, Kangxi radicals, compatibility ideographs, and
#: punctuation turned for vertical text.
_COMPATIBLE = [
    (0xFF10, 0xFF19),
    (0xFF21, 0xFF3A),
    (0xFF41, 0xFF5A),
    (0xFF61, 0xFF9F),
    (0x2F00, 0x2FD5),
    (0xF900, 0xFA6D),
    (0xFE10, 0xFE19),
    (0xFE30, 0xFE48),
]
_SPACES = "\t\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_BREAKS = "\r\v\f\x85\u2028\u2029"

_ESCAPE = r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\[pPN]\{[^}]*\}|\\."
_SYNTAX = r"\{\{[\w-]+\}\}|\{\d*,?\d*\}|\(\?P?<\w+>|\(\?[a-zA-Z-]*[:)]"
_TOKEN = re.compile(rf"(?s)\[\^?\]?(?:\[:\w+:\]|{_ESCAPE}|[^\]])*\]|{_ESCAPE}|{_SYNTAX}|.")
_MEMBER = re.compile(rf"(?s)(\[:\w+:\]|{_ESCAPE}|.)(?:-({_ESCAPE}|.))?")
_SPACED = re.compile(r"\{\{~([^{}]+)\}\}")
_LETTER = re.compile(r"\[[^\]]*\]|[^\x00-\x7f]")


def spaced_out(pattern: str) -> str:
    """`pattern` with each `{{~words}}` made to match however the letters are spaced to align."""
    return _SPACED.sub(lambda words: "(?:" + _LETTER.sub(r"(?:\g<0> *)", words[1]) + ")", pattern)


class Alphabet:
    """Gives each character its canonical form. A text keeps its length."""

    def __init__(self, same: Sequence[str]) -> None:
        codes = chain.from_iterable(range(first, last + 1) for first, last in _COMPATIBLE)
        forms = {chr(code): normalize("NFKC", chr(code)) for code in codes}
        forms |= dict.fromkeys(_SPACES, " ") | dict.fromkeys(_BREAKS, "\n")
        listed = {other: group[0] for group in same for other in group[1:]}
        forms = {old: listed.get(new, new) for old, new in forms.items()} | listed
        self.forms = {old: new for old, new in forms.items() if old != new and len(new) == 1}
        self._others = re.compile(f"[{re.escape(''.join(self.forms))}]").search

    def fold(self, text: str) -> str:
        # A text has few distinct characters to replace, so this is far quicker than translate.
        found = self._others(text)
        while found:
            text = text.replace(found[0], self.forms[found[0]])
            found = self._others(text, found.end())
        return text


def widened(pattern: str, alphabet: Alphabet, by_context: Sequence[str]) -> str:
    """`pattern`, made to match the canonical form of whatever it matches as printed."""
    later = {group[0]: group[1:] for group in by_context}
    forms = {old: new + later.get(new, "") for old, new in alphabet.forms.items()} | later

    def widen(token: re.Match[str]) -> str:
        written = token[0]
        if written.startswith("[") and len(written) > 1:
            return _widened_set(written, forms)
        character = _literal(written) if written not in ".()[]|-" else None
        if character and alphabet.fold(character) == " ":
            return f"(?:[ {_escaped(character)}]|{{{{tight}}}})"
        return f"[{_escaped(character + forms[character])}]" if character in forms else written

    return pattern if re.match(r"\(\?[a-z]*x", pattern) else _TOKEN.sub(widen, pattern)


def _widened_set(written: str, forms: Mapping[str, str]) -> str:
    start = 2 if written.startswith("[^") else 1
    added = ""
    for first, last in _MEMBER.findall(written[start:-1]):
        if (low := _literal(first)) and (high := _literal(last or first)):
            added += "".join(new for old, new in forms.items() if low <= old <= high)
    rest = re.sub(r"^[\]-]", r"\\\g<0>", written[start:])
    return written[:start] + _escaped("".join(dict.fromkeys(added))) + rest if added else written


def _literal(token: str) -> str:
    """The one character that a token stands for, if it does."""
    if re.fullmatch(r"\\[ux][0-9a-fA-F]+|\\[trf]", token):
        return token.encode().decode("unicode_escape")
    if len(token) == 2 and token[0] == "\\":
        return "" if token[1].isascii() and token[1].isalnum() else token[1]
    return token if len(token) == 1 else ""


def _escaped(characters: str) -> str:
    return "".join(f"\\x{ord(c):02x}" if c.isascii() and not c.isalnum() else c for c in characters)
