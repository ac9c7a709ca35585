"""How a language is written: what ends a sentence, goes on with one, or introduces a list."""

from __future__ import annotations

import re
import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from pledgetool.core.files.blocks import BULLET, GLYPHS, Block
from pledgetool.manifesto.text.languages import KNOWN

HEADING_WORDS = 14
HEADING_WIDTH = 120
UNSPACED_HEADING_WIDTH = 70
_NO_HEADING = re.compile(rf"[{GLYPHS}。]|[^\W\d]{{4}}[.!?] |^\W*$|[:：;,、]$")
_BREAK = re.compile(r"(?<=(\S))\s*[\r\n\f]\s*(?=(\S))")


@cache
def rules_of(name: str) -> dict[str, Any]:
    return tomllib.loads((files("pledgetool_rules") / "text" / f"{name}.toml").read_text("utf-8"))


@cache
def writing_of(language: str) -> Writing:
    """The rules for an ISO 639-1 code."""
    return Writing(language)


class _Patterns(dict[str, re.Pattern[str]]):
    """Compiles each on first use. One that the language lacks matches nothing."""

    def __init__(self, rules: list[dict[str, Any]]) -> None:
        self.rules = rules

    def __missing__(self, name: str) -> re.Pattern[str]:
        patterns = [rules[name]["pattern"] for rules in self.rules if name in rules]
        self[name] = re.compile("|".join(patterns) or r"\A(?!)", re.VERBOSE)
        return self[name]


class Writing:
    """The rules in `rules/text` for one language. Other languages get the common ones."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.own = rules_of(language) if language in KNOWN else {}
        self.patterns = _Patterns([rules_of("common"), self.own])
        self.is_spaced = "unspaced" not in self.own

    def has(self, rule: str, text: str) -> bool:
        return self.patterns[rule].search(text) is not None

    def width(self, text: str) -> int:
        """In the columns of a terminal."""
        return len(text) + (0 if self.is_spaced else len(self.patterns["unspaced"].findall(text)))

    def first_word(self, line: str) -> str:
        """The least that can be moved to the line above."""
        word = line.split(None, 1)[0]
        return word if self.is_spaced else word[:2]

    def one_line(self, text: str) -> str:
        def joint(match: re.Match[str]) -> str:
            return "" if self.has("unspaced", match[1] + match[2]) else " "

        return " ".join(text.split()) if self.is_spaced else _BREAK.sub(joint, text).strip()

    def is_unfinished(self, text: str) -> bool:
        return self.has("unfinished", text.rstrip()[-12:])

    def ends_sentence(self, text: str) -> bool:
        return self.has("stop", text.rstrip()[-12:]) and not self.is_unfinished(text)

    def is_closed(self, text: str) -> bool:
        """Whether the text ends a sentence, an item or a lead-in."""
        return text.rstrip().endswith((":", "：", ";", "; and", "; or")) or self.ends_sentence(text)

    def is_continuation(self, line: str) -> bool:
        line = line.lstrip()
        return line[:1].islower() or self.has("continuation", line[:6])

    def runs_into(self, text: str, line: str) -> bool:
        """Whether the words alone show that the line goes on with the text's last sentence."""
        if BULLET.match(line) or self.is_closed(text):
            return False
        return self.is_continuation(line) or self.is_unfinished(text)

    def introduces(self, text: str) -> bool:
        return self.has("lead_in", text.rstrip()[-70:])

    def is_bare_item(self, text: str, lead_in: str) -> bool:
        """Whether text with no bullet goes on from the lead-in: "Cap rents" after "We will:"."""
        if text[:1].islower():
            return True
        return self.has("wants_verb", lead_in.rstrip()[-40:]) and self.has("item", text[:300])

    def is_heading(self, text: str) -> bool:
        text = text.strip()
        return (
            len(text) < HEADING_WIDTH
            and (self.is_spaced or self.width(text) < UNSPACED_HEADING_WIDTH)
            and not text[:1].islower()
            and not self.ends_sentence(text)
            and len(text.split()) <= HEADING_WORDS
            and not _NO_HEADING.search(text)
            and not self.has("promise", text)
        )

    def by_look(self, block: Block) -> Block:
        """The block as a bullet, a heading or a note, if it reads like one."""
        if self.has("note", block.text[:40]):
            return replace(block, unit="footnote")
        if block.has_bullet:
            return replace(block, unit="bullet", depth=len(block.text) - len(block.text.lstrip()))
        return replace(block, unit="heading") if self.is_heading(block.text) else block
