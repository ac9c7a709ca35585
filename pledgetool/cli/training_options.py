"""What the `train` and `eval` commands for text models share."""

from __future__ import annotations

import functools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pledgetool.cli import options
from pledgetool.cli.emit import emit
from pledgetool.core.files.sources import ReadOptions, Source, find_sources
from pledgetool.core.results import Results, made_by
from pledgetool.core.rows import Row
from pledgetool.training.recipe import SPLIT_NAMES, Recipe

if TYPE_CHECKING:
    from pledgetool.training.cache import StepCache
    from pledgetool.training.pipeline import Material

EXISTING = click.Path(exists=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)

pool_option = click.option(
    "--pool",
    multiple=True,
    type=EXISTING,
    help="Unlabelled text, and the text that labels without any refer to. Repeatable.",
)


def label_read_options(command: options.Command) -> options.Command:
    """`read_options` with `--text-column`. Labelled rows are always taken to be in order."""

    @functools.wraps(command)
    def with_column(read: ReadOptions, text_column: str | None, **values: Any) -> Any:
        return command(read=replace(read, text_column=text_column), **values)

    column = click.option("--text-column", metavar="NAME", help="The field with the text.")
    return options.read_options(column(with_column))


#: The argument and options of both `eval` commands.
eval_options = options.together(
    click.argument("labels", nargs=-1, type=EXISTING),
    click.option("--model", type=click.Path(path_type=Path), help="A model folder."),
    pool_option,
    options.context_option,
    label_read_options,
    options.output_options,
)


def train_options(default: Recipe) -> options.Decorator:
    """The arguments and options of both `train` commands."""

    def number(flag: str, help: str, least: int = 1, most: int | None = None) -> options.Decorator:
        value = getattr(default, flag[2:].replace("-", "_"))
        kind = click.IntRange(least, most)
        return click.option(flag, type=kind, default=value, show_default=True, help=help)

    return options.together(
        click.argument("labels", nargs=-1, required=True, type=EXISTING),
        click.option("-o", "--output", required=True, type=_FOLDER, help="The model's folder."),
        click.option(
            "--extra",
            multiple=True,
            type=EXISTING,
            help="More labels, learned from and never tested on. Repeatable.",
        ),
        pool_option,
        number("--pool-size", "The most sentences to take from the pool.", least=0),
        click.option(
            "--teacher",
            "teachers",
            multiple=True,
            default=default.teachers,
            show_default=True,
            metavar="NAME[:frozen|:primed]",
            help="A transformer, by name or folder. Repeat it for an ensemble.",
        ),
        number("--teacher-epochs", "The teachers' passes over the labels."),
        click.option(
            "--student",
            default=default.student,
            show_default=True,
            metavar="NAME",
            help="A BERT model, by name or folder.",
        ),
        number("--layers", "How many of its layers the student keeps."),
        number("--student-epochs", "The student's passes over the labels and the pool."),
        click.option(
            "--split",
            "splits",
            multiple=True,
            type=click.Choice(SPLIT_NAMES),
            default=default.splits,
            show_default=True,
            help="Hold out a random 20%, whole documents, or both. Repeat it for a run of each.",
        ),
        number("--fold", "Which fifth of the documents to hold out whole.", least=0, most=4),
        number("--seed", "Seeds the split and the training.", least=0, most=2**31),
        click.option("--keep-held-out", is_flag=True, help="Never learn from the test sentences."),
        click.option("--retrain", is_flag=True, help="Once measured, train anew on all labels."),
        click.option("--work", type=_FOLDER, help="Keep finished steps here, and reuse them."),
        click.option("--notes", type=FILE, help="Markdown for the card: credit and limits."),
        label_read_options,
    )


def recipe_of(values: dict[str, Any]) -> Recipe:
    """The recipe that a `train` command's options describe."""
    return Recipe(**{one.name: values[one.name] for one in fields(Recipe) if one.name in values})


def material_of(values: dict[str, Any]) -> Material:
    """The files that a `train` command's options name."""
    from pledgetool.training.pipeline import Material

    notes = Source(values["notes"]).text() if values["notes"] else ""
    return Material(values["labels"], values["extra"], values["pool"], values["read"], notes)


@contextmanager
def open_cache(folder: Path | None) -> Iterator[StepCache]:
    """A step cache in the folder, or a temporary one, with a progress bar a step on stderr."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from pledgetool.training.cache import StepCache

    console = Console(stderr=True)
    display = Progress(console=console, redirect_stdout=False, disable=not console.is_terminal)

    def begin(name: str) -> Callable[[float], None]:
        if display.disable:
            click.echo(name, err=True)
        for earlier in display.task_ids:
            display.update(earlier, completed=1)
        task = display.add_task(escape(name), total=1)
        return lambda done: display.update(task, completed=done)

    with ExitStack() as stack, display:
        temporary = tempfile.TemporaryDirectory
        yield StepCache(folder or Path(stack.enter_context(temporary(prefix="pledgetool-"))), begin)


def emit_figures(
    rows: list[Row], task: str, model: Path | None, output: options.Output, inputs: list[Path]
) -> None:
    """Give the rows, each with the same fields and the model's stamp."""
    from pledgetool.inference.model import Model
    from pledgetool.training.evaluation import TASKS

    blank = {name: None for row in rows for name in row}
    stamp = {"made_by": made_by(f"{task}/{Model(TASKS[task].labels[0], model).version}")}
    sources = find_sources(dict.fromkeys(inputs), ReadOptions())
    emit(Results.of([blank | row | stamp for row in rows], sources, options.current_host()), output)
