"""Opens inputs, and knows what is in them: bytes, text, blocks and cells."""

from pledgetool.core.files import limits as limits
