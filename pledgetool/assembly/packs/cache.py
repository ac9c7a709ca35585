"""Keeps on disk what is slow to work out from a pack's text, as Python keeps its bytecode.

Compiling the patterns would otherwise take longer than reading a session.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import regex
from platformdirs import user_cache_path

Made = TypeVar("Made")


def kept(make: Callable[[str], Made], text: str) -> Made:
    """`make(text)`, from an earlier run if there was one. The cache may be deleted at any time."""
    name = hashlib.sha256(f"{make.__name__}\0{text}".encode("utf-8", "surrogatepass")).hexdigest()
    path = _folder() / name
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        return cast(Made, pickle.loads(path.read_bytes()))
    made = make(text)
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(pickle.dumps(made))
        unfinished.replace(path)
    return made


@cache
def _folder() -> Path:
    """One for each version of the code that does the work."""
    prefilter = Path(__file__).with_name("prefilter.py").read_bytes()
    code = hashlib.sha256(prefilter).hexdigest()[:8]
    versions = f"{sys.implementation.cache_tag}-regex-{regex.__version__}-{code}"
    return user_cache_path("pledgetool") / "patterns" / versions
