"""`pledgetool score`."""

from __future__ import annotations

from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.results import Results
from pledgetool.manifesto.scores.api import score

WORDS_SHOWN = 4


def _show(results: Results, explain: bool) -> None:
    from pledgetool.cli.table import decimals, show_table

    def strongest(words: list[dict[str, Any]]) -> str | None:
        top = sorted(words, key=lambda word: -abs(word["effect"]))[:WORDS_SHOWN]
        moved = [word for word in top if round(word["effect"], 2)]
        return "\n".join(f"{word['effect']:+.2f} {word['word']}" for word in moved) or None

    def compact(row: dict[str, Any]) -> dict[str, Any]:
        return row | {
            "score": decimals(row["specificity"]),
            "level": row["reason"] or f"{row['level']} {row['category']}",
            "words": strongest(row["words"] or []) if explain else None,
        }

    show_table(map(compact, results), ["score", "level", "text", "words"], under="doc_id")


def _show_summary(results: Results) -> None:
    from pledgetool.cli.table import show_table

    def compact(row: dict[str, Any]) -> dict[str, Any]:
        shares = [row.pop(name) for name in list(row) if name.startswith("share_")]
        low, high = row.pop("mean_low"), row.pop("mean_high")
        row["unscored"] = row["unscored"] or None
        row["mean"] = row["mean"] and f"{row['mean']:.2f}"
        row["95%\ninterval"] = low and f"{low:.2f}-{high:.2f}"
        percents = " ".join(f"{100 * share:2.0f}" for share in shares if share is not None)
        return row | {"% at levels 1-7": percents or None}

    show_table(compact(dict(row)) for row in results)


@click.command("score")
@options.inputs_argument
@options.model_option
@click.option("--explain", is_flag=True, help="Show which words moved each score.")
@click.option("--summary", is_flag=True, help="Give each manifesto's level shares and mean.")
@click.option("--by", metavar="FIELDS", help="Summarise by these fields, such as party,year.")
@options.sentence_options
def command(
    inputs: list[str], summary: bool, by: str | None, output: options.Output, **settings: Any
) -> None:
    """Rate each sentence from 1 (no pledge) to 7 (detailed pledge).

    INPUT is a file, a folder, or - for stdin.
    """
    if (summary or by) and settings["explain"]:
        raise click.UsageError("--explain is for sentences, so it does not go with a summary")
    settings["host"] = options.current_host()
    if summary or by:
        from pledgetool.manifesto.scores.saved import has_level
        from pledgetool.manifesto.scores.summary import summarize

        results = score(
            inputs, reuse=None if settings["model"] else {"specificity": has_level}, **settings
        )
        emit(summarize(results, (by or "doc_id").split(",")), output, _show_summary)
    else:
        emit(score(inputs, **settings), output, lambda shown: _show(shown, settings["explain"]))
