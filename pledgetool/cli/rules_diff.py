"""`pledgetool rules diff`."""

from typing import Any

import click

from pledgetool.assembly.authoring.changes import diff_packs
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.stance import stance_options
from pledgetool.core.results import Results
from pledgetool.core.rows import Row


def _answer(row: Row, when: str) -> str:
    stance, basis, rule, result = (
        row[f"{f}_{when}"] for f in ("stance", "basis", "rule", "result")
    )
    if stance is None:
        return "no row"
    how = f" ({basis}, {rule})" if basis else ""
    return f"{stance}{how}" + (f", {result}" if row["change"] == "result" else "")


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_fields

    bills: dict[str, dict[str, list[str]]] = {}
    for row in results:
        question = row["question"] != "bill" and f"({row['question']})"
        about = (row["date"] or row["session"], row["bill"], row["title"], question)
        changes = bills.setdefault(" ".join(filter(None, about)), {})
        quotes = (f"\n“{each['quote']}”" for each in row.get("evidence_after") or ())
        field = row["change"]
        if field in ("bill", "title", "party"):
            change = f"{field} {row[f'{field}_before'] or 'none'} -> {row[field] or 'none'}"
        else:
            change = f"{_answer(row, 'before')} -> {_answer(row, 'after')}{''.join(quotes)}"
        changes.setdefault(change, []).append(row.get("member") or row["party"])
    for bill, changes in bills.items():
        lines = [f"{', '.join(voters)}: {change}" for change, voters in changes.items()]
        show_fields(bill, {"": lines})


@click.command("diff")
@click.argument("before", metavar="A")
@click.argument("after", metavar="B")
@options.inputs_argument
@click.option("--explain", is_flag=True, help="Add each side's reason and quoted evidence.")
@stance_options
@options.output_options
@options.plugin_option
def command(
    before: str, after: str, inputs: list[str], output: options.Output, **settings: Any
) -> None:
    """Run `stance` with the packs A and B, and show the rows that differ."""
    emit(diff_packs(before, after, inputs, host=options.current_host(), **settings), output, _show)


command.params = [each for each in command.params if each.name != "rules"]
