"""Rows of `link`, as promises that each hold their votes."""

from __future__ import annotations

from pledgetool.core.rows import Row
from pledgetool.links.reviews import REJECTED, chosen, verdict
from pledgetool.report.pledges import pledge_of
from pledgetool.report.rows import BadRow, Keys, flag, number, present, strings, text
from pledgetool.report.stances import Bill, Evidence


class Links:
    """Collects rows."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._promises: dict[object, tuple[Row, dict[object, Row]]] = {}

    def __bool__(self) -> bool:
        return bool(self._promises)

    def add(self, row: Row, origin: object) -> None:
        promise = pledge_of(row) | present({name: text(row, name) for name in ("party", "year")})
        if "text" not in promise:
            raise BadRow("has no text of a pledge")
        key = promise.get("party"), promise.get("pledge_id"), promise["text"]
        bill = Bill.of(row)
        vote = self._vote(row, bill) if bill.bill or bill.title else None
        votes = self._promises.setdefault(key, (promise, {}))[1]
        # Of a link given twice, the one that was reviewed stands.
        same = bill, vote and vote.get("assembly"), vote and vote.get("group")
        if vote and "review" not in votes.get(same, {}):
            votes[same] = vote

    def to_page(self) -> list[Row]:
        keys, promises = Keys(), []
        for promise, votes in self._promises.values():
            own = Keys()
            kept = [vote for vote in votes.values() if vote.get("review") != REJECTED]
            listed = [vote | {"key": own.unique(vote["key"])} for vote in kept]
            key = keys.unique(promise.get("pledge_id", ""))
            promises.append(promise | {"key": key, "votes": listed})
        return promises

    def _vote(self, row: Row, bill: Bill) -> Row:
        # Here `confidence` is the link's, not the stance's.
        cell = self._evidence.cell(row | {"confidence": None})
        try:
            said = {name: chosen(name, row.get(name)) for name in ("review", "effect")}
        except ValueError as error:
            raise BadRow(str(error)) from None
        about = {
            **{
                name: text(row, name)
                for name in ("assembly", "outcome", "group", "note", "passage")
            },
            "key": bill.key,
            "cell": present(cell._asdict()),
            "confidence": number(row, "confidence", 0, 1),
            **{name: flag(row, name) for name in ("submitted", "joint_group")},
            "candidate": text(row, "link") == "candidate" or None,
            "terms": strings(row, "terms"),
            **said,
            # The sheet may have been reviewed since its verdicts were written.
            "verdict": verdict(said | cell._asdict() | {"question": bill.question}),
        }
        return present(bill._asdict() | about)
