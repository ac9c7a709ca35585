"""Bytes to text."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from pledgetool.core.errors import InputError
from pledgetool.core.files import limits

ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "euc_jp"]
FIX = "Save it as UTF-8, or name its encoding with --encoding"
SAMPLE_LINES = 200
SAMPLE_BYTES = 2**16
_NOT_WESTERN = re.compile("[¡-ÿ]{4}|[ƒ‚„].[ƒ‚„]|[a-z][ÒÓÔÕ]|â€|[\x00-\x08]")
_JAPANESE_WORD = re.compile("[\u3000-\u9fff\uff01-\uff5e]{2,}")


def decode(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """The text, piece by piece. Nothing is decided while the bytes are plain ASCII."""
    named, decoder, line = bool(encoding), None, 1
    while block := stream.read1(limits.MEGABYTE):  # type: ignore[attr-defined]
        if not block.endswith((b"\n", b"\n\0")):
            block += stream.readline(limits.LINE_BYTES)
        if not encoding and not block.isascii():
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
        if "\0" in text:
            raise InputError(f"{name}: is not text, or is UTF-16 with no byte order mark. {FIX}")
        yield text.removeprefix("\ufeff") if line == 1 else text
        line += text.count("\n")
    if decoder and decoder.getstate()[0]:
        raise InputError(f"{name}, line {line}: is cut off in the middle of a character")


def _detect(block: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Plain lines would dilute the evidence. In UTF-16, there are none.
    lines = [line for line in block.split(b"\n") if not line.isascii()]
    wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    sample = block[:2] + b"  " if wide else b"\n".join(lines[:SAMPLE_LINES])
    if len(sample) > SAMPLE_BYTES:
        # One huge line may be cut in mid-character, which no byte below "0" is part of.
        sample = sample[:SAMPLE_BYTES].rstrip(bytes(range(ord("0"), 256))) or sample
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    for match in sorted(matches, key=lambda match: match.encoding != "utf_8"):
        if not _garbled(str(match), match.encoding):
            return match.encoding
    raise InputError(f"{name}: is not text, mixes encodings, or fits none that we know. {FIX}")


def _garbled(text: str, encoding: str) -> bool:
    """The library alone reads "Labor’s" and "£3" in cp1252 as Japanese, one time in ten."""
    if encoding == "cp1252":
        return bool(_NOT_WESTERN.search(text))
    if encoding in ("cp932", "euc_jp"):
        in_words = sum(map(len, _JAPANESE_WORD.findall(text)))
        return 2 * in_words <= len(re.findall("[\u4e00-\uffff]", text))
    return False


def _refuse_utf8_lines(block: bytes, name: str, first: int) -> None:
    """An older encoding accepts UTF-8's bytes too, and would garble them."""
    for number, line in enumerate(block.split(b"\n"), first):
        if not line.isascii() and line.decode(errors="ignore").encode() == line:
            cause = "is UTF-8, but other lines are not: the file mixes encodings"
            raise InputError(f"{name}, line {number}: {cause}. {FIX}")
