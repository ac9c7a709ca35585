"""Bytes to text."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from pledgetool.errors import InputError
from pledgetool.files import limits

ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "euc_jp"]
FIX = "Save it as UTF-8, or name its encoding with --encoding"


def decode(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """The text, piece by piece. Nothing is decided while the bytes are plain ASCII."""
    named, decoder, line = bool(encoding), None, 1
    while block := stream.read1(limits.MEGABYTE):  # type: ignore[attr-defined]
        if not block.endswith((b"\n", b"\n\0")):
            block += stream.readline(limits.LINE_BYTES)
        if not encoding and (not block.isascii() or b"\0" in block):
            encoding = _detect(block, name)
        if encoding and not named and not encoding.startswith("utf"):
            _refuse_utf8_lines(block, name, line)
        if encoding and not decoder:
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            cause = "" if named else ", as the lines before it are: the file mixes encodings"
            raise InputError(f"{name}, line {line}: is not {encoding}{cause}. {FIX}") from None
        yield text.removeprefix("\ufeff") if line == 1 else text
        line += text.count("\n")
    if decoder and decoder.getstate()[0]:
        raise InputError(f"{name}, line {line}: is cut off in the middle of a character")


def _detect(block: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # In UTF-16, a block that ends at a line feed can end with half a character.
    sample = block.removesuffix(b"\n") if len(block) % 2 else block
    match = from_bytes(sample, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(f"{name}: is not text, or fits no one encoding that we know. {FIX}")
    return match.encoding


def _refuse_utf8_lines(block: bytes, name: str, first: int) -> None:
    """An older encoding accepts UTF-8's bytes too, and would garble them."""
    for number, line in enumerate(block.split(b"\n"), first):
        if not line.isascii() and line.decode(errors="ignore").encode() == line:
            cause = "is UTF-8, but other lines are not: the file mixes encodings"
            raise InputError(f"{name}, line {number}: {cause}. {FIX}")
