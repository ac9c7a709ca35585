"""Small councils call each side in turn, and a speaker may not say again which they are on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from pledgetool.assembly.packs import Hit
from pledgetool.assembly.parsing.aim import OPPOSITE
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.claim_reader import ClaimReader, on_each_question
from pledgetool.assembly.parsing.claims import Claim, Force
from pledgetool.assembly.parsing.facts import Span
from pledgetool.assembly.parsing.references import Reference
from pledgetool.assembly.parsing.speakers import Turn
from pledgetool.assembly.records.inputs import Utterance


def called_claims(reader: ClaimReader) -> list[Claim]:
    """The side for which the chair called the speaker, or says that they spoke."""
    pack, turn = reader.pack, reader.occasion.turn
    text = turn.utterance.text
    if len(text) < pack.setting("speeches.shortest_called") or pack.search("no-debate", text):
        return []
    turns = reader.debate.parties.people.turns[reader.occasion.sitting]
    at = next(at for at, each in enumerate(turns) if each is turn)
    before = list(_chairs_words(turns[at - 1 :: -1] if at else (), reader))[::-1]
    after = [each.utterance for each in turns[at + 1 : at + 2] if each.role == "chair"]
    call = _last_call(before, reader) or _afterword(after, reader)
    if not call:
        return []
    hit, spans = call
    heard = {each.rule.value for each in pack.find_all("side-word", text)}
    if heard == {OPPOSITE[hit.rule.value]}:
        return []  # they may have risen at the wrong call
    return list(_claims(hit, spans, reader))


def _chairs_words(earlier: Sequence[Turn], reader: ClaimReader) -> Iterator[Utterance]:
    """Back to the last speech. To catch the chair's eye is none."""
    shortest = reader.pack.setting("speeches.shortest_called")
    since = takewhile(lambda t: t.role != "member" or len(t.utterance.text) < shortest, earlier)
    return (each.utterance for each in since)


def _last_call(words: Sequence[Utterance], reader: ClaimReader) -> tuple[Hit, list[Span]] | None:
    """With all that was said from then on, which names the speaker."""
    for at in reversed(range(len(words))):
        hits = reader.pack.find_all("side-called", words[at].text)
        if calls := [hit for hit in hits if hit.group("after") is None]:
            if calls[-1].rule.value == "none":
                break
            start = _sentence_of(calls[-1], words[at], reader).start
            spans = [Span(each, 0, len(each.text.rstrip())) for each in words[at:] if each.speaker]
            return calls[-1], [Span(words[at], start, len(words[at].text.rstrip())), *spans[1:]]
    return None


def _afterword(words: Sequence[Utterance], reader: ClaimReader) -> tuple[Hit, list[Span]] | None:
    for utterance in words:
        for hit in reader.pack.find_all("side-called", utterance.text)[:1]:
            if hit.group("after") is not None:
                return hit, [_sentence_of(hit, utterance, reader)]
    return None


def _sentence_of(hit: Hit, utterance: Utterance, reader: ClaimReader) -> Span:
    found = sentences(utterance.text, reader.pack)
    return Span(utterance, *next((s for s in found if s[1] > hit.match.start()), hit.match.span()))


def _claims(hit: Hit, spans: Sequence[Span], reader: ClaimReader) -> Iterator[Claim]:
    """The call's own words say whether it is about the bill, an amendment or a report."""
    sentence = reader.parsed(spans[0]._replace(end=hit.match.end()))
    found, side = [Reference(), *sentence.references()][-1], hit.match.start() - spans[0].start
    lead_in = sentence.text[max((w.end for w in sentence.words if w.end <= side), default=0) : side]
    direct = bool(found.refers and reader.pack.search("direct-object", lead_in))
    claim = Claim(found, hit.rule.value, Force.of(found, True), spans[0], hit.rule.id, direct)
    for each in on_each_question(claim, sentence):
        if reader.debate.aim(each, hit):
            yield replace(each, context=tuple(spans[1:]))
