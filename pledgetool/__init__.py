"""What politicians promise, and how they vote."""

from typing import TYPE_CHECKING

from pledgetool.core.lazy import lazy_names
from pledgetool.core.version import __version__ as __version__

if TYPE_CHECKING:
    from pledgetool.assembly.api import read_stances as read_stances
    from pledgetool.assembly.api import stance as stance
    from pledgetool.assembly.evaluation.api import evaluate_predictions as evaluate_predictions
    from pledgetool.assembly.evaluation.api import evaluate_stance as evaluate_stance
    from pledgetool.assembly.evaluation.api import tune_bill_names as tune_bill_names
    from pledgetool.assembly.minutes.index import read_sessions as read_sessions
    from pledgetool.assembly.record import summarize_stances as summarize_stances
    from pledgetool.assembly.tables.rosters import read_roster as read_roster
    from pledgetool.assembly.tables.votes import read_votes as read_votes
    from pledgetool.core.errors import InputError as InputError
    from pledgetool.core.errors import PledgetoolError as PledgetoolError
    from pledgetool.core.errors import UsageError as UsageError
    from pledgetool.core.files.sources import ReadOptions as ReadOptions
    from pledgetool.core.host import Host as Host
    from pledgetool.core.results import Results as Results
    from pledgetool.core.workers import Workers as Workers
    from pledgetool.links.api import link as link
    from pledgetool.manifesto.pledges.api import pledges as pledges
    from pledgetool.manifesto.pledges.compare import compare as compare
    from pledgetool.manifesto.pledges.summary import summarize_pledges as summarize_pledges
    from pledgetool.manifesto.positions.api import position as position
    from pledgetool.manifesto.positions.api import salience as salience
    from pledgetool.manifesto.scores.api import process as process
    from pledgetool.manifesto.scores.api import score as score
    from pledgetool.manifesto.scores.api import themes as themes
    from pledgetool.manifesto.scores.summary import summarize as summarize
    from pledgetool.report.api import write_report as write_report

__getattr__, __dir__, __all__ = lazy_names(
    __name__,
    {
        "assembly.api": "read_stances stance",
        "assembly.evaluation.api": "evaluate_predictions evaluate_stance tune_bill_names",
        "assembly.minutes.index": "read_sessions",
        "assembly.record": "summarize_stances",
        "assembly.tables.rosters": "read_roster",
        "assembly.tables.votes": "read_votes",
        "core.errors": "InputError PledgetoolError UsageError",
        "core.files.sources": "ReadOptions",
        "core.host": "Host",
        "core.results": "Results",
        "core.workers": "Workers",
        "links.api": "link",
        "manifesto.pledges.api": "pledges",
        "manifesto.pledges.compare": "compare",
        "manifesto.pledges.summary": "summarize_pledges",
        "manifesto.positions.api": "position salience",
        "manifesto.scores.api": "process score themes",
        "manifesto.scores.summary": "summarize",
        "report.api": "write_report",
    },
)
