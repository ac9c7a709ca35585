"""How rows name a vote and its result, whether minutes or a table tell of it."""

from collections import Counter

from pledgetool.assembly.packs import Pack


def vote_id(when: str | None, bill: str, question: str, taken: Counter[str]) -> str:
    """Made of what the vote was on, so it is the same whatever other votes are found.

    Only a second vote on one question on one day is numbered.
    """
    name = "/".join([when or "undated", bill, *[question] * (question != "bill")])
    taken[name] += 1
    return name if taken[name] == 1 else f"{name}/{taken[name]}"


def outcome_of(is_petition: bool, result: str | None, pack: Pack) -> str | None:
    """Nobody says that a petition passed: it is adopted, or is not."""
    return pack.setting("tables.petition_outcomes").get(result) if is_petition else None
