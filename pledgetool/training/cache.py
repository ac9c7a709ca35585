"""Keeps each finished step of training, so that a second run starts where the first stopped."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from pledgetool.training.encoders import TransformerEncoder
from pledgetool.training.examples import fingerprint
from pledgetool.training.loop import Progress

Tensors = dict[str, Tensor]
_SENTENCES_A_FILE = 8192


@dataclass(frozen=True)
class StepCache:
    """A folder of finished steps, and a way to show the progress of the others."""

    folder: Path
    #: Announces a step by its name, and gives back what to tell of its progress.
    begin: Callable[[str], Progress | None] = lambda name: None

    def tensors(self, name: str, key: str, make: Callable[[Progress | None], Tensors]) -> Tensors:
        """The tensors kept under `key`, calling `make` for them if need be."""
        if not self.path(key).exists():
            self._save(key, make(self.begin(name)))
        return load_file(self.path(key))

    def path(self, key: str) -> Path:
        """Where a step is kept."""
        return self.folder / f"{key}.safetensors"

    def vectors(self, encoder: TransformerEncoder, texts: Sequence[str]) -> Tensor:
        """The encoder's vector for each text. Only texts that it has not read are encoded."""
        known: dict[bytes, Tensor] = {}
        for path in sorted(self.folder.glob(f"vectors-{encoder.key}-*.safetensors")):
            kept = load_file(path)
            known.update(zip(map(bytes, kept["digests"].numpy()), kept["vectors"], strict=True))
        digests = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        new = sorted((text for text, digest in digests.items() if digest not in known), key=len)
        progress = self.begin(f"{encoder.name}: reading {len(new):,} sentences") if new else None
        for start in range(0, len(new), _SENTENCES_A_FILE):
            part = new[start : start + _SENTENCES_A_FILE]
            within = _within(progress, start, len(part), len(new))
            vectors = torch.from_numpy(encoder.encode(part, within))
            known.update(zip((digests[text] for text in part), vectors, strict=True))
            names = torch.tensor([list(digests[text]) for text in part], dtype=torch.uint8)
            key = f"vectors-{encoder.key}-{fingerprint(part)}"
            self._save(key, {"digests": names, "vectors": vectors})
        return torch.stack([known[digests[text]] for text in texts])

    def _save(self, key: str, tensors: Tensors) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / f"{key}.draft"
        save_file(tensors, draft)
        draft.replace(self.path(key))


def _within(progress: Progress | None, start: int, count: int, total: int) -> Progress | None:
    if progress is None:
        return None
    return lambda done: progress((start + done * count) / total)
