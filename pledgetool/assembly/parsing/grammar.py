"""The grammar of bill references and stance clauses.

The pack's rules cut a sentence into words, and each word is written as one letter. pyparsing
then parses that string of letters. Minutes repeat a few hundred such shapes, so each is parsed
only once.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pledgetool.assembly.packs import Hit, Pack
from pledgetool.assembly.parsing.catalog import Number, numbers_in
from pledgetool.assembly.parsing.facts import Bill

if TYPE_CHECKING:
    from pyparsing import ParserElement

NUMBER, TITLE, GROUP, STANCE = "B", "T", "G", "S"
BARE_NUMBER, AGENDA, BARE_AGENDA = "N", "A", "a"
FROM, UNTIL, AND, AMONG, EXCEPT = "F", "U", "J", "W", "X"
OTHERS, TOTAL, REST, MENTION = "C", "K", "R", "Z"
AMENDMENT, ORIGINAL, DEFERRAL, REPORT, REJECTION = "M", "O", "D", "P", "V"
QUOTE, TURN, FILLER = "Q", "Y", "_"

#: The letter for each value of a `word` rule.
WORDS = {
    "bare-number": BARE_NUMBER,
    "agenda": AGENDA,
    "bare-agenda": BARE_AGENDA,
    "from": FROM,
    "until": UNTIL,
    "others": OTHERS,
    "total": TOTAL,
    "rest": REST,
    "except": EXCEPT,
    "among": AMONG,
    "mention": MENTION,
    "and": AND,
    "amendment": AMENDMENT,
    "original": ORIGINAL,
    "deferral": DEFERRAL,
    "report": REPORT,
    "rejection": REJECTION,
    "quote": QUOTE,
    "filler": FILLER,
}
#: Words that say what about a bill is meant.
MARKS = AMENDMENT + ORIGINAL + DEFERRAL + REPORT + REJECTION
#: Words that mean nothing by themselves.
GLUE = FILLER + AND + FROM + UNTIL + AMONG + QUOTE + TURN

_SPEECH_KINDS = {"stance": STANCE, "clause-turn": TURN, "short-title": GROUP}
_KINDS = {"bill-number": NUMBER, "bill-group": GROUP, **_SPEECH_KINDS}

#: A sentence with more words than this is not a reference to bills.
MAX_WORDS = 2000


class Word(NamedTuple):
    """A stretch of a sentence that a rule, or a bill's title, accounts for."""

    letter: str
    start: int
    end: int
    hit: Hit | None = None
    numbers: Sequence[Number] = ()  # of a NUMBER
    bills: Sequence[Bill] = ()  # of a TITLE


class Point(NamedTuple):
    """One thing named, by the positions of its words: an agenda item, a bill, or both."""

    agenda: int | None
    bill: int | None


class Range(NamedTuple):
    first: Point
    last: Point


class Phrase(NamedTuple):
    """What stands between two "and"s: the things named, and the positions of other words."""

    named: tuple[Point | Range, ...]
    words: tuple[int, ...]
    after_turn: bool  # the sentence has turned since the phrase before, so this is no list

    @property
    def last(self) -> int:
        """The position of its last word."""
        return max(
            _position(part.last if isinstance(part, Range) else part)
            for part in (*self.named, *self.words)
        )


Listing = tuple[Phrase, ...]


class Clause(NamedTuple):
    """Among `scope`, except `excluded`, `included`: `stance`."""

    scope: Listing
    excluded: Listing | None
    included: Listing
    stance: int | None


@lru_cache(maxsize=1024)
def lex(sentence: str, pack: Pack, stances: bool = False) -> tuple[Word, ...]:
    """The words that the pack knows, left to right. The longest wins where two start together."""
    kinds = ("bill-number", "word", "bill-group", *(_SPEECH_KINDS if stances else ()))
    hits = pack.find_every(kinds, sentence)
    hits.sort(key=lambda hit: (hit.match.start(), -hit.match.end()))
    words, reached = [], 0
    for hit in hits:
        start, end = hit.match.span()
        if start >= reached and end > start:
            letter = _KINDS.get(hit.rule.kind) or WORDS[hit.rule.value]
            words.append(
                Word(letter, start, end, hit, numbers_in(hit, pack) if letter == NUMBER else ())
            )
            reached = end
    return tuple(words)


@lru_cache(maxsize=4096)
def parse(shape: str) -> tuple[Clause, ...]:
    """The clauses of a sentence, given the letters of its words."""
    if len(shape) > MAX_WORDS:
        return ()
    clauses = []
    scope: Listing = ()
    excluded: Listing | None = None
    for parts, position in _sentence().parse_string(shape):
        listing, ending = _phrases(parts, shape), shape[position : position + 1]
        if ending == AMONG:
            scope = listing
        elif ending == EXCEPT:
            excluded = (*(excluded or ()), *listing)
        elif ending or listing or scope or excluded:
            clauses.append(Clause(scope, excluded, listing, position if ending else None))
            scope, excluded = (), None
    return tuple(clauses)


@cache
def _sentence() -> "ParserElement":
    import pyparsing as pp

    def gives(element: "ParserElement", make: Callable[[int, Any], Any]) -> "ParserElement":
        return element.set_parse_action(lambda _, position, found: [make(position, found)])

    def word(letters: str) -> "ParserElement":
        return gives(pp.Char(letters), lambda position, _: position)

    agenda, bill = AGENDA + BARE_AGENDA, NUMBER + BARE_NUMBER + TITLE
    point = gives(
        pp.Regex(f"(?P<agenda>[{agenda}])(?P<bill>[{bill}])?|(?P<alone>[{bill}])"),
        lambda at, found: (
            Point(at, at + 1 if found.bill else None) if found.agenda else Point(None, at)
        ),
    )
    # A title that the speaker shortened is a run of words that mean nothing here.
    loose_title = f"[{FILLER}{GROUP}{TITLE}{AND}]*"
    span_end = pp.Regex(loose_title + FROM).suppress() + point
    named = gives(
        point + pp.Opt(span_end + pp.Opt(pp.Regex(loose_title + UNTIL).suppress())),
        lambda _, found: Range(*found) if len(found) > 1 else found[0],
    )
    noise = pp.Word(FILLER + FROM + UNTIL + QUOTE).suppress()
    other = word(GROUP + OTHERS + TOTAL + REST + MARKS + AND + TURN + MENTION)
    endings = AMONG + EXCEPT + STANCE
    # Not `noise | named | other`: a choice keeps its exceptions, and through them the session.
    part = pp.Regex(f"(?=[^{endings}])").suppress() + pp.Opt(noise) + pp.Opt(named) + pp.Opt(other)
    last = gives(pp.Empty(), lambda position, _: position)
    parts = pp.Group(part[...], aslist=True)
    return pp.And([pp.Group(parts + word(endings))[...], pp.Group(parts + last)])


def _phrases(parts: Sequence[Point | Range | int], shape: str) -> Listing:
    phrases: list[list[Point | Range | int]] = [[]]
    for part in parts:
        letter = shape[part] if isinstance(part, int) else ""
        if letter in (AND, TURN):
            phrases.append([])
        elif isinstance(part, int) and letter == MENTION:
            # "As with bills 5 and 6, ..." mentions them without taking a stance on them.
            run = shape[:part].rstrip(NUMBER + BARE_NUMBER + TITLE + AND + FROM + UNTIL)
            start = part - 1 if len(run) == part and run.endswith(GROUP) else len(run)
            phrases = [[each for each in phrase if _position(each) < start] for phrase in phrases]
        else:
            phrases[-1].append(part)
    phrases = [phrase for phrase in phrases if phrase]
    starts = [_position(phrase[0]) for phrase in phrases]
    return tuple(
        Phrase(
            tuple(part for part in phrase if not isinstance(part, int)),
            tuple(part for part in phrase if isinstance(part, int)),
            TURN in shape[before:start],
        )
        for phrase, before, start in zip(phrases, [*starts[:1], *starts], starts, strict=False)
    )


def _position(part: Point | Range | int) -> int:
    if isinstance(part, int):
        return part
    return _position(part.first) if isinstance(part, Range) else part.bill or part.agenda or 0
