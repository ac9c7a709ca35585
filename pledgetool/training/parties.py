"""Swaps the names of parties, so that a model cannot rate a promise by who makes it."""

import random
import re
from collections.abc import Sequence

#: Each party as it stands before a noun ("a Liberal government"), and alone ("the Liberals").
PARTIES = {
    "Labor": "Labor",
    "Labour": "Labour",
    "Liberal": "the Liberals",
    "Coalition": "the Coalition",
    "Conservative": "the Conservatives",
    "Liberal Democrat": "the Liberal Democrats",
    "Lib Dem": "the Lib Dems",
    "Green": "the Greens",
    "National": "the Nationals",
    "Democratic": "the Democrats",
    "Republican": "the Republicans",
    "Socialist": "the Socialists",
    "Social Democratic": "the Social Democrats",
    "Christian Democratic": "the Christian Democrats",
    "Unionist": "the Unionists",
    "Progressive": "the Progressives",
    "Alliance": "the Alliance",
    "Reform": "Reform UK",
    "One Nation": "One Nation",
    "UKIP": "UKIP",
    "BNP": "the BNP",
    "SNP": "the SNP",
    "DUP": "the DUP",
    "SDLP": "the SDLP",
    "UUP": "the UUP",
    "Plaid Cymru": "Plaid Cymru",
    "Sinn Féin": "Sinn Féin",
    "Fianna Fáil": "Fianna Fáil",
    "Fine Gael": "Fine Gael",
    "NDP": "the NDP",
    "ANC": "the ANC",
    "BJP": "the BJP",
}
_BY_NAME = {alone.removeprefix("the "): party for party, alone in PARTIES.items()}
_NOUNS = (
    "(?:government|administration|opposition|congress|president|minister|cabinet|councillor|MP"
    "|leader|leadership|team|plan|platform|manifesto)s?|part(?:y|ies)|polic(?:y|ies)"
)


def _any_of(names: Sequence[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


# A name that opens a longer one ("Labour Market Council") is not a party's.
_MENTION = re.compile(
    rf"\b(?:(?P<before>{_any_of(list(PARTIES))})(?= (?i:{_NOUNS})\b)"
    rf"|(?:[Tt]he )?(?P<alone>{_any_of(list(_BY_NAME))})\b(?! [A-Z]))"
)


def swap_parties(passage: Sequence[str], dice: random.Random) -> list[str]:
    """Give each party another's name, the same one throughout, so that rivals stay rivals."""
    swapped = dict(zip(PARTIES, dice.sample(list(PARTIES), len(PARTIES)), strict=True))

    def rename(mention: re.Match[str]) -> str:
        if mention["before"]:
            return swapped[mention["before"]]
        name = PARTIES[swapped[_BY_NAME[mention["alone"]]]]
        return name[0].upper() + name[1:] if mention.start() == 0 else name

    return [_MENTION.sub(rename, text) for text in passage]
