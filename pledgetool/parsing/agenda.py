"""Read bills' numbers and titles from printed agendas and from what the chair says."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from pledgetool.minutes.records import Utterance
from pledgetool.packs import Hit, Pack
from pledgetool.parsing import grammar
from pledgetool.parsing.catalog import Catalog, classes_of, numbers_in
from pledgetool.parsing.facts import Bill, Span
from pledgetool.parsing.numerals import parse_number

#: A title runs over no more lines or characters than this.
MAX_TITLE_LINES = 5
MAX_TITLE_LENGTH = 400


def read_listing(
    utterance: Utterance, catalog: Catalog, agenda: dict[tuple[bool, int], list[Bill]]
) -> None:
    """Note the agenda items and the bills that stand on lines of their own."""
    text, pack = utterance.text, catalog.pack
    marks = list(pack.find_all("agenda-line", text))
    added, in_agenda = False, False
    item: list[Bill] | None = None
    earlier: list[Bill] = []
    for mark, following in pairwise([*marks, None]):
        start = mark.match.end()
        end = following.match.start() if following else len(text)
        role = mark.rule.value
        if role in ("heading", "end"):
            added, in_agenda, item = bool(mark.group("added")), role == "heading", None
            continue
        if role == "item" or (role == "bare-item" and in_agenda):
            late = bool(mark.group("added")) or (added and role == "bare-item")
            key = late, parse_number(mark.match["n"]) or 0
            earlier, item = agenda.get(key, []), []
            agenda[key] = item
        elif role == "bare-item":
            continue
        hit = pack.match_at("bill-number", text, start, min(len(text), start + MAX_TITLE_LENGTH))
        bills = _numbered_entry(hit, utterance, end, catalog) if hit else []
        if not hit and role != "entry" and (title := _printed_title(text[start:end], pack)):
            # Two items of one day are two bills, even under one title.
            twin = any(bill.title == title for each in agenda.values() for bill in each)
            bills = [bill for bill in earlier if bill.title == title]
            bills = bills or unnumbered([title], Span(utterance, start, end), catalog, twin)
        if item is not None:
            item += [bill for bill in bills if bill not in item]


def _numbered_entry(hit: Hit, utterance: Utterance, end: int, catalog: Catalog) -> list[Bill]:
    span = Span(utterance, *hit.match.span())
    bills = [catalog.numbered(number, span) for number in numbers_in(hit) if number.serial]
    if len(bills) == 1:
        rest = utterance.text[span.end : min(end, span.end + 4 * MAX_TITLE_LENGTH)]
        name(bills[0], _printed_title(rest, catalog.pack), catalog.pack)
    return bills


@lru_cache(maxsize=2048)
def _printed_title(text: str, pack: Pack) -> str | None:
    """The title that starts `text`, joined up where it was wrapped."""
    lines = [line for line in map(str.strip, text.split("\n", 2 * MAX_TITLE_LINES)) if line]
    title = ""
    for line, following in pairwise([*lines[:MAX_TITLE_LINES], ""]):
        title += line
        if pack.search("bill-title-end", title) and not pack.match_at(
            "bill-title-goes-on", following
        ):
            break
    else:
        title = lines[0] if lines else ""
    title = pack.rewrite("bill-title-noise", title)
    return None if not title or pack.search("not-a-title", title) else title


def name(bill: Bill, title: str | None, pack: Pack) -> None:
    """Give a bill its title. A later one replaces it only if the first was cut short."""
    if not title or title in bill.titles:
        return
    old = bill.title
    if old is None or (title.startswith(old) and pack.rewrite("bill-title-tail", title) != old):
        bill.title = title
    bill.titles = tuple(
        dict.fromkeys([*bill.titles, title, pack.rewrite("bill-title-short", title)])
    )


def read_spoken_titles(span: Span, catalog: Catalog, adds: bool = True) -> None:
    """Note the titles that follow numbers in a sentence."""
    text, pack = span.quote, catalog.pack
    stops = (grammar.NUMBER, grammar.AGENDA)
    words = [word for word in grammar.lex(text, pack) if word.letter in stops]
    for word, following in pairwise([*words, None]):
        if word is None or word.hit is None or word.letter != grammar.NUMBER:
            continue
        number = numbers_in(word.hit)[-1]
        place = Span(span.utterance, span.start + word.start, span.start + word.end)
        bill = catalog.numbered(number, place) if adds and number.serial else catalog.find(number)
        rest = text[word.end : following.start if following else None]
        if bill and not any(title in rest for title in bill.titles if title == bill.title):
            name(bill, _spoken_title(rest, pack), pack)


def _spoken_title(text: str, pack: Pack) -> str | None:
    hit = pack.match_at("spoken-title", text[:MAX_TITLE_LENGTH])
    title = pack.rewrite("bill-title-noise", hit.match["title"]) if hit else ""
    title = pack.rewrite("bill-title-tail", title)
    return (
        title
        if pack.search("bill-title-end", title) and not pack.search("not-a-title", title)
        else None
    )


def unnumbered_in(span: Span, catalog: Catalog) -> list[Bill]:
    """The bills that a sentence of the chair brings up by title alone."""
    pack = catalog.pack
    hit = pack.search("spoken-subject", span.quote)
    return unnumbered(list(_split(hit.match["title"], pack)), span, catalog) if hit else []


def _split(text: str, pack: Pack) -> Iterator[str]:
    start = 0
    for hit in [*pack.find_all("bill-title-break", text), None]:
        piece = text[start : hit.match.start() if hit else None]
        yield pack.rewrite("bill-title-tail", pack.rewrite("bill-title-noise", piece))
        start = hit.match.end() if hit else start


def unnumbered(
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
