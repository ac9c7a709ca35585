"""Tells a file's format, by its content where that is certain and else by its name."""

from __future__ import annotations

import re

from pledgetool.plugin import Source, is_text_name

# Each format's module and extensions.
FORMATS = {
    "jsonl": ("json_records", (".jsonl", ".ndjson")),
    "json": ("json_records", (".json",)),
    "csv": ("delimited", (".csv",)),
    "tsv": ("delimited", (".tsv", ".tab")),
    "xlsx": ("xlsx", (".xlsx", ".xlsm")),
    "parquet": ("parquet", (".parquet", ".pq")),
    "pdf": ("pdf", (".pdf",)),
    "docx": ("docx", (".docx",)),
    "html": ("html", (".html", ".htm", ".xhtml")),
    "markdown": ("html", (".md", ".markdown")),
    "text": ("text", (".txt", ".text")),
}
_BY_EXTENSION = {suffix: name for name, (_, suffixes) in FORMATS.items() for suffix in suffixes}
_HTML = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|body|p>|h1|div)", re.I
)
_JSON = re.compile(r"\s*(\{\s*[\"}]|\[\s*[{\]\"]|[{\[]\s*$)")


def format_of(source: Source) -> str | None:
    head, named = source.head, _BY_EXTENSION.get(source.suffix)
    if head.startswith(b"%PDF-"):
        return "pdf"
    if head.startswith(b"PAR1"):
        return "parquet"
    if head.startswith(b"PK\x03\x04") and named not in ("docx", "xlsx"):
        return "docx" if b"word/" in head else "xlsx" if b"xl/" in head else None
    if named not in (None, "text", "json", "jsonl"):
        return named
    # A pipe has no name to go by, but a folder's scripts and style sheets are not manifestos.
    if named is None and source.suffix and source.in_folder:
        return None
    text = source.head_text[:8192]
    # JSONL whose first line is broken is still JSONL.
    if named in ("json", "jsonl") or _JSON.match(text) or (not named and '\n{"' in text):
        return _json_kind(text, named)
    if "\0" in text or (text.startswith(("{\\rtf", "<?xml")) and not _HTML.match(text)):
        return named
    if _HTML.match(text):
        return "html"
    return "csv" if _starts_with_header(text) else "text"


def _json_kind(text: str, named: str | None) -> str:
    first = text.lstrip().partition("\n")[0].strip()
    if first.startswith("[") and (named != "jsonl" or _JSON.match(first)):
        return "json"
    if first == "{" or re.match(r'\{\s*"(missing_)?items"', first):
        return "json"
    return "json" if named == "json" and not re.search(r"\}\s*\n\{", text) else "jsonl"


def _starts_with_header(text: str) -> bool:
    lines = [line for line in text.splitlines()[:10] if line.strip()]
    for number, line in enumerate(lines):
        cells = [cell.strip('" ') for cell in re.split("[\t,;|]", line)]
        short = all(
            len(cell.split()) <= 3 and len(cell) < 40 and "。" not in cell for cell in cells
        )
        if short and any(map(is_text_name, cells)) and (len(cells) > 1 or cells == ["text"]):
            return True
        # Prose has a space after its commas.
        if number == 0 and short and len(cells) > 1 and not re.search(r"[,;] |[,;.]$|^\t", line):
            return True
    return False
