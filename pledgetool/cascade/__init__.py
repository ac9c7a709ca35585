"""The stance cascade: stages find, the runner decides, and rows come out."""

from pledgetool.cascade.findings import Options
from pledgetool.cascade.runner import Decided, cascade_order, decide, decide_session

__all__ = ["Decided", "Options", "cascade_order", "decide", "decide_session"]
