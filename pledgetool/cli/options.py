"""Options that several commands share. Each group reaches the command as one argument."""

from __future__ import annotations

import codecs
import functools
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from pledgetool.core.files.sources import PathName, ReadOptions
from pledgetool.core.host import Host

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


@dataclass(frozen=True)
class Output:
    path: Path | None = None
    format: str | None = None
    resume: bool = False


def current_host(ctx: click.Context | None = None) -> Host:
    """The installed plugins, and those that `--plugin` names."""
    meta = (ctx or click.get_current_context()).meta
    if "host" not in meta:
        meta["host"] = Host()
    host: Host = meta["host"]
    return host


def _add_plugins(ctx: click.Context, _: click.Parameter, files: tuple[str, ...]) -> None:
    if files:
        ctx.meta["host"] = Host([*current_host(ctx).code, *files])


def _check_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        if name:
            b"    ".decode(name, "replace")  # Some codecs, such as hex, are not for text.
        return name and codecs.lookup(name).name
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"{name!r} is not an encoding") from None


def _default_to_stdin(ctx: click.Context, _: click.Parameter, paths: tuple[str, ...]) -> list[str]:
    if not paths and ctx.params.get("published"):
        return []  # A table of votes is input enough.
    if not paths and sys.stdin.isatty():
        raise click.UsageError("name an input file or folder, or pipe one in")
    return [PathName(path) for path in paths or "-"]


def together(*decorators: Decorator) -> Decorator:
    """Several options as one decorator, listed by `--help` in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _bundle(argument: str, build: Callable[..., Any], **options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundled(**values: Any) -> Any:
            values[argument] = build(**{name: values.pop(name) for name in options})
            return command(**values)

        return together(*options.values())(bundled)

    return decorate


def _workers(**values: Any) -> Any:
    from pledgetool.core.workers import Workers

    return Workers(**values)


def _format_names(ctx: click.Context, _: click.Parameter, start: str) -> list[str]:
    return [name for name in ["table", *current_host(ctx).writers()] if name.startswith(start)]


# The type is what lets a shell complete file names.
inputs_argument = click.argument(
    "inputs",
    nargs=-1,
    metavar="INPUT...",
    type=click.Path(readable=False),
    callback=_default_to_stdin,
)

plugin_option = click.option(
    "--plugin",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    callback=_add_plugins,
    expose_value=False,
    is_eager=True,
    help="Load a plugin from this Python file. Repeatable.",
)

_READ: dict[str, Decorator] = {
    "input_format": click.option(
        "--input-format", metavar="READER", help="Use this reader, whatever the file's name."
    ),
    "encoding": click.option(
        "--encoding", callback=_check_encoding, help="The inputs' encoding, such as cp932."
    ),
    "skip_bad": click.option(
        "--skip-bad", is_flag=True, help="Count broken records and go on, instead of stopping."
    ),
}
read_options = _bundle("read", ReadOptions, **_READ)
text_read_options = _bundle(
    "read",
    ReadOptions,
    **_READ,
    text_column=click.option("--text-column", metavar="NAME", help="The field with the text."),
    in_order=click.option(
        "--in-order", is_flag=True, help="A document's rows are consecutive sentences."
    ),
    language=click.option(
        "--language", metavar="CODE", help="The text's language, such as ja. Default: found."
    ),
    party=click.option("--party", metavar="NAME", help="The party, where the input gives none."),
    year=click.option(
        "--year",
        type=click.IntRange(1600, 2999),
        metavar="YEAR",
        help="The election's year, likewise.",
    ),
    date=click.option("--date", metavar="YYYY-MM-DD", help="The election's date, likewise."),
    manifestos=click.option(
        "--manifestos",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="A table with a row for each file: its name, party, and year or date.",
    ),
)

_OUTPUT: dict[str, Decorator] = {
    "path": click.option(
        "-o",
        "--output",
        "path",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write this file, in the format that its extension names.",
    ),
    "format": click.option(
        "--format",
        metavar="NAME",
        shell_complete=_format_names,
        help="jsonl, csv, table, or a writer that `pledgetool plugins` lists.",
    ),
}
output_options = _bundle("output", Output, **_OUTPUT)
resumable_output_options = _bundle(
    "output",
    Output,
    **_OUTPUT,
    resume=click.option(
        "--resume", is_flag=True, help="Continue an interrupted run to the -o file."
    ),
)

worker_options = _bundle(
    "workers",
    _workers,
    jobs=click.option(
        "-j", "--jobs", type=click.IntRange(min=1), help="Cores to use. Default: all, up to 8."
    ),
    scheduler=click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)

context_option = click.option(
    "--context/--no-context", default=True, help="Let known neighbours inform each sentence."
)
model_option = click.option(
    "--model", type=click.Path(path_type=Path), help="Use this model folder."
)
sentence_options = together(
    context_option, text_read_options, resumable_output_options, worker_options, plugin_option
)
