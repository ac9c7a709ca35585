"""The JSON that kaigiroku.net (DiscussNet) sends for one sitting."""

from __future__ import annotations

from collections.abc import Iterator

from pledgetool.plugin import Reader, Row, Source

from .saved import has_key, json_objects, objects, visible_text


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    from selectolax.lexbor import LexborHTMLParser

    for sitting, reply in enumerate(json_objects(source)):
        minutes = objects(reply.get("tenant_minutes"), source, '"tenant_minutes"')
        for number, minute in enumerate(minutes, 1):
            place, markup = f"minute {minute.get('minute_id', number)}", minute.get("body")
            if not isinstance(markup, str):
                source.bad_record(place, 'has no text in "body"')
            elif body := LexborHTMLParser(markup).body:
                text = visible_text(body, preformatted=True)
                yield place, {"sitting": sitting, "transcript": text}


READER = Reader("kaigiroku", lambda source: has_key(source, "tenant_minutes"), _read)
