"""A row for each pledge and vote, with the stance of the pledge's party."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from pledgetool.assembly.published.cells import together
from pledgetool.core.rows import Row
from pledgetool.links import reviews
from pledgetool.links.bills import VOTE_FIELDS, Bill, Vote
from pledgetool.links.matching import Match, Matcher
from pledgetool.links.parties import Parties
from pledgetool.links.promises import Promise
from pledgetool.links.reviews import CONFIRMED, REJECTED, Review
from pledgetool.links.rules import pattern, plain, read_file

#: In the order of a sheet: first what a reviewer reads, then what they write.
FIELDS = (
    *("pledge_id", "party", "text", "lead_in", "bill", "title", "date", "question"),
    *("stance", "basis", "group", "joint_group", "submitted", "confidence", "link"),
    *(*reviews.COLUMNS, "verdict", "result", "conflict", "assembly", "session", "vote_id"),
    *("year", "pledge_date", "subject", "doc_id", "page", "link_id", "evidence"),
)
_BLANK: Row = dict.fromkeys(FIELDS)
_WEAKEST_FIRST = "predicted", "inferred", "stated", "recorded", "published"


class Rows:
    def __init__(self, parties: Parties, bills: Sequence[Bill], stamp: str, explain: bool) -> None:
        self._parties, self._stamp, self._explain = parties, stamp, explain
        self._bills = {vote: bill for bill in bills for vote in bill.votes}
        self._stance = cache(self._stance_of)

    def of(
        self, promise: Promise, matches: Sequence[Match], reviewed: Mapping[Vote | None, Review],
        matcher: Matcher | None, until: str | None,
    ) -> Iterator[Row]:  # fmt: skip
        chances: dict[Vote | None, float | None] = {
            vote: match.confidence
            for match in matches
            for vote in match.bill.votes
            if vote.is_within(promise.after, until)
        }
        chances |= {vote: None for vote in reviewed if vote and vote not in chances}
        said = {vote: review.said for vote, review in reviewed.items()}
        if None in said or all(said.get(vote, {}).get("review") == REJECTED for vote in chances):
            chances[None] = None
        for vote, chance in chances.items():
            row = _BLANK | promise.fields | said.get(vote, {})
            row |= {"link": "none", "link_id": reviews.link_id(promise, vote)}
            if vote:
                row |= {name: vote.fields[name] for name in VOTE_FIELDS}
                row |= self._stance(promise.fields["party"], vote)
                is_sure = (chance or 0) >= read_file("weights")["sure"]
                row["link"] = row["review"] or ("likely" if is_sure else "candidate")
                row["confidence"] = None if chance is None else round(chance, 3)
                row["verdict"] = reviews.verdict(row)
            if self._explain:
                ties = (
                    matcher.ties(promise, self._bills[vote]) if vote and matcher else (None, None)
                )
                row["terms"], row["passage"] = ties
            yield row | {"made_by": self._stamp}

    def of_stray(self, review: Review) -> Row:
        """As the sheet has it, so that a later run can take it up again."""
        row = {name: review.row.get(name) for name in FIELDS} | review.said
        row["link"] = row["review"] if row["review"] in (CONFIRMED, REJECTED) else row["link"]
        return row | {"verdict": None, "made_by": self._stamp}

    def _stance_of(self, party: object, vote: Vote) -> Row:
        seats = self._parties.seats(party, vote.voters, vote.date) if party else []
        if not seats:
            return {"stance": "unknown"}
        rows = [row for seat in seats for row in vote.stances(seat.group)]
        stance = together([row["stance"] or "unknown" for row in rows]) if rows else "unknown"
        bases = [row["basis"] for row in rows if stance != "unknown"]
        conflicts = dict.fromkeys(filter(None, (row["conflict"] for row in rows)))
        return {
            "stance": stance,
            "basis": next((one for one in _WEAKEST_FIRST if one in bases), None),
            "group": ", ".join(seat.group for seat in seats),
            "joint_group": any(seat.is_joint for seat in seats),
            "submitted": self._submitted(party, vote, rows),
            "conflict": "; ".join(conflicts) or None,
            "evidence": [item for row in rows for item in row["evidence"] or ()] or None,
        }

    def _submitted(self, party: object, vote: Vote, rows: Sequence[Row]) -> bool | None:
        """Names that fit no group may be those of its own members."""
        named = [*vote.submitters, *pattern("list").split(plain(vote.proponent or ""))]
        if any(row["stage"] == "joint_submission" for row in rows) or self._parties.seats(
            party, filter(None, named), vote.date
        ):
            return True
        names = vote.proponent, vote.fields["bill"], vote.fields["title"]
        if vote.fields["question"] == "bill" and any(
            pattern("executive").search(plain(one)) for one in names
        ):
            return False
        return False if vote.submitters and vote.voters.issuperset(vote.submitters) else None
