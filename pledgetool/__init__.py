"""What politicians promise, and how they vote."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

# For processes of our own: at Python's default, looking for cycles takes a tenth of a run.
GC_THRESHOLD = 100_000

if TYPE_CHECKING:
    from pledgetool.errors import InputError as InputError
    from pledgetool.errors import PledgetoolError as PledgetoolError
    from pledgetool.errors import UsageError as UsageError
    from pledgetool.evaluation.api import evaluate_predictions as evaluate_predictions
    from pledgetool.evaluation.api import evaluate_stance as evaluate_stance
    from pledgetool.evaluation.api import tune_bill_names as tune_bill_names
    from pledgetool.files import limits as limits
    from pledgetool.files.flat import defuse as defuse
    from pledgetool.files.flat import flatten as flatten
    from pledgetool.files.flat import restore_results as restore_results
    from pledgetool.files.pdf import map_pdf_pages as map_pdf_pages
    from pledgetool.files.pdf import pdf_pages as pdf_pages
    from pledgetool.files.sources import ReadOptions as ReadOptions
    from pledgetool.files.values import plain_value as plain_value
    from pledgetool.host import Host as Host
    from pledgetool.minutes.answer_sheet import ntcir_writer as ntcir_writer
    from pledgetool.minutes.api import stance as stance
    from pledgetool.minutes.index import read_sessions as read_sessions
    from pledgetool.minutes.rosters import read_roster as read_roster
    from pledgetool.minutes.votes import read_votes as read_votes
    from pledgetool.parallel import Workers as Workers
    from pledgetool.politics.api import position as position
    from pledgetool.politics.api import salience as salience
    from pledgetool.politics.codes import HEADING as HEADING
    from pledgetool.politics.codes import THEMES as THEMES
    from pledgetool.politics.codes import read_code as read_code
    from pledgetool.processing import process as process
    from pledgetool.processing import score as score
    from pledgetool.processing import themes as themes
    from pledgetool.report.api import write_report as write_report
    from pledgetool.results import Results as Results
    from pledgetool.summary import summarize as summarize
    from pledgetool.text.blocks import Block as Block
    from pledgetool.text.fields import is_text_name as is_text_name
    from pledgetool.text.hyphens import Hyphens as Hyphens
    from pledgetool.text.plain import RunningHeads as RunningHeads
    from pledgetool.text.plain import paged_blocks as paged_blocks
    from pledgetool.text.plain import text_blocks as text_blocks

# Imported on first use, so that no command pays for another's libraries.
_EXPORTS = {
    "InputError": "errors",
    "PledgetoolError": "errors",
    "UsageError": "errors",
    "evaluate_predictions": "evaluation.api",
    "evaluate_stance": "evaluation.api",
    "tune_bill_names": "evaluation.api",
    "limits": "files",
    "defuse": "files.flat",
    "flatten": "files.flat",
    "restore_results": "files.flat",
    "map_pdf_pages": "files.pdf",
    "pdf_pages": "files.pdf",
    "ReadOptions": "files.sources",
    "plain_value": "files.values",
    "Host": "host",
    "ntcir_writer": "minutes.answer_sheet",
    "stance": "minutes.api",
    "read_sessions": "minutes.index",
    "read_roster": "minutes.rosters",
    "read_votes": "minutes.votes",
    "Workers": "parallel",
    "position": "politics.api",
    "salience": "politics.api",
    "HEADING": "politics.codes",
    "THEMES": "politics.codes",
    "read_code": "politics.codes",
    "process": "processing",
    "score": "processing",
    "themes": "processing",
    "write_report": "report.api",
    "Results": "results",
    "summarize": "summary",
    "Block": "text.blocks",
    "is_text_name": "text.fields",
    "Hyphens": "text.hyphens",
    "RunningHeads": "text.plain",
    "paged_blocks": "text.plain",
    "text_blocks": "text.plain",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'pledgetool' has no attribute {name!r}")
    return getattr(import_module(f"pledgetool.{_EXPORTS[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
