"""Opening inputs and writing outputs."""

from pledgetool.files import limits as limits
