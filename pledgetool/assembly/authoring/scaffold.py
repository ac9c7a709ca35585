"""Start a new pack."""

import json
import os
from importlib.resources import files
from pathlib import Path
from string import Template

from pledgetool.assembly.packs import load_pack, shipped_packs
from pledgetool.assembly.packs.schema import FORMAT
from pledgetool.core.errors import InputError


def start_pack(folder: Path, parent: str = "base") -> Path:
    """Write a commented pack that extends `parent`, and give its file. Nothing is overwritten."""
    load_pack(parent)
    if existing := sorted(folder.glob("*.toml")):
        raise InputError(
            f"{existing[0]} exists, and every .toml file in a folder belongs to its pack. "
            "Name a new folder"
        )
    if parent not in shipped_packs():
        # A path in `extends` is read from the pack's own folder.
        parent = Path(os.path.relpath(Path(parent).resolve(), folder.resolve())).as_posix()
    template = Template(files(__package__).joinpath("template.toml").read_text(encoding="utf-8"))
    text = template.substitute(
        format=FORMAT, name=_quoted(folder.resolve().name), extends=_quoted(parent)
    )
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "pack.toml"
    path.write_text(text, encoding="utf-8")
    return path


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
