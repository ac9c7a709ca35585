"""`pledgetool link`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.errors import UsageError
from pledgetool.core.results import Results
from pledgetool.core.rows import Row
from pledgetool.links.api import link
from pledgetool.links.reviews import reviewed_in, reviewed_links

_PATH = click.Path(path_type=Path)


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def compact(row: Row) -> Row:
        notes = row["basis"], row["joint_group"] and f"as part of {row['group']}"
        asked = row["question"] not in (None, "bill") and f"({row['question']})"
        return {
            "party": row["party"],
            "pledge": _words(row["lead_in"], row["text"]),
            "bill": _words(row["date"], row["bill"], row["title"], asked) or "none found",
            "stance": _words(row["stance"], *(f"({one})" for one in notes if one)),
            "link": (row["link"] != "none" and _words(row["link"], row["confidence"])) or None,
            "verdict": row["verdict"] and row["verdict"].replace("_", " "),
            "why": _words(", ".join(row.get("terms") or ()), row.get("passage")),
        }

    show_table(
        map(compact, results), ["pledge", "bill", "stance", "link", "verdict", "why"], under="party"
    )


def _words(*parts: object) -> str | None:
    return " ".join(str(part) for part in parts if part) or None


@click.command("link")
@options.inputs_argument
@click.option(
    "--votes", type=_PATH, multiple=True, required=True, metavar="PATH",
    help="Minutes, published tables or results of `stance`: a file or a folder. Repeatable.",
)  # fmt: skip
@click.option("--until", metavar="DATE", help="Leave out votes after this day, month or year.")
@click.option(
    "--candidates", type=click.IntRange(min=1), metavar="N",
    help="Give each pledge's best N bills, sure or not.",
)  # fmt: skip
@click.option(
    "--bills-text", type=_PATH, multiple=True, metavar="FILE",
    help="A table of outlines: bill or title, and text. Repeatable.",
)  # fmt: skip
@click.option(
    "--reviewed", type=_PATH, multiple=True, metavar="FILE",
    help="An earlier result in which you have judged links. Repeatable.",
)  # fmt: skip
@click.option(
    "--parties", type=_PATH, multiple=True, metavar="FILE",
    help="A table of parties and the groups that they sat in. Repeatable.",
)  # fmt: skip
@click.option("--explain", is_flag=True, help="Add the terms and the sentence that tie each link.")
@click.option("--members", type=_PATH, metavar="FILE", help="A roster: members and parties.")
@click.option("--rules", metavar="NAME|PATH", help="Use this rule pack for every assembly.")
@options.text_read_options
@options.output_options
@options.worker_options
@options.plugin_option
def command(inputs: list[str], output: options.Output, **settings: Any) -> None:
    """Put each pledge beside the later votes on that very measure.

    INPUT is manifestos or a list of pledges: a file, a folder, or - for stdin. No verdict is given
    until you fill in the columns review and effect, and pass that sheet to --reviewed.
    """
    host = options.current_host()
    results = link(inputs, host=host, **settings)
    if output.path and (written := reviewed_in(output.path, host)):
        results = Results.of(list(results), results.sources, host)
        if lost := written - reviewed_links(results):
            fix = "Pass it to --reviewed, and name another output file"
            raise UsageError(f"{output.path} holds {len(lost)} review(s) that would be lost. {fix}")
    emit(results, output, _show)
