"""The model folder: weights, tokenizer, a config with a format version, and a card."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pledgetool.core.errors import ModelError

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent.parent / "models"
CONFIG, CARD = "config.json", "README.md"
ENCODER, HEAD, TOKENIZER = PARTS = "encoder.onnx", "head.onnx", "tokenizer.json"

Parts = Mapping[str, bytes]
#: For each of a head's outputs, in order, what turns it into a result.
Outputs = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class ModelFolder:
    """A model's config. Its parts are large, and are read only when they are needed."""

    path: Path
    languages: Sequence[str]
    outputs: Outputs
    #: What it learned from, and how it did on what was held out.
    training: Mapping[str, Any] = field(default_factory=dict)
    checksums: Mapping[str, str] = field(default_factory=dict)
    #: Changes whenever the results could.
    version: str = ""
    #: It learned each bullet together with its lead-in.
    lead_ins: bool = True

    def read_parts(self) -> Parts:
        """The weights and the tokenizer, checked."""
        if missing := [name for name in PARTS if not (self.path / name).is_file()]:
            raise self.damaged(f"it has no {missing[0]}")
        parts = {name: (self.path / name).read_bytes() for name in PARTS}
        for name, checksum in _checksums(parts).items():
            if self.checksums.get(name) != checksum:
                raise self.damaged(f"{name} does not match its checksum in {CONFIG}")
        return parts

    def write(self, parts: Parts) -> None:
        """Write the parts and the config. The folder must exist."""
        for name, content in parts.items():
            (self.path / name).write_bytes(content)
        config = {
            "format_version": FORMAT_VERSION,
            "languages": self.languages,
            "outputs": self.outputs,
            "training": self.training,
            "sha256": _checksums(parts),
        }
        (self.path / CONFIG).write_text(json.dumps(config, indent=2) + "\n", "utf-8")

    def damaged(self, cause: str) -> ModelError:
        """The error for a folder that was a model once."""
        return _damaged(self.path, cause)


def read_folders(path: Path | None) -> list[ModelFolder]:
    """The model at `path`, or those in the folders under it. None gives the shipped ones."""
    path = path or SHIPPED
    if not path.is_dir():
        raise ModelError(f"{path}: no such model folder")
    configs = [path / CONFIG] if (path / CONFIG).exists() else sorted(path.glob(f"[!.]*/{CONFIG}"))
    if not configs:
        raise ModelError(f"{path}: is not a model folder, or is damaged: it has no {CONFIG}")
    return [_read_config(config.parent) for config in configs]


def digest(*parts: object) -> str:
    """A short name that changes with any of the parts."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:8]


def _read_config(path: Path) -> ModelFolder:
    try:
        config = json.loads((path / CONFIG).read_bytes())
        if config["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"{path}: this model is from a newer version of pledgetool (its format is "
                f"{config['format_version']}, and we read {FORMAT_VERSION}). Upgrade pledgetool"
            )
        training, checksums = dict(config["training"]), dict(config["sha256"])
        if config["format_version"] == 1:
            return _from_format_1(path, config["task"], config["settings"], training, checksums)
        languages = [str(code) for code in config["languages"]]
        outputs = {name: dict(settings) for name, settings in config["outputs"].items()}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, f"{CONFIG} cannot be understood") from error
    version = digest(languages, outputs, checksums)
    return ModelFolder(path, languages, outputs, training, checksums, version)


def _from_format_1(
    path: Path, task: str, settings: Any, training: Mapping[str, Any], checksums: Mapping[str, str]
) -> ModelFolder:
    """Format 1 left unsaid what was then always so."""
    output, lead_ins = {"specificity": ("level", True), "themes": ("theme", False)}[task]
    outputs = {output: dict(settings)}
    version = digest(settings, checksums)
    return ModelFolder(path, ["en"], outputs, training, checksums, version, lead_ins)


def _damaged(path: Path, cause: str) -> ModelError:
    return ModelError(f"{path}: the model is damaged: {cause}. Copy, install or train it again")


def _checksums(parts: Parts) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in parts.items()}
