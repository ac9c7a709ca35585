"""Check the facts against each other. Minutes say most things twice, so a misreading usually
leaves a contradiction. Each check is a module with an `ID` and a function `failures`.
"""

from pledgetool.assembly.checks.run import CHECKS, checked_facts

__all__ = ["CHECKS", "checked_facts"]
