"""Runs the examples in `rules/pledges`, for `pledgetool rules test`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.figures import KINDS, Figures
from pledgetool.manifesto.pledges.rules import Rule, languages, read_file, rules_of

PLEDGES = "pledges"
WRITTEN_IN = 2020


def check_pledge_rules() -> Row:
    """A row like that of a rule pack. The common rules have their examples in English."""
    row: Row = {"pack": PLEDGES, "rules": 0, "examples": 0, "failures": []}
    for name in ["common", *languages()]:
        language, content = "en" if name == "common" else name, read_file(name)
        rules = [Rule(**rule) for rule in content.get("rule", [])]
        sentences = content.get("examples", [])
        problems = [(rule.id, one) for rule in rules for one in _rule_problems(rule, language)]
        problems += [("examples", p) for one in sentences for p in _problems(one, language)]
        row["rules"] += len(rules)
        row["examples"] += len(sentences) + sum(len(r.match) + len(r.no_match) for r in rules)
        row["failures"] += [
            {"file": f"rules/{PLEDGES}/{name}.toml", "rule": rule, "problem": problem}
            for rule, problem in problems
        ]
    return row


def _rule_problems(rule: Rule, language: str) -> Iterator[str]:
    if not (rule.match and rule.no_match):
        yield "needs examples under both match and no_match"
    for example in rule.match:
        text, *wanted = [example] if isinstance(example, str) else example
        got = _outcome(rule, text, language)
        if not got:
            yield f"must match {text!r}, but does not"
        elif wanted and got[0] != wanted[0]:
            yield f"must read {text!r} as {wanted[0]}, not {got[0]}"
    for text in rule.no_match:
        if _outcome(rule, text, language):
            yield f"must not match {text!r}, but does"


def _outcome(rule: Rule, text: str, language: str) -> list[Any]:
    """The values or years that the rule reads, among all the others."""
    if rule.kind not in KINDS:
        return [True] if rules_of(language).compiled(rule.pattern).search(text) else []
    figures = Figures(text, language)
    figures.findings = [found for found in figures.findings if found.rule == rule]
    if rule.kind in ("deadline", "date"):
        return [deadline["year"]] if (deadline := figures.deadline(WRITTEN_IN)) else []
    return [amount["value"] for amount in figures.amounts()] or figures.findings


def _problems(example: Row, language: str) -> Iterator[str]:
    figures = Figures(example["text"], language)
    deadline = figures.deadline(WRITTEN_IN)
    got = [amount["value"] for amount in figures.amounts()], deadline and deadline["year"]
    if got != (wanted := (example["amounts"], example.get("year"))):
        yield f"must read {example['text']!r} as {wanted}, not {got}"
