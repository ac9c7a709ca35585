"""`pledgetool rules coverage`."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

import click

from pledgetool.assembly.authoring.coverage import coverage
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.stance import stance_options
from pledgetool.core.results import Results

_MEANINGS = {
    "untied-vote": "Votes tied to no bill. Try the sentence that takes up the bill",
    "unnamed-bills": "Votes on more bills than are named. Add the minutes that print the agenda",
    "silent-speech": "Debate speeches with no stance. Try the sentence that states it",
    "unknown-speaker": "Speakers on no roll or roster. Try the label with --kind speaker",
    "unknown-party": "Parties that no roster or pack names. Add a [[party]]",
    "bad-number": "Bill numbers that cannot be read",
    "half-read-vote": "Votes whose question or count was not read. Try the chair's words",
    "unnumbered-bill": "Bills known only by title. If they have numbers, add a bill-number rule",
    "unvoted-bill": "Bills with no vote here. If there was one, try the chair's words",
    "no-vote": "Sessions in which no vote was found",
    "no-party": "Members of no known party. Give --members, or add them to a [[party]]",
}
_SHOWN_OF_A_KIND = 15
_LONGEST_TEXT = 200


def _show(results: Results, each: bool) -> None:
    from pledgetool.cli.table import show_table

    rows = list(results)
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row["kind"]] += 1 if each else row["count"]
    for kind, total in totals.most_common():
        found = [
            {
                "count": None if each else row["count"],
                "text": row["text"][:_LONGEST_TEXT] + "…" * (len(row["text"]) > _LONGEST_TEXT),
                "speaker": row["speaker"] if kind == "silent-speech" else None,
                "where": row["file"] and f"{Path(row['file']).name}, {row['place']}",
            }
            for row in rows
            if row["kind"] == kind
        ]
        click.secho(f"{kind} ({total}): {_MEANINGS.get(kind, '')}", bold=True)
        show_table(found if each else found[:_SHOWN_OF_A_KIND])
        if not each and len(found) > _SHOWN_OF_A_KIND:
            click.echo(f"and {len(found) - _SHOWN_OF_A_KIND} more: see them with --each\n")
    if not rows:
        logging.getLogger("pledgetool").info("The parser reports no gap")


@click.command("coverage")
@options.inputs_argument
@click.option("--each", is_flag=True, help="List every place, not one for all that are alike.")
@stance_options
@options.output_options
@options.plugin_option
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """List what the rules do not understand in some minutes, most frequent first."""
    results = coverage(inputs, host=options.current_host(), **settings)
    emit(results, output, lambda shown: _show(shown, settings["each"]))


# Coverage only parses, so the options that steer the cascade do not apply.
_CASCADE = {"by", "guess", "stated_only", "history", "learn_from_later", "bills"}
command.params = [each for each in command.params if each.name not in _CASCADE]
