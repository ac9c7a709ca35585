"""A PDF may make text bold by printing it twice or more, so that each letter is extracted twice."""

from itertools import groupby
from math import gcd

from pledgetool.assembly.packs import Pack
from pledgetool.assembly.records.canonical import edited


def printed_once(line: str, pack: Pack) -> str:
    runs = (hit.match.span() for hit in pack.find_all("bold-run", pack.alphabet.fold(line)))
    return edited(line, [(start, end, _once(line[start:end])) for start, end in runs])


def _once(run: str) -> str:
    letters = [(letter, len(list(same))) for letter, same in groupby(run)]
    times = gcd(*(count for letter, count in letters if not letter.isspace()))
    return "".join(letter * max(count // times, 1) for letter, count in letters)
