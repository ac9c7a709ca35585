"""What the minutes say that each bill is about: its explanation, and the debate on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.facts import Bill, Facts, Span, Vote
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.numerals import bill_number


def passages(facts: Facts, pack: Pack) -> dict[Bill, list[str]]:
    """Each bill's first sentences, as printed."""
    found: dict[Bill, dict[str, None]] = {bill: {} for bill in facts.bills}
    numbered = {bill.number: bill for bill in facts.bills if bill.number}
    debated = {id(speech.span.utterance): speech.bills for speech in facts.speeches}
    conduct = {id(each) for sitting in facts.sittings for each in sitting.conduct}
    most = pack.setting("bills.most_passages")
    for utterance in facts.utterances:
        if utterance.speaker and id(utterance) not in conduct:
            table = debated.get(id(utterance), ())
            for bill, span in _about(utterance, table, numbered, pack):
                if len(found.setdefault(bill, {})) < most:
                    found[bill][span.quote.strip()] = None
    return {bill: list(quotes) for bill, quotes in found.items()}


def submitters(facts: Facts, vote: Vote, bill: Bill) -> list[str]:
    """The parties that put their names to what was voted on, or whose members did."""
    names = (
        name
        for each in facts.submissions
        if bill in each.bills and each.question == vote.question
        for name in (*each.parties, *(vote.sitting.parties.get(one, one) for one in each.members))
    )
    return list(dict.fromkeys(names))


def _about(
    utterance: Utterance, table: Sequence[Bill], numbered: dict[str, Bill], pack: Pack
) -> Iterator[tuple[Bill, Span]]:
    """A speaker keeps to the bill last named for a while, and else to the only one in debate."""
    subject, reach = table if len(table) == 1 else (), pack.setting("bills.passage_reach")
    if not subject and not pack.search("bill-number", utterance.text):
        return
    left = reach
    for start, end in sentences(utterance.text, pack):
        span = Span(utterance, start, end)
        numbers = {bill_number(h.match[0], pack) for h in pack.find_all("bill-number", span.text)}
        if numbers:
            left = reach
            subject = [numbered[each] for each in numbers if each in numbered and len(numbers) == 1]
        if subject and left > 0:
            yield subject[0], span
        left -= 1
