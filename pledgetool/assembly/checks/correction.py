"""A vote against anything that the chair later takes back."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from pledgetool.assembly.checks.cues import Call, Signs, Transcript, calls, labels, signs
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Pack
from pledgetool.assembly.parsing.facts import Doubt, Facts, Failure, Span

ID = "correction"


def failures(facts: Facts, pack: Pack) -> Iterator[Failure]:
    for transcript, found in calls(facts):
        for span, said in _retractions(transcript, pack):
            call = _corrected(transcript, found, span, said, pack)
            if call and (doubt := _doubt(call, said)):
                code = "correction.annuls" if doubt == "vote" else "correction.corrects"
                cause = Message(code, bills=labels(call.bills))
                yield Failure(ID, cause, span, doubt, call.votes)


def _retractions(transcript: Transcript, pack: Pack) -> Iterator[tuple[Span, Signs]]:
    rules = [rule for rule in pack.rules("check-word") if rule.value in ("corrects", "annuls")]
    for utterance in transcript.sitting.conduct:
        possible = pack.may_match("check-word", utterance.text) if utterance.speaker else ()
        for rule in (rule for rule in rules if rule in possible):
            for match in rule.find_all(utterance.text):
                span = next(transcript.back_from(Span(utterance, *match.span()), pack), None)
                if span is None:
                    continue
                said = signs(span.text, (), pack)
                # "I correct that." leaves it to the next sentence to say what.
                if not (said.verdicts or said.serials or "of-count" in said.words):
                    following = next(transcript.after(span, pack), span)
                    more = signs(following.text, (), pack)
                    if following.utterance is utterance and "turns" not in more.words:
                        span = span._replace(end=following.end)
                yield span, signs(span.text, (), pack)


def _corrected(
    transcript: Transcript, found: Sequence[Call], span: Span, said: Signs, pack: Pack
) -> Call | None:
    """The last vote on a bill that the words name, or else the one just before them."""
    here = transcript.place(span)
    begun = [call for call in found if transcript.place(call.votes[0].spans[0]) < here]
    if not begun or transcript.place(begun[-1].votes[0].spans[-1]) >= here:
        return None  # the parser read on, and took the later words
    if said.serials:
        named = (c for c in reversed(begun) if any(b.serial in said.serials for b in c.bills))
        return next(named, None)
    near = islice(transcript.back_from(span, pack), pack.setting("checks.correction_within"))
    if begun[-1].votes[0].spans[-1] in near:
        return begun[-1]
    # A vote may be annulled after a recess, but not once the house has turned to something else.
    since = takewhile(
        lambda each: transcript.place(each) < here,
        transcript.after(begun[-1].votes[0].spans[-1], pack),
    )
    turned = any("turns" in signs(each.text, (), pack).words for each in since)
    return begun[-1] if "annuls" in said.words and not turned else None


def _doubt(call: Call, said: Signs) -> Doubt | None:
    if "annuls" in said.words:
        return "vote"
    if "procedure" in said.words:
        return None
    announced = {"for" if vote.result == "passed" else "against" for vote in call.votes}
    if not announced.issuperset(said.verdicts):
        return "result"
    return "count" if "of-count" in said.words else None
