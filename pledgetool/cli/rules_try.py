"""`pledgetool rules try`."""

from collections.abc import Iterator

import click

from pledgetool.assembly.authoring.trial import try_kind, try_text
from pledgetool.assembly.packs import load_pack
from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.cli.rules import pack_option
from pledgetool.core.results import Results
from pledgetool.core.rows import Row


def _match(found: Row) -> str:
    meaning = " ".join(filter(None, (found["kind"], found["value"])))
    return f"{found['text']}  = {meaning}  [{found['rule']}]"


def _subject(found: Row) -> str:
    bills = ", ".join(found["bills"]) + (
        f" ({found['count']} in all)" if found.get("count") else ""
    )
    return bills if found["question"] == "bill" else f"the {found['question']} of {bills}"


def _member(reading: Row) -> Iterator[str]:
    for each in reading["stances"]:
        who = ", ".join(each["parties"]) or "the speaker"
        yield f"{who}: {each['stance']} {_subject(each)}  [{each['rule']}]"
    if reading["problem"]:
        yield f"no stance: {reading['problem']}"


def _chair(reading: Row) -> Iterator[str]:
    yield from map(_match, reading["steps"])
    for vote in reading["votes"]:
        how = f"method: {vote['method']}; {vote['put']}: {vote['support'] or 'not known'}"
        yield f"a vote on {_subject(vote)}: {vote['result'] or 'no result'} ({how})"
    if reading["problem"]:
        yield f"no vote: {reading['problem']}"


def _show(results: Results) -> None:
    from pledgetool.cli.table import show_fields

    for row in results:
        stances, votes = row["member"]["stances"], row["chair"]["votes"]
        parts = {
            "words": [_match(word) for word in row["words"]],
            "bills named": ", ".join(row["bills"]) or "none",
            "unreadable": row["unreadable"],
            "under debate": row["under_debate"] != row["bills"] and ", ".join(row["under_debate"]),
            # Where one reading succeeds, the other's failure is of no interest.
            "from a member": (stances or not votes) and list(_member(row["member"])),
            "from the chair": (votes or not stances) and list(_chair(row["chair"])),
        }
        show_fields(row["text"], {name: part for name, part in parts.items() if part})


@click.command("try")
@click.argument("text", metavar="SENTENCE")
@pack_option
@click.option(
    "--about",
    multiple=True,
    metavar="BILL",
    help="A bill under debate: its number, its title, or both. Repeatable.",
)
@click.option("--kind", metavar="KIND", help="Show only what each rule of this kind matches.")
@options.output_options
def command(
    text: str, rules: str, about: tuple[str, ...], kind: str | None, output: options.Output
) -> None:
    """Show how a sentence is parsed, from a member and from the chair, or which part failed.

    For a whole vote, give the chair's question and announcement together.
    """
    pack = load_pack(rules)
    if kind:
        emit(Results.of(try_kind(text, pack, kind)), output)
    else:
        emit(Results.of([try_text(text, pack, about)]), output, _show)
