"""Those who sign a minority report oppose the bill that their committee passed (2.3.4)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, hookimpl

from .signers import signed


def decide(context: Context) -> Iterator[Finding]:
    # Where the committee rejected a bill, its minority may have wanted it.
    findings = signed(context, context.facts.minority_reports, "against")
    return (each for each in findings if each.vote.report == "for" or each.vote.result == "passed")


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("minority_report", decide, "Signers of a minority report oppose the bill.")]
