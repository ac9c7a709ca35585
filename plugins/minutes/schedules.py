"""A whole session as JSON, in which `schedules` lists its days and `minutes` each day's text.

Civic projects save kaigiroku.net's records, and the text of councils' PDFs, in this shape.
"""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source

from .saved import has_key, json_objects, objects


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    days = (
        (session, day)
        for session in json_objects(source)
        for day in objects(session.get("schedules"), source, '"schedules"')
    )
    for sitting, (session, day) in enumerate(days, 1):
        heading = "\n".join(str(each.get("name") or "") for each in (session, day))
        minutes = objects(day.get("minutes"), source, '"minutes"')
        for number, minute in enumerate(minutes, 1):
            place = f"schedule {day.get('schedule_id', sitting)}, minute {number}"
            if isinstance(text := minute.get("text"), str):
                row = {"transcript": text, "continues": True}
                yield place, {"sitting": sitting, "heading": heading, **row}
            else:
                source.bad_record(place, 'has no text in "text"')


def _accepts(source: Source) -> bool:
    return has_key(source, "schedules") and has_key(source, "minutes")


READER = Reader("schedules", _accepts, _read)
