"""Run the examples that rules carry."""

from collections.abc import Iterator

from pledgetool.cascade import cascade_order
from pledgetool.host import Host
from pledgetool.packs import Pack, Rule, shipped_packs
from pledgetool.plugin import Row

#: The setting with the strings of which a text must hold one, for a kind of rule to be tried.
_CUES = {
    "stance": "speeches.cues",
    "speaks-for": "parties.cues",
    "submitters": "bills.submission_cues",
    "minority-report": "bills.minority_cues",
    "presence": "members.presence_cues",
}
_CHAIRS_KINDS = ("chair-step", "committee-report", "vote-")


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
            for problem in _failures(rule)
        ],
    }


def unreachable_examples(pack: Pack) -> Iterator[str]:
    """Warnings of a user's examples that the parser would pass over before trying the rule."""
    shipped = tuple(map(str, shipped_packs().values()))
    for rule in pack.by_id.values():
        for text in () if rule.origin.file.startswith(shipped) else rule.match:
            if fix := missing_cue(pack, rule.kind, text):
                yield str(rule.error(f"text such as {text!r} never reaches this rule: {fix}"))


def missing_cue(pack: Pack, kind: str, text: str) -> str | None:
    """What to add to the pack, if the parser would not try rules of `kind` on this text."""
    if kind in _CUES and not any(cue in text for cue in pack.setting(_CUES[kind])):
        table, key = _CUES[kind].split(".")
        return f'add one of its words to {table}.{key}: [settings.{table}] {key} = ["...", "WORD"]'
    if kind.startswith(_CHAIRS_KINDS) and not pack.search("chair-cue", text):
        return "add a rule of kind chair-cue that matches one of its words"
    return None


def _failures(rule: Rule) -> Iterator[str]:
    for key, examples in (("match", rule.match), ("no_match", rule.no_match)):
        if not examples:
            yield f'has no example under {key}: add {key} = ["..."]'
    for text in rule.match:
        if not rule.search(text):
            yield f"must match {text!r}, but does not"
    for text in rule.no_match:
        if match := rule.search(text):
            yield f"must not match {text!r}, but matches {match[0]!r} in it"
