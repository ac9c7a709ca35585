"""Options that the position and salience commands share."""

from pathlib import Path
from typing import Any

import click

from pledgetool.cli import options
from pledgetool.cli.options import Decorator
from pledgetool.core.errors import InputError


def file_option(name: str, help: str, **more: Any) -> Decorator:
    return click.option(name, type=click.Path(path_type=Path), metavar="FILE", help=help, **more)


areas_option = file_option("--areas", "Group the survey's issues as this TOML file does.")
draws_option = click.option(
    "--draws", default=200, show_default=True, help="Bootstrap draws. 0 gives no intervals."
)
model_options = options.together(
    file_option("--rules", "Use this rule file."),
    file_option("--cabinets", "A table of the parties in each cabinet, for coalitions."),
    file_option("--leanings", "Use these leanings, from `pledgetool train position`."),
)
theme_options = options.together(
    click.option("--theme-model", type=click.Path(path_type=Path), help="A theme model's folder."),
    options.context_option,
    options.text_read_options,
    options.worker_options,
    options.plugin_option,
)
sentence_options = options.together(
    click.option(
        "--specificity-model", type=click.Path(path_type=Path), help="A specificity model's folder."
    ),
    theme_options,
    options.output_options,
)
benchmark_options = options.together(
    click.argument("inputs", nargs=-1, type=click.Path(path_type=Path), metavar="[INPUT...]"),
    click.option(
        "--data",
        type=click.Path(path_type=Path),
        default="../shared/data",
        show_default=True,
        help="The folder with the benchmark's files, for those that are not named.",
    ),
)


def in_data(data: Path, name: str) -> Path:
    if not (data / name).exists():
        raise InputError(f"{data / name}: not found. Name the data folder with --data")
    return data / name
