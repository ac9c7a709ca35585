"""Makes each testable sentence a pledge that stands alone."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from pledgetool.core.rows import Row
from pledgetool.manifesto.identity import read_date
from pledgetool.manifesto.pledges.figures import figures_of
from pledgetool.manifesto.pledges.rules import rules_of
from pledgetool.manifesto.pledges.statements import TESTABLE, Statement
from pledgetool.manifesto.text.fields import add_fields, warn_of_clashes
from pledgetool.manifesto.text.units import ASIDES
from pledgetool.manifesto.text.writing import writing_of

MOST_FOLLOW_ONS = 3
OMISSION = " … "
_NOT_A_WORD = re.compile(r"(?:(?![$£€¥₹%]|(?<=\d)[.,]\d)\W)+")


def standing_pledges(statements: Sequence[Statement], reported: set[str]) -> Iterator[Statement]:
    """The pledges among one manifesto's sentences. `reported` is for `warn_of_clashes`."""
    taken = 0
    for at, head in enumerate(statements):
        if head.is_listed:
            yield _described(head, _listed_fields(head), reported)
        elif at >= taken and _is_pledge(head):
            pledge = replace(head, row=dict(head.row), lead_in=_lead_in(statements, at))
            fields: Row = {"pledge_id": pledge_id(head.text, pledge.lead_in, head.row)}
            taken = at + 1
            for follow_on in statements[taken : taken + MOST_FOLLOW_ONS]:
                if not _adds_detail(follow_on, statements[taken - 1], pledge):
                    break
                _join(pledge, follow_on)
                taken += 1
            if (pledge.text, pledge.lead_in) != (head.text, head.lead_in):
                pledge.vector = None
            pledge.row |= {"text": pledge.text, "lead_in": pledge.lead_in}
            yield _described(pledge, fields | read_figures(pledge, head.lead_in), reported)


def pledge_id(text: str, lead_in: str | None, row: Row) -> str:
    """From the words, the party and the year: not from the file, the layout or the model."""
    parts = row.get("party"), _year(row), lead_in, text
    plain = (unicodedata.normalize("NFKC", str(part or "")).casefold() for part in parts)
    content = "|".join(_NOT_A_WORD.sub("", part) for part in plain)
    # The letter keeps a spreadsheet from reading it as a number.
    return "p" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:12]


def read_figures(statement: Statement, list_lead_in: str | None) -> Row:
    """A list's deadline holds for each of its items. Its amounts are not each item's."""
    figures = figures_of(statement.text, statement.language)
    when = _year(statement.row), _day(statement.row)
    deadline = figures.deadline(*when)
    if not deadline and list_lead_in and writing_of(statement.language).introduces(list_lead_in):
        deadline = figures_of(list_lead_in, statement.language).deadline(*when)
    return {"amounts": figures.amounts(), "deadline": deadline}


def _listed_fields(pledge: Statement) -> Row:
    """What a row of a list of pledges lacks. A user may have corrected the rest."""
    row = pledge.row
    amounts, deadline = row.get("amounts"), row.get("deadline", "")
    is_read = isinstance(amounts, list) and isinstance(deadline, dict | None)
    if is_read and all(isinstance(one, dict) and "value" in one for one in amounts or []):
        return {}
    return read_figures(pledge, pledge.lead_in)


def _described(pledge: Statement, fields: Row, reported: set[str]) -> Statement:
    row = pledge.row
    if not pledge.is_listed:
        row.pop("pledge_id", None)
        fields["places"] = []
    warn_of_clashes(add_fields(row, fields), reported)
    for name in ("lead_in", "page", "section"):
        row.setdefault(name, None)
    row["made_by"] = row.pop("made_by")
    return pledge


def _is_pledge(statement: Statement) -> bool:
    text, language = statement.text, statement.language
    if statement.p_testable < TESTABLE or rules_of(language).says("record", text):
        return False
    # "Within 100 days we will:" promises what its items say, and nothing by itself.
    writing = writing_of(language)
    is_open = writing.introduces(text) and writing.has("wants_verb", text[-40:])
    return not is_open or bool(figures_of(text, language).amounts())


def _lead_in(statements: Sequence[Statement], at: int) -> str | None:
    """The words that introduce its list, and the sentence that says what "it" is."""
    own = statements[at]
    if not (own.follows and rules_of(own.language).says("refers-back", own.text)):
        return own.lead_in
    earlier = (statements[before] for before in range(at - 1, -1, -1))
    previous = next((one for one in earlier if one.row.get("unit") not in ASIDES), None)
    if previous and own.lead_in and own.lead_in.endswith(previous.text) and previous.follows:
        # The first item of a list refers to what came before the list.
        before = next(earlier, None)
        is_prose = before and before.row.get("unit") in ("sentence", None)
        return OMISSION.join([before.text, own.lead_in]) if before and is_prose else own.lead_in
    if previous is None or (own.lead_in and own.lead_in.endswith(previous.text)):
        return own.lead_in
    return OMISSION.join(filter(None, [own.lead_in, previous.text]))


def _adds_detail(sentence: Statement, previous: Statement, pledge: Statement) -> bool:
    unit, gap = sentence.row.get("unit"), _gap(previous.row, sentence.row)
    if not sentence.follows or sentence.lead_in or sentence.is_listed:
        return False
    # A joined quote is verbatim only if nothing but white space lay between: no bullet.
    if "heading" in (unit, previous.row.get("unit")) or unit in ASIDES:
        return False
    if (gap or 0) > (1 if unit == "bullet" else 2):
        return False
    rules = rules_of(sentence.language)
    if pledge.row.get("unit") == "bullet" and rules.says("item-detail", sentence.text):
        return unit == "bullet" or _says_more(sentence)
    for rule in rules.of_kind("detail"):
        found = rules.compiled(rule.pattern).search(sentence.text)
        if found and (found.groupdict().get("thing") or "").lower() in pledge.text.lower():
            return _says_more(sentence)
    return False


def _says_more(sentence: Statement) -> bool:
    figures = figures_of(sentence.text, sentence.language)
    return bool(sentence.p_testable >= TESTABLE or figures.amounts() or figures.deadline())


def _gap(previous: Row, row: Row) -> int | None:
    end, start = previous.get("end"), row.get("start")
    return start - end if type(start) is int and type(end) is int else None


def _join(pledge: Statement, follow_on: Statement) -> None:
    gap = _gap(pledge.row, follow_on.row)
    is_spaced = writing_of(pledge.language).is_spaced if gap is None else gap > 0
    pledge.text += " " * is_spaced + follow_on.text
    if gap is not None:
        pledge.row["end"] = follow_on.row.get("end")


def _year(row: Row) -> int | None:
    found = read_date(row.get("year")) or read_date(row.get("date"))
    return found[0] if found else None


def _day(row: Row) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(str(row.get("date"))[:10])
    return None
