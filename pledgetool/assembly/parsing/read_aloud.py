"""Letters and petitions that a speaker reads out. Minutes often print them without quotes."""

from collections.abc import Sequence

from pledgetool.assembly.packs import Pack


def read_aloud(text: str, sentences: Sequence[tuple[int, int]], pack: Pack) -> set[int]:
    """The positions of the sentences that may be someone else's words."""
    if not pack.search("reading", text):
        return set()
    found: set[int] = set()
    reading, own_until = False, 0
    for position, (start, end) in enumerate(sentences):
        signs = {hit.rule.value for hit in pack.find_every("reading", text[start:end])}
        if "was-read" in signs and not reading:
            found.update(range(own_until, position))
        if signs or pack.search("own-words", text[start:end]):
            reading, own_until = "opens" in signs, position + 1
        elif reading:
            found.add(position)
    return found
