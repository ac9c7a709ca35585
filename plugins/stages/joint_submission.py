"""Those who submit a bill or an amendment support it (2.3.5)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Stage, hookimpl

from .signers import signed


def decide(context: Context) -> Iterator[Finding]:
    return signed(context, context.facts.submissions, "for")


@hookimpl
def pledgetool_stages() -> list[Stage]:
    return [Stage("joint_submission", decide, "Those who submit a bill support it.")]
