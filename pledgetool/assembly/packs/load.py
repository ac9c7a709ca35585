"""Find a pack by name, path or assembly, and follow what it extends."""

from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from pledgetool.assembly.packs.merge import Layer, merge
from pledgetool.assembly.packs.model import Origin, Pack
from pledgetool.assembly.packs.runaway import refuse_runaway
from pledgetool.assembly.packs.schema import read_file, unknown
from pledgetool.core.errors import RuleError

BASE = "base"


@cache
def shipped_packs() -> dict[str, Path]:
    """The packs that come with pledgetool, by name."""
    folders = (Path(str(each)) for each in files("pledgetool_rules").iterdir())
    return {each.name: each for each in sorted(folders) if (each / "pack.toml").is_file()}


def load_pack(name_or_path: str | PathLike[str] | Pack | None = None) -> Pack:
    """Load a shipped pack by name, or a TOML file or a folder of them by path. None is base.

    Every mistake in a user's pack is raised here, as a RuleError naming the file and the rule.
    """
    if isinstance(name_or_path, Pack | None):
        return name_or_path or _shipped(BASE)
    if isinstance(name_or_path, str) and name_or_path in shipped_packs():
        return _shipped(name_or_path)
    pack = merge(_layers(_locate(str(name_or_path), Path(), "rules")))
    for rule in pack.by_id.values():
        for group in sorted({*pack.kinds[rule.kind].groups} - rule.groups):
            raise rule.error(f"a rule of kind {rule.kind} needs the group (?P<{group}>...)")
        refuse_runaway(rule)
    return pack


@cache
def pack_for(assembly: str | None) -> Pack:
    """The shipped pack written for this assembly, else the base pack."""
    for name, path in shipped_packs().items():
        if assembly in _layer(path).assemblies:
            return _shipped(name)
    return _shipped(BASE)


@cache
def _shipped(name: str) -> Pack:
    # Tests vouch for these patterns, so each is compiled only when it is first used.
    return merge(_layers(shipped_packs()[name]))


def _locate(name: str, folder: Path, where: str) -> Path:
    path = folder / Path(name).expanduser()
    if not path.exists():
        raise unknown("pack or path", name, shipped_packs(), where)
    return path


def _layers(path: Path) -> list[Layer]:
    layers = [_layer(path)]
    seen = [path.resolve()]
    while parent := layers[0].extends:
        file = layers[0].files[0][0].file
        path = shipped_packs().get(parent) or _locate(parent, Path(file).parent, f"{file}: extends")
        if path.resolve() in seen:
            loop = " -> ".join(str(each) for each in [*seen, path.resolve()])
            raise RuleError(f"{file}: extends makes a loop: {loop}")
        seen.append(path.resolve())
        layers.insert(0, _layer(path))
    return layers


def _layer(path: Path) -> Layer:
    return (_read_shipped if path in shipped_packs().values() else _read_layer)(path)


def _read_layer(path: Path) -> Layer:
    paths = [path]
    if path.is_dir():
        visible = (each for each in path.glob("*.toml") if not each.name.startswith("."))
        paths = sorted(visible, key=lambda each: (each.name != "pack.toml", each.name))
    if not paths:
        raise RuleError(f"{path}: this folder holds no .toml file")
    contents, texts = zip(*map(read_file, paths), strict=True)
    header: dict[str, Any] = {}
    for file, content in zip(paths, contents, strict=True):
        for key in content.keys() & {"name", "extends", "assemblies"}:
            if header.setdefault(key, content[key]) != content[key]:
                raise RuleError(f"{file}: {key} differs from that of another file in the pack")
    name = header.get("name", path.resolve().stem)
    origins = [Origin(name, str(file)) for file in paths]
    return Layer(
        name,
        list(zip(origins, contents, strict=True)),
        "".join(texts),
        header.get("extends", BASE),
        tuple(header.get("assemblies", ())),
        path in shipped_packs().values(),
    )


_read_shipped = cache(_read_layer)
