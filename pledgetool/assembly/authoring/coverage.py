"""What a pack does not understand in some minutes."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pledgetool.assembly.checks import checked_facts
from pledgetool.assembly.minutes.index import indexed
from pledgetool.assembly.minutes.sittings import SittingReader
from pledgetool.assembly.minutes.versions import PackedSession
from pledgetool.assembly.packs import Pack, load_pack, pack_for
from pledgetool.assembly.parsing.chair import sentences
from pledgetool.assembly.parsing.facts import Facts, Span
from pledgetool.assembly.records.inputs import Roster
from pledgetool.assembly.tables.rosters import read_roster
from pledgetool.core.files.sources import Inputs, PathLike, ReadOptions, resolve_inputs
from pledgetool.core.host import Host
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.core.workers import Workers, ordered_map

log = logging.getLogger("pledgetool")

_NUMBER = re.compile(r"\d+")


def coverage(
    inputs: Inputs,
    *,
    rules: PathLike | None = None,
    members: PathLike | None = None,
    assembly: str | None = None,
    each: bool = False,
    read: ReadOptions = ReadOptions(),
    workers: Workers = Workers(),
    host: Host | None = None,
) -> Results:
    """The gaps, most frequent first. Those alike but for digits share a row, unless `each`."""
    host = host or Host()
    pack = load_pack(rules) if rules else None
    sources, records = resolve_inputs(inputs, read)
    job = _Job(pack, read_roster(members, host, read) if members else None)
    alike: dict[tuple[str, str], list[Row]] = {}
    totals: Counter[str] = Counter()
    with indexed(sources, records, SittingReader(host, pack, assembly), read, workers) as index:
        for gaps, counts in ordered_map(job, index.sessions(), workers):
            totals.update(counts)
            for gap in gaps:
                alike.setdefault((gap["kind"], _NUMBER.sub("0", gap["text"])), []).append(gap)
    log.info("Read %s", ", ".join(f"{count:,} {name}(s)" for name, count in totals.items()))
    rows = [
        {"count": len(group), **gap}
        for group in sorted(alike.values(), key=len, reverse=True)
        for gap in (group if each else group[:1])
    ]
    return Results.of(rows, sources, host)


@dataclass(frozen=True)
class _Job:
    rules: Pack | None
    roster: Roster | None

    def __call__(self, packed: PackedSession) -> tuple[list[Row], dict[str, int]]:
        pack = self.rules or pack_for(packed.assembly)
        session = packed.load(pack)
        facts = checked_facts(session, pack, self.roster)
        gaps = [
            {
                "kind": kind,
                "text": " ".join(text.split()),
                "speaker": span and span.utterance.speaker,
                "session": session.name,
                "file": span and span.utterance.file,
                "place": span and span.place,
            }
            for kind, text, span in _gaps(facts, pack)
        ]
        return gaps, {
            "session": 1,
            "bill": len(facts.bills),
            "vote": len(facts.votes),
            "procedural vote": len(facts.procedural_votes),
            "stated stance": len(facts.statements),
        }


def _gaps(facts: Facts, pack: Pack) -> Iterator[tuple[str, str, Span | None]]:
    for kind, text, span in facts.gaps:
        shown = _first_and_last(span.utterance.text, pack) if kind == "silent-speech" else text
        yield kind, shown, span
    for failure in facts.failures:
        yield f"check.{failure.check}", f"{failure.cause}: {failure.span.text}", failure.span
    for vote in facts.votes:
        if vote.spans and (vote.method == "unknown" or not vote.support):
            first, last = vote.spans[0], vote.spans[-1]
            whole = first.utterance is last.utterance
            words = first.utterance.text[first.start : last.end] if whole else last.text
            yield "half-read-vote", words, last
    voted = {bill for vote in facts.votes for bill in vote.bills}
    for bill in facts.bills:
        # A vote in words that no rule knows leaves no other trace. Reports are often only heard.
        if bill not in voted and bill.series != "report":
            yield "unvoted-bill", bill.label, bill.span
        elif bill in voted and not bill.number:
            yield "unnumbered-bill", bill.label, bill.span
    if not facts.votes:
        yield "no-vote", facts.session, None
    unplaced = (m for vote in facts.votes for m in vote.members if m not in vote.sitting.parties)
    if members := sorted(set(unplaced)):
        yield "no-party", ", ".join(members), None


def _first_and_last(speech: str, pack: Pack) -> str:
    """The sentences in which a stance is most often stated."""
    places = sentences(speech, pack)
    return " … ".join(
        speech[start:end] for start, end in dict.fromkeys([*places[:1], *places[-1:]])
    )
