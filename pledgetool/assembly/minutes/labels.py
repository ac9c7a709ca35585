"""Gives speaker marks to minutes that have none that we know, by the way they set off the chair.

The chair speaks most, so the form of the chair's label is the form of every label.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from pledgetool.assembly.minutes.margins import with_margins_read, with_wrapped_labels
from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.records.names import parse_speaker

#: A speech shows itself to be one within this many lines.
_OPENING_LINES = 8


def with_speaker_marks(printed: Sequence[str], pack: Pack) -> dict[int, str] | None:
    """The lines by position, with a mark before each speech; None if none is needed or found."""
    if any(pack.search("marked-chair", pack.alphabet.fold(line)) for line in printed):
        return None
    if wrapped := with_wrapped_labels(printed, pack):
        return wrapped
    filled = {at: pack.alphabet.fold(line).rstrip() for at, line in enumerate(printed)}
    filled = {at: line for at, line in filled.items() if line}
    lines = list(filled.values())
    hits = [pack.search("loose-label", line) for line in lines]
    labels = {n: hit for n, hit in enumerate(hits) if hit and _leads_speech(n, hits, lines, pack)}
    chairs = {n: hit.rule.value for n, hit in labels.items() if _presides(hit, pack)}
    forms = Counter(chairs.values())
    in_margin = sum(bool((hit := pack.search("margin", x)) and hit.group("chair")) for x in lines)
    if 2 * max(forms.values(), default=0) <= in_margin or not forms:
        return with_margins_read(printed, pack)
    form, rows = forms.most_common(1)[0][0], list(filled)
    first = min(n for n in chairs if chairs[n] == form)
    marked = dict(enumerate(printed))
    for n, hit in labels.items():
        if n >= first and hit.rule.value == form:
            mark = pack.setting("formats.speaker_mark").format(speaker=hit.match["label"])
            marked[rows[n]] = mark + printed[rows[n]][hit.match.end() :]
    return marked


def _presides(hit: Hit, pack: Pack) -> bool:
    speaker = parse_speaker(hit.match["label"], pack)
    return speaker is not None and speaker.role in ("chair", "committee-chair")


def _leads_speech(at: int, hits: Sequence[Hit | None], lines: Sequence[str], pack: Pack) -> bool:
    """A name that the chair calls is followed by another label, and one in a list follows two."""
    hit = hits[at]
    if hit is None or (at > 1 and hits[at - 1] and hits[at - 2] and not _presides(hit, pack)):
        return False
    following = takewhile(lambda n: not hits[n], range(at + 1, len(lines))[:_OPENING_LINES])
    words = lines[at][hit.match.end() :] + "".join(lines[n] for n in following)
    return pack.search("spoken", words) is not None
