"""`pledgetool rules`. The command `rules try` is in the module `rules_try`."""

import click

from pledgetool.cli.main import Commands, LazyGroup

_COMMANDS: Commands = {
    "init": "Start a commented pack that extends another.",
    "list": "List what is in force, and where it came from.",
    "show": "Show one rule, kind, term, setting or party.",
    "test": "Run the examples that every rule carries.",
    "try": "Show how a sentence is parsed, or which part failed.",
    "coverage": "List what is not understood in some minutes.",
    "diff": "Show which stances differ between two packs.",
}

pack_option = click.option(
    "--rules", default="base", metavar="NAME|PATH", help="The rule pack. Default: base."
)

command = LazyGroup(
    "rules", table=_COMMANDS, prefix="rules_", help="Write, test and inspect rule packs."
)
