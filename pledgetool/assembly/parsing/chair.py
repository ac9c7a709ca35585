"""What one sentence of the chair does: take up a bill, put a question, announce a result."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import NamedTuple, TypeVar

from pledgetool.assembly.packs import Hit, Pack

Result = TypeVar("Result")

#: Longer texts do not recur, so it would only waste memory to remember them.
LONGEST_FORMULA = 400


class Cues(NamedTuple):
    """For each kind of rule, the first that matches the sentence."""

    step: Hit | None
    report: Hit | None
    put: Hit | None
    support: Hit | None
    tally: Hit | None
    result: Hit | None
    objection: Hit | None
    presence: Hit | None
    assent: Hit | None
    needs: Hit | None
    chair_votes: Hit | None
    correction: Hit | None


#: Where each sentence starts and ends, and its cues.
Cued = tuple[tuple[int, int, Cues | None], ...]

_KINDS = (
    "chair-step",
    "committee-report",
    "vote-put",
    "vote-support",
    "vote-tally",
    "vote-result",
    "vote-objection",
    "presence",
    "vote-assent",
    "vote-needs",
    "chair-votes",
    "vote-correction",
)


def remembered(read: Callable[[str, Pack], Result]) -> Callable[[str, Pack], Result]:
    """Chairs speak in formulas, so what is read from a short text is kept for the next time."""
    cached = lru_cache(maxsize=2048)(read)

    @wraps(read)
    def recall(text: str, pack: Pack) -> Result:
        return cached(text, pack) if len(text) <= LONGEST_FORMULA else read(text, pack)

    return recall


def sentences(text: str, pack: Pack) -> list[tuple[int, int]]:
    """Where each sentence or stage direction starts and ends."""
    return [hit.match.span() for hit in pack.find_all("sentence", text)]


def cued_sentences(text: str, pack: Pack) -> Cued:
    """The sentences of an utterance with their cues; none if it has no cue at all."""
    found = [(start, end, cues_in(text[start:end], pack)) for start, end in sentences(text, pack)]
    return tuple(found) if any(cues for _, _, cues in found) else ()


@remembered
def cues_in(sentence: str, pack: Pack) -> Cues | None:
    """None if the sentence does nothing that matters here."""
    first: dict[str, Hit] = {}
    for rule in pack.may_match(_KINDS, sentence):
        if rule.kind not in first and (match := rule.search(sentence)):
            first[rule.kind] = Hit(rule, match)
    return Cues(*map(first.get, _KINDS)) if first else None


@remembered
def decision_in(text: str, pack: Pack) -> Hit | None:
    """What a sentence proposes or announces. Japanese puts that last, so the last match wins."""
    hits = pack.find_every("decision", text)
    return max(hits, key=lambda hit: (hit.match.end(), -hit.match.start()), default=None)
