"""The options of the paper's biGRU, for `train specificity` and `eval paper`."""

from __future__ import annotations

from typing import Any

import click
from click.core import ParameterSource

from pledgetool.cli.options import Command
from pledgetool.core.errors import UsageError
from pledgetool.inference.neighbours import REACH
from pledgetool.training.paper.design import CONSENSUS_LOSSES, CONTEXT, EMBEDDINGS, Design

_ONLY_FOR = {
    "bigru": ("embeddings", "hidden", "epochs", "context", "consensus"),
    "transformer": ("teachers", "teacher_epochs", "student", "layers", "student_epochs"),
}


def network_options(command: Command) -> Command:
    """The biGRU's size, input and training time."""

    def number(flag: str, kind: click.IntRange, default: int, help: str) -> Any:
        return click.option(flag, type=kind, default=default, show_default=True, help=help)

    for option in (
        number("--epochs", click.IntRange(1), Design.epochs, "The biGRU's passes over the labels."),
        number("--hidden", click.IntRange(1, 4096), Design.hidden, "The biGRU's width, each way."),
        number("--context", click.IntRange(0, REACH), CONTEXT, "Previous sentences that it sees."),
        click.option(
            "--embeddings",
            default=EMBEDDINGS,
            show_default=True,
            metavar="NAME",
            help="The frozen transformer under the biGRU, by name or folder.",
        ),
    ):
        command = option(command)
    return command


def encoder_options(command: Command) -> Command:
    """The options with which `train specificity` makes one of the paper's models."""
    command = click.option(
        "--consensus",
        type=click.Choice(CONSENSUS_LOSSES),
        help="Let the biGRU learn from --pool too, by cross-view training with this loss.",
    )(command)
    return click.option(
        "--encoder",
        type=click.Choice(list(_ONLY_FOR)),
        default="transformer",
        show_default=True,
        help="Teachers and a student, or the paper's biGRU, whose --head defaults to gaussian.",
    )(network_options(command))


def design_of(values: dict[str, Any]) -> Design | None:
    """The biGRU that the options ask for, if any. Refuses the other encoder's options."""
    ctx = click.get_current_context()
    given = {
        option.name: option.opts[-1]
        for option in ctx.command.params
        if option.name and ctx.get_parameter_source(option.name) is not ParameterSource.DEFAULT
    }
    for encoder, names in _ONLY_FOR.items():
        if encoder != values["encoder"] and (flags := [given[n] for n in names if n in given]):
            raise UsageError(f"{flags[0]} applies only with --encoder {encoder}")
    if values["encoder"] != "bigru":
        return None
    if values["consensus"] and not values["pool"]:
        raise UsageError("--consensus needs unlabelled text: name some with --pool")
    settings = ("alpha", "context", "consensus", "hidden", "epochs", "seed")
    head = values["head"] if "head" in given else Design.head
    return Design(head, **{name: values[name] for name in settings})
