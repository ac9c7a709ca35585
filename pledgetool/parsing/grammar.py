"""The grammar of bill references and stance clauses.

The pack's rules cut a sentence into words, and each word is written as one letter. pyparsing
then parses that string of letters. Minutes repeat a few hundred such shapes, so each is parsed
only once.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pledgetool.packs import Hit, Pack
from pledgetool.parsing.facts import Bill

if TYPE_CHECKING:
    from pyparsing import ParserElement

NUMBER, BARE_NUMBER, AGENDA, BARE_AGENDA, TITLE, GROUP, STANCE = "BNAaTGS"
FROM, UNTIL, OTHERS, TOTAL, REST, EXCEPT, AMONG, MENTION, AND = "FUCKRXWZJ"
AMENDMENT, ORIGINAL, DEFERRAL, REPORT, REJECTION, QUOTE, FILLER = "MODPVQ_"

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
_KINDS = {"bill-number": NUMBER, "bill-group": GROUP, "stance": STANCE}

#: A sentence with more words than this is not a reference to bills.
MAX_WORDS = 2000


class Word(NamedTuple):
    """A stretch of a sentence that a rule, or a bill's title, accounts for."""

    letter: str
    start: int
    end: int
    hit: Hit | None = None
    bills: tuple[Bill, ...] = ()


class Point(NamedTuple):
    """One thing named, by the positions of its words: an agenda item, a bill, or both."""

    agenda: int | None
    bill: int | None


class Range(NamedTuple):
    first: Point
    last: Point


#: What stands between two "and"s: points, ranges, and the positions of other words.
Phrase = tuple[Point | Range | int, ...]


class Clause(NamedTuple):
    """Among `scope`, except `excluded`, `included`: `stance`."""

    scope: tuple[Phrase, ...]
    excluded: tuple[Phrase, ...] | None
    included: tuple[Phrase, ...]
    stance: int | None


@lru_cache(maxsize=8192)
def lex(sentence: str, pack: Pack, stances: bool = False) -> tuple[Word, ...]:
    """The words that the pack knows, left to right. The longest wins where two start together."""
    kinds = ("bill-number", "word", "bill-group", *(("stance",) if stances else ()))
    hits = [hit for kind in kinds for hit in pack.find_every(kind, sentence)]
    hits.sort(key=lambda hit: (hit.match.start(), -hit.match.end()))
    words, reached = [], 0
    for hit in hits:
        start, end = hit.match.span()
        if start >= reached and end > start:
            words.append(Word(_KINDS.get(hit.rule.kind) or WORDS[hit.rule.value], start, end, hit))
            reached = end
    return tuple(words)


@lru_cache(maxsize=8192)
def parse(shape: str) -> tuple[Clause, ...]:
    """The clauses of a sentence, given the letters of its words."""
    if len(shape) > MAX_WORDS:
        return ()
    return tuple(_sentence().parse_string(shape))


@cache
def _sentence() -> "ParserElement":
    import pyparsing as pp

    def word(*letters: str) -> "ParserElement":
        return pp.Char("".join(letters)).set_parse_action(lambda _, position, __: position)

    def skip(*letters: str) -> "ParserElement":
        return pp.Char("".join(letters)).suppress()

    def build(make: Any) -> Any:
        return lambda _, __, found: [make(found)]

    agenda, bill = word(AGENDA, BARE_AGENDA), word(NUMBER, BARE_NUMBER, TITLE)
    point = (
        (agenda + bill).set_parse_action(build(lambda found: Point(*found)))
        | pp.And([agenda]).set_parse_action(build(lambda found: Point(found[0], None)))
        | pp.And([bill]).set_parse_action(build(lambda found: Point(None, found[0])))
    )
    # A title that the speaker shortened is a run of words that mean nothing here.
    loose_title = skip(FILLER, GROUP, TITLE, AND)[...]
    span = point + loose_title + skip(FROM) + point + pp.Opt(loose_title + skip(UNTIL))
    named = span.set_parse_action(build(lambda found: Range(*found))) | point
    # "As with bill 5, ..." mentions a bill without taking a stance on it.
    mention = ((named + pp.Opt(skip(AND)))[1, 20] + skip(MENTION)).suppress()
    other = word(GROUP, OTHERS, TOTAL, REST, AMENDMENT, ORIGINAL, DEFERRAL, REPORT, REJECTION)
    passed_over = word(GROUP) + skip(MENTION) | skip(FILLER, FROM, UNTIL, MENTION, QUOTE)
    phrase = (mention | named | passed_over.suppress() | other)[1, ...]
    phrase.set_parse_action(build(tuple))
    listing = (phrase | skip(AND))[...].set_parse_action(build(tuple))
    nothing = pp.Empty().set_parse_action(build(lambda _: ()))
    absent = pp.Empty().set_parse_action(build(lambda _: None))
    scope = (listing + skip(AMONG))[1, ...].set_parse_action(build(lambda found: found[-1]))
    excluded = (listing + skip(EXCEPT))[1, ...].set_parse_action(
        build(lambda found: sum(found, ()))
    )
    clause = (scope | nothing) + (excluded | absent) + listing + (word(STANCE) | absent)
    clause.set_parse_action(build(lambda found: Clause(*found)))
    return (~pp.StringEnd() + clause)[...]
