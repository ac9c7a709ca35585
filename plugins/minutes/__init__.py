"""The built-in readers of minutes. docs/plugins.md describes their records."""

from pledgetool.plugin import Reader, hookimpl

from . import dbsearch, diet, jsonl, kaigiroku, ntcir, schedules, text


@hookimpl
def pledgetool_minutes_readers() -> list[Reader]:
    return [each.READER for each in (jsonl, ntcir, diet, kaigiroku, schedules, dbsearch, text)]
