"""Parse one session into facts."""

from pledgetool.minutes.records import Roster, Session
from pledgetool.packs import Pack
from pledgetool.parsing.facts import Facts


def parse_session(session: Session, pack: Pack, roster: Roster | None = None) -> Facts:
    """Everything that the pack's rules can read in a session."""
    return Facts(session.assembly, session.name)
