"""Public names that are imported on first use, so that no command pays for another's libraries."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_names(
    owner: str, modules: Mapping[str, str]
) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """A module's `__getattr__`, `__dir__` and `__all__`, from each module's space-parted names."""
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {owner!r} has no attribute {name!r}")
        return getattr(import_module(f"pledgetool.{homes[name]}"), name)

    return find, lambda: sorted(homes), sorted(homes)
