"""Checks a DOCX or XLSX file before a library unpacks it."""

from __future__ import annotations

import zipfile
from typing import BinaryIO

from pledgetool.plugin import Source, limits

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".emf", ".wmf", ".svg", ".odttf")


def open_archive(source: Source, format: str, limit: int) -> BinaryIO:
    """The file's bytes, if its XML is within the limit and declares no entities."""
    if source.head.startswith(_OLD_OFFICE):
        cause = f"has a password, or is in the format of Office 2003. Save it as plain {format}"
        raise source.error(None, cause)
    source.spool()
    with source.parsing(format), source.open() as stream, zipfile.ZipFile(stream) as archive:
        parts = [part for part in archive.infolist() if not part.filename.lower().endswith(_MEDIA)]
        packed = sum(part.compress_size for part in parts)
        limit = min(limit, max(limits.FREE_BYTES, limits.ZIP_RATIO * packed))
        if sum(part.file_size for part in parts) > limit:
            raise source.error(None, f"unpacks to more than the limit of {limits.megabytes(limit)}")
        for part in parts:
            _refuse_entities(archive, part, source)
    return source.open()


def _refuse_entities(archive: zipfile.ZipFile, part: zipfile.ZipInfo, source: Source) -> None:
    # Reading to the end also catches a part that is larger than it claims.
    with archive.open(part) as stream:
        tail = b""
        while block := stream.read(limits.MEGABYTE):
            block = tail + block.replace(b"\0", b"")  # XML may be UTF-16.
            if b"<!ENTITY" in block:
                raise source.error(part.filename, "declares XML entities, which are not expanded")
            tail = block[-8:]
