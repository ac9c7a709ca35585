"""Errors that the user can act on. The command line prints them without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class PledgetoolError(Exception):
    """The message gives the place, the cause and, where there is one, the fix."""


class InputError(PledgetoolError):
    """An input file or record cannot be used."""


class UsageError(PledgetoolError):
    """The options do not make sense together."""


class RuleError(PledgetoolError):
    """A rule file has a mistake."""


class ModelError(PledgetoolError):
    """A model folder is missing, damaged or too new."""


class PluginError(PledgetoolError):
    """A plugin failed to load, or crashed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the import of an optional library, so that its absence says how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise PledgetoolError(
            f"this needs {error.name}, which comes with the '{extra}' extra. "
            f"In a clone of pledgetool, run: pip install '.[{extra}]'"
        ) from error


@contextmanager
def blame(plugin: str) -> Iterator[None]:
    """Wrap a call into a plugin, so that a crash names it."""
    try:
        yield
    except PledgetoolError:
        raise
    except Exception as error:
        # A full disk or a closed pipe is no fault of the plugin that met it.
        if isinstance(error, OSError) and not error.filename:
            raise
        raise PluginError(f"{plugin} failed: {type(error).__name__}: {error}") from error
