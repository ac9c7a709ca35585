"""Sizes past which an input is refused. Each is far above what real files reach."""

MEGABYTE = 2**20

LINE_BYTES = 32 * MEGABYTE
NESTING = 100
COLUMNS = 16_384
PDF_PAGES = 5_000
SHEET_ROWS = 1_048_576
HTML_NESTING = 5_000
"""Real pages leave tags open, and each of those counts as a level."""
DOCUMENT_BYTES = 128 * MEGABYTE
"""Text that has to be held in memory whole."""

# Unpacked sizes. Pictures do not count.
DOCX_BYTES = 32 * MEGABYTE
XLSX_BYTES = 1024 * MEGABYTE
FREE_BYTES = 64 * MEGABYTE
"""Past this size, a file may unpack only to so many times its own size."""
GZIP_RATIO = 300
ZIP_RATIO = 100


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"
