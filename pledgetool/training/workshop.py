"""Keeps a recipe's finished steps, so that a second run starts where the first stopped."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import numpy as saved_arrays
from safetensors import torch as saved_tensors
from torch import nn

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import fingerprint
from pledgetool.training.loop import Progress

log = logging.getLogger("pledgetool")

_SENTENCES_A_FILE = 16384


@dataclass(frozen=True)
class Workshop:
    """A folder of trained weights and sentence vectors, and a way to show progress."""

    folder: Path
    #: Announces a step by its name, and gives back what to tell of its progress.
    begin: Callable[[str], Progress | None] = lambda name: None

    def train(self, name: str, key: str, network: nn.Module, step: Callable[..., None]) -> None:
        """Give the network the weights kept under `key`, calling `step` to make them if need be."""
        path = self.folder / f"weights-{key}.safetensors"
        if path.exists():
            log.info("%s: reusing %s", name, path)
            network.load_state_dict(saved_tensors.load_file(path))
        else:
            step(progress=self.begin(name))
            _save(path, saved_tensors.save(network.state_dict()))

    def vectors(
        self, name: str, key: str, encoder: TransformerEncoder, texts: Sequence[str]
    ) -> NDArray[np.float16]:
        """The encoder's vector for each text. Only texts that are new under `key` are encoded."""
        known: dict[bytes, NDArray[np.float16]] = {}
        for path in sorted(self.folder.glob(f"vectors-{key}-*.safetensors")):
            kept = saved_arrays.load_file(path)
            known.update(zip(map(bytes, kept["digests"]), kept["vectors"], strict=True))
        digests = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        new = sorted((text for text, digest in digests.items() if digest not in known), key=len)
        progress = self.begin(f"{name}: reading {len(new):,} sentences") if new else None
        for start in range(0, len(new), _SENTENCES_A_FILE):
            part = new[start : start + _SENTENCES_A_FILE]
            vectors = encoder.encode(part, _within(progress, start, len(part), len(new)))
            known.update(zip((digests[text] for text in part), vectors, strict=True))
            names = np.array([list(digests[text]) for text in part], dtype=np.uint8)
            path = self.folder / f"vectors-{key}-{fingerprint(part)}.safetensors"
            _save(path, saved_arrays.save({"digests": names, "vectors": vectors}))
        return np.stack([known[digests[text]] for text in texts])


def _within(progress: Progress | None, start: int, count: int, total: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done: progress((start + done * count) / total)


def _save(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)
