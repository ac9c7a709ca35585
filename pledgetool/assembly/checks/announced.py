"""Every result that is announced against the votes that were found."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pledgetool.assembly.checks.cues import Transcript, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.chair import remembered
from pledgetool.assembly.parsing.facts import Facts, Failure, Span
from pledgetool.assembly.records.inputs import CanonicalUtterances, Utterance

ID = "announced"
CAUSE = Message("announced.no-vote")


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    votes = [*facts.votes, *facts.committee_votes]
    read = _by_utterance(chain(*(vote.spans for vote in votes), (gap.span for gap in facts.gaps)))
    procedural = _by_utterance(facts.procedural_votes)
    conducted: set[int] = set()
    for sitting in facts.sittings:
        transcript = Transcript(sitting)
        conducted.update(map(id, sitting.conduct))
        for utterance in (each for each in sitting.conduct if each.speaker):
            missed: Span | None = None
            for place in _results(utterance.text, pack):
                found = Span(utterance, *place)
                if _overlaps(found, read):
                    missed = None  # the count before it belonged to this vote
                    continue
                span = next(transcript.back_from(found, pack), found)
                words = signs(span.text, (), pack)
                on_bill = "decisive" in words.words or (words.verdicts and words.serials)
                plain = on_bill and words.words.isdisjoint(("procedure", "set-aside"))
                if (procedural.get(id(utterance)) and not plain) or "corrects" in words.words:
                    continue
                if missed and missed.end < span.start - 1:
                    yield Failure(ID, CAUSE, missed)
                missed = span
            if missed:
                yield Failure(ID, CAUSE, missed)
    yield from _by_others(facts.utterances, conducted, pack)


def _by_others(said: Sequence[Utterance], conducted: set[int], pack: Pack) -> Iterator[Failure]:
    longest = pack.setting("checks.short_speech")
    # Most of these are officials' answers, which are not worth making canonical.
    printed = said.printed if isinstance(said, CanonicalUtterances) else said
    for position, each in enumerate(printed):
        if len(each.text) > longest or not pack.may_match("check-result", each.text):
            continue
        utterance = said[position]
        hit = id(utterance) not in conducted and pack.search("check-result", utterance.text)
        if hit and hit.rule.value == "plain":
            cause = Message("announced.not-chair", speaker=utterance.speaker)
            yield Failure(ID, cause, Span(utterance, *hit.match.span()))


@remembered
def _results(text: str, pack: Pack) -> list[tuple[int, int]]:
    return [hit.match.span() for hit in pack.find_all("check-result", text)]


def _by_utterance(spans: Iterable[Span]) -> dict[int, list[Span]]:
    found: dict[int, list[Span]] = {}
    for span in spans:
        found.setdefault(id(span.utterance), []).append(span)
    return found


def _overlaps(span: Span, others: dict[int, list[Span]]) -> bool:
    near = others.get(id(span.utterance), ())
    return any(each.start < span.end and span.start < each.end for each in near)
