"""Tells the items of a list that has lost its bullets, as in a table or in pasted text."""

import re

_WANTS_VERB = re.compile(r"\b(?:will|shall|would|must|to)(?: also)?\s*(?::-?|…|\.{3})?$", re.I)
# "Support for carers" is a heading, and "Work is scarce" a sentence.
_FIRST_WORD = re.compile(r"([A-Z][a-z-]+) (?!(?:of|for|is|are|was|were|has|have|will)\b)")
_VERBS = frozenset(
    """abolish address adopt allow amend appoint back ban boost bring build cancel cap champion
    close commit complete continue create cut defend deliver develop double enable encourage end
    enforce ensure establish expand extend fight fix freeze fund give guarantee halve help hire
    hold implement improve increase introduce invest keep launch legislate lift limit lower
    maintain make modernise modernize negotiate offer open oppose pay preserve prevent promote
    protect provide put raise rebuild recruit reduce reform reinstate remove renew repeal replace
    require restore retain reverse review scrap secure seek set simplify spend stop strengthen
    support tackle take tax train upgrade work""".split()  # noqa: SIM905
)


def is_bare_item(text: str, lead_in: str) -> bool:
    """Whether text with no bullet goes on from the lead-in: "Cap rents" after "We will:"."""
    if text[:1].islower():
        return True
    first = _FIRST_WORD.match(text)
    return bool(first and first[1].lower() in _VERBS and _WANTS_VERB.search(lead_in.rstrip()))
