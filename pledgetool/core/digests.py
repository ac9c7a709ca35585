"""Names for shipped rules, as `made_by` gives them."""

import hashlib
from importlib.resources.abc import Traversable


def folder_version(folder: Traversable) -> str:
    """Changes whenever one of the folder's files does."""
    content = b"".join(sorted(one.read_bytes() for one in folder.iterdir() if one.is_file()))
    return hashlib.sha256(content).hexdigest()[:8]
