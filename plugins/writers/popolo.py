"""Stances as Popolo vote events, with the persons and organizations that they name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

from pledgetool.plugin import Row

from .json_rows import json_line, write_json
from .votes import by_vote

OPTIONS = {"for": "yes", "against": "no", "abstain": "abstain", "absent": "absent"}
RESULTS = {"passed": "pass", "rejected": "fail"}
_PROVENANCE = ("basis", "stage", "rule", "confidence", "conflict", "reason", "evidence")


def write_popolo(rows: Iterable[Row], stream: BinaryIO) -> None:
    events = _Events()
    stream.write(b'{"vote_events": ')
    write_json((events.event(*vote) for vote in by_vote(rows, "popolo")), stream)
    for name, objects in events.named.items():
        stream.write(b", " + json_line(name)[:-1] + b": ")
        write_json(objects.values(), stream)
    stream.write(b"}\n")


class _Events:
    def __init__(self) -> None:
        self.named: dict[str, dict[str, Row]] = {"organizations": {}, "persons": {}, "events": {}}
        self.ids: Counter[str] = Counter()

    def event(self, vote: Row, rows: list[Row]) -> Row:
        assembly, session = vote.get("assembly"), vote.get("session")
        where = {
            "organization_id": self._id("organizations", "legislature", assembly),
            "legislative_session_id": self._id("events", "session", session, assembly),
        }
        key = _path(assembly, session, vote.get("vote_id"), vote.get("bill"))
        self.ids[key] += 1
        key += f"/{self.ids[key]}" if self.ids[key] > 1 else ""
        result = RESULTS.get(vote.get("result", ""))
        subject = " ".join(filter(None, (vote.get("bill"), vote.get("title"))))
        question = vote.get("question") or "bill"
        motion = {
            "id": f"motion/{key}",
            **where,
            "identifier": vote.get("bill"),
            # A yes to deferring a bill must not read as a yes to the bill.
            "text": subject if question == "bill" else f"{question}: {subject}",
            "classification": question,
            "date": vote.get("date"),
            "result": result,
        }
        event: Row = {
            "id": f"vote-event/{key}",
            "identifier": vote.get("vote_id") and str(vote["vote_id"]),
            "motion_id": motion["id"],
            "motion": _filled(motion),
            **where,
            "start_date": vote.get("date"),
            "result": result,
            "meeting": vote.get("meeting"),
            "counts": [
                {"option": option, "value": vote[side]}
                for option, side in (("yes", "ayes"), ("no", "noes"))
                if vote.get(side) is not None
            ]
            or None,
            "votes": [],
            "made_by": rows[0].get("made_by"),
        }
        for row in (each for each in rows if each.get("member") or each.get("party")):
            event.setdefault(_list_for(row), []).append(self._vote(row, event["id"]))
        return _filled(event)

    def _vote(self, row: Row, event_id: str) -> Row:
        assembly = row.get("assembly")
        party = self._id("organizations", "party", row.get("party"), assembly)
        person = self._id("persons", "person", row.get("member"), assembly)
        vote = {"vote_event_id": event_id, "voter_id": person or party, "group_id": party}
        vote |= {"option": OPTIONS.get(row["stance"]), "stance": row["stance"]}
        return _filled(vote | {name: row.get(name) for name in _PROVENANCE})

    def _id(
        self, collection: str, kind: str, name: str | None, within: str | None = None
    ) -> str | None:
        """Lists a person, organization or session once, and gives its id."""
        if not name:
            return None
        key = _path(kind, within, name)
        classified = {} if kind == "person" else {"classification": kind}
        self.named[collection].setdefault(key, {"id": key, "name": name, **classified})
        return key


def _list_for(row: Row) -> str:
    """Programs that read Popolo ignore fields of ours, so `votes` holds only known votes."""
    if row.get("basis") == "predicted":
        return "predicted_votes"
    return "votes" if row["stance"] in OPTIONS else "other_stances"


def _path(*parts: object) -> str:
    return "/".join(str(part) for part in parts if part is not None)


def _filled(fields: Row) -> Row:
    return {name: value for name, value in fields.items() if value is not None}
