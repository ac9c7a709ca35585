"""Saved replies of the National Diet Library's API: JSON or XML, by meeting or by speech."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from typing import Any

from pledgetool.plugin import Reader, Row, Source

from .saved import has_key, json_objects, objects

log = logging.getLogger("pledgetool")

_XML = re.compile(r"<(numberOfRecords|meetingRecord|speechRecord|diagnostics)>")
_JSON_ERROR = re.compile(r'\s*\{\s*"(message|details)"\s*:')


def _is_xml(source: Source) -> bool:
    return source.head_text.lstrip().startswith("<")


def _accepts(source: Source) -> bool:
    if _is_xml(source):
        return bool(_XML.search(source.head_text))
    keys = "numberOfRecords", "meetingRecord", "speechRecord", "speechID"
    return has_key(source, *keys) or bool(_JSON_ERROR.match(source.head_text))


def _read(source: Source) -> Iterator[tuple[str, Row]]:
    for reply in [_xml_reply(source)] if _is_xml(source) else json_objects(source):
        if "message" in reply:
            details = reply.get("details") or []
            said = [reply["message"], *(details if isinstance(details, list) else [details])]
            cause = f"the API gave an error instead of minutes: {' '.join(map(str, said))}"
            source.bad_record("reply", cause)
            continue
        meetings = _meetings(reply, source)
        if not meetings:
            log.warning("%s: the API's search had no hits, so this holds no minutes", source.name)
            continue
        first, total = _number(reply.get("startRecord")), _number(reply.get("numberOfRecords"))
        if first and total:
            yield "reply", {"hits": (first, first + len(meetings) - 1, total)}
        for meeting in meetings:
            yield from _speeches(meeting, source)


def _meetings(reply: Row, source: Source) -> list[Row]:
    """A hit of a search by speech carries its meeting's fields, so it passes for a meeting."""
    if "nameOfMeeting" in reply:
        return [reply]
    return objects(reply.get("meetingRecord") or reply.get("speechRecord") or [], source, "a reply")


def _speeches(meeting: Row, source: Source) -> Iterator[tuple[str, Row]]:
    speeches = objects(meeting.get("speechRecord", [meeting]), source, '"speechRecord"')
    if not any("speech" in speech for speech in speeches):
        cause = "lists meetings without their text. Save the reply of /api/meeting instead"
        raise source.error(None, cause)
    shared = {
        "assembly": meeting.get("nameOfHouse"),
        "session": meeting.get("session"),
        "date": meeting.get("date"),
        "meeting": meeting.get("nameOfMeeting"),
        "sitting": meeting.get("issueID"),
    }
    for number, speech in enumerate(speeches, 1):
        own = {
            "speaker": speech.get("speaker"),
            "party": speech.get("speakerGroup"),
            "text": speech.get("speech"),
            "order": _number(speech.get("speechOrder")),
        }
        yield f"speech {speech.get('speechID') or number}", shared | own


def _number(value: Any) -> int | None:
    whole = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value).strip())
    return int(whole[1]) if whole else None


def _xml_reply(source: Source) -> Row:
    """The reply in the shape that the API gives as JSON."""
    from defusedxml import DefusedXmlException, ElementTree

    def fields(element: Any) -> Row:
        found: Row = {child.tag: child.text or "" for child in element if not len(child)}
        if speeches := element.findall("speechRecord"):
            found["speechRecord"] = [fields(speech) for speech in speeches]
        return found

    with source.parsing("XML"):
        try:
            root = ElementTree.fromstring(source.text().lstrip())
        except DefusedXmlException:
            cause = "declares XML entities, which are not expanded. The API's replies have none"
            raise source.error(None, cause) from None
        reply = fields(root)
        if (message := root.findtext(".//message")) is not None:
            return {"message": message, "details": [each.text for each in root.iter("details")]}
        records = root.findall(".//meetingRecord") or root.findall(".//speechRecord")
        return reply | {"meetingRecord": [fields(record) for record in records]}


READER = Reader("diet", _accepts, _read)
