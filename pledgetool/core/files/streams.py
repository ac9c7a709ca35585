"""Byte streams: pipes that can be looked into, and gzip within a limit."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from pledgetool.core.errors import InputError
from pledgetool.core.files import limits

BLOCK_BYTES = 2**16
GZIP_MAGIC = b"\x1f\x8b"


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.left = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.left or next(self.chunks, b"")
        count = min(len(buffer), len(data))
        buffer[:count] = data[:count]
        self.left = data[count:]
        return count


def as_stream(chunks: Iterator[bytes]) -> BinaryIO:
    return io.BufferedReader(_Chunks(chunks), BLOCK_BYTES)


def arriving(read: Callable[[int], bytes]) -> Iterator[bytes]:
    return iter(lambda: read(BLOCK_BYTES), b"")


def take_head(chunks: Iterator[bytes]) -> bytes:
    """Enough to tell the format by, without waiting for more of a pipe than one line."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= BLOCK_BYTES or b"\n" in head.lstrip()[1:]:
            break
    return head


def unpacked(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The same bytes or, if they are gzip, their content."""
    first = next(chunks, b"")
    if first == GZIP_MAGIC[:1]:
        first += next(chunks, b"")
    if first.startswith(GZIP_MAGIC):
        yield from _gunzip(first, chunks, name)
    elif first:
        yield first
        yield from chunks


def _gunzip(data: bytes, chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    # The gzip module waits for a full buffer, which would hold up a pipe.
    from zlib_ng import zlib_ng as zlib

    packed, size = len(data), 0
    held: list[bytes] = []
    inflater = zlib.decompressobj(wbits=31)
    while data:
        if inflater.eof:
            inflater = zlib.decompressobj(wbits=31)
        try:
            content = inflater.decompress(data, 16 * BLOCK_BYTES)
        except zlib.error as error:  # type: ignore[misc]  # its stub is wrong
            raise InputError(f"{name}: the gzip data is damaged ({error})") from None
        size += len(content)
        # What looks like a bomb is held back, so that no reader toils before the refusal.
        held += [content] if content else []
        waiting = len(inflater.unconsumed_tail or inflater.unused_data)
        if size <= (packed - waiting) * limits.GZIP_RATIO:
            yield from held
            held = []
        elif size > limits.FREE_BYTES:
            raise InputError(
                f"{name}: unpacks to over {limits.GZIP_RATIO} times its size, which is the "
                "limit. If it is sound, unpack it first"
            )
        data = inflater.unused_data.lstrip(b"\0") if inflater.eof else inflater.unconsumed_tail
        if not data:
            data = next(chunks, b"")
            packed += len(data)
    if not inflater.eof:
        raise InputError(f"{name}: the gzip data is cut off")
    yield from held
