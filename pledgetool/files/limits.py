"""Sizes past which an input is refused. Each is far above what real files reach."""

MEGABYTE = 2**20

LINE_BYTES = 32 * MEGABYTE
NESTING = 100
COLUMNS = 16_384
PDF_PAGES = 5_000
ZIP_BYTES = 256 * MEGABYTE
"""The unpacked size of a DOCX or XLSX file."""
DOCUMENT_BYTES = 256 * MEGABYTE
"""Text that has to be held in memory whole."""
GZIP_RATIO = 500
GZIP_FREE_BYTES = 64 * MEGABYTE
"""A gzip stream may be of any length, but past this size only at `GZIP_RATIO` or less."""


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"
