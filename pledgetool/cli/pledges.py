"""`pledgetool pledges`."""

from __future__ import annotations

from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.manifesto.pledges.api import pledges
from pledgetool.manifesto.pledges.summary import summarize_pledges


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def compact(row: Row) -> Row:
        pages = (one.get("printed_page") or one.get("page") for one in row.get("places") or [row])
        deadline = row["deadline"] or {}
        return {
            "doc_id": row["doc_id"],
            "page": ", ".join(dict.fromkeys(str(page) for page in pages if page)) or None,
            "subject": row["subject"] and row["subject"].replace("_", " "),
            "pledge": " ".join(str(part) for part in (row["lead_in"], row["text"]) if part),
            "by": deadline.get("year") or deadline.get("text"),
        }

    show_table(map(compact, results), ["page", "subject", "pledge", "by"], under="doc_id")


def _show_summary(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def compact(row: Row) -> Row:
        return row | {
            "party": " ".join(
                str(one) for one in (row["party"] or row["doc_id"], row["year"]) if one
            ),
            "% with an\namount": round(100 * row["share_with_amount"]),
            "% with a\ndeadline": round(100 * row["share_with_deadline"]),
        }

    columns = ["subject", "pledges", "% with an\namount", "% with a\ndeadline"]
    show_table(map(compact, results), columns, under="party")


@click.command("pledges")
@options.inputs_argument
@click.option(
    "--subject",
    multiple=True,
    metavar="NAME",
    help="Keep this subject, such as health. Repeatable.",
)
@click.option(
    "--min-level", type=click.IntRange(1, 7), default=1, help="Keep this level and above."
)
@click.option("--search", metavar="WORDS", help="Keep the pledges that have all these words.")
@click.option("--summary", is_flag=True, help="Count each party's pledges by subject.")
@options.model_option
@options.sentence_options
def command(
    inputs: list[str],
    subject: tuple[str, ...],
    summary: bool,
    output: options.Output,
    **settings: Any,
) -> None:
    """List the testable pledges, with their amounts and deadlines.

    INPUT is a file, a folder, or - for stdin.
    """
    subjects = [
        name.strip().lower().replace(" ", "_") for one in subject for name in one.split(",")
    ]
    results = pledges(inputs, subjects=subjects, host=options.current_host(), **settings)
    if summary:
        emit(summarize_pledges(results), output, _show_summary)
    else:
        emit(results, output, _show)
