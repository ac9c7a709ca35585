"""The public API for stance stages and minutes readers.

A stage is a function from a `Context` to `Finding`s, registered by a plugin:

    @hookimpl
    def pledgetool_stages():
        return [Stage("my_stage", decide)]
"""

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Basis, Decision, Finding, Options
from pledgetool.assembly.cascade.order import Stage
from pledgetool.assembly.history import (
    Estimate,
    History,
    NameHabits,
    Record,
    Situation,
    dissent_records,
    is_independent,
    learn_precedents,
    voter_key,
)
from pledgetool.assembly.packs import Hit, Pack, Rule, load_pack, pack_for
from pledgetool.assembly.parsing.facts import (
    Bill,
    Facts,
    Question,
    Side,
    Signature,
    Sitting,
    Span,
    Stance,
    Statement,
    Vote,
    Voter,
    opposite,
)
from pledgetool.assembly.records.dates import era_year, parse_date, session_name
from pledgetool.assembly.records.names import member_name, name_key, parse_speaker
from pledgetool.assembly.records.numerals import bill_number, parse_number
from pledgetool.core.errors import RuleError
from pledgetool.core.hooks import hookimpl

__all__ = [
    "Basis",
    "Bill",
    "Context",
    "Decision",
    "Estimate",
    "Facts",
    "Finding",
    "History",
    "Hit",
    "NameHabits",
    "Options",
    "Pack",
    "Question",
    "Record",
    "Rule",
    "RuleError",
    "Side",
    "Signature",
    "Sitting",
    "Situation",
    "Span",
    "Stage",
    "Stance",
    "Statement",
    "Vote",
    "Voter",
    "bill_number",
    "dissent_records",
    "era_year",
    "hookimpl",
    "is_independent",
    "learn_precedents",
    "load_pack",
    "member_name",
    "name_key",
    "opposite",
    "pack_for",
    "parse_date",
    "parse_number",
    "parse_speaker",
    "session_name",
    "voter_key",
]
