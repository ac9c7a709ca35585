"""Bytes to text."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from typing import BinaryIO

from pledgetool.core.errors import InputError
from pledgetool.core.files import limits

FIX = "Save it as UTF-8, or name its encoding with --encoding"
READ = ("cp1252", "cp932", "euc_jis_2004")
# The detector is told of others only so that they are refused, instead of garbled. Two weigh less:
# Mac Roman fits nearly any short text, and cp1250 any whose only odd sign is £.
WEIGHTS = dict.fromkeys([*READ, "cp1251", "cp1253", "cp1254", "cp1257", "cp949", "gb18030"], 1.0)
WEIGHTS |= {"cp1250": 0.75, "mac-roman": 0.5}
NEARLY_AS_LIKELY = 0.95


def decode(stream: BinaryIO, name: str, encoding: str | None) -> Iterator[str]:
    """The text, piece by piece. Nothing is decided while the bytes are plain ASCII."""
    named, decoder, line = bool(encoding), None, 1
    while block := stream.read1(limits.MEGABYTE):  # type: ignore[attr-defined]
        if not block.endswith((b"\n", b"\n\0")):
            block += stream.readline(limits.LINE_BYTES)
        if not encoding and not block.isascii():
            encoding = _encoding_of(block, name)
        if encoding and not decoder:
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            cause = "" if named else ", as other lines are: the file mixes encodings"
            raise InputError(f"{name}, line {line}: is not {encoding}{cause}. {FIX}") from None
        if "\0" in text:
            raise InputError(f"{name}: is not text, or is UTF-16 with no byte order mark. {FIX}")
        yield text.removeprefix("\ufeff") if line == 1 else text
        line += text.count("\n")
    if decoder and decoder.getstate()[0]:
        raise InputError(f"{name}, line {line}: is cut off in the middle of a character")


def _encoding_of(block: bytes, name: str) -> str:
    """Unicode is certain. An older encoding stands only if no other reading is nearly as likely."""
    if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Plain lines would dilute the evidence.
    lines = [line for line in block.split(b"\n") if not line.isascii()]
    if any(map(_is_utf8, lines)):
        return "utf-8"  # Any line that is not will be named.
    import chardet

    sample = b"\n".join(lines)
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, compat_names=False, include_encodings=WEIGHTS
    )
    odds = {
        codecs.lookup(guess["encoding"]).name: guess["confidence"]
        for guess in guesses
        if guess["encoding"]
    }
    odds = {each: chance * WEIGHTS.get(each, 1) for each, chance in odds.items()}
    likely = [each for each in odds if odds[each] >= NEARLY_AS_LIKELY * max(odds.values())]
    known = [each for each in likely if each in READ]
    if known and len({sample.decode(each, "replace") for each in likely}) == 1:
        return known[0]
    perhaps = f" (perhaps {' or '.join(likely[:3])})" if likely else ""
    raise InputError(f"{name}: is not UTF-8, and its encoding is not certain{perhaps}. {FIX}")


def _is_utf8(line: bytes) -> bool:
    """A very long line may be cut inside its last character."""
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(line).isascii()
    except UnicodeError:
        return False
