"""Disable the base rules one at a time: rows may become unknown, but never wrong.

    python benchmarks/disabled_rules.py MINUTES... [--only PREFIX]

Each path is read on its own. A missing rule stands for a phrasing that no rule knows, so this
shows whether the checks catch misreadings that nobody has seen. It exits 1 if a row goes wrong.
"""

import argparse
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import pledgetool
from pledgetool.assembly.packs import Pack, Rule, load_pack
from pledgetool.core.errors import InputError

#: For each bill and question: the results announced, and each member's stances on evidence.
Reading = dict[tuple[str, str], dict[str | None, set[str]]]


class Effect(NamedTuple):
    rule: str
    path: Path
    lost: int
    wrong: list[str]


def reading(path: Path, pack: Pack) -> Reading:
    found: Reading = {}
    try:
        for row in pledgetool.stance(path, by="member", rules=pack, workers=pledgetool.Workers(1)):
            cells = found.setdefault((row["bill"] or row["title"], row["question"]), {})
            cells.setdefault(None, set()).update(filter(None, [row["result"]]))
            cells.setdefault(row["member"], set())
            if row["basis"] not in (None, "predicted"):
                cells[row["member"]].add(row["stance"])
    except InputError:
        pass  # To refuse the minutes states nothing false.
    return found


def without(pack: Pack, rule_id: str) -> Pack:
    return replace(pack, by_id={key: rule for key, rule in pack.by_id.items() if key != rule_id})


def wrong_cells(whole: Reading, partial: Reading) -> Iterator[str]:
    """What `partial` states and `whole` contradicts or does not bear out."""
    for (bill, question), cells in partial.items():
        # A bill may go by another name, such as its title, and be no less right.
        known = whole.get((bill, question))
        if known is None:
            if any(bill == other for other, _ in whole):
                yield f"{bill}: a vote on the question {question}"
            continue
        for member, stances in cells.items():
            # So may a member, such as with an honorific.
            same = (each for name, each in known.items() if name and member and name in member)
            if stances - known.get(member, next(same, set())):
                yield f"{bill}: {member or 'result'} {'/'.join(sorted(stances))}"


def effects(paths: Sequence[Path], rule_ids: Sequence[str]) -> Iterator[Effect]:
    pack = load_pack("base")
    wholes = {path: _watched_reading(path, pack) for path in paths}
    for rule_id in rule_ids:
        lesser = without(pack, rule_id)
        for path, (whole, matched) in wholes.items():
            if rule_id in matched and (partial := reading(path, lesser)) != whole:
                lost = max(_size(whole) - _size(partial), 0)
                yield Effect(rule_id, path, lost, list(wrong_cells(whole, partial)))


def _watched_reading(path: Path, pack: Pack) -> tuple[Reading, set[str]]:
    """The reading, and the rules that matched: to disable any other changes nothing."""
    matched: set[str] = set()

    def watching(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(rule: Rule, text: str, *bounds: int) -> Any:
            found = method(rule, text, *bounds)
            if found != text and (found or found == ""):
                matched.add(rule.id)
            return found

        return call

    methods = "search", "match_at", "find_all", "sub"
    watched: dict[str, Any] = {name: watching(getattr(Rule, name)) for name in methods}
    with patch.multiple(Rule, **watched):
        # A copy of the pack, since what was read with a pack is remembered.
        return reading(path, replace(pack)), matched


def _size(found: Reading) -> int:
    return sum(bool(stances) for cells in found.values() for stances in cells.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="+", type=Path)
    parser.add_argument("--only", action="append", help="rules whose ids or files start so")
    args = parser.parse_args()
    logging.disable()
    starts = tuple(args.only or [""])
    rule_ids = [
        rule.id
        for rule in load_pack("base").by_id.values()
        if rule.id.startswith(starts) or Path(rule.origin.file).name.startswith(starts)
    ]
    matter, misleading = set(), set()
    for rule_id, path, _, wrong in effects(args.minutes, rule_ids):
        matter.add(rule_id)
        if wrong:
            misleading.add(rule_id)
            print(f"{rule_id}: {path}: {len(wrong)} wrong, such as {wrong[0]}", flush=True)
    print(f"{len(rule_ids)} rules: {len(matter)} change rows, {len(misleading)} make one wrong")
    return bool(misleading)


if __name__ == "__main__":
    raise SystemExit(main())
