"""Which bills a sentence of the chair is about."""

from collections.abc import Sequence
from typing import NamedTuple

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import remembered
from pledgetool.assembly.parsing.facts import Bill, Gap, Span
from pledgetool.assembly.parsing.references import ParsedSentence, Reference, Surroundings
from pledgetool.assembly.parsing.topics import Topic
from pledgetool.assembly.parsing.wording import Agenda
from pledgetool.assembly.records.inputs import Utterance


class Spoken(NamedTuple):
    """A sentence of the chair, read."""

    span: Span
    text: str  # without titles
    reference: Reference
    bills: tuple[Bill, ...]
    items: Sequence[tuple[bool, int]] = ()  # the agenda items that it names


class SentenceReader:
    """Reads the chair's sentences in one sitting, and adds to `gaps` what it cannot."""

    def __init__(self, catalog: Catalog, agenda: Agenda, gaps: list[Gap]) -> None:
        self._catalog, self._agenda, self._gaps = catalog, agenda, gaps

    def anew(self, span: Span) -> Spoken:
        """With nothing on the table."""
        return self._parse(span, Surroundings(agenda=self._agenda, adds=True))

    def within(self, span: Span, topic: Topic) -> Spoken:
        text = span.text
        topic.complete(self._catalog)
        formula = _formula(text, self._catalog.pack)
        if formula and not any(title in text for bill in topic.table for title in bill.titles):
            return Spoken(span, *formula, ())
        setting = Surroundings(topic.open_bills(), topic.focus, self._agenda, adds=True)
        return self._parse(span, setting)

    def _parse(self, span: Span, setting: Surroundings) -> Spoken:
        sentence, pack = ParsedSentence(span, self._catalog, setting), self._catalog.pack
        references = sentence.references()
        self._gaps += sentence.gaps
        found = references[-1] if references else Reference()
        if found.count and found.count == len(setting.table):
            found.named, found.count = list(setting.table), None
        elif found.implied and (found.named or found.excluded):
            found.named = found.bills
        text = sentence.without_titles()
        if rider := _rider(text, pack) and _rider(sentence.text, pack):
            found = Reference([self._catalog.titled(rider, span)], refers=True)
        return Spoken(span, text, found, tuple(found.named), sentence.agenda_items())


@remembered
def _rider(text: str, pack: Pack) -> str | None:
    hit = pack.search("rider", text)
    return hit.match["title"] if hit else None


@remembered
def _formula(text: str, pack: Pack) -> tuple[str, Reference] | None:
    """A sentence that refers at most to "this bill" reads the same whatever is on the table."""
    if pack.search("bill-number", text) or _rider(text, pack):
        return None
    span = Span(Utterance("", "", None, "", None, text), 0, len(text))
    sentence = ParsedSentence(span, Catalog(pack), Surroundings(adds=True))
    found = [Reference(), *sentence.references()][-1]
    plain = (found.this or not found.refers) and not found.open_ended
    return (sentence.without_titles(), found) if plain else None
