"""Keeps each finished step of an experiment on disk."""

from collections.abc import Callable

from safetensors.torch import load_file, save_file
from torch import Tensor

from pledgetool.training.loop import Progress
from pledgetool.training.workshop import Workshop

Tensors = dict[str, Tensor]


def kept(
    workshop: Workshop, name: str, key: str, make: Callable[[Progress | None], Tensors]
) -> Tensors:
    """The tensors kept under `key`, calling `make` for them if need be."""
    path = workshop.folder / f"{key}.safetensors"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        save_file(make(workshop.begin(name)), draft)
        draft.replace(path)
    return load_file(path)
