"""The words with which an English pledge leaves itself a way out."""

import re
from collections.abc import Sequence

from pledgetool.plugin import Annotator, Row, Sentence, TextProcessor

_HEDGE = re.compile(
    r"""\b(?:
      (?P<effort>(?:aim|seek|strive|hope|try)\s+to | work\s+towards? | push\s+for)
    | (?P<study>(?:will|would)\s+(?:consider|explore|examine|look\s+at|consult\s+on))
    | (?P<condition>subject\s+to | where\s+(?:possible|appropriate)
        | (?:if|when|as)\s+(?:\w+\s+){1,3}(?:allows?|permits?))
    | (?P<ceiling>up\s+to(?=\s+[$£€\d]))
    )(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)


def hedges(sentence: Sentence) -> list[Row] | None:
    """None for another language. A hedge in a list's lead-in holds for each item."""
    if sentence.language != "en":
        return None
    text = f"{(sentence.lead_in or '').rstrip(':')} {sentence.text}"
    return [{"text": match[0], "kind": match.lastgroup} for match in _HEDGE.finditer(text)]


def annotate(sentences: Sequence[Sentence]) -> list[Row]:
    return [{"hedges": hedges(sentence)} for sentence in sentences]


PROCESSOR = TextProcessor("hedges", lambda options: Annotator(annotate, version="1"))
