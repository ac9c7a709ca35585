"""The model folder: weights, tokenizer, a config with a format version, and a card."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pledgetool.core.errors import ModelError

FORMAT_VERSION = 1
DEFAULT_MODELS = Path(__file__).parent.parent / "models"
CONFIG, CARD = "config.json", "README.md"
ENCODER, HEAD, TOKENIZER = PARTS = "encoder.onnx", "head.onnx", "tokenizer.json"


@dataclass(frozen=True)
class ModelFolder:
    """A model's files, in memory."""

    task: str
    parts: Mapping[str, bytes]
    #: What turns the head's outputs into a result: calibration, and the names of the classes.
    settings: Mapping[str, Any]
    #: What it learned from, and how it did on what was held out.
    training: Mapping[str, Any] = field(default_factory=dict)
    #: Where it was read from, for messages.
    path: Path = Path()
    #: Changes whenever the results could.
    version: str = ""

    def write(self, path: Path) -> None:
        """Write the parts and the config into an existing folder."""
        for name, content in self.parts.items():
            (path / name).write_bytes(content)
        config = {
            "format_version": FORMAT_VERSION,
            "task": self.task,
            "settings": self.settings,
            "training": self.training,
            "sha256": _checksums(self.parts),
        }
        (path / CONFIG).write_text(json.dumps(config, indent=2) + "\n", "utf-8")


def read_folder(path: Path | None, task: str) -> ModelFolder:
    """Read and check a folder, or the default one for the task."""
    path = path or DEFAULT_MODELS / task
    if not path.is_dir():
        raise ModelError(f"{path}: no such model folder")
    if not (path / CONFIG).exists():
        raise ModelError(f"{path}: is not a model folder, or is damaged: it has no {CONFIG}")
    try:
        config = json.loads((path / CONFIG).read_bytes())
        if config["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"{path}: this model is from a newer version of pledgetool (its format is "
                f"{config['format_version']}, and we read {FORMAT_VERSION}). Upgrade pledgetool"
            )
        found, settings, listed = config["task"], dict(config["settings"]), dict(config["sha256"])
        training = dict(config["training"])
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(path, f"{CONFIG} cannot be understood") from error
    if found != task:
        raise ModelError(f"{path}: is a model for {found}, not for {task}")
    if missing := [name for name in PARTS if not (path / name).is_file()]:
        raise damaged(path, f"it has no {missing[0]}")
    parts = {name: (path / name).read_bytes() for name in PARTS}
    for name, checksum in _checksums(parts).items():
        if listed.get(name) != checksum:
            raise damaged(path, f"{name} does not match its checksum in {CONFIG}")
    version = hashlib.sha256(json.dumps([settings, listed]).encode()).hexdigest()[:8]
    return ModelFolder(task, parts, settings, training, path, version)


def damaged(path: Path, cause: str) -> ModelError:
    """The error for a folder that was a model once."""
    return ModelError(f"{path}: the model is damaged: {cause}. Copy, install or train it again")


def _checksums(parts: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in parts.items()}
