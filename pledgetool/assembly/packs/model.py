"""A loaded rule pack: rules, settings, parties and the cascade's order."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import regex

from pledgetool.assembly.packs.cache import kept
from pledgetool.assembly.packs.prefilter import Needs, Sieve, needs_of
from pledgetool.assembly.packs.spelling import Alphabet
from pledgetool.core.errors import RuleError

Match = regex.Match[str]
#: One kind of rule, or several that are sought in one pass.
Kinds = str | tuple[str, ...]

#: Seconds that one search may take. Shipped rules take microseconds.
PATTERN_TIMEOUT = 2.0

TERM = re.compile(r"\{\{([\w-]+)\}\}")


class Origin(NamedTuple):
    """The pack and the file that defined something."""

    pack: str
    file: str


@dataclass(frozen=True, eq=False)
class Rule:
    """A named regular expression. Its `kind` says what reads it and what `value` means."""

    id: str
    kind: str
    pattern: str  # as written
    expanded: str  # with every {{term}} filled in
    origin: Origin
    value: str = ""
    note: str = ""
    match: tuple[str, ...] = ()
    no_match: tuple[str, ...] = ()
    replaces: Origin | None = None

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        try:
            return kept(regex.compile, self.expanded)
        except (regex.error, RecursionError, OverflowError) as error:
            raise self.error(f"bad pattern: {error}") from error

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(self.compiled.groupindex)

    @cached_property
    def needs(self) -> Needs:
        return kept(needs_of, self.expanded)

    def error(self, message: str) -> RuleError:
        return RuleError(f"{self.origin.file}: rule {self.id}: {message}")

    def search(self, text: str, start: int = 0, end: int | None = None) -> Match | None:
        try:
            return self.compiled.search(text, start, end, timeout=PATTERN_TIMEOUT)
        except TimeoutError as error:
            raise self._runaway() from error

    def match_at(self, text: str, start: int = 0, end: int | None = None) -> Match | None:
        try:
            return self.compiled.match(text, start, end, timeout=PATTERN_TIMEOUT)
        except TimeoutError as error:
            raise self._runaway() from error

    def find_all(self, text: str, start: int = 0, end: int | None = None) -> list[Match]:
        try:
            # Not overlapped, concurrent or partial. Keywords would make this call a fifth slower.
            matches = self.compiled.finditer(text, start, end, False, False, False, PATTERN_TIMEOUT)
            return list(matches)
        except TimeoutError as error:
            raise self._runaway() from error

    def sub(self, text: str) -> str:
        """Replace every match in `text` with the rule's value."""
        try:
            return self.compiled.sub(self.value, text, timeout=PATTERN_TIMEOUT)
        except (regex.error, IndexError) as error:
            raise self.error(f"bad value: {error}") from error
        except TimeoutError as error:
            raise self._runaway() from error

    def _runaway(self) -> RuleError:
        return self.error(
            f"stopped after {PATTERN_TIMEOUT:g} s. Look for nested repeats, such as (a+)+"
        )


class Hit(NamedTuple):
    """A rule and where it matched."""

    rule: Rule
    match: Match

    def group(self, name: str) -> str | None:
        """A named group's text, or None if it did not match or the pattern lacks it."""
        return self.match[name] if name in self.rule.groups else None


class Kind(NamedTuple):
    """A family of rules. `values` and `groups` are what each of its rules must supply."""

    description: str
    values: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    canonical: bool = True  # its rules see the canonical text of minutes


@dataclass(frozen=True)
class Dated:
    """Something in force between two ISO dates, both included. None leaves that end open."""

    start: str | None
    end: str | None

    def holds_on(self, date: str | None) -> bool:
        return date is None or (self.start or date) <= date <= (self.end or date)


@dataclass(frozen=True)
class Party(Dated):
    """The name that rows carry, and what the minutes call that party between the dates."""

    name: str
    aliases: tuple[str, ...]
    members: tuple[str, ...]
    origin: Origin


@dataclass(frozen=True)
class Coalition(Dated):
    """Parties that governed together."""

    parties: tuple[str, ...]


@dataclass(frozen=True)
class Cascade:
    """Which stages run, in what order, and how precise each was measured to be."""

    order: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    precision: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Pack:
    """Everything in force after a pack and its parents are merged."""

    name: str
    lineage: tuple[str, ...]  # this pack, its parent, and so on
    files: tuple[str, ...]
    digest: str  # changes when any of the files does
    kinds: Mapping[str, Kind]
    terms: Mapping[str, str]
    by_id: Mapping[str, Rule]  # a pack's new rules come before its parent's
    disabled: Mapping[str, tuple[Rule, Origin]]  # each with the file that disabled it
    settings: Mapping[str, Any]
    setting_origins: Mapping[str, Origin]  # by dotted name
    parties: tuple[Party, ...]
    coalitions: tuple[Coalition, ...]
    cascade: Cascade

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet(self.setting("text.same"))

    @cached_property
    def _by_kind(self) -> dict[str, tuple[Rule, ...]]:
        rules = self.by_id.values()
        return {kind: tuple(rule for rule in rules if rule.kind == kind) for kind in self.kinds}

    def rules(self, kind: str) -> tuple[Rule, ...]:
        """The rules of one kind, in the order they are tried."""
        try:
            return self._by_kind[kind]
        except KeyError:
            raise RuleError(f"pack {self.name} declares no rule kind {kind!r}") from None

    @cached_property
    def _sieves(self) -> dict[Kinds, Sieve[Rule]]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sieves": {}}  # They do not pickle, and are soon made again.

    def may_match(self, kind: Kinds, text: str) -> tuple[Rule, ...]:
        """The rules of `kind`, less those that need a string which `text` lacks."""
        if kind not in self._sieves:
            rules = chain(*map(self.rules, [kind] if isinstance(kind, str) else kind))
            self._sieves[kind] = Sieve([(rule, rule.needs) for rule in rules])
        return self._sieves[kind].pick(text)

    @cached_property
    def _settings_read(self) -> dict[str, Any]:
        return {}

    def setting(self, name: str) -> Any:
        """A setting by its dotted name, such as `votes.majority_means_dissent`."""
        if name in self._settings_read:
            return self._settings_read[name]
        value: Any = self.settings
        for key in name.split("."):
            if not isinstance(value, Mapping) or key not in value:
                raise RuleError(f"pack {self.name} has no setting {name!r}")
            value = value[key]
        return self._settings_read.setdefault(name, value)

    def search(self, kind: str, text: str, start: int = 0, end: int | None = None) -> Hit | None:
        """The first rule of `kind` that matches anywhere in the text."""
        for rule in self.may_match(kind, text):
            if match := rule.search(text, start, end):
                return Hit(rule, match)
        return None

    def match_at(self, kind: str, text: str, start: int = 0, end: int | None = None) -> Hit | None:
        """The first rule of `kind` that matches exactly at `start`."""
        for rule in self.rules(kind):
            if match := rule.match_at(text, start, end):
                return Hit(rule, match)
        return None

    def find_every(
        self, kind: Kinds, text: str, start: int = 0, end: int | None = None
    ) -> list[Hit]:
        """Matches of all rules of `kind`, rule by rule, even where they overlap."""
        hits = []
        for rule in self.may_match(kind, text):
            for match in rule.find_all(text, start, end):
                hits.append(Hit(rule, match))
        return hits

    def find_all(self, kind: str, text: str, start: int = 0, end: int | None = None) -> list[Hit]:
        """Matches of all rules of `kind`, left to right. Of two that overlap, the first wins."""
        hits = self.find_every(kind, text, start, end)
        if not hits or hits[0].rule is hits[-1].rule:
            return hits
        kept, reached = [], start
        for hit in sorted(hits, key=lambda hit: hit.match.start()):
            if hit.match.start() >= reached:
                reached = hit.match.end()
                kept.append(hit)
        return kept

    def rewrite(self, kind: str, text: str) -> str:
        """Apply each rule of `kind` in turn, replacing its matches with its value."""
        possible = self.may_match(kind, text)
        for rule in self.rules(kind) if possible else ():
            if rule in possible and (rewritten := rule.sub(text)) != text:
                text, possible = rewritten, self.may_match(kind, rewritten)
        return text

    def party_named(self, alias: str, date: str | None = None) -> str | None:
        """The pack's name for the party that was called `alias` on `date`."""
        for party in self.parties:
            if (alias == party.name or alias in party.aliases) and party.holds_on(date):
                return party.name
        return None

    def coalition_on(self, date: str | None) -> tuple[str, ...]:
        """The governing parties on `date`; none if the date is not known."""
        found = (each.parties for each in self.coalitions if date and each.holds_on(date))
        return next(found, ())
