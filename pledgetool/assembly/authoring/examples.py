"""Run the examples that rules carry."""

from collections.abc import Iterator

from pledgetool.assembly.cascade import cascade_order
from pledgetool.assembly.packs import Pack, Rule
from pledgetool.assembly.records.canonical import as_seen
from pledgetool.core.host import Host
from pledgetool.core.rows import Row


def check_pack(pack: Pack, host: Host | None = None) -> Row:
    """Test every rule in force. A pack's terms can break the rules that it inherits."""
    cascade_order(pack, (host or Host()).stages())
    rules = pack.by_id.values()
    return {
        "pack": pack.name,
        "rules": len(rules),
        "examples": sum(len(rule.match) + len(rule.no_match) for rule in rules),
        "failures": [
            {"file": rule.origin.file, "rule": rule.id, "problem": problem}
            for rule in rules
            for problem in _failures(rule, pack)
        ],
    }


def _failures(rule: Rule, pack: Pack) -> Iterator[str]:
    for key, examples in (("match", rule.match), ("no_match", rule.no_match)):
        if not examples:
            yield f'has no example under {key}: add {key} = ["..."]'
    for text in rule.match:
        seen = as_seen(text, rule.kind, pack)
        if rule not in pack.may_match(rule.kind, seen) or not rule.search(seen):
            yield f"must match {text!r}, but does not"
    for text in rule.no_match:
        if match := rule.search(as_seen(text, rule.kind, pack)):
            yield f"must not match {text!r}, but matches {match[0]!r} in it"
