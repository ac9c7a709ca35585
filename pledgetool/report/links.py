"""Rows of `link`, as promises that each hold their votes."""

from __future__ import annotations

from pledgetool.core.rows import Row
from pledgetool.report.pledges import pledge_of
from pledgetool.report.rows import BadRow, Keys, choice, flag, number, present, strings, text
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
            kept = [vote for vote in votes.values() if vote.get("review") != "rejected"]
            listed = [vote | {"key": own.unique(vote["key"])} for vote in kept]
            key = keys.unique(promise.get("pledge_id", ""))
            promises.append(promise | {"key": key, "votes": listed})
        return promises

    def _vote(self, row: Row, bill: Bill) -> Row:
        # Here `confidence` is the link's, not the stance's.
        cell = self._evidence.cell(row | {"confidence": None})
        review = choice(row, "review", ("confirmed", "rejected"))
        verdict = choice(row, "verdict", ("in_line", "not_in_line"))
        is_judged = review == "confirmed" and cell.basis not in (None, "predicted")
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
            "review": review,
            "effect": choice(row, "effect", ("fulfils", "thwarts", "neither")),
            "verdict": verdict if is_judged else None,
        }
        return present(bill._asdict() | about)
