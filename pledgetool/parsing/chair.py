"""What one sentence of the chair does: take up a bill, put a question, announce a result."""

from functools import lru_cache
from typing import NamedTuple

from pledgetool.packs import Hit, Pack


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


_KINDS = (
    "chair-step",
    "committee-report",
    "vote-put",
    "vote-support",
    "vote-tally",
    "vote-result",
    "vote-objection",
    "presence",
)


def sentences(text: str, pack: Pack) -> list[tuple[int, int]]:
    """Where each sentence or stage direction starts and ends."""
    return [hit.match.span() for hit in pack.find_all("sentence", text)]


@lru_cache(maxsize=8192)
def cues_in(sentence: str, pack: Pack) -> Cues | None:
    """None if the sentence does nothing that matters here."""
    if not pack.search("chair-cue", sentence):
        return None
    cues = Cues(*(pack.search(kind, sentence) for kind in _KINDS))
    return cues if any(cues) else None


@lru_cache(maxsize=4096)
def decision_in(text: str, pack: Pack) -> Hit | None:
    """What a sentence proposes or announces. Japanese puts that last, so the last match wins."""
    hits = pack.find_every("decision", text)
    return max(hits, key=lambda hit: (hit.match.end(), -hit.match.start()), default=None)
