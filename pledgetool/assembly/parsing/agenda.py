"""Read bills' numbers and titles from printed agendas and from what the chair says."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing import grammar
from pledgetool.assembly.parsing.catalog import Catalog, Number, classes_of, numbers_in
from pledgetool.assembly.parsing.chair import remembered
from pledgetool.assembly.parsing.facts import Bill, Span
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.numerals import parse_number

#: A title runs over no more lines or characters than this.
MAX_TITLE_LINES = 5
MAX_TITLE_LENGTH = 400
#: Room for a comma, a space and a quotation mark between a number and its title.
LEAD_IN = 3


class AgendaEntry(NamedTuple):
    """A line of a printed list, with the lines that continue it."""

    item: tuple[bool, int] | None  # the agenda item that it belongs to
    opens_item: bool
    numbers: Sequence[Number]
    title: str | None
    start: int
    end: int


def read_listing(
    utterance: Utterance, catalog: Catalog, agenda: dict[tuple[bool, int], list[Bill]]
) -> list[Bill]:
    """Note the agenda items and bills on lines of their own. Gives the bills of a lone item."""
    entries = _entries(utterance.text, catalog.pack)
    bills: list[Bill] = []
    for item, opens_item, numbers, title, start, end in entries:
        span = Span(utterance, start, end)
        earlier = agenda.pop(item, []) if item and opens_item else []
        bills = [catalog.find(each) or catalog.add(each, span) for each in numbers if each.serial]
        if len(bills) == 1:
            name(bills[0], title, catalog.pack)
        elif title and not numbers:
            # Two items of one day are two bills, even under one title.
            twin = any(bill.title == title for each in agenda.values() for bill in each)
            bills = [bill for bill in earlier if bill.title == title]
            bills = bills or _unnumbered([title], span, catalog, distinct=twin)
        if item:
            agenda[item] = list(dict.fromkeys([*agenda.get(item, ()), *bills]))
    if len(entries) > 1:
        items = {entry.item for entry in entries}
        return agenda[item] if len(items) == 1 and item else []
    return bills


@remembered
def _entries(text: str, pack: Pack) -> tuple[AgendaEntry, ...]:
    entries = []
    added, in_agenda, item = False, False, None
    marks = list(pack.find_all("agenda-line", text))
    ends = [*(mark.match.start() for mark in marks[1:]), len(text)]
    for mark, end in zip(marks, ends, strict=False):
        role, start = mark.rule.value, mark.match.end()
        if role in ("heading", "end"):
            added, in_agenda, item = bool(mark.group("added")), role == "heading", None
        elif role != "bare-item" or in_agenda:
            if role != "entry":
                late = bool(mark.group("added")) or (added and role == "bare-item")
                item = late, parse_number(mark.group("n") or "", pack) or 0
            end = min(end, start + MAX_TITLE_LINES * MAX_TITLE_LENGTH)
            numbers, title = _entry(text[start:end].rstrip(), pack)
            if numbers or role != "entry":
                entries.append(AgendaEntry(item, role != "entry", numbers, title, start, end))
    return tuple(entries)


@lru_cache(maxsize=4096)
def _entry(text: str, pack: Pack) -> tuple[Sequence[Number], str | None]:
    numbers, end = _leading_numbers(text, pack)
    lines = [line for line in map(str.strip, text[end:].split("\n", 2 * MAX_TITLE_LINES)) if line]
    return numbers, _unwrapped(tuple(lines[:MAX_TITLE_LINES]), pack)


def _leading_numbers(text: str, pack: Pack) -> tuple[list[Number], int]:
    """The list or range of numbers that starts a line, and where it ends."""
    hit = pack.match_at("bill-number", text)
    numbers, end = (numbers_in(hit, pack), hit.match.end()) if hit else ([], 0)
    while numbers and (link := pack.match_at("agenda-link", text, end)):
        last = numbers[-1]
        hit = pack.match_at("bill-number", text, link.match.end())
        if hit:
            more = numbers_in(hit, pack)
        elif (hit := pack.match_at("word", text, link.match.end())) and (
            hit.rule.value == "bare-number"
        ):
            more = numbers_in(hit, pack, last.series)
        else:
            break
        start, stop = last.serial or 0, more[0].serial or 0
        if link.rule.value == "range" and 0 < stop - start < pack.setting("bills.longest_range"):
            numbers += [Number(last.series, serial) for serial in range(start + 1, stop)]
        numbers, end = numbers + more, hit.match.end()
    return numbers, end


@lru_cache(maxsize=4096)
def _unwrapped(lines: tuple[str, ...], pack: Pack) -> str | None:
    """The title that starts `lines`, joined up where it was wrapped."""
    title = ""
    for line, following in pairwise([*lines, ""]):
        title += line
        goes_on = following and pack.match_at("bill-title-goes-on", following)
        if not goes_on and pack.search("bill-title-end", title):
            break
    else:
        title = lines[0] if lines else ""
    title = pack.rewrite("bill-title-noise", title)
    return None if not title or pack.search("not-a-title", title) else title


def name(bill: Bill, title: str | None, pack: Pack, announced: bool = False) -> None:
    """Give a bill its title. A later one replaces it if the first was cut short.

    What the chair `announced` also replaces a title that may have been torn from its number:
    the lines of a table's cells come out of a PDF in any order.
    """
    if not title or title in bill.titles:
        return
    old = bill.title
    longer = old and title.startswith(old) and pack.rewrite("bill-title-tail", title) != old
    if old and longer and pack.search("bill-number", title[len(old) :]):
        return  # it has run into the next bill
    short = pack.rewrite("bill-title-short", title)
    if old is None or longer or (announced and _is_torn(old, short, bill, pack)):
        bill.title = title
    bill.titles = tuple(dict.fromkeys([*bill.titles, title, short]))


def _is_torn(printed: str, spoken: str, bill: Bill, pack: Pack) -> bool:
    if abbreviates(pack.rewrite("bill-title-core", spoken), printed):
        return False
    beside_number = printed[:LEAD_IN] in bill.span.text.partition("\n")[0]
    return printed in spoken or not beside_number


def abbreviates(short: str, title: str) -> bool:
    """Japanese shortens a name by leaving characters out."""
    letters = iter(title)
    return all(letter in letters for letter in short)


def read_spoken_titles(
    span: Span, catalog: Catalog, adds: bool = True, announced: bool = False
) -> None:
    """Note the titles that follow numbers in a sentence."""
    text = span.text
    lexed = grammar.lex(text, catalog.pack)
    words = [word for word in lexed if word.numbers or word.letter == grammar.AGENDA]
    listing_on = {
        word.end
        for word, following in pairwise(lexed)
        if following.letter == grammar.BARE_NUMBER
        and not text[word.end : following.start].strip(catalog.blanks)
    }
    ends = [*(word.start for word in words[1:]), len(text)]
    for word, end in zip(words, ends, strict=False):
        if not word.numbers:
            continue
        number, rest = word.numbers[-1], text[word.end : end]
        bill = catalog.find(number)
        if bill is None and adds and number.serial:
            where = Span(span.utterance, span.start + word.start, span.start + word.end)
            bill = catalog.add(number, where)
        if word.end in listing_on:
            continue
        if bill and not (bill.title and bill.title in rest[: len(bill.title) + LEAD_IN]):
            title = _spoken_title(rest[:MAX_TITLE_LENGTH], catalog.pack)
            name(bill, title, catalog.pack, announced)


@lru_cache(maxsize=4096)
def _spoken_title(text: str, pack: Pack) -> str | None:
    hit = pack.match_at("spoken-title", text)
    title = pack.rewrite("bill-title-noise", hit.match["title"]) if hit else ""
    if hit and not hit.group("whole"):
        title = pack.rewrite("bill-title-tail", title)
    complete = hit and (hit.group("whole") or pack.search("bill-title-end", title))
    return title if complete and not pack.search("not-a-title", title) else None


def unnumbered_in(span: Span, catalog: Catalog) -> list[Bill]:
    """The bills that a sentence of the chair brings up by title alone."""
    return _unnumbered(_subjects(span.text, catalog.pack), span, catalog)


def subject_of(span: Span, catalog: Catalog) -> str | None:
    """What the chair takes up, if it is one thing and not the assembly's own business."""
    titles = _subjects(span.text, catalog.pack)
    fits = len(titles) == 1 and "business" not in classes_of(titles[0], catalog.pack)
    return titles[0] if fits and len(titles[0]) <= MAX_TITLE_LENGTH else None


@remembered
def _subjects(sentence: str, pack: Pack) -> tuple[str, ...]:
    hit = pack.search("spoken-subject", sentence[-MAX_TITLE_LINES * MAX_TITLE_LENGTH :])
    return tuple(_split(hit.match["title"], pack)) if hit else ()


def _split(text: str, pack: Pack) -> Iterator[str]:
    start = 0
    for hit in pack.find_all("bill-title-break", text):
        yield _tidy(text[start : hit.match.start()], pack)
        start = hit.match.end()
    yield _tidy(text[start:], pack)


def _tidy(title: str, pack: Pack) -> str:
    return pack.rewrite("bill-title-tail", pack.rewrite("bill-title-noise", title))


def _unnumbered(
    titles: Sequence[str], span: Span, catalog: Catalog, distinct: bool = False
) -> list[Bill]:
    """Those of `titles` that are matters to decide, not the assembly's own business."""
    bills = []
    for title in titles:
        classes = classes_of(title, catalog.pack)
        if "matter" in classes and "business" not in classes and len(title) <= MAX_TITLE_LENGTH:
            bills.append(catalog.titled(title, span, distinct or "placeholder" in classes))
            name(bills[-1], title, catalog.pack)
    return bills
