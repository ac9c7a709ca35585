"""Reasons and warnings are kept as a code with values, and worded last.

The wordings are in the TOML files beside this one: a table for each code, a key for each language.
"""

from pledgetool.assembly.messages.message import DEFAULT_LANGUAGE, LANGUAGES, Message, worded

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Message", "worded"]
