"""The `pledgetool` command. A subcommand's module is imported only when it runs."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pledgetool.cli.options import current_host, plugin_option
from pledgetool.core.errors import PledgetoolError, UsageError
from pledgetool.core.files.guard import guarding
from pledgetool.core.garbage import collect_rarely
from pledgetool.core.version import __version__

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# A name maps to its summary, or to a summary and subcommands. The command `eval stance` is the
# attribute `command` of the module `cli.eval_stance`.
Commands = dict[str, "str | tuple[str, Commands]"]
COMMANDS: Commands = {
    "score": "Rate each sentence from 1 (no pledge) to 7 (detailed pledge).",
    "themes": "Give each sentence a policy theme.",
    "pledges": "List the testable pledges, with their amounts and deadlines.",
    "compare": "Say which pledges were repeated, changed, dropped and added.",
    "position": "Place manifestos from left to right.",
    "salience": "Show how much each manifesto says about each theme.",
    "stance": "Give each party's stance on each bill, from minutes.",
    "link": "Put each pledge beside the votes that followed it.",
    "report": "Make a self-contained HTML report.",
    "process": "Run any text processors over sentences.",
    "train": (
        "Train a model on your own labels.",
        {
            "specificity": "Train a specificity model.",
            "themes": "Train a theme model.",
            "position": "Learn how far each theme leans.",
        },
    ),
    "eval": (
        "Measure results against known answers.",
        {
            "specificity": "Measure a specificity model.",
            "paper": "Rerun the specificity paper's experiments.",
            "themes": "Measure a theme model.",
            "position": "Compare positions with surveys.",
            "salience": "Compare salience with what voters name.",
            "stance": "Compare stances with a votes table.",
        },
    ),
    "rules": "Write, test and inspect rule packs.",
    "plugins": "List the plugins and the cascade's order.",
}


class LazyGroup(click.Group):
    def __init__(self, *args: Any, table: Commands, prefix: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.table = table
        self.prefix = prefix

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.table, *self._from_plugins(ctx)]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        entry = self.table.get(name)
        if entry is None:
            return self._from_plugins(ctx).get(name)
        if isinstance(entry, tuple):
            return LazyGroup(name, help=entry[0], table=entry[1], prefix=f"{name}_")
        command: click.Command = import_module(f"pledgetool.cli.{self.prefix}{name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (ctx.resilient_parsing or args[0][:1] == "-" or self.get_command(ctx, args[0])):
            from difflib import get_close_matches

            if close := get_close_matches(args[0], self.list_commands(ctx), 1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close[0]!r}?")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        # Click would import every command to read its help.
        from click.shell_completion import CompletionItem

        names = [name for name in self.list_commands(ctx) if name.startswith(incomplete)]
        return [*map(CompletionItem, names), *click.Command.shell_complete(self, ctx, incomplete)]

    def invoke(self, ctx: click.Context) -> Any:
        # Click would exit with 1 on both of these, which here means bad input.
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("\nInterrupted", err=True)
            sys.exit(130)
        except BrokenPipeError:
            _flush_or_drop()
            sys.exit(0)  # The reader has all that it wants.

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(n, e if isinstance(e, str) else e[0]) for n, e in self.table.items()]
        rows += [(n, c.get_short_help_str(70)) for n, c in self._from_plugins(ctx).items()]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def _from_plugins(self, ctx: click.Context) -> dict[str, click.Command]:
        return {} if self.prefix else current_host(ctx).commands()


@click.group(
    cls=LazyGroup, table=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="pledgetool")
@plugin_option
def cli() -> None:
    """What politicians promise, and how they vote."""
    from pledgetool.cli.messages import show_messages

    show_messages()


def main(args: list[str] | None = None) -> None:
    collect_rarely()
    # A daemon may start us with these closed.
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with guarding():
            cli.main(args, prog_name="pledgetool")
    except (PledgetoolError, OSError) as error:
        from pledgetool.cli.messages import printable

        if os.environ.get("PLEDGETOOL_TRACEBACK"):
            raise
        _flush_or_drop()
        click.echo(f"Error: {printable(_cause(error))}", err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)


def _flush_or_drop() -> None:
    """Where stdout takes no more, Python's own last flush would fail with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
