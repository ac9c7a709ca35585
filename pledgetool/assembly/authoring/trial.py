"""How the parser reads one sentence, placed in a short sitting of its own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace

from pledgetool.assembly.packs import Hit, Pack, Rule
from pledgetool.assembly.packs.model import Match
from pledgetool.assembly.packs.schema import unknown
from pledgetool.assembly.parsing.catalog import Catalog
from pledgetool.assembly.parsing.chair import cues_in, decision_in, sentences
from pledgetool.assembly.parsing.facts import Bill, Facts, Span
from pledgetool.assembly.parsing.references import ParsedSentence, Surroundings
from pledgetool.assembly.parsing.session import parse_session
from pledgetool.assembly.records.canonical import as_seen
from pledgetool.assembly.records.inputs import Session, Utterance
from pledgetool.core.errors import UsageError
from pledgetool.core.rows import Row

LONGEST_TEXT = 10_000

#: Kinds of rule that stop a stance from counting, each with what its match means.
_VETOES = {
    "committee-speech": "the speech is a committee's report",
    "not-own-view": "the sentence reports, recalls or asks",
    "stance-elsewhere": "the stance is someone else's, or not on the bill",
}


def try_text(text: str, pack: Pack, about: Sequence[str] = ()) -> Row:
    """Read `text` as a member's speech in a debate, and as the chair's words.

    `about` gives the bills under debate. By default they are those that the text names.
    """
    _check(text)
    parsed = _parsed(text, pack)
    named = [bill for each in parsed for found in each.references() for bill in found.named]
    bills = about or _labels(named) or [pack.setting("trial.bill")]
    words = [word.hit for each in parsed for word in each.words if word.hit]
    return {
        "text": text,
        "words": [_described(hit) for hit in words],
        "bills": _labels(named),
        "unreadable": [gap.text for each in parsed for gap in each.gaps],
        "under_debate": list(bills),
        "member": _as_member(text, pack, bills, words),
        "chair": _as_chair(text, pack, bills),
    }


def try_kind(text: str, pack: Pack, kind: str) -> list[Row]:
    """What each rule of one kind matches in `text`, in the order that they are tried."""
    _check(text)
    if kind not in pack.kinds:
        raise unknown("kind", kind, pack.kinds, f"pack {pack.name}")
    found = ((rule, rule.search(as_seen(text, kind, pack))) for rule in pack.rules(kind))
    return [
        {
            "rule": rule.id,
            "value": rule.value or None,
            "matched": match is not None,
            "text": match and match[0],
            "groups": match and {name: part for name, part in match.groupdict().items() if part},
        }
        for rule, match in found
    ]


def _check(text: str) -> None:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise UsageError(f"give a sentence, or a few, of up to {LONGEST_TEXT:,} characters in all")


def _as_member(text: str, pack: Pack, bills: Sequence[str], words: Sequence[Hit]) -> Row:
    hits: list[Hit] = []
    chair, member = pack.setting("trial.chair"), pack.setting("trial.member")
    turns = [(chair, pack.setting("trial.debate")), (member, text)]
    facts = _sitting(_recording(pack, hits), bills, turns)
    stances = [
        {
            "stance": each.stance,
            "question": each.question,
            "bills": _labels(each.bills),
            "count": each.count,
            "parties": list(each.parties),
            "rule": each.rule,
        }
        for each in facts.statements
    ]
    if stances:
        return {"stances": stances, "problem": None}
    if any(gap.kind == "bad-number" for gap in facts.gaps):
        return {"stances": [], "problem": "the bill's number or range cannot be read"}
    return {"stances": [], "problem": _why_none(words, hits)}


def _why_none(words: Sequence[Hit], hits: Sequence[Hit]) -> str:
    stances = [hit for hit in words if hit.rule.kind == "stance"]
    if not stances:
        return "no rule of kind stance matches"
    if all(hit.rule.value == "none" for hit in stances):
        return f"{_quoted(stances[0])}, which only looks like a stance"
    if hits:
        kind = hits[0].rule.kind
        vetoes = dict.fromkeys(_quoted(hit) for hit in hits if hit.rule.kind == kind)
        return f"{_VETOES[kind]}: {'; '.join(vetoes)}"
    if stances[-1].group("continues") is not None and not stances[-1].group("declares"):
        return f"{_quoted(stances[-1])}, but the sentence goes on and ends in no stance"
    return (
        f"{_quoted(stances[-1])}, but it is not clear on which bills under debate, or whose "
        "stance it is. Give the bills, with their titles, with --about"
    )


def _as_chair(text: str, pack: Pack, bills: Sequence[str]) -> Row:
    facts = _sitting(pack, bills, [(pack.setting("trial.chair"), text)])
    steps: list[Hit] = []
    for each in _parsed(text, pack):
        if cues := cues_in(each.text, pack):
            steps += filter(None, cues)
            if (cues.put or cues.result) and (hit := decision_in(each.without_titles(), pack)):
                steps.append(hit)
    votes = [
        {
            "bills": _labels(vote.bills),
            "question": vote.question,
            "method": vote.method,
            "put": vote.put,
            "support": vote.support,
            "result": vote.result,
        }
        for vote in facts.votes
    ]
    return {
        "steps": [_described(hit) for hit in steps],
        "votes": votes,
        "problem": None if votes else _why_no_vote(steps, facts),
    }


def _why_no_vote(steps: Sequence[Hit], facts: Facts) -> str:
    kinds = {hit.rule.kind for hit in steps}
    if not steps:
        return "no rule for a step of business, a question or a result matches"
    if not any(kind.startswith("vote-") for kind in kinds):
        return "no rule of kind vote-put, vote-support or vote-result matches"
    if any(gap.kind == "untied-vote" for gap in facts.gaps):
        return "the vote cannot be tied to a bill, or it is not known what the committee reported"
    if facts.procedural_votes:
        if "decision" in kinds:
            return "the vote is on procedure, so it gives no stance on a bill"
        return "no rule of kind decision says what is proposed, so the vote counts as procedure"
    return "a vote needs its outcome, and no rule of kind vote-support or vote-result gives one"


def _sitting(pack: Pack, bills: Sequence[str], turns: Iterable[tuple[str, str]]) -> Facts:
    opening = pack.setting("trial.opening").replace(
        "{bills}", pack.setting("trial.between_bills").join(bills)
    )
    spoken = [(pack.setting("trial.chair"), opening), *turns]
    return parse_session(Session("", "", [_utterance(*turn, pack) for turn in spoken]), pack)


def _utterance(speaker: str | None, text: str, pack: Pack) -> Utterance:
    return Utterance("", "", None, pack.setting("formats.plenary"), speaker, text)


def _parsed(text: str, pack: Pack) -> list[ParsedSentence]:
    utterance, catalog = _utterance(None, text, pack).canonical(pack), Catalog(pack)
    return [
        ParsedSentence(Span(utterance, *place), catalog, Surroundings(adds=True), stances=True)
        for place in sentences(utterance.text, pack)
    ]


def _labels(bills: Iterable[Bill]) -> list[str]:
    return list(dict.fromkeys(bill.label for bill in bills))


def _described(hit: Hit) -> Row:
    rule = hit.rule
    return {"text": hit.match[0], "kind": rule.kind, "value": rule.value or None, "rule": rule.id}


def _quoted(hit: Hit) -> str:
    return f"rule {hit.rule.id} matches {hit.match[0]!r}"


@dataclass(frozen=True, eq=False)
class _RecordingRule(Rule):
    """Notes what the real parser finds with it."""

    hits: list[Hit] = field(default_factory=list)

    def search(self, text: str, start: int = 0, end: int | None = None) -> Match | None:
        if match := super().search(text, start, end):
            self.hits.append(Hit(self, match))
        return match

    def find_all(self, text: str, start: int = 0, end: int | None = None) -> list[Match]:
        matches = super().find_all(text, start, end)
        self.hits.extend(Hit(self, match) for match in matches[-1:])
        return matches


def _recording(pack: Pack, hits: list[Hit]) -> Pack:
    recorders = {
        rule.id: _RecordingRule(**{f.name: getattr(rule, f.name) for f in fields(rule)}, hits=hits)
        for kind in _VETOES
        for rule in pack.rules(kind)
    }
    return replace(pack, by_id={**pack.by_id, **recorders})
