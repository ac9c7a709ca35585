"""What is in force in a pack, and where it came from."""

import json
from collections.abc import Callable, Iterator

from pledgetool.assembly.packs import Origin, Pack, Rule
from pledgetool.assembly.packs.model import TERM
from pledgetool.assembly.packs.schema import unknown
from pledgetool.core.rows import Row


def list_rules(pack: Pack) -> Iterator[Row]:
    """The rules of each kind in the order they are tried, and then the disabled ones."""
    for kind in sorted(pack.kinds):
        for rule in pack.rules(kind):
            status = f"replaces {rule.replaces.pack}" if rule.replaces else "in force"
            yield _rule(rule, status, rule.origin)
    for rule, origin in pack.disabled.values():
        yield _rule(rule, "disabled", origin)


def list_kinds(pack: Pack) -> Iterator[Row]:
    for name, kind in sorted(pack.kinds.items()):
        yield {
            "id": name,
            "description": kind.description,
            "values": list(kind.values),
            "groups": list(kind.groups),
            "rules": [rule.id for rule in pack.rules(name)],
        }


def list_terms(pack: Pack) -> Iterator[Row]:
    for name, pattern in sorted(pack.terms.items()):
        users = [rule.id for rule in pack.by_id.values() if name in _terms_in(rule.pattern, pack)]
        yield {"id": name, "pattern": pattern, "rules": users}


def list_settings(pack: Pack) -> Iterator[Row]:
    for name, origin in sorted(pack.setting_origins.items()):
        # TOML has dates, which rows give as text.
        value = json.loads(json.dumps(pack.setting(name), default=str))
        yield {"id": name, "value": value, **origin._asdict()}


def list_parties(pack: Pack) -> Iterator[Row]:
    for party in pack.parties:
        yield {
            "id": party.name,
            "aliases": list(party.aliases),
            "members": list(party.members),
            "from": party.start,
            "until": party.end,
            **party.origin._asdict(),
        }


LISTS: dict[str, Callable[[Pack], Iterator[Row]]] = {
    "rules": list_rules,
    "kinds": list_kinds,
    "terms": list_terms,
    "settings": list_settings,
    "parties": list_parties,
}


def look_up(pack: Pack, name: str) -> list[Row]:
    """Every rule, kind, term, setting or party called `name`."""
    everything = [{"of": of, **row} for of, rows in LISTS.items() for row in rows(pack)]
    found = [row for row in everything if row["id"] == name]
    if not found:
        names = (row["id"] for row in everything)
        raise unknown("rule, kind, term, setting or party", name, names, f"pack {pack.name}")
    for row in found:
        if row["of"] == "rules":
            row["purpose"] = pack.kinds[row["kind"]].description
            row["terms"] = {term: pack.terms.get(term) for term in _terms_in(row["pattern"], pack)}
    return found


def _rule(rule: Rule, status: str, origin: Origin) -> Row:
    return {
        "id": rule.id,
        "kind": rule.kind,
        "value": rule.value or None,
        "status": status,
        **origin._asdict(),
        "note": rule.note or None,
        "pattern": rule.pattern,
        "match": list(rule.match),
        "no_match": list(rule.no_match),
    }


def _terms_in(pattern: str, pack: Pack) -> list[str]:
    """The terms that a pattern uses, also by way of other terms."""
    names = list(dict.fromkeys(TERM.findall(pattern)))
    for name in names:
        inner = dict.fromkeys(TERM.findall(pack.terms.get(name, "")))
        names += [each for each in inner if each not in names]
    return names
