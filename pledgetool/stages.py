"""The public API for stance stages.

A stage is a function from a `Context` to `Finding`s, registered by a plugin:

    @hookimpl
    def pledgetool_stages():
        return [Stage("my_stage", decide)]
"""

from pledgetool.assembly.cascade.context import Context
from pledgetool.assembly.cascade.findings import Basis, Decision, Finding, Options
from pledgetool.assembly.cascade.order import Stage
from pledgetool.assembly.history import (
    History,
    NameHabits,
    Outcomes,
    PastVote,
    Record,
    is_independent,
    voter_key,
)
from pledgetool.assembly.history.titles import plain_title
from pledgetool.assembly.messages import Message
from pledgetool.assembly.packs import Hit, Pack, Rule
from pledgetool.assembly.parsing.facts import (
    Bill,
    Facts,
    Question,
    Side,
    Signature,
    Sitting,
    Span,
    Speech,
    Stance,
    Statement,
    Vote,
    Voter,
    opposite,
)
from pledgetool.assembly.records.inputs import Utterance
from pledgetool.assembly.records.names import name_key, parse_speaker
from pledgetool.core.errors import RuleError
from pledgetool.core.hooks import hookimpl

__all__ = [
    "Basis",
    "Bill",
    "Context",
    "Decision",
    "Facts",
    "Finding",
    "History",
    "Hit",
    "Message",
    "NameHabits",
    "Options",
    "Outcomes",
    "Pack",
    "PastVote",
    "Question",
    "Record",
    "Rule",
    "RuleError",
    "Side",
    "Signature",
    "Sitting",
    "Span",
    "Speech",
    "Stage",
    "Stance",
    "Statement",
    "Utterance",
    "Vote",
    "Voter",
    "hookimpl",
    "is_independent",
    "name_key",
    "opposite",
    "parse_speaker",
    "plain_title",
    "voter_key",
]
