"""The syntax of one statement of a rule file."""

import pyparsing as pp

from pledgetool.manifesto.positions.psl.program import Atom, Variable, Weight


def _keyword(word: str) -> pp.ParserElement:
    return pp.Keyword(word).set_name(repr(word))


def _atom(tokens: pp.ParseResults) -> Atom:
    return Atom(tokens["predicate"], tuple(tokens["arguments"]), "negated" in tokens)


_ID = pp.Regex(r"[^\W\d][\w-]*").set_name("a name")
_NUMBER = pp.Regex(r"(\d{1,6}(\.\d+)?|\.\d+)(?![\w.])").set_name("a weight of 0 to 999999")
_NUMBER.set_parse_action(lambda tokens: float(tokens[0]))
_TEXT = (pp.QuotedString('"') | pp.QuotedString("'")).set_name("text in straight quotes")
_WEIGHT = _NUMBER + pp.Opt(_keyword("try").suppress() - pp.OneOrMore(_NUMBER))
_WEIGHT.set_parse_action(lambda tokens: Weight(tokens[0], tuple(tokens[1:])))

_VARIABLE = pp.Regex(r"[A-Za-z]\w*").set_parse_action(lambda tokens: Variable(tokens[0]))
_ARGUMENT = (_VARIABLE | _TEXT).set_name("a variable, or a value in quotes")
_ARGUMENTS = pp.Group(_ARGUMENT + pp.ZeroOrMore(pp.Suppress(",") - _ARGUMENT))
_ATOM = (
    pp.Opt(pp.one_of("~ ! ¬")("negated"))
    + pp.Regex(r"[A-Za-z]\w*").set_name("a predicate")("predicate")
    - pp.Suppress("(")
    - _ARGUMENTS("arguments")
    - pp.Suppress(")")
).set_parse_action(_atom)
_BODY = pp.Group(_ATOM + pp.ZeroOrMore(pp.one_of("& ∧").suppress() - _ATOM))
_ARROW = pp.one_of("-> → <-> ↔").set_name("'&', '->' or '<->'")
_GROUPS = pp.Group(_ID + pp.ZeroOrMore(pp.Suppress("+") - _ID))

_STATEMENTS = {
    "format": pp.Word(pp.nums, max=6).set_name("a number")("number"),
    "version": _TEXT("text"),
    "themes": _TEXT("id") - ":" - pp.Word(pp.nums).set_name("a theme's code")[1, ...]("codes"),
    "variant": _GROUPS("groups"),
    "default": _GROUPS("groups"),
    "group": _ID("id")
    - _TEXT("description")
    - pp.Opt(_keyword("always")("always"))
    - _keyword("weight")
    - _WEIGHT("weight"),
    "rule": _ID("id")
    - _WEIGHT("weight")
    - ":"
    - _BODY("body")
    - _ARROW("arrow")
    - _ATOM("head")
    - pp.Opt(pp.Suppress("^") - pp.one_of("1 2").set_name("1 or 2")("power")),
}

STATEMENT = (
    pp.MatchFirst(_keyword(word)("kind") - rest for word, rest in _STATEMENTS.items()).set_name(
        f"one of {', '.join(_STATEMENTS)}"
    )
    + pp.StringEnd().set_name("the end of the statement")
).ignore(pp.python_style_comment)
