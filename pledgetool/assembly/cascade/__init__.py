"""The stance cascade: stages find, the runner decides, and rows come out."""

from pledgetool.assembly.cascade.findings import Options
from pledgetool.assembly.cascade.order import cascade_order
from pledgetool.assembly.cascade.runner import Decided, decide

__all__ = ["Decided", "Options", "cascade_order", "decide"]
