"""A party keeps its habits on bills with the same words in their names (the paper's 2.2)."""

from collections.abc import Iterator

from pledgetool.stages import Context, Finding, Message, NameHabits, Stage, Vote, Voter, hookimpl

from .habits import history_kind, measured_setting, stand_ins


def decide(context: Context) -> Iterator[Finding]:
    votes = [v for v in context.facts.votes if v.question == "bill" and context.undecided(v)]
    if not (votes and context.history):
        return
    habits = NameHabits(context.history)
    kind = history_kind(context)
    for vote in votes:
        for voter in context.undecided(vote):
            yield from _by_name(context, habits, vote, voter, kind)


def _by_name(
    context: Context, habits: NameHabits, vote: Vote, voter: Voter, kind: str
) -> Iterator[Finding]:
    titles = [bill.title for bill in vote.bills if bill.title]
    found = habits.verdict(titles, stand_ins(context, vote, voter, kind))
    if found is None:
        return
    # One of many n-grams will look sure by luck, so its own record is only a ceiling.
    right = measured_setting(context, f"habits.names.right.{found.stance}")
    yield Finding(
        vote,
        voter,
        found.stance,
        "predicted",
        f"bill-name.{found.family}",
        evidence=[bill.span for bill in vote.bills if bill.title == found.title][:1],
        confidence=min(right.chance, found.record.chance),
        reason=Message(
            "reason.bill-name", stance=found.stance, record=found.record.in_words, words=found.words
        ),
    )


@hookimpl
def pledgetool_stages() -> list[Stage]:
    summary = "Words in a bill's name that a voter has always backed, or nearly always opposed."
    return [Stage("bill_names", decide, summary)]
