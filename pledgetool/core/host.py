"""Finds plugins, and collects what they register."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from pledgetool.core.errors import PluginError, UsageError, blame
from pledgetool.core.files.guard import note_input
from pledgetool.core.hooks import Hooks, Reader, TextProcessor, Writer

KINDS = ("stages", "processors", "readers", "minutes_readers", "writers", "commands")
# A cluster's worker runs tasks in several threads, which share one host.
_LOADING = threading.RLock()


@dataclass(frozen=True)
class Registered:
    item: Any
    origin: str


class Host:
    """The plugins of one run: installed ones, and the Python files named here.

    Entry points in the group `pledgetool` always load. Those in `pledgetool.KIND` load only
    when that kind is needed, so `score` does not pay for the stance stages.
    """

    def __init__(self, files: Iterable[str | os.PathLike[str]] = ()) -> None:
        # The code travels with the host, because a cluster's workers may not have the files.
        self.code: dict[str, bytes] = {}
        for file in files:
            with blame(f"plugin {file}"):
                note_input(file)
                self.code[os.fspath(file)] = Path(file).read_bytes()
        self._registered: dict[str, dict[str, Registered]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _host_in_worker, (tuple(self.code.items()),)

    def stages(self) -> dict[str, Any]:
        return self._items("stages")

    def processors(self) -> dict[str, TextProcessor]:
        return self._items("processors")

    def readers(self) -> dict[str, Reader]:
        return self._items("readers")

    def minutes_readers(self) -> dict[str, Reader]:
        return self._items("minutes_readers")

    def writers(self) -> dict[str, Writer]:
        return self._items("writers")

    def commands(self) -> dict[str, Any]:
        return self._items("commands")

    def find(self, kind: str, name: str) -> Any:
        items = self._items(kind)
        if name not in items:
            raise UsageError(f"{name!r} is not one of the {kind}: {', '.join(sorted(items))}")
        return items[name]

    def describe(self, kind: str, name: str) -> str:
        """Names a registered object and its plugin, for `blame`."""
        return f"{kind.removesuffix('s')} {name!r} of plugin {self.registered(kind)[name].origin}"

    def registered(self, kind: str) -> dict[str, Registered]:
        """Objects by name. Users' plugins come first, so their readers are asked first."""
        if kind not in self._registered:
            with _LOADING:
                self._registered[kind] = self._registered.get(kind) or self._collect(kind)
        return self._registered[kind]

    def _items(self, kind: str) -> dict[str, Any]:
        return {name: entry.item for name, entry in self.registered(kind).items()}

    def _collect(self, kind: str) -> dict[str, Registered]:
        self._load_entry_points(self._manager, f"pledgetool.{kind}")
        hooks = getattr(self._manager.hook, f"pledgetool_{kind}").get_hookimpls()
        found: dict[str, Registered] = {}
        for hook in sorted(hooks, key=lambda h: h.plugin_name.startswith("pledgetool_plugins.")):
            with blame(f"plugin {hook.plugin_name}"):
                for item in hook.function():
                    if item.name in found:
                        raise PluginError(
                            f"plugins {found[item.name].origin} and {hook.plugin_name} both "
                            f"register {item.name!r} among the {kind}: rename one"
                        )
                    found[item.name] = Registered(item, hook.plugin_name)
        return found

    @cached_property
    def _manager(self) -> pluggy.PluginManager:
        manager = pluggy.PluginManager("pledgetool")
        manager.add_hookspecs(Hooks)
        for file, code in self.code.items():
            with blame(f"plugin {file}"):
                _register(manager, _run_file(file, code), file)
        self._load_entry_points(manager, "pledgetool")
        return manager

    @cached_property
    def _entry_points(self) -> Any:  # Its type differs between Python 3.11 and 3.12.
        return entry_points()

    def _load_entry_points(self, manager: pluggy.PluginManager, group: str) -> None:
        for entry in self._entry_points.select(group=group):
            if not manager.has_plugin(entry.value):
                with blame(f"plugin {entry.value}"):
                    _register(manager, entry.load(), entry.value)


def _register(manager: pluggy.PluginManager, plugin: object, name: str) -> None:
    manager.register(plugin, name)
    # A misspelt or unmarked hook would otherwise do nothing, silently.
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise PluginError(f"plugin {name} has no hook: mark one with @hookimpl")


def _run_file(file: str, code: bytes) -> ModuleType:
    module = ModuleType(f"pledgetool_plugin_file_{Path(file).stem}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    try:
        exec(compile(code, file, "exec"), module.__dict__)
    except SystemExit:
        # A script given by mistake would end the run with no rows, and perhaps with success.
        raise PluginError(f"plugin {file} failed: it exits as it loads") from None
    return module


@cache
def _host_in_worker(code: tuple[tuple[str, bytes], ...]) -> Host:
    host = Host()
    host.code = dict(code)
    return host
